/*
 * Divides the total change among the functions that are responsible for it.
 *
 * A function that costs more has not always changed: it may only be called more. So the change
 * along each edge is split in two. What more or fewer calls explain stays with the caller, which
 * decided to make them. A change in cost per call is passed down to the callee. A function's blame
 * is then what was passed down to it, less what it passes further down.
 *
 * Some functions cannot have been edited (a library's), or have nothing to be compared with (a new
 * one, a removed one). Their blame goes back up to their callers.
 */
#include "split.h"

/*
 * In recursion, a call's cost includes the same call further down, again and again, so its
 * average cost means nothing.
 */
static bool repeats_on_the_stack(const struct graph *graph, const struct edge *edge)
{
	const struct node *callee = &graph->nodes[edge->callee];
	return (edge->from_nested && edge->to_nested) ||
	       (graph->nodes[edge->caller].component == callee->component &&
	        (edge->cost[BASE] > callee->inclusive[BASE] ||
	         edge->cost[CAND] > callee->inclusive[CAND]));
}

/*
 * This edge has more or fewer calls, but the callee as a whole is called as often as before: the
 * calls only come by another way, as when an iterator's adaptor has changed.
 */
static bool has_only_moved(const struct graph *graph, const struct edge *edge)
{
	const struct node *callee = &graph->nodes[edge->callee];
	return change(edge->count) != 0 && change(callee->calls) == 0 && callee->calls[BASE] > 0 &&
	       !edge->to_nested && !repeats_on_the_stack(graph, edge);
}

/* The part of a call's change that is a change in cost per call. */
static double per_call_change(const struct graph *graph, const struct edge *edge)
{
	double whole = (double)change(edge->cost);
	const struct node *callee = &graph->nodes[edge->callee];
	if (has_only_moved(graph, edge)) /* all but what those calls would have cost in the base */
		return whole - (double)change(edge->count) * (double)callee->inclusive[BASE] /
		                       (double)callee->calls[BASE];
	if (!is_on_both_sides(graph, edge->callee) || !is_on_both_sides(graph, edge->caller))
		return 0;
	if (!graph->has_call_counts || edge->count[BASE] == edge->count[CAND])
		return whole;
	if (edge->count[BASE] == 0 || edge->count[CAND] == 0 || repeats_on_the_stack(graph, edge))
		return 0;
	/*
	 * With no average to go by, the caller's own cost tells: had it made more calls while
	 * collection was on, it would have run more instructions itself.
	 */
	if (graph->counts_uncollected_calls)
		return graph->metric->events[CAND]->subject == SUBJECT_INSTRUCTIONS &&
		                       change(graph->nodes[edge->caller].self) == 0
		               ? whole
		               : 0;
	double part = (double)count_min(edge->count[BASE], edge->count[CAND]) *
	              ((double)edge->cost[CAND] / (double)edge->count[CAND] -
	               (double)edge->cost[BASE] / (double)edge->count[BASE]);
	/*
	 * Added calls have other arguments, which shift the average although the callee is the
	 * same. So the shift is believed only if it is at least half of the whole change.
	 */
	return part * whole > 0 && magnitude(part) >= magnitude(whole) / 2 ? part : 0;
}

/* Sets each function's blame. Returns, by edge, what is passed down to the callee. */
static double *split_changes(struct arena *arena, const struct graph *graph, struct blame *blame)
{
	double *passed = NEW(arena, double, graph->edges.len);
	double *received = NEW(arena, double, graph->node_count);
	for (uint32_t n = 0; n < graph->node_count; n++) {
		blame->amount[n] = (double)change(graph->nodes[n].self);
		bool is_root = true;
		FOR_EDGES (graph->in, n, i) {
			uint32_t id = graph->in.edges[i];
			if (graph->edges.at[id].caller == n)
				continue;
			is_root = false;
			received[n] += passed[id] = per_call_change(graph, &graph->edges.at[id]);
		}
		received[n] += is_root ? (double)change(graph->nodes[n].inclusive) : 0;
	}
	for (size_t i = 0; i < graph->edges.len; i++) {
		const struct edge *edge = &graph->edges.at[i];
		if (edge->caller == edge->callee)
			continue;
		/*
		 * Where the number of calls changed too, a caller may pass down only a change that
		 * it shows itself: at least half of that amount, in the same direction.
		 */
		if (graph->has_call_counts && change(edge->count) != 0 &&
		    !has_only_moved(graph, edge) &&
		    received[edge->caller] * passed[i] < passed[i] * passed[i] / 2)
			passed[i] = 0;
		/* Blame began as the change in own cost. What the caller keeps, the callee loses.
		 */
		blame->on_callee[i] = (double)change(edge->cost) - passed[i];
		blame->amount[edge->caller] += blame->on_callee[i];
		blame->amount[edge->callee] -= blame->on_callee[i];
	}
	return passed;
}

