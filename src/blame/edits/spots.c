/*
 * Divides the total change among the lines where it arose, as blame/split.c does among functions.
 *
 * A spot's blame starts as its change in own cost or, for a call, as what the change in the number
 * of calls explains. The rest of a call's change is passed to the callee. What callers hold is then
 * taken off the callee's spots, in proportion to their cost: a function that is only called more
 * has no blame anywhere. So all blame together is the total change.
 */
#include "pricing.h"

static void add_spot(struct pricing *pricing, struct tuples *index, struct spot part,
                     enum side side)
{
	if (part.callee == part.function) /* its cost is all in the function's other spots */
		return;
	const uint32_t key[] = {part.function, part.callee, pricing_line_key(pricing, part.line),
	                        pricing_line_key(pricing, part.host)};
	uint32_t id = tuples_add(index, key);
	if (id >= pricing->spots.len)
		VEC_PUSH(pricing->arena, pricing->spots,
		         (struct spot){.function = part.function,
		                       .callee = part.callee,
		                       .line = part.line,
		                       .host = part.host,
		                       .dissolved = NONE});
	struct spot *spot = &pricing->spots.at[id];
	spot->cost[side] = count_add_clamped(spot->cost[side], part.cost[side]);
	spot->calls[side] = count_add_clamped(spot->calls[side], part.calls[side]);
	spot->dissolved = part.dissolved != NONE ? part.dissolved : spot->dissolved;
	spot->is_recursive |=
	        part.is_recursive ||
	        (part.callee != NONE &&
	         spot->cost[side] > pricing->diff->graph->nodes[part.callee].inclusive[side]);
}

static void add_side(struct pricing *pricing, struct tuples *index, const heir_list *heirs,
                     enum side side)
{
	const struct diff *diff = pricing->diff;
	const struct profile *profile = &diff->pair->profiles[side];
	const struct matched_entry *entries = diff->matching.entries[side];
	const int64_t *costs = diff->compared->metric.events[side]->site_costs;
	for (size_t i = 0; i < profile->sites.len; i++) {
		const struct site *site = &profile->sites.at[i];
		bool is_call = site->callee != NONE;
		struct spot spot = {.function = entries[site->entry].function,
		                    .callee = is_call ? entries[site->callee].function : NONE,
		                    .line = diff->lines.sites[side][i].line,
		                    .host = diff->lines.sites[side][i].host,
		                    .dissolved = NONE,
		                    .is_recursive =
		                            is_call && profile->entries.at[site->callee].is_nested};
		bool calls_dissolved = is_call && heirs[spot.callee].len > 0;
		if (calls_dissolved && pricing->lines[spot.line].edit != NONE)
			pricing->suspects[pricing->lines[spot.line].edit].calls_dissolved = true;
		if (calls_dissolved || (is_call && diff->graph == NULL))
			continue;
		spot.cost[side] = costs[i];
		spot.calls[side] = site->calls;
		const heir_list *list = &heirs[spot.function];
		if (list->len == 0)
			add_spot(pricing, index, spot, side);
		for (size_t h = 0; h < list->len; h++) {
			spot.function = list->at[h].function;
			spot.cost[side] = count_round(list->at[h].share * (double)costs[i]);
			spot.calls[side] = count_round(list->at[h].share * (double)site->calls);
			spot.dissolved = entries[site->entry].function;
			add_spot(pricing, index, spot, side);
		}
	}
}

/* A counting sort. Spots that call nothing go under a number past the last function. */
static struct adjacency index_spots(const struct pricing *pricing, bool by_callee)
{
	size_t count = pricing->function_count + 1;
	struct adjacency index = {NEW(pricing->arena, uint32_t, count + 2),
	                          NEW(pricing->arena, uint32_t, pricing->spots.len)};
	for (int is_filling = 0; is_filling < 2; is_filling++) {
		for (uint32_t i = 0; i < pricing->spots.len; i++) {
			const struct spot *spot = &pricing->spots.at[i];
			size_t key = !by_callee             ? spot->function
			             : spot->callee != NONE ? spot->callee
			                                    : count - 1;
			if (is_filling)
				index.edges[index.first[key + 1]++] = i;
			else
				index.first[key + 2]++;
		}
		for (size_t n = 2; !is_filling && n < count + 2; n++)
			index.first[n] += index.first[n - 1];
	}
	return index;
}

