/* RFC 4180: a record for each row, and nothing else. */
#include <inttypes.h>

#include "table.h"

#define HEADER "name,owner,was,status,base,cand,delta,delta_min,delta_max,doubtful\r\n"

static void add_text(struct buf *out, struct str text)
{
	escape_csv(out, text);
	buf_add_byte(out, ',');
}

static void write_pair(struct buf *out, const struct report *report, const struct style *style)
{
	(void)style;
	buf_add_text(out, report->is_in_suite ? "" : HEADER);
	for (size_t i = 0; i < report->view.rows.len; i++) {
		const struct row *row = report->view.rows.at[i];
		if (report->is_in_suite)
			add_text(out, report->name);
		add_text(out, row->name);
		add_text(out, row->owner);
		add_text(out, row->was);
		add_text(out, str_from(status_name(row->status)));
		const int64_t counts[] = {row->cost[BASE], row->cost[CAND], row->delta,
		                          row->delta_min, row->delta_max};
		for (size_t c = 0; c < LENGTH(counts); c++) {
			if (counts[c] != UNKNOWN)
				buf_printf(out, "%" PRId64, counts[c]);
			buf_add_byte(out, ',');
		}
		buf_add_text(out, row->doubtful ? "true\r\n" : "false\r\n");
	}
}

static void write_suite(struct buf *head, struct buf *tail, const struct suite *suite,
                        const struct style *style)
{
	(void)tail;
	(void)suite;
	(void)style;
	buf_add_text(head, "benchmark," HEADER);
}

const struct format format_csv = {
        .lacks_verdict = true,
        .section_separator = "",
        .pair = write_pair,
        .suite = write_suite,
};
