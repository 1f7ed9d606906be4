/* RFC 4180: a record for each row; or after a search, for each thing that it found. */
#include <inttypes.h>

#include "table.h"

#define HEADER "name,owner,was,status,base,cand,delta,delta_min,delta_max,doubtful\r\n"
#define SEARCH_HEADER "kind,commit,subject,count,file,line,last_line,function,delta,measured\r\n"

static void add_text(struct buf *out, struct str text)
{
	escape_csv(out, text);
	buf_add_byte(out, ',');
}

static void add_count(struct buf *out, int64_t count)
{
	if (count != UNKNOWN)
		buf_printf(out, "%" PRId64, count);
	buf_add_byte(out, ',');
}

struct search_record {
	const char *kind;
	struct str commit, subject;
	int64_t count; /* or UNKNOWN */
	struct commit_edit edit;
	bool is_measured;
};

static void add_search_record(struct buf *out, const struct report *report,
                              struct search_record record)
{
	bool has_place = record.edit.file.len > 0;
	if (report->is_in_suite)
		add_text(out, report->name);
	add_text(out, str_from(record.kind));
	add_text(out, record.commit);
	add_text(out, record.subject);
	add_count(out, record.count);
	add_text(out, record.edit.file);
	add_count(out, has_place ? (int64_t)record.edit.line : UNKNOWN);
	add_count(out, has_place ? (int64_t)record.edit.last_line : UNKNOWN);
	add_text(out, record.edit.function);
	add_count(out, record.edit.delta);
	buf_add_text(out, record.is_measured ? "true\r\n" : "false\r\n");
}

static void write_commits(struct buf *out, const struct report *report)
{
	const commit_list *commits = &report->searched->commits;
	for (const struct found_commit *each = commits->at; each != VEC_END(*commits); each++) {
		add_search_record(out, report,
		                  (struct search_record){commit_kind_name(each->kind),
		                                         each->id,
		                                         each->subject,
		                                         (int64_t)each->count,
		                                         {.delta = each->delta},
		                                         true});
		for (size_t i = 0; i < each->edits.len; i++)
			add_search_record(out, report,
			                  (struct search_record){"commit-edit", each->id,
			                                         .count = UNKNOWN,
			                                         .edit = each->edits.at[i]});
	}
	struct sums others = report_other_commits(report);
	add_search_record(out, report,
	                  (struct search_record){"other-commits", .count = (int64_t)others.count,
	                                         .edit.delta = others.delta, .is_measured = true});
}

static void write_edits(struct buf *out, const struct report *report)
{
	const finding_list *edits = &report->blame.edits;
	for (const struct finding *each = edits->at; each != VEC_END(*edits); each++) {
		struct commit_edit edit = {each->edit.file,
		                           each->function != NULL ? each->function->name : STR(""),
		                           each->edit.line, each->edit.last_line, each->amount};
		int64_t count = each->reverted != NULL
		                        ? (int64_t)each->reverted->edits.len
		                        : each->edit.last_edit - each->edit.first_edit + 1;
		add_search_record(out, report,
		                  (struct search_record){"edit", .count = count, .edit = edit,
		                                         .is_measured = each->reverted != NULL});
	}
	add_search_record(out, report,
	                  (struct search_record){"unexplained", .count = UNKNOWN,
	                                         .edit.delta = report->blame.unexplained});
}

static void write_pair(struct buf *out, const struct report *report, const struct style *style)
{
	(void)style;
	bool was_searched = report->diff.options->provenance.searched.builds > 0;
	buf_add_text(out, report->is_in_suite ? "" : was_searched ? SEARCH_HEADER : HEADER);
	if (report_has_commits(report))
		write_commits(out, report);
	if (report_has_reverts(report))
		write_edits(out, report);
	for (size_t i = 0; i < report->view.rows.len && !was_searched; i++) {
		const struct row *row = report->view.rows.at[i];
		if (report->is_in_suite)
			add_text(out, report->name);
		add_text(out, row->name);
		add_text(out, row->owner);
		add_text(out, row->was);
		add_text(out, str_from(status_name(row->status)));
		const int64_t counts[] = {row->cost[BASE], row->cost[CAND], row->delta,
		                          row->delta_min, row->delta_max};
		for (size_t c = 0; c < LENGTH(counts); c++)
			add_count(out, counts[c]);
		buf_add_text(out, row->doubtful ? "true\r\n" : "false\r\n");
	}
}

static void write_suite(struct buf *head, struct buf *tail, const struct suite *suite,
                        const struct style *style)
{
	(void)tail;
	(void)style;
	buf_printf(head, "benchmark,%s",
	           suite->provenance->searched.builds > 0 ? SEARCH_HEADER : HEADER);
}

const struct format format_csv = {
        .lacks_verdict = true,
        .section_separator = "",
        .pair = write_pair,
        .suite = write_suite,
};
