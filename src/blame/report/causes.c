/* The sentences on causes, and on cost that only moved. */
#include "profile/shorten.h"
#include "sentences.h"

static void describe_inlined_into(struct document *doc, const struct inlining *inlining)
{
	/* A profile cannot tell whether the compiler or an edit split a function out. */
	doc_words(doc, "%snow %s ", inlining->is_doubtful ? "probably " : "",
	          inlining->is_inlined ? "inlined into" : "split out of");
	doc_function(doc, inlining->caller->name, inlining->caller->owner);
	if (inlining->callers > 1)
		doc_words(doc, " and %zu more", inlining->callers - 1);
}

static void describe_move(struct document *doc, const struct inlining *inlining)
{
	doc_begin(doc, SECTION_CAUSES, BLOCK_MOVED, "moved");
	doc_function(doc, inlining->callee->name, inlining->callee->owner);
	doc_words(doc, " is ");
	describe_inlined_into(doc, inlining);
	doc_words(doc, ", for a net of");
	doc_amount(doc, inlining->net, inlining->is_exact);
}

static void describe_location(struct document *doc, const struct source_location *location)
{
	if (location->file.len == 0)
		return;
	struct buf text = {.arena = doc->arena};
	buf_add(&text, location->short_file);
	if (location->line > 0)
		buf_printf(&text, ":%lu", (unsigned long)location->line);
	doc_words(doc, ", %s ", location->is_guess ? "near" : location->line > 0 ? "at" : "in");
	doc_span(doc, SPAN_TEXT, buf_str(&text));
	doc_words(doc, "%s%s", location->has_other_lines ? " and elsewhere" : "",
	          location->is_in_base && location->line > 0 ? " in the base" : "");
}

static void describe_calls(struct document *doc, const int64_t calls[SIDES])
{
	int64_t count = count_abs(change(calls));
	doc_words(doc, "%s %s call%s", count_each_text(count, doc->iterations).text,
	          change(calls) > 0 ? "more" : "fewer",
	          count == count_max(doc->iterations, 1) ? "" : "s");
}

static void describe_callee(struct document *doc, const struct part *part)
{
	int64_t calls = change(part->calls);
	if (calls != 0 && (part->calls[BASE] == 0 || part->calls[CAND] == 0)) {
		doc_words(doc, "%s calls ", calls > 0 ? "now" : "no longer");
	} else if (calls != 0 && (calls > 0) == (part->amount > 0)) {
		doc_words(doc, "in ");
		describe_calls(doc, part->calls);
		doc_words(doc, " to ");
	} else {
		doc_words(doc, "in %s calls to ", part->amount > 0 ? "costlier" : "cheaper");
	}
	doc_function(doc, part->function->name, part->function->owner);
	describe_location(doc, &part->location);
}

static void describe_part(struct document *doc, const struct finding *finding,
                          const struct part *part)
{
	switch (part->kind) {
	case PART_SELF:
		doc_words(doc, "%s",
		          part->merged_from != NULL ? "mostly in the code of " : "in its own code");
		if (part->merged_from != NULL)
			doc_function(doc, part->merged_from->name, part->merged_from->owner);
		if (part->location.file.len > 0) {
			doc_words(doc, ", mostly inlined from ");
			doc_span(doc, SPAN_TEXT, part->location.short_file);
		}
		break;
	case PART_CALLEE:
		describe_callee(doc, part);
		break;
	case PART_CALLERS:
		if (finding->inlining != NULL) {
			doc_words(doc, "in its caller%s", plural(finding->inlining->callers));
		} else {
			doc_words(doc, "counted for its callers, which make ");
			describe_calls(doc, part->calls);
		}
		break;
	case PART_ELSEWHERE:
		doc_words(doc, "in ");
		doc_function(doc, part->function->name, part->function->owner);
		doc_words(doc, ", which shares an edit");
		break;
	case PART_OTHER:
		doc_words(doc, "in other parts");
		break;
	}
}

