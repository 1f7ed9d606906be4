/*
 * How likely each edit is to have changed the running code, and which functions it runs in.
 *
 * A harmless edit to a hot line, such as a renamed variable, leaves the line's cost as it was. A
 * line's cost is summed over all functions here, so that it does not matter where it is inlined.
 */
#include "pricing.h"

/*
 * The score by the cost of an edit's lines, and by its text. The greater stands. Only their order
 * matters much; an edit that only adds parentheses must lose to any that changes the code.
 */
/* A compiler's other choice of registers changes the cost too. */
static const double if_cost_changed = 0.3;
/* All of its code may be a library's, inlined. */
static const double if_no_cost = 0.1;
/* Another operator or operand can cost just the same. */
static const double if_same_cost = 0.05;
static const double by_text[] = {
        [TEXT_LENGTH] = 0.2, [TEXT_LINES] = 0.3, [TEXT_CALLS] = 0.5, [TEXT_NUMBER] = 0.5};

/* Swapping two conditions can matter, but seldom does. This scales whatever the cost says. */
static const double if_rearranged = 0.05;

struct edit_cost {
	double own[SIDES];
	double in_merged; /* of its self cost, on both sides */
};

static bool is_about(double a, double b)
{
	return magnitude(a - b) <= 0.02 * (a > b ? a : b);
}

static struct edit_cost *sum_costs(struct pricing *pricing)
{
	const struct split *split = pricing->split;
	struct edit_cost *costs = NEW(split->arena, struct edit_cost, pricing->patch->edits.len);
	for (size_t i = 0; i < split->sites.len; i++) {
		const struct site_pair *site = &split->sites.at[i];
		uint32_t edit = edit_at(split, site);
		if (edit == NONE)
			continue;
		tuples_add(&pricing->runs_in, (const uint32_t[]){edit, site->function});
		pricing->has_cost[edit] = true;
		for (enum side side = BASE; side < SIDES; side++) {
			double own = site->callee == NONE ? (double)site->cost[side] : 0;
			costs[edit].own[side] += own;
			costs[edit].in_merged += site->merged != NONE ? own : 0;
		}
	}
	return costs;
}

enum direction {
	ABOVE,
	BELOW
};

/* The edit with no cost that the line is within reach of, in that direction from it; or NONE. */
static uint32_t costless_edit_near(const struct pricing *pricing, const struct source_line *line,
                                   enum direction direction)
{
	const struct patch *patch = pricing->patch;
	const struct patch_file *file = &patch->files.at[line->patch_file];
	uint32_t e = patch_edit_below(patch, line->patch_file, CAND, line->position) -
	             (direction == ABOVE);
	if (e - file->first_edit >= file->edit_count || pricing->has_cost[e])
		return NONE;
	const struct edit *edit = &patch->edits.at[e];
	double gap = direction == BELOW
	                     ? (double)edit->first[CAND] - line->position
	                     : (double)line->position - edit->first[CAND] - edit->count[CAND];
	return gap <= REACH ? e : NONE;
}

/*
 * An edit with no cost of its own may still run, if all of it is inlined library code. It is taken
 * to run in a function where such code changed, and which has cost both above it and below it.
 */
static void find_enclosing_functions(struct pricing *pricing)
{
	const struct split *split = pricing->split;
	bool *library_changed = NEW(split->arena, bool, split->function_count);
	for (const struct site_pair *site = split->sites.at; site != VEC_END(split->sites); site++)
		library_changed[site->function] |= site->inlined_at != NONE && site->blame != 0;
	struct tuples seen = {.arena = split->arena, .width = 3};
	for (const struct site_pair *site = split->sites.at; site != VEC_END(split->sites);
	     site++) {
		const struct source_line *line = &split->lines[site->line];
		if (!library_changed[site->function] || line->patch_file == NONE ||
		    line->position == 0)
			continue;
		for (enum direction direction = ABOVE; direction <= BELOW; direction++) {
			uint32_t edit = costless_edit_near(pricing, line, direction);
			if (edit == NONE)
				continue;
			tuples_add(&seen, (const uint32_t[]){edit, site->function, direction});
			if (tuples_find(&seen, (const uint32_t[]){edit, site->function,
			                                          !direction}) != NONE)
				tuples_add(&pricing->runs_in,
				           (const uint32_t[]){edit, site->function});
		}
	}
}

static double score_by_cost(const struct edit_cost *cost)
{
	if (cost->own[BASE] <= 0 && cost->own[CAND] <= 0)
		return if_no_cost;
	if (cost->own[BASE] <= 0 || cost->own[CAND] <= 0)
		return SCORE_CERTAIN;
	return is_about(cost->own[BASE], cost->own[CAND]) ? if_same_cost : if_cost_changed;
}

/* An edit that runs only as part of a merged function is the likely reason for its inlining. */
static void find_edits_within(struct pricing *pricing, const struct edit_cost *costs)
{
	const struct split *split = pricing->split;
	for (size_t i = 0; i < split->sites.len; i++) {
		const struct site_pair *site = &split->sites.at[i];
		uint32_t edit = edit_at(split, site);
		if (edit == NONE || site->merged == NONE || pricing->scores[edit] <= if_same_cost ||
		    !is_about(costs[edit].in_merged, costs[edit].own[BASE] + costs[edit].own[CAND]))
			continue;
		uint32_t *within = &pricing->edit_within[site->merged];
		if (*within == NONE || pricing->scores[edit] > pricing->scores[*within])
			*within = edit;
	}
}

void edits_score(struct pricing *pricing)
{
	const struct patch *patch = pricing->patch;
	const struct edit_cost *costs = sum_costs(pricing);
	find_enclosing_functions(pricing);
	/* Most of a large patch never ran, and keeps its score of 0. */
	bool *is_scored = NEW(pricing->split->arena, bool, patch->edits.len);
	for (uint32_t run = 0; run < pricing->runs_in.len; run++) {
		uint32_t i = tuples_key(&pricing->runs_in, run)[0];
		if (is_scored[i])
			continue;
		is_scored[i] = true;
		enum text_change text =
		        text_change_of(patch, &patch->edits.at[i], pricing->has_cost[i]);
		double by_cost = score_by_cost(&costs[i]);
		pricing->scores[i] = text == TEXT_SAME_CODE    ? 0
		                     : text == TEXT_REARRANGED ? if_rearranged * by_cost
		                     : by_cost > by_text[text] ? by_cost
		                                               : by_text[text];
	}
	find_edits_within(pricing, costs);
}
