/*
 * Finds cost that only moved between a callee and its callers, as a compiler changed its mind.
 *
 * A callee was inlined if a caller that runs as often as before no longer calls it, has grown by
 * about its cost, and has taken over its calls. The reverse shows one that no longer is.
 *
 * An edit can also make a function so much costlier that the compiler stops inlining it, so that it
 * costs far more than its callers gave up. That has a rule of its own.
 */
#include "split.h"

/* The caller's growth, as a share of what it lost. Inlining saves some, but seldom adds. */
static const double least_growth = 0.5;
static const double most_growth = 1.5;

/* A caller that spends more than this share in functions that never ran before was rewritten. */
static const double most_foreign = 0.25;

/* The instructions that a call itself takes, which may be most of a tiny callee's cost. */
static const double call_overhead = 8;

/* A smaller move does not explain a row near the top, and may well be chance. */
static const double least_of_all_gross_change = 0.02;

struct finder {
	const struct graph *graph;
	enum side apart;  /* where the callee is called */
	enum side joined; /* where it is part of its caller */
	double floor;
	double *body;           /* by node: its self cost, with that of callees that went with it */
	int64_t *gained_calls;  /* by node: scratch, for the caller in hand */
	struct inlining *found; /* by callee */
	double *largest_part;   /* by callee */
	bool *has_moves;        /* by caller, so that its fall in self cost counts once */
	struct arena *arena;
	move_list moves;
};

/* A shared library is compiled apart from the program, so a call to it can only be removed. */
static bool has_vanished(const struct finder *finder, const struct edge *edge)
{
	return edge->caller != edge->callee && !edge->to_nested && edge->cost[finder->apart] > 0 &&
	       edge->cost[finder->joined] == 0 && edge->count[finder->joined] == 0 &&
	       (matching_role(finder->graph->matching, edge->callee) == ROLE_PROGRAM ||
	        matching_role(finder->graph->matching, edge->callee) == ROLE_COMPILED_IN);
}

/* How much of the callee's body ran on behalf of this call. */
static double body_share(const struct finder *finder, const struct edge *edge)
{
	int64_t whole = finder->graph->nodes[edge->callee].inclusive[finder->apart];
	double body = finder->body[edge->callee];
	return edge->cost[finder->apart] >= whole
	               ? body
	               : body * (double)edge->cost[finder->apart] / (double)whole;
}

static bool is_gone(const struct finder *finder, uint32_t node)
{
	return !finder->graph->matching->functions.at[node].is_listed[finder->joined];
}

/* A callee's own callees may have been inlined along with it. */
static void weigh_bodies(struct finder *finder)
{
	const struct graph *graph = finder->graph;
	for (size_t at = 0; at < graph->node_count; at++) {
		uint32_t node = graph->callees_first[at];
		finder->body[node] = (double)graph->nodes[node].self[finder->apart];
		FOR_EDGES (graph, out, node, edge)
			if (is_gone(finder, edge->callee) && has_vanished(finder, edge) &&
			    graph->nodes[edge->callee].component != graph->nodes[node].component)
				finder->body[node] += body_share(finder, edge);
	}
}

/* Whether the caller in hand now makes most of the calls that the callee used to. */
static bool took_over_calls(const struct finder *finder, uint32_t callee)
{
	const struct graph *graph = finder->graph;
	double kept = 0, dropped = 0;
	FOR_EDGES (graph, out, callee, edge) {
		if (edge->callee == callee || is_gone(finder, edge->callee))
			continue;
		double cost = (double)edge->cost[finder->apart];
		if (finder->gained_calls[edge->callee] > 0)
			kept += cost;
		else
			dropped += cost;
	}
	return kept >= dropped;
}

/* `part` of the callee's cost moved along this call, and is `saving` less where it is inlined. */
static void add_move(struct finder *finder, const struct edge *call, double part, double saving)
{
	const struct function *functions = finder->graph->matching->functions.at;
	struct inlining *found = &finder->found[call->callee];
	double net = finder->joined == CAND ? -saving : saving;
	VEC_PUSH(finder->arena, finder->moves, (struct move){call, net});
	finder->has_moves[call->caller] = true;
	found->callee = &functions[call->callee];
	found->is_inlined = finder->joined == CAND;
	found->callers++;
	found->moved = count_add_clamped(found->moved, count_round(part));
	found->net = count_add_clamped(found->net, count_round(net));
	const struct node *nodes = finder->graph->nodes;
	found->is_exact =
	        found->callers == 1 && found->net == count_plus(change(nodes[call->caller].self),
	                                                        change(nodes[call->callee].self));
	if (part > finder->largest_part[call->callee]) {
		finder->largest_part[call->callee] = part;
		found->caller = &functions[call->caller];
	}
}

/* Divides the caller's growth among the callees that it lost, in proportion to their cost. */
static void credit_callees(struct finder *finder, uint32_t caller, double growth_per_unit)
{
	const struct graph *graph = finder->graph;
	FOR_EDGES (graph, out, caller, edge)
		finder->gained_calls[edge->callee] =
		        count_add_clamped(finder->gained_calls[edge->callee],
		                          edge->count[finder->joined] - edge->count[finder->apart]);
	FOR_EDGES (graph, out, caller, edge) {
		double part = has_vanished(finder, edge) ? body_share(finder, edge) : 0;
		if (part < finder->floor / 8 || part <= 0 || !took_over_calls(finder, edge->callee))
			continue;
		add_move(finder, edge, part, part * (1 - growth_per_unit));
	}
	FOR_EDGES (graph, out, caller, edge)
		finder->gained_calls[edge->callee] = 0;
}

