/* The sentences on the costliest edits, each with a few of its lines, and on what none explains. */
#include "sentences.h"

enum {
	MOST_EDITS = 5,
	MOST_LINES = 7, /* of the costliest; later ones get fewer, so that all fits a screen */
	FEWEST_LINES = 2,
	MOST_INDENT = 8,
	MOST_COMPANIONS = 3,
	LESSER = 50 /* a measured price under this part of the costliest is only counted */
};

static size_t indent_of(struct str line)
{
	size_t columns = 0;
	for (size_t i = 0; is_blank(str_at(line, i)); i++)
		columns += line.ptr[i] == '\t' ? 4 : 1;
	return columns;
}

/* Shows up to `room` of the edit's lines on one side. Returns how many there are. */
static size_t add_lines(struct document *doc, const struct patch *patch,
                        const struct finding *priced, enum side side, size_t room)
{
	size_t count = 0;
	size_t margin = SIZE_MAX;
	for (uint32_t e = priced->edit.first_edit; e <= priced->edit.last_edit; e++) {
		const struct edit *edit = &patch->edits.at[e];
		for (uint32_t i = 0; i < edit->count[side]; i++) {
			struct str rest = patch->lines.at[edit->text[side] + i];
			if (!line_has_word(rest) || count++ >= room)
				continue;
			struct buf line = {.arena = doc->arena};
			size_t indent = indent_of(rest);
			margin = indent < margin ? indent : margin;
			buf_add_text(&line, side == BASE ? "-" : "+");
			buf_repeat(&line, " ",
			           indent - margin < MOST_INDENT ? indent - margin : MOST_INDENT);
			for (struct str word; (word = str_next_word(&rest)).len > 0;) {
				buf_add_byte(&line, ' ');
				buf_add(&line, word);
			}
			doc_begin(doc, SECTION_CAUSES, BLOCK_SOURCE, NULL);
			doc_span(doc, SPAN_SOURCE, buf_str(&line));
		}
	}
	return count;
}

static void add_source(struct document *doc, const struct patch *patch, const struct finding *edit,
                       size_t room)
{
	size_t removed = add_lines(doc, patch, edit, BASE, 0);
	size_t added = add_lines(doc, patch, edit, CAND, 0);
	size_t for_removed = added > room - room / 2 ? room / 2 : room - added;
	for_removed = removed < for_removed ? removed : for_removed;
	add_lines(doc, patch, edit, BASE, for_removed);
	add_lines(doc, patch, edit, CAND, room - for_removed);
	if (removed + added > room) {
		doc_begin(doc, SECTION_CAUSES, BLOCK_PATH, NULL);
		doc_words(doc, "(%s more line%s)",
		          count_text((int64_t)(removed + added - room)).text,
		          plural(removed + added - room));
	}
}

void describe_place(struct document *doc, struct edit_place place)
{
	struct buf text = {.arena = doc->arena};
	buf_set(&text, place.file);
	buf_printf(&text, ":%u", (unsigned)place.line);
	if (place.last_line > place.line)
		buf_printf(&text, "-%u", (unsigned)place.last_line);
	struct span span = {.kind = SPAN_TEXT,
	                    .text = buf_str(&text),
	                    .file = place.is_gone ? STR("") : place.file,
	                    .line = place.line};
	VEC_PUSH(doc->arena, doc->block->spans, span);
}

/* The edits that had to be left out with it. */
static void add_companions(struct document *doc, const struct patch *patch,
                           const struct reverted_build *reverted)
{
	size_t count = 0;
	for (size_t i = 0; i < reverted->edits.len; i++) {
		uint32_t edit = reverted->edits.at[i];
		if ((edit >= reverted->first_edit && edit <= reverted->last_edit) ||
		    count++ >= MOST_COMPANIONS)
			continue;
		if (count == 1)
			doc_begin(doc, SECTION_CAUSES, BLOCK_DETAIL, NULL);
		doc_words(doc, count == 1 ? "the price is for this and " : ", ");
		describe_place(doc, edit_place_of(patch, edit, edit));
	}
	if (count > MOST_COMPANIONS)
		doc_words(doc, " and %s more", count_text((int64_t)(count - MOST_COMPANIONS)).text);
	if (count > 0)
		doc_words(doc, ", which only work together");
}

static void add_edit(struct document *doc, const struct patch *patch, const struct finding *edit,
                     size_t room)
{
	doc_begin(doc, SECTION_CAUSES, BLOCK_CAUSE, "edit");
	describe_place(doc, edit->edit);
	doc_amount(doc, edit->amount, edit->is_exact);
	doc_words(doc, "%s", edit->reverted != NULL ? " measured" : "");
	if (edit->function != NULL) {
		doc_words(doc, ", in ");
		doc_span(doc, SPAN_LAST_NAME, edit->function->name);
	}
	add_source(doc, patch, edit, room);
	if (edit->reverted != NULL)
		add_companions(doc, patch, edit->reverted);
	else if (edit->parts.len > 1 || edit->parts.at[0].kind != PART_SELF)
		describe_parts(doc, edit);
}

