/* A CSV record for each commit and each edit that a search found. */
#include "commits.h"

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
		csv_add_text(out, report->name);
	csv_add_text(out, str_from(record.kind));
	csv_add_text(out, record.commit);
	csv_add_text(out, record.subject);
	csv_add_count(out, record.count);
	csv_add_text(out, record.edit.file);
	csv_add_count(out, has_place ? (int64_t)record.edit.line : UNKNOWN);
	csv_add_count(out, has_place ? (int64_t)record.edit.last_line : UNKNOWN);
	csv_add_text(out, record.edit.function);
	csv_add_count(out, record.edit.delta);
	buf_add_text(out, record.is_measured ? "true\r\n" : "false\r\n");
}

static void write_commits(struct buf *out, const struct recorded *recorded,
                          const struct report *report)
{
	const commit_list *commits = &recorded->searched->commits;
	for (const struct found_commit *each = commits->at; each != VEC_END(*commits); each++) {
		add_search_record(out, report,
		                  (struct search_record){commit_kind_name(each->kind),
		                                         each->id,
		                                         each->subject,
		                                         (int64_t)each->count,
		                                         {.delta = each->delta},
		                                         true});
		for (const struct commit_edit *edit = each->edits.at; edit != VEC_END(each->edits);
		     edit++) {
			int64_t count =
			        edit->others.len > 0 ? (int64_t)edit->others.len + 1 : UNKNOWN;
			add_search_record(out, report,
			                  (struct search_record){"commit-edit", each->id,
			                                         .count = count, .edit = *edit});
		}
	}
	struct sums others = other_commits(recorded, report);
	add_search_record(out, report,
	                  (struct search_record){"other-commits", .count = (int64_t)others.count,
	                                         .edit.delta = others.delta, .is_measured = true});
}

static void write_edits(struct buf *out, const struct blame *blame, const struct report *report)
{
	const finding_list *edits = &blame->edits;
	for (const struct finding *each = edits->at; each != VEC_END(*edits); each++) {
		struct commit_edit edit = {each->edit.file,
		                           each->function != NULL ? each->function->name : STR(""),
		                           each->edit.line, each->edit.last_line, each->amount};
		add_search_record(out, report,
		                  (struct search_record){"edit", .count = (int64_t)each->edits.len,
		                                         .edit = edit,
		                                         .is_measured = each->is_measured});
	}
	add_search_record(out, report,
	                  (struct search_record){"unexplained", .count = UNKNOWN,
	                                         .edit.delta = blame->unexplained});
}

void recorded_csv(struct buf *out, const struct recorded *recorded, const struct report *report,
                  const struct blame *blame)
{
	if (recorded_has_commits(recorded))
		write_commits(out, recorded, report);
	if (recorded_has_reverts(recorded))
		write_edits(out, blame, report);
}
