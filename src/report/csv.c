/* RFC 4180: a record for each row. */
#include <inttypes.h>

#include "report/formats.h"

void csv_add_text(struct buf *out, struct str text)
{
	escape_csv(out, text);
	buf_add_byte(out, ',');
}

void csv_add_count(struct buf *out, int64_t count)
{
	if (count != UNKNOWN)
		buf_printf(out, "%" PRId64, count);
	buf_add_byte(out, ',');
}

void csv_rows(struct buf *out, const struct report *report)
{
	for (size_t i = 0; i < report->view.rows.len; i++) {
		const struct row *row = report->view.rows.at[i];
		if (report->is_in_suite)
			csv_add_text(out, report->name);
		csv_add_text(out, row->name);
		csv_add_text(out, row->owner);
		csv_add_text(out, row->was);
		csv_add_text(out, str_from(status_name(row->status)));
		const int64_t counts[] = {row->cost[BASE], row->cost[CAND], row->delta,
		                          row->delta_min, row->delta_max};
		for (size_t c = 0; c < LENGTH(counts); c++)
			csv_add_count(out, counts[c]);
		buf_add_text(out, row->doubtful ? "true\r\n" : "false\r\n");
	}
}