/* A spot's cost, with each instruction counted once even in recursion. */
static double plain_cost(const struct pricing *pricing, const struct spot *spot, enum side side)
{
	if (!spot->is_recursive)
		return (double)spot->cost[side];
	const struct node *callee = &pricing->diff->graph->nodes[spot->callee];
	return callee->calls[side] > 0
	               ? (double)callee->inclusive[side] * (double)spot->calls[side] /
	                         (double)callee->calls[side]
	               : 0;
}

/* The part of a call's change that more or fewer calls explain. */
static double change_by_count(const struct pricing *pricing, const struct spot *spot)
{
	const struct graph *graph = pricing->diff->graph;
	double whole = plain_cost(pricing, spot, CAND) - plain_cost(pricing, spot, BASE);
	if (spot->cost[BASE] == 0 || spot->cost[CAND] == 0)
		return whole;
	double added = (double)change(spot->calls);
	if (added == 0 || !graph->has_call_counts || graph->counts_uncollected_calls)
		return 0;
	enum side busier = added > 0 ? CAND : BASE;
	return added * plain_cost(pricing, spot, busier) / (double)spot->calls[busier];
}

/*
 * Calls that vanish from one line and appear on another, as a compiler reorders or inlines, are not
 * new. They are charged at their old price, so that a change in the callee still reaches it.
 */
static void pass_on_moved_calls(struct pricing *pricing)
{
	for (uint32_t callee = 0; callee < pricing->function_count; callee++) {
		double calls[SIDES] = {0, 0};
		double old_cost = 0;
		FOR_EDGES (pricing->calls_to, callee, i) {
			const struct spot *call = &pricing->spots.at[pricing->calls_to.edges[i]];
			calls[BASE] += call->calls[CAND] == 0 ? (double)call->calls[BASE] : 0;
			calls[CAND] += call->calls[BASE] == 0 ? (double)call->calls[CAND] : 0;
			old_cost -= call->calls[CAND] == 0 ? call->blame : 0;
		}
		if (calls[BASE] == 0 || calls[CAND] == 0)
			continue;
		double moved = calls[BASE] < calls[CAND] ? calls[BASE] / calls[CAND] : 1;
		FOR_EDGES (pricing->calls_to, callee, i) {
			struct spot *call = &pricing->spots.at[pricing->calls_to.edges[i]];
			if (call->calls[BASE] == 0)
				call->blame += moved *
				               ((double)call->calls[CAND] * old_cost / calls[BASE] -
				                call->blame);
		}
	}
}

struct swing {
	double gained, lost;
};

/* `held` is what the callers' added calls and removed calls cost. */
static void discount_volume(struct pricing *pricing, uint32_t function, const double held[SIDES])
{
	for (enum side side = BASE; side < SIDES; side++) {
		double cost = 0;
		FOR_EDGES (pricing->in_function, function, i)
			cost += held[side] != 0
			                ? plain_cost(
			                          pricing,
			                          &pricing->spots.at[pricing->in_function.edges[i]],
			                          side)
			                : 0;
		FOR_EDGES (pricing->in_function, function, i) {
			struct spot *spot = &pricing->spots.at[pricing->in_function.edges[i]];
			spot->blame -=
			        cost != 0 ? held[side] * plain_cost(pricing, spot, side) / cost : 0;
		}
	}
}

/*
 * A rebuild moves a library's inlined code from host to host, and a call from line to line. Within
 * a function, only the net of such a group is a change: it stays with those that moved its way.
 */