/* Shares a callee's blame among callers that passed nothing down. */
static double weight(const struct graph *graph, uint32_t edge)
{
	const struct edge *call = &graph->edges.at[edge];
	return call->caller == call->callee || call->to_nested
	               ? 0
	               : magnitude((double)change(call->cost));
}

bool runs_as_before(const struct graph *graph, uint32_t node)
{
	FOR_EDGES (graph->out, node, i)
		if (change(graph->edges.at[graph->out.edges[i]].count) != 0)
			return false;
	return change(graph->nodes[node].self) == 0;
}

/*
 * Hands a function's blame back: each caller gets what it passed down. The function may in turn
 * have passed some on, as qsort does to a comparison; that stays there, and the callers' refunds
 * shrink in proportion.
 */
static void return_to_callers(const struct graph *graph, uint32_t node, double *passed,
                              struct blame *blame)
{
	double net = 0;
	double passed_gross = 0;
	double gross = 0;
	FOR_EDGES (graph->in, node, i) {
		net += passed[graph->in.edges[i]];
		passed_gross += magnitude(passed[graph->in.edges[i]]);
		gross += weight(graph, graph->in.edges[i]);
	}
	if (passed_gross + gross == 0)
		return;
	double went_on = net - blame->amount[node];
	bool is_code_change = blame->roles[node] != ROLE_RUNTIME && !runs_as_before(graph, node);
	double from_code = is_code_change ? blame->amount[node] : blame->from_code[node];
	blame->amount[node] = blame->from_code[node] = 0;
	FOR_EDGES (graph->in, node, i) {
		uint32_t edge = graph->in.edges[i];
		double part = passed_gross > 0 ? magnitude(passed[edge]) / passed_gross
		                               : weight(graph, edge) / gross;
		double returned = passed[edge] - went_on * part;
		passed[edge] = 0;
		blame->on_callee[edge] += returned;
		blame->from_code[graph->edges.at[edge].caller] += from_code * part;
		blame->amount[graph->edges.at[edge].caller] += returned;
	}
}

static bool has_changed(const struct graph *graph, uint32_t node, const struct blame *blame)
{
	FOR_EDGES (graph->in, node, i)
		if (change(graph->edges.at[graph->in.edges[i]].cost) != 0)
			return true;
	return blame->amount[node] != 0;
}

struct blame blame_assign(struct arena *arena, const struct graph *graph)
{
	/* Callees come first, so one pass is enough, but for cycles among a library's generics. */
	enum {
		PASSES = 6
	};
	struct blame blame = {.amount = NEW(arena, double, graph->node_count),
	                      .on_callee = NEW(arena, double, graph->edges.len),
	                      .from_code = NEW(arena, double, graph->node_count),
	                      .roles = NEW(arena, enum role, graph->node_count)};
	double *passed = split_changes(arena, graph, &blame);
	for (size_t pass = 0; pass < PASSES; pass++) {
		for (size_t i = 0; i < graph->node_count; i++) {
			uint32_t node = graph->callees_first[i];
			if (pass > 0 ? magnitude(blame.amount[node]) < 1
			             : !has_changed(graph, node, &blame))
				continue;
			enum role *role = &blame.roles[node];
			*role = *role != ROLE_UNKNOWN ? *role : find_role(graph, node);
			if (*role == ROLE_GENERIC || *role == ROLE_RUNTIME ||
			    (*role == ROLE_PROGRAM && !is_on_both_sides(graph, node)))
				return_to_callers(graph, node, passed, &blame);
		}
	}
	return blame;
}
