#include "json_search.h"

#include "json_writer.h"

void json_add_place(struct buf *out, struct edit_place place)
{
	json_put_text(json_key(out, "file"), place.file);
	json_put_count(json_key(out, "line"), place.line);
	json_put_count(json_key(out, "last_line"), place.last_line);
}

static void open_object(struct buf *out)
{
	json_separate(out, " ");
	buf_add_text(out, "{");
}

void json_add_companions(struct buf *out, const struct patch *patch,
                         const struct reverted_build *reverted)
{
	buf_add_text(json_key(out, "with"), "[");
	for (size_t i = 0; i < reverted->edits.len; i++) {
		uint32_t edit = reverted->edits.at[i];
		if (edit >= reverted->first_edit && edit <= reverted->last_edit)
			continue;
		open_object(out);
		json_add_place(out, edit_place_of(patch, edit, edit));
		buf_add_text(out, "}");
	}
	buf_add_text(out, "]");
}

static void add_reverted_builds(struct buf *out, const struct patch *patch,
                                reverted_list reverted_builds)
{
	static const char *const outcomes[] = {[REVERT_MEASURED] = "measured",
	                                       [REVERT_DOES_NOT_BUILD] = "does-not-build",
	                                       [REVERT_DOES_NOT_RUN] = "does-not-run",
	                                       [REVERT_OTHER_OUTPUT] = "other-output",
	                                       [REVERT_IMPLAUSIBLE] = "implausible"};
	buf_add_text(json_field(out, "variants"), "[");
	for (const struct reverted_build *each = reverted_builds.at;
	     each != VEC_END(reverted_builds); each++) {
		json_open_item(out);
		json_add_place(out, edit_place_of(patch, each->first_edit, each->last_edit));
		json_put_word(json_key(out, "outcome"), outcomes[each->outcome]);
		json_put_count(json_key(out, "delta"),
		               each->outcome == REVERT_MEASURED ? each->price : UNKNOWN);
		json_add_companions(out, patch, each);
		buf_add_text(out, "}");
	}
	json_close_list(out);
}

static void add_commit(struct buf *out, const struct found_commit *commit)
{
	json_open_item(out);
	json_put_text(json_key(out, "commit"), commit->id);
	json_put_text(json_key(out, "subject"), commit->subject);
	json_put_text(json_key(out, "from"), commit->from);
	json_put_word(json_key(out, "kind"), commit_kind_name(commit->kind));
	json_put_count(json_key(out, "count"), (int64_t)commit->count);
	json_put_count(json_key(out, "delta"), commit->delta);
	json_put_flag(json_key(out, "output_differs"), commit->output_differs);
	buf_add_text(json_key(out, "edits"), "[");
	for (size_t i = 0; i < commit->edits.len; i++) {
		const struct commit_edit *edit = &commit->edits.at[i];
		open_object(out);
		json_add_place(out, (struct edit_place){edit->file, edit->line, edit->last_line});
		json_put_text(json_key(out, "function"), edit->function);
		json_put_count(json_key(out, "delta"), edit->delta);
		json_put_flag(json_key(out, "measured"), false);
		buf_add_text(out, "}");
	}
	buf_add_text(out, "]}");
}

void json_add_search(struct buf *out, const struct report *report)
{
	if (report_has_reverts(report))
		add_reverted_builds(out, report->diff.options->patch,
		                    report->searched->reverted_builds);
	if (!report_has_commits(report))
		return;
	buf_add_text(json_field(out, "commits"), "[");
	for (size_t i = 0; i < report->searched->commits.len; i++)
		add_commit(out, &report->searched->commits.at[i]);
	json_close_list(out);
	struct sums others = report_other_commits(report);
	buf_add_text(json_field(out, "other_commits"), "{");
	json_put_count(json_key(out, "count"), (int64_t)others.count);
	json_put_count(json_key(out, "delta"), others.delta);
	buf_add_text(out, "}");
}
