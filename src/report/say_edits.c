/* The sentences on the dearest edits, each with a few of its lines, and on what none explains. */
#include "writer.h"

enum {
	MOST_EDITS = 5,
	MOST_LINES = 7, /* of the dearest; later ones get fewer, so that all fits a screen */
	FEWEST_LINES = 2,
	MOST_INDENT = 8,
	MOST_COMPANIONS = 3,
	LESSER = 50 /* a measured price under this part of the dearest is only counted */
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
                        const struct finding *priced, enum side side, size_t room)
{
	size_t count = 0;
	size_t margin = SIZE_MAX;
	for (uint32_t e = priced->edit.first_edit; e <= priced->edit.last_edit; e++) {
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

static void add_source(struct writer *writer, const struct patch *patch, const struct finding *edit,
                       size_t room)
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

/* The edits that had to be left out with it. */
static void add_companions(struct writer *writer, const struct patch *patch,
                           const struct reverted_build *reverted)
{
	size_t count = 0;
	for (size_t i = 0; i < reverted->edits.len; i++) {
		uint32_t edit = reverted->edits.at[i];
		if ((edit >= reverted->first_edit && edit <= reverted->last_edit) ||
		    count++ >= MOST_COMPANIONS)
			continue;
		if (count == 1)
			say_begin(writer, SECTION_CAUSES, BLOCK_DETAIL, NULL);
		say(writer, count == 1 ? "the price is for this and " : ", ");
		say_place(writer, edit_place_of(patch, edit, edit));
	}
	if (count > MOST_COMPANIONS)
		say(writer, " and %s more", count_text((int64_t)(count - MOST_COMPANIONS)).text);
	if (count > 0)
		say(writer, ", which only work together");
}

static void add_edit(struct writer *writer, const struct patch *patch, const struct finding *edit,
                     size_t room)
{
	say_begin(writer, SECTION_CAUSES, BLOCK_CAUSE, "edit");
	say_place(writer, edit->edit);
	say_amount(writer, edit->amount, edit->is_exact);
	say(writer, "%s", edit->reverted != NULL ? " measured" : "");
	if (edit->function != NULL) {
		say(writer, ", in ");
		say_span(writer, SPAN_LAST_NAME, edit->function->name);
	}
	add_source(writer, patch, edit, room);
	if (edit->reverted != NULL)
		add_companions(writer, patch, edit->reverted);
	else if (edit->parts.len > 1 || edit->parts.at[0].kind != PART_SELF)
		say_parts(writer, edit);
}

static void add_origins(struct writer *writer, const struct blame *blame)
{
	say_begin(writer, SECTION_CAUSES, BLOCK_MOVED, "unexplained");
	say(writer, "no edit accounts for about %s", estimate_text(blame->unexplained).text);
	for (size_t i = 0; i < blame->origins.len; i++) {
		const struct finding *origin = &blame->origins.at[i];
		say(writer, i == 0 ? "; it arose in " : ", ");
		say_function(writer, origin->function->name, origin->function->owner);
		say(writer, " %s", estimate_text(origin->amount).text);
	}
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

/* A sentence for each way in which a build without an edit went wrong. */
static void add_unmeasured(struct writer *writer, const struct patch *patch,
                           reverted_list reverted_builds)
{
	for (enum revert_outcome outcome = REVERT_DOES_NOT_BUILD; outcome <= REVERT_IMPLAUSIBLE;
	     outcome++) {
		size_t count = 0;
		for (const struct reverted_build *each = reverted_builds.at;
		     each != VEC_END(reverted_builds); each++) {
			if (each->outcome != outcome)
				continue;
			if (count++ == 0)
				say_begin(writer, SECTION_CAUSES, BLOCK_MOVED, "not measured");
			say(writer, "%s", count > 1 ? ", " : "");
			say_place(writer, edit_place_of(patch, each->first_edit, each->last_edit));
		}
		if (count > 0)
			say(writer, " only work%s together with other edits; without %s, %s",
			    count == 1 ? "s" : "", count == 1 ? "this one" : "any one of these",
			    revert_trouble(outcome));
	}
}

static void say_how_known(struct writer *writer, const struct report *report, size_t measured)
{
	const struct blame *blame = &report->blame;
	if (report->diff.options->patch->edits.len == 0)
		say(writer, "The patch changes no line");
	else if (blame->edits.len == 0)
		say(writer, "No edit could be tied to a cost");
	else if (measured == 0)
		say(writer, "Prices are inferred");
	else
		say(writer, "A measured price is what leaving the edit out saves%s",
		    measured < blame->edits.len ? "; the others are inferred" : "");
}

static size_t count_free_edits(const struct report *report)
{
	size_t count = 0;
	for (size_t i = 0; report->searched != NULL && i < report->searched->reverted_builds.len;
	     i++) {
		const struct reverted_build *reverted = &report->searched->reverted_builds.at[i];
		if (reverted->outcome == REVERT_MEASURED && reverted->price == 0)
			count += reverted->edits.len;
	}
	return count;
}

static void add_footer(struct writer *writer, const struct report *report, size_t shown)
{
	const struct blame *blame = &report->blame;
	size_t count = blame->edits.len, measured = 0, free_edits = count_free_edits(report);
	int64_t unshown = 0;
	for (size_t i = 0; i < count; i++) {
		measured += blame->edits.at[i].reverted != NULL;
		unshown = count_plus(unshown, i < shown ? 0 : blame->edits.at[i].amount);
	}
	bool follows_a_finding = writer->document.sections[SECTION_CAUSES].blocks.len > 0;
	say_begin(writer, SECTION_CAUSES, follows_a_finding ? BLOCK_FOOTER : BLOCK_HINT, NULL);
	say_how_known(writer, report, measured);
	if (measured > 0 && report_is_noisy(report))
		say(writer, "; each is as noisy as the total");
	if (count > shown)
		say(writer, "; %s smaller edit%s %s", count_text((int64_t)(count - shown)).text,
		    plural(count - shown), estimate_text(unshown).text);
	if (free_edits > 0)
		say(writer, "; %s %s nothing if left out alone",
		    count_text((int64_t)free_edits).text,
		    free_edits == 1 ? "edit saves" : "edits save");
	if (count > 0 && blame->unpriced_edits > 0)
		say(writer, "; %s other edit%s no separate price",
		    count_text((int64_t)blame->unpriced_edits).text,
		    blame->unpriced_edits == 1 ? " has" : "s have");
	if (!blame->leaves_much && blame->unexplained != 0)
		say(writer, "; about %s is %s", estimate_text(blame->unexplained).text,
		    measured > 1 && measured == count && blame->unpriced_edits == 0
		            ? "what they do together"
		            : "unexplained");
	say(writer, ".");
}

void say_edits(struct writer *writer, const struct report *report)
{
	const struct patch *patch = report->diff.options->patch;
	const struct blame *blame = &report->blame;
	const struct finding *edits = blame->edits.at;
	size_t shown = 0;
	for (; shown < blame->edits.len && shown < MOST_EDITS &&
	       count_abs(edits[shown].amount) >= count_abs(edits[0].amount) / LESSER;
	     shown++)
		add_edit(writer, patch, &edits[shown], shown == 0 ? MOST_LINES : FEWEST_LINES);
	if (report->searched != NULL)
		add_unmeasured(writer, patch, report->searched->reverted_builds);
	say_moves(writer, blame);
	if (blame->leaves_much)
		add_origins(writer, blame);
	add_footer(writer, report, shown);
	if (patch->edits.len == 0)
		add_noise_hint(writer, &report->diff);
}
