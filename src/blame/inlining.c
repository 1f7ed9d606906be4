/*
 * Finds cost that only moved between a callee and its callers, as a compiler changed its mind.
 *
 * A callee was inlined if a caller that runs as often as before no longer calls it, has grown by
 * about its cost, and has taken over its calls. The reverse shows one that no longer is.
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
static const double least_of_all_movement = 0.02;

struct finder {
	const struct graph *graph;
	enum side apart;  /* where the callee is called */
	enum side joined; /* where it is part of its caller */
	double floor;
	double *body;           /* by node: its own cost, with that of callees that went with it */
	int64_t *gained_calls;  /* by node: scratch, for the caller in hand */
	struct inlining *found; /* by callee */
	double *largest_part;   /* by callee */
	struct arena *arena;
	move_list moves;
};

static bool has_vanished(const struct finder *finder, const struct edge *edge)
{
	return edge->caller != edge->callee && !edge->to_nested && edge->cost[finder->apart] > 0 &&
	       edge->cost[finder->joined] == 0 && edge->count[finder->joined] == 0;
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
		FOR_EDGES (graph->out, node, i) {
			const struct edge *edge = &graph->edges.at[graph->out.edges[i]];
			if (is_gone(finder, edge->callee) && has_vanished(finder, edge) &&
			    graph->nodes[edge->callee].component != graph->nodes[node].component)
				finder->body[node] += body_share(finder, edge);
		}
	}
}

/* Whether the caller in hand now makes most of the calls that the callee used to. */
static bool took_over_calls(const struct finder *finder, uint32_t callee)
{
	const struct graph *graph = finder->graph;
	double kept = 0;
	double dropped = 0;
	FOR_EDGES (graph->out, callee, i) {
		const struct edge *edge = &graph->edges.at[graph->out.edges[i]];
		if (edge->callee != callee && !is_gone(finder, edge->callee))
			*(finder->gained_calls[edge->callee] > 0 ? &kept : &dropped) +=
			        (double)edge->cost[finder->apart];
	}
	return kept >= dropped;
}

/* Divides the caller's growth among the callees that it lost, in proportion to their cost. */
static void credit_callees(struct finder *finder, uint32_t caller, double growth_per_unit)
{
	const struct graph *graph = finder->graph;
	const struct function *functions = graph->matching->functions.at;
	FOR_EDGES (graph->out, caller, i) {
		const struct edge *edge = &graph->edges.at[graph->out.edges[i]];
		finder->gained_calls[edge->callee] =
		        count_add_clamped(finder->gained_calls[edge->callee],
		                          edge->count[finder->joined] - edge->count[finder->apart]);
	}
	FOR_EDGES (graph->out, caller, i) {
		const struct edge *edge = &graph->edges.at[graph->out.edges[i]];
		double part = has_vanished(finder, edge) ? body_share(finder, edge) : 0;
		if (part < finder->floor / 8 || part <= 0 || !took_over_calls(finder, edge->callee))
			continue;
		struct inlining *found = &finder->found[edge->callee];
		double net = part * (growth_per_unit - 1) * (finder->joined == CAND ? 1 : -1);
		VEC_PUSH(finder->arena, finder->moves, (struct move){caller, edge->callee, net});
		found->callee = &functions[edge->callee];
		found->is_inlined = finder->joined == CAND;
		found->callers++;
		found->moved = count_add_clamped(found->moved, count_round(part));
		found->net = count_add_clamped(found->net, count_round(net));
		if (part > finder->largest_part[edge->callee]) {
			finder->largest_part[edge->callee] = part;
			found->caller = &functions[caller];
		}
	}
	FOR_EDGES (graph->out, caller, i)
		finder->gained_calls[graph->edges.at[graph->out.edges[i]].callee] = 0;
}

static void examine_caller(struct finder *finder, uint32_t caller)
{
	const struct graph *graph = finder->graph;
	const struct node *node = &graph->nodes[caller];
	if (!is_on_both_sides(graph, caller) || change(node->calls) != 0)
		return;
	double lost = 0;
	double overhead = 0;
	double foreign = 0;
	FOR_EDGES (graph->out, caller, i) {
		const struct edge *edge = &graph->edges.at[graph->out.edges[i]];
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
	if (growth > 0 && growth >= least_growth * (lost - overhead) &&
	    growth <= most_growth * lost && foreign <= most_foreign * lost)
		credit_callees(finder, caller, growth / lost);
}

static int compare_inlinings(const void *left, const void *right)
{
	const struct inlining *a = left;
	const struct inlining *b = right;
	return a->moved != b->moved ? ORDER(b->moved, a->moved) : ORDER(a->callee, b->callee);
}

move_list find_inlinings(struct arena *arena, const struct graph *graph, double floor,
                         struct causes *causes)
{
	move_list moves = {0};
	double movement = 0;
	for (size_t n = 0; n < graph->node_count; n++)
		movement += magnitude((double)change(graph->nodes[n].self));
	floor = floor > least_of_all_movement * movement ? floor : least_of_all_movement * movement;
	for (enum side joined = BASE; joined < SIDES && graph->has_call_counts; joined++) {
		struct arena scratch = {0};
		size_t count = graph->node_count;
		struct finder finder = {.graph = graph,
		                        .apart = other_side(joined),
		                        .joined = joined,
		                        .floor = floor,
		                        .body = NEW(&scratch, double, count),
		                        .gained_calls = NEW(&scratch, int64_t, count),
		                        .found = NEW(&scratch, struct inlining, count),
		                        .largest_part = NEW(&scratch, double, count),
		                        .arena = &scratch};
		weigh_bodies(&finder);
		for (uint32_t n = 0; n < count; n++)
			examine_caller(&finder, n);
		for (uint32_t n = 0; n < count; n++) {
			/* If the callee costs what it did, it has only found another caller. */
			const int64_t *self = graph->nodes[n].self;
			bool has_shrunk = is_gone(&finder, n) ||
			                  count_minus(self[finder.apart], self[joined]) >=
			                          finder.found[n].moved / 2;
			if (finder.found[n].callers > 0 && (double)finder.found[n].moved >= floor &&
			    has_shrunk)
				VEC_PUSH(arena, causes->inlinings, finder.found[n]);
			else
				finder.found[n].callers = 0;
		}
		for (size_t i = 0; i < finder.moves.len; i++)
			if (finder.found[finder.moves.at[i].callee].callers > 0)
				VEC_PUSH(arena, moves, finder.moves.at[i]);
		arena_free(&scratch);
	}
	sort(causes->inlinings.at, causes->inlinings.len, sizeof *causes->inlinings.at,
	     compare_inlinings);
	return moves;
}
