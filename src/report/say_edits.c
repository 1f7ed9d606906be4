/* The sentences on the dearest edits, each with a few of its lines, and on what none explains. */
#include "writer.h"

enum {
	MOST_EDITS = 5,
	MOST_LINES = 7, /* of the dearest; later ones get fewer, so that all fits a screen */
	FEWEST_LINES = 2,
	MOST_INDENT = 8,
	MOST_PARTS = 4
};

/* A lone bracket says nothing of an edit. */
static bool says_something(struct str line)
{
	for (size_t i = 0; i < line.len; i++)
		if (is_identifier(line.ptr[i]))
			return true;
	return false;
}

static size_t indent_of(struct str line)
{
	size_t columns = 0;
	for (size_t i = 0; is_blank(str_at(line, i)); i++)
		columns += line.ptr[i] == '\t' ? 4 : 1;
	return columns;
}

/* Shows up to `room` of the edit's lines on one side. Returns how many there are. */
static size_t add_lines(struct writer *writer, const struct patch *patch,
                        const struct priced_edit *priced, enum side side, size_t room)
{
	size_t count = 0;
	size_t margin = SIZE_MAX;
	for (uint32_t e = priced->first_edit; e <= priced->last_edit; e++) {
		const struct edit *edit = &patch->edits.at[e];
		for (uint32_t i = 0; i < edit->count[side]; i++) {
			struct str rest = patch->lines.at[edit->text[side] + i];
			if (!says_something(rest) || count++ >= room)
				continue;
			struct buf line = {.arena = writer->document.arena};
			size_t indent = indent_of(rest);
			margin = indent < margin ? indent : margin;
			buf_add_text(&line, side == BASE ? "-" : "+");
			buf_repeat(&line, " ",
			           indent - margin < MOST_INDENT ? indent - margin : MOST_INDENT);
			for (struct str word; (word = str_next_word(&rest)).len > 0;) {
				buf_add_byte(&line, ' ');
				buf_add(&line, word);
			}
			say_begin(writer, SECTION_CAUSES, BLOCK_SOURCE, NULL);
			say_span(writer, SPAN_SOURCE, buf_str(&line));
		}
	}
	return count;
}

static void add_source(struct writer *writer, const struct patch *patch,
                       const struct priced_edit *edit, size_t room)
{
	size_t removed = add_lines(writer, patch, edit, BASE, 0);
	size_t added = add_lines(writer, patch, edit, CAND, 0);
	size_t for_removed = added > room - room / 2 ? room / 2 : room - added;
	for_removed = removed < for_removed ? removed : for_removed;
	add_lines(writer, patch, edit, BASE, for_removed);
	add_lines(writer, patch, edit, CAND, room - for_removed);
	if (removed + added > room) {
		say_begin(writer, SECTION_CAUSES, BLOCK_PATH, NULL);
		say(writer, "(%s more line%s)", count_text((int64_t)(removed + added - room)).text,
		    plural(removed + added - room));
	}
}

static void say_part(struct writer *writer, const struct price_part *part)
{
	if (part->kind == PART_OWN_CODE)
		say(writer, "own code");
	else if (part->kind == PART_ELSEWHERE)
		say(writer, "%s work in ", part->delta > 0 ? "more" : "less");
	else if (part->calls[part->delta > 0 ? BASE : CAND] == 0)
		say(writer, "%s calls ", part->delta > 0 ? "now" : "no longer");
	else if (change(part->calls) != 0 && (change(part->calls) > 0) == (part->delta > 0))
		say(writer, "%s calls to ", part->delta > 0 ? "more" : "fewer");
	else
		say(writer, "%s work for ", part->delta > 0 ? "more" : "less");
	if (part->function != NULL)
		say_function(writer, part->function->name, part->function->owner);
	say(writer, " %s", delta_text(part->delta).text);
}

static void add_parts(struct writer *writer, const struct priced_edit *edit)
{
	const struct price_part *parts = edit->parts.at;
	if (parts[0].kind == PART_OWN_CODE && parts[0].delta == edit->delta)
		return;
	say_begin(writer, SECTION_CAUSES, BLOCK_DETAIL, NULL);
	int64_t rest = edit->delta;
	for (size_t i = 0; i < edit->parts.len && i < MOST_PARTS && rest != 0; i++) {
		bool is_last = parts[i].delta == rest;
		if (!is_last && (i + 1 == MOST_PARTS ||
		                 count_abs(parts[i].delta) < count_abs(parts[0].delta) / 20))
			break;
		say(writer, i > 0 ? "; " : "");
		say_part(writer, &parts[i]);
		rest = count_minus(rest, parts[i].delta);
	}
	if (rest != 0)
		say(writer, "; other %s", delta_text(rest).text);
}