static void add_origins(struct document *doc, const struct blame *blame)
{
	doc_begin(doc, SECTION_CAUSES, BLOCK_MOVED, "unexplained");
	doc_words(doc, "no edit accounts for about %s", estimate_text(blame->unexplained).text);
	for (size_t i = 0; i < blame->origins.len; i++) {
		const struct finding *origin = &blame->origins.at[i];
		doc_words(doc, i == 0 ? "; it arose in " : ", ");
		doc_function(doc, origin->function->name, origin->function->owner);
		doc_words(doc, " %s", estimate_text(origin->amount).text);
	}
}

static void add_noise_hint(struct document *doc, const struct diff *diff)
{
	int64_t delta = diff->compared->total.delta;
	if (delta == 0 || delta == UNKNOWN || diff->other_runs.len > 0)
		return;
	doc_begin(doc, SECTION_CAUSES, BLOCK_FOOTER, NULL);
	doc_words(doc, "So this is noise, or comes from outside the patch; --runs 5 (or --vs) "
	               "measures noise.");
}

/* A sentence for each way in which a build without an edit went wrong. */
static void add_unmeasured(struct document *doc, const struct patch *patch,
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
				doc_begin(doc, SECTION_CAUSES, BLOCK_MOVED, "not measured");
			doc_words(doc, "%s", count > 1 ? ", " : "");
			describe_place(doc,
			               edit_place_of(patch, each->first_edit, each->last_edit));
		}
		if (count > 0)
			doc_words(doc, " only work%s together with other edits; without %s, %s",
			          count == 1 ? "s" : "",
			          count == 1 ? "this one" : "any one of these",
			          revert_trouble(outcome));
	}
}

static void describe_how_known(struct document *doc, const struct blame *blame, size_t measured)
{
	if (blame->patch->edits.len == 0)
		doc_words(doc, "The patch changes no line");
	else if (blame->edits.len == 0)
		doc_words(doc, "No edit could be tied to a cost");
	else if (measured == 0)
		doc_words(doc, "Prices are inferred");
	else
		doc_words(doc, "A measured price is what leaving the edit out saves%s",
		          measured < blame->edits.len ? "; the others are inferred" : "");
}

static size_t count_free_edits(const struct blame *blame)
{
	size_t count = 0;
	for (size_t i = 0; i < blame->reverted_builds.len; i++) {
		const struct reverted_build *reverted = &blame->reverted_builds.at[i];
		if (reverted->outcome == REVERT_MEASURED && reverted->price == 0)
			count += reverted->edits.len;
	}
	return count;
}

static void add_footer(struct document *doc, const struct blame *blame, const struct report *report,
                       size_t shown)
{
	size_t count = blame->edits.len, measured = 0, free_edits = count_free_edits(blame);
	int64_t unshown = 0;
	for (size_t i = 0; i < count; i++) {
		measured += blame->edits.at[i].reverted != NULL;
		unshown = count_plus(unshown, i < shown ? 0 : blame->edits.at[i].amount);
	}
	bool follows_a_finding = doc->sections[SECTION_CAUSES].blocks.len > 0;
	doc_begin(doc, SECTION_CAUSES, follows_a_finding ? BLOCK_FOOTER : BLOCK_HINT, NULL);
	describe_how_known(doc, blame, measured);
	if (measured > 0 && report_is_noisy(report))
		doc_words(doc, "; each is as noisy as the total");
	if (count > shown)
		doc_words(doc, "; %s smaller edit%s %s", count_text((int64_t)(count - shown)).text,
		          plural(count - shown), estimate_text(unshown).text);
	if (free_edits > 0)
		doc_words(doc, "; %s %s nothing if left out alone",
		          count_text((int64_t)free_edits).text,
		          free_edits == 1 ? "edit saves" : "edits save");
	if (count > 0 && blame->unpriced_edits > 0)
		doc_words(doc, "; %s other edit%s no separate price",
		          count_text((int64_t)blame->unpriced_edits).text,
		          blame->unpriced_edits == 1 ? " has" : "s have");
	if (!blame->leaves_much && blame->unexplained != 0)
		doc_words(doc, "; about %s is %s", estimate_text(blame->unexplained).text,
		          measured > 1 && measured == count && blame->unpriced_edits == 0
		                  ? "what they do together"
		                  : "unexplained");
	doc_words(doc, ".");
}

void describe_edits(struct document *doc, const struct blame *blame, const struct report *report)
{
	const struct patch *patch = blame->patch;
	const struct finding *edits = blame->edits.at;
	size_t shown = 0;
	for (; shown < blame->edits.len && shown < MOST_EDITS &&
	       count_abs(edits[shown].amount) >= count_abs(edits[0].amount) / LESSER;
	     shown++)
		add_edit(doc, patch, &edits[shown], shown == 0 ? MOST_LINES : FEWEST_LINES);
	add_unmeasured(doc, patch, blame->reverted_builds);
	describe_moves(doc, blame);
	if (blame->leaves_much)
		add_origins(doc, blame);
	add_footer(doc, blame, report, shown);
	if (patch->edits.len == 0)
		add_noise_hint(doc, &report->diff);
}