/* One to a line with its figure first, rounded as the whole is, so that the eye can add them up. */
static void describe_parts(struct document *doc, const struct finding *finding)
{
	enum {
		MOST = 3,
		MUCH = 4 /* what the parts leave out has a line if it is over this part of the whole
		          */
	};
	struct part parts[MOST + 1] = {{0}};
	size_t count = 0, widest = 0;
	int64_t unit = count_each_precision(finding->amount, doc->iterations),
	        rest = finding->amount;
	double gross_change = 0;
	for (size_t i = 0; i < finding->parts.len; i++) {
		struct part part = finding->parts.at[i];
		gross_change += magnitude((double)part.amount);
		if (count == MOST || part.kind == PART_OTHER ||
		    count_to_nearest(part.amount, unit) == 0)
			continue;
		rest = count_minus(rest, part.amount);
		part.amount = count_to_nearest(part.amount, unit);
		parts[count++] = part;
	}
	if (count == 0 || dwarfs(gross_change, finding->amount))
		return;
	if (count_abs(rest) >= unit && count_abs(rest) > count_abs(finding->amount) / MUCH)
		parts[count++] = (struct part){PART_OTHER, count_to_nearest(rest, unit)};
	for (size_t i = 0; i < count; i++) {
		size_t width = strlen(delta_each_text(parts[i].amount, doc->iterations).text);
		widest = width > widest ? width : widest;
	}
	for (size_t i = 0; i < count; i++) {
		doc_begin(doc, SECTION_CAUSES, BLOCK_DETAIL, NULL);
		doc_words(doc, "%-*s  ", (int)widest,
		          delta_each_text(parts[i].amount, doc->iterations).text);
		describe_part(doc, finding, &parts[i]);
	}
}

static bool is_main(struct str name)
{
	return str_is(name, "main") || str_ends(name, "::main") || str_is(name, "{main}");
}

static void add_path(struct document *doc, const struct finding *cause)
{
	enum {
		NEAREST = 3
	};
	/* What comes before main is the same in every program. */
	size_t top = 0;
	while (top + 1 < cause->path.len && !is_main(cause->path.at[top]->name))
		top++;
	if (top == 0)
		return;
	doc_begin(doc, SECTION_CAUSES, BLOCK_PATH, NULL);
	for (size_t i = top; i > 0; i--) {
		doc_words(doc, i == top ? "via " : " > ");
		if (i < top && i > NEAREST + 1) {
			doc_words(doc, "(%s more) > ", count_text((int64_t)(i - NEAREST)).text);
			i = NEAREST;
		}
		doc_span(doc, SPAN_NAME, cause->path.at[i]->name);
	}
	if (cause->has_other_paths)
		doc_words(doc, ", among others");
}

static void add_cause(struct document *doc, const struct finding *cause)
{
	const struct part *first = cause->parts.at;
	bool is_own = cause->parts.len == 1 && first->kind == PART_SELF &&
	              first->location.file.len == 0 && first->merged_from == NULL;
	doc_begin(doc, SECTION_CAUSES, BLOCK_CAUSE, "cause");
	doc_function(doc, cause->function->name, cause->function->owner);
	doc_amount(doc, cause->amount, cause->is_exact);
	doc_words(doc, "%s", is_own ? " in its own code" : "");
	describe_location(doc, &cause->location);
	if (cause->inlining != NULL) {
		doc_begin(doc, SECTION_CAUSES, BLOCK_DETAIL, NULL);
		describe_inlined_into(doc, cause->inlining);
	}
	if (!is_own)
		describe_parts(doc, cause);
}

/*
 * A printer shortens each name in a sentence by itself. So names that would look alike on a narrow
 * screen are marked here, as in a table.
 */
