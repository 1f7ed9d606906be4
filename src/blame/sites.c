/* Joins the two sides' sites: line by line if a patch fits, and otherwise from the call graph. */
#include "split.h"

/* Where nothing marks recursion, a call that costs more than its callee ever does shows it. */
static bool exceeds_its_callee(const struct split *split, const struct site_pair *site)
{
	const int64_t *most = split->graph->nodes[site->callee].inclusive;
	return site->cost[BASE] > most[BASE] || site->cost[CAND] > most[CAND];
}

static void add_site(struct split *split, struct tuples *index, struct site_pair part,
                     enum side side)
{
	if (part.callee == part.function) /* its cost is all in the function's other sites */
		return;
	const uint32_t key[] = {part.function, part.callee, line_key(split, part.line)};
	uint32_t id = tuples_add(index, key);
	if (id >= split->sites.len)
		VEC_PUSH(split->arena, split->sites,
		         (struct site_pair){part.function, part.callee, part.line});
	struct site_pair *site = &split->sites.at[id];
	site->cost[side] = count_add_clamped(site->cost[side], part.cost[side]);
	site->calls[side] = count_add_clamped(site->calls[side], part.calls[side]);
	site->merged_from = part.merged_from != NULL ? part.merged_from : site->merged_from;
	site->is_recursive |=
	        part.is_recursive || (part.callee != NONE && exceeds_its_callee(split, site));
	split->is_edited[part.function] |= edit_at(split, &part) != NONE;
}

static void add_lines(struct split *split, struct tuples *index, const caller_list *merges,
                      enum side side)
{
	const struct diff *diff = split->diff;
	const struct profile *profile = &diff->pair->profiles[side];
	const struct matched_entry *entries = diff->matching.entries[side];
	const int64_t *costs = diff->compared->metric.events[side]->site_costs;
	for (size_t i = 0; i < profile->sites.len; i++) {
		const struct site *site = &profile->sites.at[i];
		bool is_call = site->callee != NONE;
		struct site_pair part = {
		        .function = entries[site->entry].function,
		        .callee = is_call ? entries[site->callee].function : NONE,
		        .line = diff->lines->sites[side][i],
		        .is_recursive = is_call && profile->entries.at[site->callee].is_nested};
		if (is_call && (split->graph == NULL || merges[part.callee].len > 0))
			continue;
		part.cost[side] = costs[i];
		part.calls[side] = site->calls;
		const caller_list *callers = &merges[part.function];
		if (callers->len == 0)
			add_site(split, index, part, side);
		part.merged_from = &diff->matching.functions.at[part.function];
		for (size_t c = 0; c < callers->len; c++) {
			part.function = callers->at[c].function;
			part.cost[side] = count_round(callers->at[c].share * (double)costs[i]);
			part.calls[side] = count_round(callers->at[c].share * (double)site->calls);
			add_site(split, index, part, side);
		}
	}
}

static const bool *find_changed_calls(const struct split *split)
{
	bool *is_so = NEW(split->arena, bool, split->function_count);
	for (size_t i = 0; i < split->graph->edges.len; i++) {
		const struct edge *edge = &split->graph->edges.at[i];
		is_so[edge->callee] |= change(edge->count) != 0 ||
		                       (edge->cost[BASE] == 0) != (edge->cost[CAND] == 0);
	}
	return is_so;
}

/* Most of a large program is unchanged, and can have no blame unless calls to it changed. */
static void add_function(struct split *split, uint32_t function, const bool *has_changed_calls)
{
	const struct graph *graph = split->graph;
	const int64_t *self = graph->nodes[function].self;
	bool needs_all = has_changed_calls[function];
	struct site_pair site = {function, NONE, NONE, .cost = {self[BASE], self[CAND]}};
	if (needs_all || change(self) != 0)
		VEC_PUSH(split->arena, split->sites, site);
	FOR_EDGES (graph, out, function, edge) {
		if (edge->callee == function ||
		    !(needs_all || change(edge->cost) != 0 || has_changed_calls[edge->callee]))
			continue;
		site.callee = edge->callee;
		memcpy(site.cost, edge->cost, sizeof site.cost);
		memcpy(site.calls, edge->count, sizeof site.calls);
		site.is_recursive = edge->to_nested || exceeds_its_callee(split, &site);
		VEC_PUSH(split->arena, split->sites, site);
	}
}

void sites_join(struct split *split)
{
	split->is_edited = NEW(split->arena, bool, split->function_count);
	if (split->lines != NULL) {
		struct tuples index = {.arena = split->arena, .width = 3};
		const caller_list *merges = merge_find_callers(split);
		add_lines(split, &index, merges, BASE);
		add_lines(split, &index, merges, CAND);
		tuples_release(&index);
	} else {
		const bool *has_changed_calls = find_changed_calls(split);
		for (uint32_t function = 0; function < split->function_count; function++)
			add_function(split, function, has_changed_calls);
	}
	/* Backwards, so that each list is in the order of the sites. */
	split->first = NEW(split->arena, struct site_links, split->function_count);
	for (size_t i = split->sites.len; i-- > 0;) {
		struct site_pair *site = &split->sites.at[i];
		site->next.in_function = split->first[site->function].in_function;
		split->first[site->function].in_function = site;
		if (site->callee != NONE) {
			site->next.calls_to = split->first[site->callee].calls_to;
			split->first[site->callee].calls_to = site;
		}
	}
}
