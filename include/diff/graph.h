/* Internal. The call graph of both sides at once, over matched functions. */
#ifndef CGDELTA_DIFF_GRAPH_H
#define CGDELTA_DIFF_GRAPH_H

#include "match/match.h"

/* The edges out of a node are a list, and so are those into it. */
struct edge_links {
	const struct edge *out, *in;
};

/* One for each function of the matching. */
struct node {
	int64_t self[SIDES];
	int64_t inclusive[SIDES]; /* recursion counts once */
	int64_t calls[SIDES];
	uint32_t component; /* the cycle that it is in, if only by itself */
	struct edge_links first;
};

struct edge {
	uint32_t caller, callee;
	bool from_nested, to_nested; /* that end is an inner activation of a recursive function */
	int64_t count[SIDES], cost[SIDES]; /* the cost is the callee's, inclusive */
	struct edge_links next;            /* out of the caller, and into the callee */
};

#define FOR_EDGES(graph, direction, node, edge)                                                    \
	for (const struct edge *edge = (graph)->nodes[node].first.direction; edge != NULL;         \
	     edge = edge->next.direction)

struct graph {
	const struct matching *matching;
	const struct metric *metric;
	bool has_call_counts;
	/*
	 * Collection was off for part of a run, as with --toggle-collect. Callgrind still counts
	 * the calls made then, so a count may be far above the calls that have a cost, and cost
	 * divided by count means nothing.
	 */
	bool counts_uncollected_calls;
	bool is_broken; /* calls and costs are booked to the wrong functions; see diff/warnings.c */
	size_t node_count;
	struct node *nodes;
	VEC(struct edge) edges;
	uint32_t *callees_first; /* every node, after those that it calls, cycles aside */
};

static inline int64_t change(const int64_t values[SIDES])
{
	return count_minus(values[CAND], values[BASE]);
}

struct graph *graph_build(struct arena *arena, const struct matching *matching,
                          const struct metric *metric);

/* A measured function's counts take in the calls that were made outside it, so a reader is not
 * given them. */
static inline bool graph_shows_calls(const struct graph *graph)
{
	return graph->has_call_counts &&
	       graph->matching->pair->measured_calls == pair_iterations(graph->matching->pair);
}

#endif
