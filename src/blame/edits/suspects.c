/*
 * How likely each edit is to have changed the running code.
 *
 * A harmless edit to a hot line, such as a renamed variable, leaves the line's cost as it was, or
 * lets it rise and fall with the lines round it. One that changes the code breaks step with them.
 * A line's cost is summed over all functions here, so that it does not matter where it is inlined.
 */
#include <float.h>

#include "pricing.h"

/* The credibility that an edit has by its lines' cost, and by its text. The greater stands. */
static const double if_code_came_or_went = 1;
static const double if_inlining_changed = 0.5;
static const double if_out_of_step = 0.3; /* a compiler's other choice of registers does that too */
static const double if_at_a_fork = 0.15;  /* the lines above and below it part company */
static const double if_never_seen = 0.1;  /* all of its code may be a library's, inlined */
static const double if_in_step = 0.05;    /* another operator or operand can cost just the same */
static const double by_text[] = {
        [TEXT_LENGTH] = 0.2, [TEXT_LINES] = 0.3, [TEXT_CALLS] = 0.5, [TEXT_NUMBER] = 0.5};

/* Swapping two conditions can matter, but seldom does. This scales whatever the cost says. */
static const double if_rearranged = 0.05;

static const double step_tolerance = 0.02;

enum {
	NEIGHBOURS = 3, /* lines with a cost, on either side of an edit, that it is held against */
	SIGNATURE_LINES = 6 /* from an attribute such as `inline` to its function's first cost */
};

struct line_cost {
	uint32_t patch_file, position;
	double own[SIDES], calls[SIDES];
	bool changed_inlining;
};

static int compare_places(const void *left, const void *right)
{
	const struct line_cost *a = left;
	const struct line_cost *b = right;
	return a->patch_file != b->patch_file ? ORDER(a->patch_file, b->patch_file)
	                                      : ORDER(a->position, b->position);
}

struct costs {
	struct line_cost *edits; /* by edit */
	struct line_cost *lines; /* the unedited ones in the patch's files, in order */
	size_t line_count;
};

static struct costs sum_costs(struct pricing *pricing)
{
	struct costs costs = {
	        .edits = NEW(pricing->arena, struct line_cost, pricing->patch->edits.len)};
	VEC(struct line_cost) lines = {0};
	uint32_t *slots = ids_new(pricing->arena, pricing->diff->lines.lines.len);
	for (size_t i = 0; i < pricing->spots.len; i++) {
		const struct spot *spot = &pricing->spots.at[i];
		const struct source_line *line = &pricing->lines[spot->line];
		if (line->patch_file == NONE || (line->position == 0 && line->edit == NONE))
			continue;
		if (line->edit != NONE) {
			tuples_add(&pricing->contacts,
			           (const uint32_t[]){line->edit, spot->function});
		} else if (slots[spot->line] == NONE || lines.len == 0) {
			slots[spot->line] = (uint32_t)lines.len;
			VEC_PUSH(pricing->arena, lines,
			         (struct line_cost){.patch_file = line->patch_file,
			                            .position = line->position});
		}
		struct line_cost *sum = line->edit != NONE ? &costs.edits[line->edit]
		                                           : &lines.at[slots[spot->line]];
		for (enum side side = BASE; side < SIDES; side++) {
			sum->own[side] += spot->callee == NONE ? (double)spot->cost[side] : 0;
			sum->calls[side] +=
			        spot_cleans_up(pricing, spot) ? 0 : (double)spot->calls[side];
		}
		sum->changed_inlining |= spot->dissolved != NONE;
	}
	sort(lines.at, lines.len, sizeof *lines.at, compare_places);
	costs.lines = lines.at;
	costs.line_count = lines.len;
	return costs;
}

static bool is_about(double a, double b)
{
	return magnitude(a - b) <= step_tolerance * (a > b ? a : b);
}

/* How the lines round an edit grew, each as its candidate's cost over its base's. */
struct surroundings {
	size_t count;
	bool has_same_growth; /* one of them grew just as the edit's lines did */
	double least, most;   /* of the nearest above and the nearest below */
};

static double growth_of(const struct line_cost *line)
{
	return line->own[BASE] > 0 ? line->own[CAND] / line->own[BASE] : FLT_MAX;
}

/* `below` is the first line with a cost that comes after the edit. */
static struct surroundings look_round(const struct costs *costs, size_t below,
                                      const struct edit *edit, double growth)
{
	struct surroundings round = {.least = FLT_MAX};
	for (size_t i = below > NEIGHBOURS ? below - NEIGHBOURS : 0;
	     i < below + NEIGHBOURS && i < costs->line_count; i++) {
		const struct line_cost *line = &costs->lines[i];
		if (line->patch_file != edit->file ||
		    (double)line->position + REACH < edit->first[CAND] ||
		    line->position > (double)edit->first[CAND] + edit->count[CAND] + REACH)
			continue;
		double other = growth_of(line);
		bool is_nearest = i + 1 == below || i == below;
		round.has_same_growth |=
		        is_about(other, growth) && (is_nearest || (other > 0 && other < FLT_MAX));
		if (is_nearest) {
			round.count++;
			round.least = other < round.least ? other : round.least;
			round.most = other > round.most ? other : round.most;
		}
	}
	return round;
}

