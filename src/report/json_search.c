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

void json_add_companions(struct buf *out, const struct patch *patch, const struct variant *variant)
{
	buf_add_text(json_key(out, "with"), "[");
	for (size_t i = 0; i < variant->edits.len; i++) {
		uint32_t edit = variant->edits.at[i];
		if (edit >= variant->first_edit && edit <= variant->last_edit)
			continue;
		open_object(out);
		json_add_place(out, edit_place_of(patch, edit, edit));
		buf_add_text(out, "}");
	}
	buf_add_text(out, "]");
}

static void add_variants(struct buf *out, const struct patch *patch, variant_list variants)
{
	static const char *const outcomes[] = {[VARIANT_MEASURED] = "measured",
	                                       [VARIANT_DOES_NOT_BUILD] = "does-not-build",
	                                       [VARIANT_DOES_NOT_RUN] = "does-not-run",
	                                       [VARIANT_OTHER_OUTPUT] = "other-output",
	                                       [VARIANT_IMPLAUSIBLE] = "implausible"};
	buf_add_text(json_field(out, "variants"), "[");
	for (const struct variant *each = variants.at; each != VEC_END(variants); each++) {
		json_open_item(out);
		json_add_place(out, edit_place_of(patch, each->first_edit, each->last_edit));
		json_put_word(json_key(out, "outcome"), outcomes[each->outcome]);
		json_put_count(json_key(out, "delta"),
		               each->outcome == VARIANT_MEASURED ? each->price : UNKNOWN);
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
	if (report_has_variants(report))
		add_variants(out, report->diff.options->patch, report->searched->variants);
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
