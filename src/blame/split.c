/*
 * Finds how much of each site's change arose there.
 *
 * A function that costs more has not always changed: it may only be called more. So a call's change
 * is split in two. What more or fewer calls explain is the blame of the site that makes them. The
 * rest, a change in cost per call, is passed to the callee. What the callers hold is then taken off
 * the callee's sites, in proportion to their cost, so a function that is only called more has no
 * blame anywhere. All blame together is the total change, but for estimates in recursion.
 */
#include "split.h"

/*
 * Blame is inferred from average costs, and a cheap call that is added beside costly ones is not
 * average. So no blame is believed that is over this many times all that the rows moved.
 */
static const double most_times_the_rows = 3;

static double most_blame(const struct diff *diff)
{
	double moved = 0;
	const row_list *rows = &diff->compared->functions;
	for (const struct row *row = rows->at; row != VEC_END(*rows); row++)
		moved += magnitude((double)row->delta);
	return most_times_the_rows * moved;
}

/* A site's cost, with each instruction counted once even in recursion. */
static double cost_once(const struct split *split, const struct site_pair *site, enum side side)
{
	if (!site->is_recursive)
		return (double)site->cost[side];
	const struct node *callee = &split->graph->nodes[site->callee];
	return callee->calls[side] > 0
	               ? (double)callee->inclusive[side] * (double)site->calls[side] /
	                         (double)callee->calls[side]
	               : 0;
}

static double change_once(const struct split *split, const struct site_pair *site)
{
	return cost_once(split, site, CAND) - cost_once(split, site, BASE);
}

/* The part of a call's change that more or fewer calls explain. */
static double change_by_count(const struct split *split, const struct site_pair *site)
{
	const struct graph *graph = split->graph;
	if (site->cost[BASE] == 0 || site->cost[CAND] == 0)
		return change_once(split, site);
	double added = (double)change(site->calls);
	if (added == 0 || !graph->has_call_counts)
		return 0;
	/*
	 * With no average to go by, the caller's self cost tells: had it made more calls while
	 * collection was on, it would have run more instructions itself.
	 */
	if (graph->counts_uncollected_calls)
		return change(graph->nodes[site->function].self) != 0 ? change_once(split, site)
		                                                      : 0;
	enum side busier = added > 0 ? CAND : BASE;
	return added * cost_once(split, site, busier) / (double)site->calls[busier];
}

/*
 * Calls that vanish from one site and appear at another, as when an iterator's adaptor changes, are
 * not new. They are charged at their old price, so that a change in the callee still reaches it.
 */
static void pass_on_moved_calls(struct split *split, uint32_t callee)
{
	double calls[SIDES] = {0, 0}, old_cost = 0;
	FOR_SITES (split, calls_to, callee, call) {
		calls[BASE] += call->calls[CAND] == 0 ? (double)call->calls[BASE] : 0;
		calls[CAND] += call->calls[BASE] == 0 ? (double)call->calls[CAND] : 0;
		old_cost -= call->calls[CAND] == 0 ? call->blame : 0;
	}
	if (calls[BASE] == 0 || calls[CAND] == 0)
		return;
	double moved = calls[BASE] < calls[CAND] ? calls[BASE] / calls[CAND] : 1;
	FOR_SITES (split, calls_to, callee, call)
		if (call->calls[BASE] == 0)
			call->blame += moved * ((double)call->calls[CAND] * old_cost / calls[BASE] -
			                        call->blame);
}

/* `held` is what the callers hold: the cost of removed calls for the base, or of added ones. */
static void subtract_callers_blame(struct split *split, uint32_t function, enum side side,
                                   double held)
{
	double cost = 0;
	FOR_SITES (split, calls_to, function, site)
		cost += cost_once(split, site, side);
	FOR_SITES (split, in_function, function, site)
		site->blame -= cost != 0 ? held * cost_once(split, site, side) / cost : 0;
}

/* As when work only moves from one caller to another, which changes no row. */
static void clear_excess(struct split *split, double most)
{
	for (uint32_t function = 0; function < split->function_count; function++)
		if (magnitude(split_blame_in(split, function)) > most)
			FOR_SITES (split, in_function, function, site)
				site->blame = 0;
}

void split_change(struct split *split)
{
	double most = most_blame(split->diff);
	for (size_t i = 0; i < split->sites.len; i++) {
		struct site_pair *site = &split->sites.at[i];
		site->blame = site->callee == NONE ? (double)change(site->cost)
		                                   : change_by_count(split, site);
		if (site->callee != NONE && magnitude(site->blame) > most)
			site->blame = change_once(split, site);
	}
	double(*held)[SIDES] = arena_array(split->arena, split->function_count, sizeof *held);
	for (uint32_t function = 0; function < split->function_count; function++) {
		pass_on_moved_calls(split, function);
		FOR_SITES (split, calls_to, function, call) {
			call->passed = change_once(split, call) - call->blame;
			held[function][call->blame > 0 ? CAND : BASE] += call->blame;
		}
	}
	for (uint32_t function = 0; function < split->function_count; function++)
		for (enum side side = BASE; side < SIDES; side++)
			if (held[function][side] != 0)
				subtract_callers_blame(split, function, side, held[function][side]);
	clear_excess(split, most);
}

double split_blame_in(const struct split *split, uint32_t function)
{
	double sum = 0;
	FOR_SITES (split, in_function, function, site)
		sum += site->blame;
	return sum;
}