static void cancel_moves(struct pricing *pricing)
{
	struct tuples groups = {.arena = pricing->arena, .width = 3};
	VEC(struct swing) sums = {0};
	uint32_t *group_of = ids_new(pricing->arena, pricing->spots.len);
	for (size_t i = 0; i < pricing->spots.len; i++) {
		const struct spot *spot = &pricing->spots.at[i];
		if (spot->blame == 0 || pricing->lines[spot->line].edit != NONE)
			continue;
		group_of[i] = tuples_add(
		        &groups, (const uint32_t[]){spot->function, spot->callee,
		                                    spot->callee == NONE ? spot->line : NONE});
		if (group_of[i] >= sums.len)
			VEC_PUSH(pricing->arena, sums, (struct swing){0});
		*(spot->blame > 0 ? &sums.at[group_of[i]].gained : &sums.at[group_of[i]].lost) +=
		        magnitude(spot->blame);
	}
	for (size_t i = 0; i < pricing->spots.len && sums.len > 0; i++) {
		if (group_of[i] == NONE)
			continue;
		double *blame = &pricing->spots.at[i].blame;
		struct swing swing = sums.at[group_of[i]];
		double kept =
		        1 - (*blame > 0 ? swing.lost / swing.gained : swing.gained / swing.lost);
		*blame *= kept > 0 ? kept : 0;
	}
}

void spots_join(struct pricing *pricing)
{
	struct tuples index = {.arena = pricing->arena, .width = 4};
	const heir_list *heirs = inlined_find_heirs(pricing);
	add_side(pricing, &index, heirs, BASE);
	add_side(pricing, &index, heirs, CAND);
	tuples_release(&index);
	pricing->in_function = index_spots(pricing, false);
	pricing->calls_to = index_spots(pricing, true);
	double(*held)[SIDES] = arena_array(pricing->arena, pricing->function_count, sizeof *held);
	for (size_t i = 0; i < pricing->spots.len; i++) {
		struct spot *spot = &pricing->spots.at[i];
		spot->blame = spot->callee == NONE ? (double)change(spot->cost)
		                                   : change_by_count(pricing, spot);
	}
	pass_on_moved_calls(pricing);
	for (size_t i = 0; i < pricing->spots.len; i++) {
		struct spot *spot = &pricing->spots.at[i];
		if (spot->callee == NONE)
			continue;
		spot->passed = plain_cost(pricing, spot, CAND) - plain_cost(pricing, spot, BASE) -
		               spot->blame;
		held[spot->callee][spot->blame > 0 ? CAND : BASE] += spot->blame;
	}
	for (uint32_t function = 0; function < pricing->function_count; function++)
		if (held[function][BASE] != 0 || held[function][CAND] != 0)
			discount_volume(pricing, function, held[function]);
	cancel_moves(pricing);
}

/*
 * Each caller gets back what it passed down. The function may have passed some of that on, as qsort
 * does to a comparison, or an edit in it may have claimed some; the refunds shrink in proportion.
 */
void spots_hand_back(struct pricing *pricing, uint32_t function)
{
	double passed = 0;
	double passed_gross = 0;
	double changed_gross = 0;
	FOR_EDGES (pricing->calls_to, function, i) {
		const struct spot *call = &pricing->spots.at[pricing->calls_to.edges[i]];
		passed += call->passed;
		passed_gross += magnitude(call->passed);
		changed_gross += magnitude((double)change(call->cost));
	}
	if (passed_gross + changed_gross == 0)
		return;
	double shortfall = passed;
	FOR_EDGES (pricing->in_function, function, i) {
		struct spot *spot = &pricing->spots.at[pricing->in_function.edges[i]];
		shortfall -= spot->blame;
		spot->blame = 0;
	}
	FOR_EDGES (pricing->calls_to, function, i) {
		struct spot *call = &pricing->spots.at[pricing->calls_to.edges[i]];
		double share = passed_gross > 0
		                       ? magnitude(call->passed) / passed_gross
		                       : magnitude((double)change(call->cost)) / changed_gross;
		call->blame += call->passed - shortfall * share;
		call->passed = 0;
	}
}

bool spot_cleans_up(const struct pricing *pricing, const struct spot *spot)
{
	if (spot->callee == NONE)
		return false;
	struct str name = pricing->diff->matching.functions.at[spot->callee].name;
	return str_starts(name, "operator delete") || str_has(name, "::~") ||
	       str_starts(name, "core::ptr::drop_in_place") || str_ends(name, "__rust_dealloc");
}
