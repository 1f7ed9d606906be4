/*
 * Internal. The call graph of both sides at once, over matched functions, and what it says about
 * why the cost changed. All of it is linear in the calls, and none of it recurses.
 */
#ifndef CGDELTA_GRAPH_H
#define CGDELTA_GRAPH_H

#include "match.h"

/* One for each function of the matching. */
struct node {
	int64_t self[SIDES];

	int64_t inclusive[SIDES]; /* recursion counts once */
	int64_t calls[SIDES];
	uint32_t component; /* the cycle that it is in, if only by itself */
	name_id object;
};

struct edge {
	uint32_t caller, callee;
	bool from_nested, to_nested;
	int64_t count[SIDES], cost[SIDES];
};

/* The edges of node n are edges[first[n]] up to edges[first[n + 1]]. */
struct adjacency {
	uint32_t *first, *edges;
};

#define FOR_EDGES(index, node, i)                                                                  \
	for (uint32_t i = (index).first[node]; i < (index).first[(node) + 1]; i++)

struct graph {
	const struct matching *matching;
	const struct metric *metric;
	bool has_call_counts;
	size_t node_count;
	struct node *nodes;
	VEC(struct edge) edges;
	struct adjacency out, in;
	uint32_t *callees_first; /* every node, after those that it calls, cycles aside */
};

static inline int64_t change(const int64_t values[SIDES])
{
	return count_minus(values[CAND], values[BASE]);
}

struct graph *graph_build(struct arena *arena, const struct matching *matching,
                          const struct metric *metric);

/* One caller's or callee's part in a function's change. */
struct share {
	const struct function *function;
	int64_t delta;
	int64_t calls[SIDES];
};

typedef VEC(struct share) share_list;

/* self + callees + callees_rest = delta. The lists are by size of change. */
struct explanation {
	const struct function *function;
	int64_t delta, self;
	share_list callers, callees;
	/* What the lists leave over: a root has no caller, and ways back into a cycle overlap. */
	int64_t callers_rest, callees_rest;
};

struct explanation graph_explain(struct arena *arena, const struct graph *graph, uint32_t function);

/* Finds a function by its whole name, or by a part that no other has. NONE after an error. */
uint32_t graph_find(const struct graph *graph, const char *wanted, struct diag *diag);

/* Cost that only moved between a callee and its callers. */
struct inlining {
	const struct function *callee, *caller; /* of several callers, the one that took most */
	size_t callers;
	bool is_inlined; /* now, as against in the base only */
	int64_t moved, net;
};

struct cause {
	const struct function *function;
	int64_t delta; /* with its callees */
	int64_t self;
	const struct inlining *inlining; /* if that is all that changed; `delta` is then its net */
	share_list callees;              /* the few that it did most to */
	bool has_other_paths;            /* its last step carries under half of the change */
	VEC(const struct function *) path; /* from a root, and ending with the cause */
};

struct causes {
	VEC(struct cause) list;
	VEC(struct inlining) inlinings;
};

/* `is_ignored` is by function. */
struct causes graph_causes(struct arena *arena, const struct graph *graph, const bool *is_ignored);

#endif
