/* The sentences on causes, and on cost that only moved. */
#include "profile/shorten.h"
#include "writer.h"

static void say_inlined_into(struct writer *writer, const struct inlining *inlining)
{
	say(writer, "%s%s inlined into ", inlining->is_doubtful ? "probably " : "",
	    inlining->is_inlined ? "now" : "no longer");
	say_function(writer, inlining->caller->name, inlining->caller->owner);
	if (inlining->callers > 1)
		say(writer, " and %zu more", inlining->callers - 1);
}

static void say_move(struct writer *writer, const struct inlining *inlining)
{
	say_begin(writer, SECTION_CAUSES, BLOCK_MOVED, "moved");
	say_function(writer, inlining->callee->name, inlining->callee->owner);
	say(writer, " is ");
	say_inlined_into(writer, inlining);
	say(writer, ", for a net of");
	say_amount(writer, inlining->net, inlining->is_exact);
}

static void say_location(struct writer *writer, const struct source_location *location)
{
	if (location->file.len == 0)
		return;
	struct buf text = {.arena = writer->document.arena};
	buf_add(&text, location->short_file);
	if (location->line > 0)
		buf_printf(&text, ":%lu", (unsigned long)location->line);
	say(writer, ", %s ", location->is_guess ? "near" : location->line > 0 ? "at" : "in");
	say_span(writer, SPAN_TEXT, buf_str(&text));
	say(writer, "%s%s", location->has_other_lines ? " and elsewhere" : "",
	    location->is_in_base && location->line > 0 ? " in the base" : "");
}

static void say_calls(struct writer *writer, const int64_t calls[SIDES])
{
	int64_t count = count_abs(change(calls));
	say(writer, "%s %s call%s", count_text(count).text, change(calls) > 0 ? "more" : "fewer",
	    count == 1 ? "" : "s");
}

static void say_callee(struct writer *writer, const struct part *part)
{
	int64_t calls = change(part->calls);
	if (calls != 0 && (part->calls[BASE] == 0 || part->calls[CAND] == 0)) {
		say(writer, "%s calls ", calls > 0 ? "now" : "no longer");
	} else if (calls != 0 && (calls > 0) == (part->amount > 0)) {
		say(writer, "in ");
		say_calls(writer, part->calls);
		say(writer, " to ");
	} else {
		say(writer, "in %s work for ", part->amount > 0 ? "more" : "less");
	}
	say_function(writer, part->function->name, part->function->owner);
	say_location(writer, &part->location);
}

static void say_part(struct writer *writer, const struct finding *finding, const struct part *part)
{
	switch (part->kind) {
	case PART_SELF:
		say(writer, "in its own code");
		if (part->location.file.len > 0) {
			say(writer, ", mostly inlined from ");
			say_span(writer, SPAN_TEXT, part->location.short_file);
		}
		break;
	case PART_CALLEE:
		say_callee(writer, part);
		break;
	case PART_CALLERS:
		if (finding->inlining != NULL) {
			say(writer, "in its caller%s", plural(finding->inlining->callers));
		} else {
			say(writer, "left to its callers, for their ");
			say_calls(writer, part->calls);
		}
		break;
	case PART_ELSEWHERE:
		say(writer, "in %s work in ", part->amount > 0 ? "more" : "less");
		say_function(writer, part->function->name, part->function->owner);
		break;
	case PART_OTHER:
		say(writer, "in the rest");
		break;
	}
}

/* One to a line with its figure first, rounded as the whole is, so that the eye can add them up. */
void say_parts(struct writer *writer, const struct finding *finding)
{
	enum {
		MOST = 3
	};
	struct part parts[MOST + 1] = {{0}};
	size_t count = 0, widest = 0;
	int64_t unit = count_precision(finding->amount), rest = finding->amount;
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
	if (count_abs(rest) >= unit)
		parts[count++] = (struct part){PART_OTHER, count_to_nearest(rest, unit)};
	for (size_t i = 0; i < count; i++) {
		size_t width = strlen(delta_text(parts[i].amount).text);
		widest = width > widest ? width : widest;
	}
	for (size_t i = 0; i < count; i++) {
		say_begin(writer, SECTION_CAUSES, BLOCK_DETAIL, NULL);
		say(writer, "%-*s  ", (int)widest, delta_text(parts[i].amount).text);
		say_part(writer, finding, &parts[i]);
	}
}

