/*
 * An edit often changes what the compiler inlines. A function then exists on one side only, and its
 * lines seem to vanish from its callers and to be called for at a new price. To compare like with
 * like, such a function is dissolved: its sites are shared out among its callers, as if it were
 * inlined on both sides.
 */
#include "pricing.h"

enum {
	MOST_HEIRS = 32 /* each gets a copy of every site */
};

/*
 * By function, its lines that cost about as much on the other side, less those that do
 * not. Code that is really new has lines that never ran there.
 */
static int64_t *count_lines_that_stayed(const struct pricing *pricing)
{
	const struct diff *diff = pricing->diff;
	double(*costs)[SIDES] = arena_array(
	        pricing->arena, diff->lines.lines.len + pricing->patch->edits.len, sizeof *costs);
	int64_t *votes = NEW(pricing->arena, int64_t, pricing->function_count);
	for (int is_voting = 0; is_voting < 2; is_voting++) {
		for (enum side side = BASE; side < SIDES; side++) {
			const struct profile *profile = &diff->pair->profiles[side];
			for (size_t i = 0; i < profile->sites.len; i++) {
				const struct site *site = &profile->sites.at[i];
				uint32_t line =
				        pricing_line_key(pricing, diff->lines.sites[side][i].line);
				if (site->callee != NONE || site->line == 0 || site->host_line != 0)
					continue;
				if (is_voting)
					votes[diff->matching.entries[side][site->entry].function] +=
					        4 * costs[line][other_side(side)] >=
					                        costs[line][side]
					                ? 1
					                : -1;
				else
					costs[line][side] +=
					        (double)diff->compared->metric.events[side]
					                ->site_costs[i];
			}
		}
	}
	arena_release(pricing->arena, costs);
	return votes;
}

static void add_heir(struct arena *arena, heir_list *heirs, uint32_t function, double share)
{
	for (size_t i = 0; i < heirs->len; i++) {
		if (heirs->at[i].function == function) {
			heirs->at[i].share += share;
			return;
		}
	}
	VEC_PUSH(arena, *heirs, (struct heir){function, share});
}

/* Leaves the list empty if the function cannot be dissolved. */
static heir_list find_heirs(const struct pricing *pricing, uint32_t function,
                            const heir_list *known)
{
	const struct graph *graph = pricing->diff->graph;
	heir_list heirs = {0};
	double all = 0;
	FOR_EDGES (graph->in, function, i) {
		const struct edge *edge = &graph->edges.at[graph->in.edges[i]];
		double cost = (double)edge->cost[BASE] + (double)edge->cost[CAND];
		const heir_list *further = &known[edge->caller];
		if (edge->caller == function || cost <= 0)
			continue;
		all += cost;
		if (further->len == 0)
			add_heir(pricing->arena, &heirs, edge->caller, cost);
		for (size_t h = 0; h < further->len; h++)
			add_heir(pricing->arena, &heirs, further->at[h].function,
			         cost * further->at[h].share);
		if (heirs.len > MOST_HEIRS)
			return (heir_list){0};
	}
	for (size_t i = 0; i < heirs.len; i++)
		heirs.at[i].share /= all;
	return heirs;
}

heir_list *inlined_find_heirs(const struct pricing *pricing)
{
	heir_list *heirs = NEW(pricing->arena, heir_list, pricing->function_count);
	if (pricing->diff->graph == NULL)
		return heirs;
	const int64_t *votes = count_lines_that_stayed(pricing);
	bool *is_heir = NEW(pricing->arena, bool, pricing->function_count);
	for (size_t n = pricing->function_count; n-- > 0;) {
		uint32_t function = pricing_nth(pricing, n);
		const bool *is_listed = pricing->diff->matching.functions.at[function].is_listed;
		/* In a cycle a caller can come later, and it must stay to take what it was given.
		 */
		if (is_listed[BASE] == is_listed[CAND] || votes[function] <= 0 ||
		    is_heir[function] || pricing_role(pricing, function) != ROLE_PROGRAM)
			continue;
		heirs[function] = find_heirs(pricing, function, heirs);
		for (size_t i = 0; i < heirs[function].len; i++)
			is_heir[heirs[function].at[i].function] = true;
	}
	return heirs;
}