struct edit_place place_of_edit(const struct patch *patch, const struct priced_edit *edit)
{
	const struct patch_file *file = &patch->files.at[patch->edits.at[edit->first_edit].file];
	return (struct edit_place){.file = edit->file,
	                           .line = edit->line,
	                           .last_line = edit->last_line,
	                           .is_gone = file->paths[CAND].len == 0};
}

void say_place(struct writer *writer, struct edit_place place)
{
	struct buf text = {.arena = writer->document.arena};
	buf_set(&text, place.file);
	buf_printf(&text, ":%u", (unsigned)place.line);
	if (place.last_line > place.line)
		buf_printf(&text, "-%u", (unsigned)place.last_line);
	struct span span = {.kind = SPAN_TEXT,
	                    .text = buf_str(&text),
	                    .file = place.is_gone ? STR("") : place.file,
	                    .line = place.line};
	VEC_PUSH(writer->document.arena, writer->block->spans, span);
}

static void add_edit(struct writer *writer, const struct patch *patch,
                     const struct priced_edit *edit, size_t room)
{
	say_begin(writer, SECTION_CAUSES, BLOCK_CAUSE, "edit");
	say_place(writer, place_of_edit(patch, edit));
	say(writer, " %s", delta_text(edit->delta).text);
	if (edit->function != NULL) {
		say(writer, ", in ");
		say_span(writer, SPAN_LAST_NAME, edit->function->name);
	}
	add_source(writer, patch, edit, room);
	add_parts(writer, edit);
	if (edit->is_by_elimination) {
		say_begin(writer, SECTION_CAUSES, BLOCK_PATH, NULL);
		say(writer,
		    "by elimination: the cost arose elsewhere, and no other edit is as likely");
	}
}

static void add_origins(struct writer *writer, const struct prices *prices)
{
	say_begin(writer, SECTION_CAUSES, BLOCK_MOVED, "unexplained");
	say(writer, "no edit accounts for %s", delta_text(prices->unexplained).text);
	for (size_t i = 0; i < prices->origins.len; i++) {
		const struct unexplained_part *origin = &prices->origins.at[i];
		say(writer, i == 0 ? "; it arose in " : ", ");
		say_function(writer, origin->function->name, origin->function->owner);
		say(writer, " %s%s", delta_text(origin->delta).text,
		    origin->is_edited ? "" : " (not edited)");
	}
}

bool report_blames_edits(const struct report *report)
{
	return report->diff.options->patch != NULL && report->diff.lines.fits &&
	       !spread_is_noise(report->diff.compared->spread);
}

static void add_noise_hint(struct writer *writer, const struct diff *diff)
{
	int64_t delta = diff->compared->total.delta;
	if (delta == 0 || delta == UNKNOWN || diff->other_runs.len > 0)
		return;
	say_begin(writer, SECTION_CAUSES, BLOCK_FOOTER, NULL);
	say(writer, "So this is noise, or comes from outside the patch; --runs 5 (or --vs) "
	            "measures noise.");
}

void say_edits(struct writer *writer, const struct report *report)
{
	const struct patch *patch = report->diff.options->patch;
	const struct prices *prices = &report->prices;
	size_t count = prices->edits.len;
	int64_t unshown = 0;
	for (size_t i = 0; i < count; i++) {
		if (i < MOST_EDITS)
			add_edit(writer, patch, &prices->edits.at[i],
			         i == 0 ? MOST_LINES : FEWEST_LINES);
		else
			unshown = count_plus(unshown, prices->edits.at[i].delta);
	}
	say_moves(writer, &report->causes);
	if (prices->leaves_much)
		add_origins(writer, prices);
	say_begin(writer, SECTION_CAUSES,
	          count > 0 || prices->leaves_much ? BLOCK_FOOTER : BLOCK_HINT, NULL);
	if (patch->edits.len == 0)
		say(writer, "The patch changes no line");
	else if (count == 0)
		say(writer, "No edit could be tied to a cost");
	else
		say(writer, "Prices are inferred");
	if (count > MOST_EDITS)
		say(writer, "; %s smaller edit%s %s",
		    count_text((int64_t)(count - MOST_EDITS)).text, plural(count - MOST_EDITS),
		    delta_text(unshown).text);
	if (count > 0 && prices->free_edits > 0)
		say(writer, "; %s other edit%s no separate price",
		    count_text((int64_t)prices->free_edits).text,
		    prices->free_edits == 1 ? " has" : "s have");
	if (!prices->leaves_much && prices->unexplained != 0)
		say(writer, "; %s is unexplained", delta_text(prices->unexplained).text);
	say(writer, ".");
	if (patch->edits.len == 0)
		add_noise_hint(writer, &report->diff);
}