static double credibility_by_cost(const struct costs *costs, size_t below, const struct edit *edit,
                                  const struct line_cost *cost)
{
	if (cost->own[BASE] <= 0 && cost->own[CAND] <= 0) {
		const struct line_cost *next =
		        below < costs->line_count ? &costs->lines[below] : NULL;
		bool is_attribute = next != NULL && next->patch_file == edit->file &&
		                    next->changed_inlining &&
		                    next->position <= (double)edit->first[CAND] +
		                                              edit->count[CAND] + SIGNATURE_LINES;
		return is_attribute ? if_inlining_changed : if_never_seen;
	}
	double growth = growth_of(cost);
	struct surroundings round = look_round(costs, below, edit, growth);
	bool came_or_went = growth == 0 || growth == FLT_MAX;
	if (!came_or_went && (cost->calls[BASE] > 0) != (cost->calls[CAND] > 0))
		return if_code_came_or_went;
	/* If lines were added or removed, their cost is new whether or not their neighbours' is. */
	if (came_or_went && (edit->count[BASE] == 0 || edit->count[CAND] == 0))
		return if_code_came_or_went;
	if (is_about(growth, 1) || (round.has_same_growth && round.count > 0))
		return round.count == 2 && round.most > 2 * round.least ? if_at_a_fork : if_in_step;
	if (came_or_went)
		return if_code_came_or_went;
	if (round.count == 1) { /* at either end of a function, whose calls may have grown too */
		round.least = round.least < 1 ? round.least : 1;
		round.most = round.most > 1 ? round.most : 1;
	}
	/* A loop's first line runs both once and each time round, so it grows by something between.
	 */
	if (round.count == 0 || (growth > round.least && growth < round.most))
		return if_at_a_fork;
	return growth >= 2 * round.most || 2 * growth <= round.least ? if_code_came_or_went
	                                                             : if_out_of_step;
}

/* An edit that runs only as part of a dissolved function is the likely reason for that. */
static void credit_changed_inlining(struct pricing *pricing, const struct costs *costs)
{
	double *within = NEW(pricing->arena, double, pricing->patch->edits.len);
	for (size_t i = 0; i < pricing->spots.len; i++) {
		const struct spot *spot = &pricing->spots.at[i];
		uint32_t edit = pricing->lines[spot->line].edit;
		if (edit == NONE || spot->dissolved == NONE || spot->callee != NONE)
			continue;
		within[edit] += (double)spot->cost[BASE] + (double)spot->cost[CAND];
		struct suspect *suspect = &pricing->suspects[edit];
		uint32_t *carried = &pricing->carried_edit[spot->dissolved];
		if (!is_about(within[edit],
		              costs->edits[edit].own[BASE] + costs->edits[edit].own[CAND]) ||
		    suspect->credibility <= if_in_step)
			continue;
		if (*carried == NONE ||
		    suspect->credibility > pricing->suspects[*carried].credibility)
			*carried = edit;
	}
	for (size_t i = 0; i < pricing->function_count; i++) {
		uint32_t edit = pricing->carried_edit[i];
		if (edit != NONE && pricing->suspects[edit].credibility < if_inlining_changed)
			pricing->suspects[edit].credibility = if_inlining_changed;
	}
}

/* By edit. A name that is replaced in the same way twice in a file has been renamed. */
static bool *find_renames(const struct pricing *pricing)
{
	size_t count = pricing->patch->edits.len;
	struct names pairs = {.arena = pricing->arena};
	struct buf words = {.arena = pricing->arena};
	uint32_t *pair_of = ids_new(pricing->arena, count);
	size_t *uses = NEW(pricing->arena, size_t, count);
	for (size_t i = 0; i < count; i++) {
		size_t times =
		        text_substitution(pricing->patch, &pricing->patch->edits.at[i], &words);
		if (times > 0)
			uses[pair_of[i] = names_add(&pairs, buf_str(&words))] += times;
	}
	bool *is_rename = NEW(pricing->arena, bool, count);
	for (size_t i = 0; i < count; i++)
		is_rename[i] = pair_of[i] != NONE && uses[pair_of[i]] > 1;
	return is_rename;
}

void suspects_judge(struct pricing *pricing)
{
	const struct patch *patch = pricing->patch;
	pricing->contacts = (struct tuples){.arena = pricing->arena, .width = 2};
	struct costs costs = sum_costs(pricing);
	const bool *is_rename = find_renames(pricing);
	for (size_t i = 0, below = 0; i < patch->edits.len; i++) {
		const struct edit *edit = &patch->edits.at[i];
		const struct line_cost place = {.patch_file = edit->file,
		                                .position = edit->first[CAND]};
		while (below < costs.line_count && compare_places(&costs.lines[below], &place) < 0)
			below++;
		struct suspect *suspect = &pricing->suspects[i];
		suspect->has_cost = costs.edits[i].own[BASE] > 0 || costs.edits[i].own[CAND] > 0;
		enum text_change text = text_change_of(patch, edit, suspect->has_cost);
		if (text == TEXT_SAME_CODE)
			continue;
		suspect->text = text =
		        text == TEXT_REWORDED && is_rename[i] ? TEXT_REARRANGED : text;
		double by_cost = credibility_by_cost(&costs, below, edit, &costs.edits[i]);
		if (suspect->calls_dissolved && by_cost > if_at_a_fork)
			by_cost = if_at_a_fork;
		suspect->credibility = text == TEXT_REARRANGED   ? if_rearranged * by_cost
		                       : by_cost > by_text[text] ? by_cost
		                                                 : by_text[text];
	}
	credit_changed_inlining(pricing, &costs);
}
