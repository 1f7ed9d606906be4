/*
 * An edit often changes what the compiler inlines. A function then exists on one side only, and its
 * lines seem to vanish from its callers and a new call to appear in their place. To compare like
 * with like, such a function is merged into its callers: its sites are shared out among them, as if
 * it were inlined on both sides.
 */
#include "split.h"

enum {
	MOST_CALLERS = 32 /* each gets a copy of every site */
};

/*
 * By function: how many of its lines also run on the other side, at a quarter of the cost or more,
 * minus how many do not. Code that is really new or gone has lines that never ran there.
 */
static int64_t *count_lines_that_stayed(const struct split *split)
{
	const struct diff *diff = split->diff;
	double(*costs)[SIDES] = arena_array(
	        split->arena, diff->lines->lines.len + split->patch->edits.len, sizeof *costs);
	int64_t *stayed = NEW(split->arena, int64_t, split->function_count);
	for (int is_second_pass = 0; is_second_pass < 2; is_second_pass++) {
		for (enum side side = BASE; side < SIDES; side++) {
			const struct profile *profile = &diff->pair->profiles[side];
			for (size_t i = 0; i < profile->sites.len; i++) {
				const struct site *site = &profile->sites.at[i];
				if (site->callee != NONE || site->line == 0 ||
				    site->inlined_at_line != 0)
					continue;
				double *cost = costs[line_key(split, diff->lines->sites[side][i])];
				uint32_t function =
				        diff->matching.entries[side][site->entry].function;
				if (is_second_pass)
					stayed[function] +=
					        4 * cost[other_side(side)] >= cost[side] ? 1 : -1;
				else
					cost[side] += (double)diff->compared->metric.events[side]
					                      ->site_costs[i];
			}
		}
	}
	arena_release(split->arena, costs);
	return stayed;
}

static void add_caller(struct arena *arena, caller_list *callers, uint32_t function, double share)
{
	for (size_t i = 0; i < callers->len; i++) {
		if (callers->at[i].function == function) {
			callers->at[i].share += share;
			return;
		}
	}
	VEC_PUSH(arena, *callers, (struct caller_fraction){function, share});
}

/* Leaves the list empty if the function cannot be merged. */
static caller_list find_callers(const struct split *split, uint32_t function,
                                const caller_list *known)
{
	const struct graph *graph = split->diff->graph;
	caller_list callers = {0};
	double all = 0;
	FOR_EDGES (graph, in, function, edge) {
		double cost = (double)edge->cost[BASE] + (double)edge->cost[CAND];
		const caller_list *further = &known[edge->caller];
		if (edge->caller == function || cost <= 0)
			continue;
		all += cost;
		if (further->len == 0)
			add_caller(split->arena, &callers, edge->caller, cost);
		for (size_t h = 0; h < further->len; h++)
			add_caller(split->arena, &callers, further->at[h].function,
			           cost * further->at[h].share);
		if (callers.len > MOST_CALLERS)
			return (caller_list){0};
	}
	for (size_t i = 0; i < callers.len; i++)
		callers.at[i].share /= all;
	return callers;
}

caller_list *merge_find_callers(const struct split *split)
{
	caller_list *callers = NEW(split->arena, caller_list, split->function_count);
	if (split->diff->graph == NULL)
		return callers;
	const int64_t *stayed = count_lines_that_stayed(split);
	bool *takes_sites = NEW(split->arena, bool, split->function_count);
	for (size_t n = split->function_count; n-- > 0;) {
		uint32_t function = nth_from_leaves(split, n);
		const bool *is_listed = split->diff->matching.functions.at[function].is_listed;
		/* In a cycle a caller can come later, and must stay to keep what it was given. */
		if (is_listed[BASE] == is_listed[CAND] || stayed[function] <= 0 ||
		    takes_sites[function] || role_of(split, function) != ROLE_PROGRAM)
			continue;
		callers[function] = find_callers(split, function, callers);
		for (size_t i = 0; i < callers[function].len; i++)
			takes_sites[callers[function].at[i].function] = true;
	}
	return callers;
}
