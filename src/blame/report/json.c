/* The findings in JSON. */
#include "blame/report.h"
#include "report/json_writer.h"

enum {
	MAX_ORIGINS = 3 /* of what is unexplained */
};

void json_add_place(struct buf *out, struct edit_place place)
{
	json_put_text(json_key(out, "file"), place.file);
	json_put_count(json_key(out, "line"), place.line);
	json_put_count(json_key(out, "last_line"), place.last_line);
}

void json_add_companions(struct buf *out, const struct patch *patch, struct edit_place place,
                         edit_list edits)
{
	buf_add_text(json_key(out, "with"), "[");
	for (size_t i = 0; i < edits.len; i++) {
		uint32_t edit = edits.at[i];
		if (edit >= place.first_edit && edit <= place.last_edit)
			continue;
		json_open_object(out);
		json_add_place(out, edit_place_of(patch, edit, edit));
		buf_add_text(out, "}");
	}
	buf_add_text(out, "]");
}

static void add_location(struct buf *out, const struct source_location *location)
{
	json_put_text(json_key(out, "file"), location->file);
	json_put_count(json_key(out, "line"),
	               location->line > 0 ? (int64_t)location->line : UNKNOWN);
}

static void add_parts(struct buf *out, const struct finding *finding)
{
	static const char *const kinds[] = {[PART_SELF] = "own",
	                                    [PART_CALLEE] = "callee",
	                                    [PART_CALLERS] = "callers",
	                                    [PART_ELSEWHERE] = "elsewhere",
	                                    [PART_OTHER] = "other"};
	bool is_cause = finding->edit.file.len == 0;
	buf_add_text(json_key(out, "parts"), "[");
	for (size_t i = 0; i < finding->parts.len; i++) {
		const struct part *part = &finding->parts.at[i];
		json_open_object(out);
		json_put_word(json_key(out, "kind"), kinds[part->kind]);
		json_put_count(json_key(out, "blame"), part->amount);
		if (part->function != NULL)
			json_add_function(out, part->function->name, part->function->owner);
		if (is_cause && (part->kind == PART_CALLEE || part->kind == PART_CALLERS))
			json_add_calls(out, part->calls);
		if (is_cause)
			add_location(out, &part->location);
		buf_add_text(out, "}");
	}
	buf_add_text(out, "]");
}

static void add_causes(struct buf *out, const struct blame *blame)
{
	buf_add_text(json_field(out, "causes"), "[");
	for (size_t i = 0; i < blame->causes.len; i++) {
		const struct finding *cause = &blame->causes.at[i];
		json_open_item(out);
		json_add_function(out, cause->function->name, cause->function->owner);
		json_put_count(json_key(out, "delta"), cause->delta);
		json_put_count(json_key(out, "self"), cause->self);
		buf_add_text(json_key(out, "path"), "[");
		for (size_t step = cause->path.len; step-- > 0;) {
			json_separate(out, " ");
			json_put_text(out, cause->path.at[step]->name);
		}
		buf_add_text(out, "]");
		add_location(out, &cause->location);
		json_put_count(json_key(out, "blame"), cause->amount);
		add_parts(out, cause);
		buf_add_text(out, "}");
	}
	json_close_list(out);
	buf_add_text(json_field(out, "inlining"), "[");
	for (size_t i = 0; i < blame->inlinings.len; i++) {
		const struct inlining *inlining = &blame->inlinings.at[i];
		json_open_item(out);
		json_add_function(out, inlining->callee->name, inlining->callee->owner);
		json_put_text(json_key(out, "caller"), inlining->caller->name);
		json_put_word(json_key(out, "inlined_in"), inlining->is_inlined ? "cand" : "base");
		json_put_count(json_key(out, "net"), inlining->net);
		json_put_flag(json_key(out, "doubtful"), inlining->is_doubtful);
		buf_add_text(out, "}");
	}
	json_close_list(out);
}

static void add_edits(struct buf *out, const struct patch *patch, const struct blame *blame)
{
	buf_add_text(json_field(out, "edits"), "[");
	for (size_t i = 0; i < blame->edits.len; i++) {
		const struct finding *edit = &blame->edits.at[i];
		json_open_item(out);
		json_add_place(out, edit->edit);
		json_put_text(json_key(out, "function"),
		              edit->function != NULL ? edit->function->name : STR(""));
		json_put_count(json_key(out, "delta"), edit->amount);
		json_put_flag(json_key(out, "measured"), edit->is_measured);
		json_add_companions(out, patch, edit->edit, edit->edits);
		json_put_flag(json_key(out, "by_elimination"), false);
		add_parts(out, edit);
		buf_add_text(out, "}");
	}
	json_close_list(out);
	json_put_count(json_field(out, "unexplained"), blame->unexplained);
	buf_add_text(json_field(out, "unexplained_in"), "[");
	for (size_t i = 0, listed = 0; blame->leaves_much && i < blame->findings.len; i++) {
		const struct finding *origin = &blame->findings.at[i];
		if (origin->edits.len > 0 || (origin->amount > 0) != (blame->unexplained > 0) ||
		    listed++ >= MAX_ORIGINS)
			continue;
		json_open_item(out);
		json_add_function(out, origin->function->name, origin->function->owner);
		json_put_count(json_key(out, "blame"), origin->amount);
		buf_add_text(out, "}");
	}
	json_close_list(out);
}

void blame_json(struct buf *out, const struct blame *blame, const struct diff *diff)
{
	if (diff->graph != NULL)
		add_causes(out, blame);
	if (blame->patch != NULL)
		add_edits(out, blame->patch, blame);
}
