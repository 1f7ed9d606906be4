/*
 * Whose doing a change is. The change along each call is split in two: what more or fewer calls
 * explain, which is the caller's doing, and a change in cost per call, which is passed on to the
 * callee. A function's own doing is then what reached it and went no further, so these add up to
 * the total change, and a function that is merely called more has none.
 */
#ifndef CGDELTA_GRAPH_BLAME_H
#define CGDELTA_GRAPH_BLAME_H

#include "graph.h"
#include "roles.h"

static inline enum role find_role(const struct graph *graph, uint32_t node)
{
	return symbol_role(graph->matching->functions.at[node].name,
	                   names_text(graph->matching->pair->names, graph->nodes[node].object));
}

struct blame {
	double *own;       /* by node */
	double *on_callee; /* by edge: the part of its change that is the caller's doing */
	double *firm;      /* by node: the part that was handed back by more than the C library */
	enum role *roles;  /* by node */
};

struct blame blame_assign(struct arena *arena, const struct graph *graph);

/* With the same own cost, and the same calls. */
bool runs_as_before(const struct graph *graph, uint32_t node);

/* describe.c */
struct cause cause_describe(struct arena *arena, const struct graph *graph,
                            const struct blame *blame, uint32_t node);

/* One caller's part in an inlining. */
struct move {
	uint32_t caller, callee;
	double net;
};

typedef VEC(struct move) move_list;

/* inlining.c: fills in the causes' inlinings. Those smaller than `floor` are passed over. */
move_list find_inlinings(struct arena *arena, const struct graph *graph, double floor,
                         struct causes *causes);

static inline bool is_on_both_sides(const struct graph *graph, uint32_t node)
{
	const bool *is_listed = graph->matching->functions.at[node].is_listed;
	return is_listed[BASE] && is_listed[CAND];
}

#endif