static bool is_called_as_before(const struct graph *graph, uint32_t node)
{
	return is_on_both_sides(graph->matching, node) && change(graph->nodes[node].calls) == 0;
}

static void examine_caller(struct finder *finder, uint32_t caller)
{
	const struct graph *graph = finder->graph;
	const struct node *node = &graph->nodes[caller];
	if (!is_called_as_before(graph, caller))
		return;
	double lost = 0;
	double overhead = 0;
	double foreign = 0;
	FOR_EDGES (graph, out, caller, edge) {
		if (!graph->matching->functions.at[edge->callee].is_listed[finder->apart])
			foreign += (double)edge->cost[finder->joined];
		if (!has_vanished(finder, edge))
			continue;
		lost += body_share(finder, edge);
		overhead += graph->metric->events[CAND]->subject == SUBJECT_INSTRUCTIONS
		                    ? call_overhead * (double)edge->count[finder->apart]
		                    : 0;
	}
	double growth = (double)count_minus(node->self[finder->joined], node->self[finder->apart]);
	if (lost <= 0 || growth > most_growth * lost || foreign > most_foreign * lost)
		return;
	if (growth > 0 && growth >= least_growth * (lost - overhead))
		credit_callees(finder, caller, growth / lost);
}

/* The cost of the calls that the caller no longer makes at all, and the callee now does. */
static double handed_over(const struct graph *graph, uint32_t caller, const bool *is_callees)
{
	double cost = 0;
	FOR_EDGES (graph, out, caller, edge)
		if (is_callees[edge->callee] && edge->count[CAND] == 0)
			cost += (double)edge->cost[BASE];
	return cost;
}

/*
 * A new function that costs far more than its caller gave up was still part of that caller, if the
 * caller's self cost fell and it has handed calls over to the new function.
 */
static void examine_new_function(struct finder *finder, uint32_t callee)
{
	const struct graph *graph = finder->graph;
	bool *is_callees = NEW(finder->arena, bool, graph->node_count);
	FOR_EDGES (graph, out, callee, edge)
		is_callees[edge->callee] = true;
	FOR_EDGES (graph, in, callee, edge) {
		double fall = -(double)change(graph->nodes[edge->caller].self);
		if (!has_vanished(finder, edge) || !is_called_as_before(graph, edge->caller) ||
		    finder->has_moves[edge->caller] || fall <= 0)
			continue;
		double handed = handed_over(graph, edge->caller, is_callees);
		double cost = (double)edge->cost[CAND];
		if (handed <= 0 || fall + handed >= cost)
			continue;
		finder->found[callee].is_doubtful = true;
		add_move(finder, edge, fall + handed, cost - fall - handed);
	}
	arena_release(finder->arena, is_callees);
}

/* If the callee costs what it did, it has only found another caller. */
static bool is_confirmed(const struct finder *finder, uint32_t callee)
{
	const struct inlining *found = &finder->found[callee];
	const int64_t *self = finder->graph->nodes[callee].self;
	if (found->callers == 0 || (double)found->moved < finder->floor)
		return false;
	return is_gone(finder, callee) ||
	       count_minus(self[finder->apart], self[finder->joined]) >= found->moved / 2;
}

static int compare_inlinings(const void *left, const void *right)
{
	const struct inlining *a = left;
	const struct inlining *b = right;
	return a->moved != b->moved ? ORDER(b->moved, a->moved) : ORDER(a->callee, b->callee);
}

move_list find_inlinings(struct arena *arena, const struct graph *graph, double floor,
                         inlining_list *inlinings)
{
	move_list moves = {0};
	double gross_change = 0;
	for (size_t n = 0; n < graph->node_count; n++)
		gross_change += magnitude((double)change(graph->nodes[n].self));
	floor = floor > least_of_all_gross_change * gross_change
	                ? floor
	                : least_of_all_gross_change * gross_change;
	for (enum side joined = BASE; joined < SIDES && graph->has_call_counts; joined++) {
		struct arena scratch = {0};
		size_t count = graph->node_count;
		struct finder finder = {.graph = graph,
		                        .apart = other_side(joined),
		                        .joined = joined,
		                        .floor = floor,
		                        .body = NEW(&scratch, double, count),
		                        .gained_calls = NEW(&scratch, int64_t, count),
		                        .has_moves = NEW(&scratch, bool, count),
		                        .found = NEW(&scratch, struct inlining, count),
		                        .largest_part = NEW(&scratch, double, count),
		                        .arena = &scratch};
		weigh_bodies(&finder);
		for (uint32_t n = 0; n < count; n++)
			examine_caller(&finder, n);
		/* Few functions can reach the floor, as it is a share of all gross change. */
		for (uint32_t n = 0; n < count && joined == BASE; n++)
			if (is_gone(&finder, n) &&
			    matching_role(graph->matching, n) == ROLE_PROGRAM &&
			    finder.found[n].callers == 0 &&
			    (double)graph->nodes[n].self[CAND] > floor)
				examine_new_function(&finder, n);
		for (uint32_t n = 0; n < count; n++)
			if (is_confirmed(&finder, n))
				VEC_PUSH(arena, *inlinings, finder.found[n]);
		for (size_t i = 0; i < finder.moves.len; i++)
			if (is_confirmed(&finder, finder.moves.at[i].call->callee))
				VEC_PUSH(arena, moves, finder.moves.at[i]);
		arena_free(&scratch);
	}
	sort(inlinings->at, inlinings->len, sizeof *inlinings->at, compare_inlinings);
	return moves;
}