static bool is_main(struct str name)
{
	return str_is(name, "main") || str_ends(name, "::main") || str_is(name, "{main}");
}

static void add_path(struct writer *writer, const struct finding *cause)
{
	enum {
		NEAREST = 3
	};
	/* What comes before main is the same in every program. */
	size_t first = 0;
	size_t end = cause->path.len - 1;
	for (size_t i = 0; i <= end; i++)
		first = is_main(cause->path.at[i]->name) ? i : first;
	if (first == end)
		return;
	say_begin(writer, SECTION_CAUSES, BLOCK_PATH, NULL);
	for (size_t i = first; i < end; i++) {
		say(writer, i == first ? "via " : " > ");
		if (i > first && end - i > NEAREST + 1) {
			say(writer, "(%s more) > ", count_text((int64_t)(end - i - NEAREST)).text);
			i = end - NEAREST;
		}
		say_span(writer, SPAN_NAME, cause->path.at[i]->name);
	}
	if (cause->has_other_paths)
		say(writer, ", among others");
}

static void add_cause(struct writer *writer, const struct finding *cause)
{
	const struct part *first = cause->parts.at;
	bool is_own =
	        cause->parts.len == 1 && first->kind == PART_SELF && first->location.file.len == 0;
	say_begin(writer, SECTION_CAUSES, BLOCK_CAUSE, "cause");
	say_function(writer, cause->function->name, cause->function->owner);
	say_amount(writer, cause->amount, cause->is_exact);
	say(writer, "%s", is_own ? " in its own code" : "");
	say_location(writer, &cause->location);
	if (cause->inlining != NULL) {
		say_begin(writer, SECTION_CAUSES, BLOCK_DETAIL, NULL);
		say_inlined_into(writer, cause->inlining);
	}
	if (!is_own)
		say_parts(writer, cause);
	add_path(writer, cause);
}

/*
 * A printer shortens each name in a sentence by itself. So names that would look alike on a narrow
 * screen are marked here, as in a table.
 */
static void mark_look_alikes(struct writer *writer, size_t first_block)
{
	enum {
		NARROW = 36 /* the room for a name in a sentence, at 60 columns */
	};
	struct arena *arena = writer->document.arena;
	struct section *section = &writer->document.sections[SECTION_CAUSES];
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
		writer->block = &section->blocks.at[b];
		*writer->block = (struct block){.kind = plain.kind, .label = plain.label};
		for (size_t i = 0; i < plain.spans.len; i++) {
			struct span span = plain.spans.at[i];
			say_span(writer, span.kind, span.text);
			if (span.kind != SPAN_NAME || marks[names_find(&names, span.text)].len == 0)
				continue;
			say(writer, " [");
			say_span(writer, SPAN_TEXT, marks[names_find(&names, span.text)]);
			say(writer, "]");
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

void say_moves(struct writer *writer, const struct blame *blame)
{
	enum {
		MOST = 2 /* the edits have most of the screen */
	};
	for (size_t i = 0; i < blame->inlinings.len && i < MOST; i++)
		say_move(writer, &blame->inlinings.at[i]);
}

void say_causes(struct writer *writer, const struct blame *blame)
{
	enum {
		MOST_MOVES = 5
	};
	size_t first_block = writer->document.sections[SECTION_CAUSES].blocks.len;
	for (size_t i = 0; i < blame->causes.len; i++)
		add_cause(writer, &blame->causes.at[i]);
	for (size_t i = 0; i < blame->inlinings.len && i < MOST_MOVES; i++)
		if (!is_a_cause(blame, &blame->inlinings.at[i]))
			say_move(writer, &blame->inlinings.at[i]);
	mark_look_alikes(writer, first_block);
	if (blame->is_diffuse) {
		say_begin(writer, SECTION_CAUSES, BLOCK_HINT, NULL);
		say(writer,
		    "No one function is behind this change; --inclusive shows how it is spread.");
	}
}
