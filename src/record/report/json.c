/* How the profiles were recorded, and what --commits and --verify found, in JSON. */
#include "commits.h"
#include "report/json_writer.h"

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
		struct edit_place place = edit_place_of(patch, each->first_edit, each->last_edit);
		json_add_place(out, place);
		json_put_word(json_key(out, "outcome"), outcomes[each->outcome]);
		json_put_count(json_key(out, "delta"),
		               each->outcome == REVERT_MEASURED ? each->price : UNKNOWN);
		json_add_companions(out, patch, place, each->edits);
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
		json_open_object(out);
		json_add_place(out, (struct edit_place){edit->file, edit->line, edit->last_line});
		json_put_text(json_key(out, "function"), edit->function);
		json_put_count(json_key(out, "delta"), edit->delta);
		json_put_flag(json_key(out, "measured"), false);
		buf_add_text(json_key(out, "with"), "[");
		for (size_t e = 0; e < edit->others.len; e++) {
			json_open_object(out);
			json_add_place(out, edit->others.at[e]);
			buf_add_text(out, "}");
		}
		buf_add_text(out, "]}");
	}
	buf_add_text(out, "]}");
}

void provenance_json(struct buf *out, const struct provenance *provenance)
{
	if (provenance->is_incremental)
		json_put_flag(json_field(out, "incremental"), true);
	if (provenance->searched.builds > 0)
		json_put_count(json_field(out, "builds"), (int64_t)provenance->searched.builds);
}

void recorded_json(struct buf *out, const struct recorded *recorded, const struct report *report,
                   const struct patch *patch)
{
	provenance_json(out, recorded->provenance);
	if (recorded->provenance->is_recorded)
		json_put_flag(json_field(out, "output_differs"), recorded->output_differs);
	if (recorded->system_calls != NULL) {
		buf_add_text(json_field(out, "system_calls"), "{");
		json_put_count(json_key(out, "base"), recorded->system_calls->count[BASE]);
		json_put_count(json_key(out, "cand"), recorded->system_calls->count[CAND]);
		buf_add_text(out, "}");
	}
	if (recorded->since_last != UNKNOWN)
		json_put_count(json_field(out, "since_last"), recorded->since_last);
	if (recorded_has_reverts(recorded))
		add_reverted_builds(out, patch, recorded->searched->reverted_builds);
	if (!recorded_has_commits(recorded))
		return;
	buf_add_text(json_field(out, "commits"), "[");
	for (size_t i = 0; i < recorded->searched->commits.len; i++)
		add_commit(out, &recorded->searched->commits.at[i]);
	json_close_list(out);
	struct sums others = other_commits(recorded, report);
	buf_add_text(json_field(out, "other_commits"), "{");
	json_put_count(json_key(out, "count"), (int64_t)others.count);
	json_put_count(json_key(out, "delta"), others.delta);
	buf_add_text(out, "}");
}