static void mark_look_alikes(struct document *doc, size_t first_block)
{
	enum {
		NARROW = 36 /* the room for a name in a sentence, at 60 columns */
	};
	struct arena *arena = doc->arena;
	struct section *section = &doc->sections[SECTION_CAUSES];
	struct names names = {.arena = arena};
	for (size_t b = first_block; b < section->blocks.len; b++)
		for (size_t i = 0; i < section->blocks.at[b].spans.len; i++)
			if (section->blocks.at[b].spans.at[i].kind == SPAN_NAME)
				names_add(&names, section->blocks.at[b].spans.at[i].text);
	struct str *shortened = NEW(arena, struct str, names.texts.len);
	size_t *widths = NEW(arena, size_t, names.texts.len);
	for (name_id id = 0; id < names.texts.len; id++) {
		shortened[id] = names_text(&names, id);
		widths[id] = NARROW;
	}
	const struct str *marks = shorten_names(arena, shortened, widths, names.texts.len);
	for (size_t b = first_block; b < section->blocks.len; b++) {
		const struct block plain = section->blocks.at[b];
		doc->block = &section->blocks.at[b];
		*doc->block = (struct block){.kind = plain.kind, .label = plain.label};
		for (size_t i = 0; i < plain.spans.len; i++) {
			struct span span = plain.spans.at[i];
			VEC_PUSH(arena, doc->block->spans, span);
			if (span.kind != SPAN_NAME || marks[names_find(&names, span.text)].len == 0)
				continue;
			doc_words(doc, " [");
			doc_span(doc, SPAN_TEXT, marks[names_find(&names, span.text)]);
			doc_words(doc, "]");
		}
	}
}

static bool is_a_cause(const struct blame *blame, const struct inlining *inlining)
{
	for (size_t i = 0; i < blame->causes.len; i++)
		if (blame->causes.at[i].inlining == inlining)
			return true;
	return false;
}

static bool ran_an_edit(const struct blame *blame, const struct function *function)
{
	for (size_t i = 0; i < blame->suspects.len; i++)
		if (blame->suspects.at[i].function == function)
			return true;
	return false;
}

static void add_finding(struct document *doc, const struct blame *blame,
                        const struct finding *finding)
{
	if (!finding->is_measured)
		add_cause(doc, finding);
	if (finding->edits.len > 0) {
		if (finding->has_only_callers) {
			doc_begin(doc, SECTION_CAUSES, BLOCK_DETAIL, NULL);
			doc_words(doc, "no edit ran in this function, but an edited line calls it");
		}
		describe_edits(doc, blame->patch, finding,
		               finding->edit.first_edit == blame->edits.at[0].edit.first_edit);
		return;
	}
	add_path(doc, finding);
	if (blame->names_edits && blame->patch->edits.len > 0 && !has_lone_edit(blame)) {
		doc_begin(doc, SECTION_CAUSES, BLOCK_DETAIL, NULL);
		doc_words(doc, "%s",
		          ran_an_edit(blame, finding->function)
		                  ? "the edits that ran here were measured to cost nothing"
		                  : "no edit ran in this function");
	}
}

void describe_findings(struct document *doc, const struct blame *blame)
{
	enum {
		MOST_FINDINGS = 5,
		MOST_MOVES = 5,
		MOVES_BESIDE_EDITS = 2,
		LESSER = 50 /* an amount under this part of the largest is only counted */
	};
	const struct finding *findings = blame->findings.at;
	size_t first_block = doc->sections[SECTION_CAUSES].blocks.len, shown = 0;
	for (; shown < blame->findings.len && shown < MOST_FINDINGS &&
	       count_abs(findings[shown].amount) >= count_abs(findings[0].amount) / LESSER;
	     shown++)
		add_finding(doc, blame, &findings[shown]);
	if (shown < blame->findings.len) {
		doc_begin(doc, SECTION_CAUSES, BLOCK_FOOTER, NULL);
		doc_words(doc, "--format json lists %zu more, none of them larger.",
		          blame->findings.len - shown);
	}
	/* The measurement says which edit it was, and these say where its cost went. */
	for (size_t i = 0; has_lone_edit(blame) && i < blame->causes.len; i++)
		add_finding(doc, blame, &blame->causes.at[i]);
	size_t most_moves = blame->names_edits ? MOVES_BESIDE_EDITS : MOST_MOVES;
	for (size_t i = 0; i < blame->inlinings.len && i < most_moves; i++)
		if (!is_a_cause(blame, &blame->inlinings.at[i]))
			describe_move(doc, &blame->inlinings.at[i]);
	mark_look_alikes(doc, first_block);
	if (blame->lacks_a_cause && blame->findings.len == 0) {
		doc_begin(doc, SECTION_CAUSES, BLOCK_HINT, NULL);
		doc_words(
		        doc,
		        "No cause could be named; --inclusive shows which calls carry the change.");
	}
}
