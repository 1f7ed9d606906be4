/*
 * Whose doing a change is. The change along each call is split in two: what more or fewer calls
 * explain, which is the caller's doing, and a change in cost per call, which is passed on to the
 * callee. A function's own doing is then what reached it and went no further, so these add up to
 * the total change, and a function that is merely called more has none.
 */
#ifndef CGDELTA_GRAPH_BLAME_H
#define CGDELTA_GRAPH_BLAME_H

#include "graph.h"

enum role {
	ROLE_UNKNOWN, /* nothing about it changed, so nobody asked */
	ROLE_PROGRAM,
	ROLE_LIBRARY, /* nobody edited it: if it costs more per call, it was given more to do */
	ROLE_STARTUP, /* varies with the environment, and is nobody's doing */
};

enum role find_role(const struct graph *graph, uint32_t node); /* roles.c */

struct blame {
	double *own;       /* by node */
	double *on_callee; /* by edge: the part of its change that is the caller's doing */
	enum role *roles;  /* by node */
};

struct blame blame_assign(struct arena *arena, const struct graph *graph);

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

#define FOR_EDGES(index, node, i)                                                                  \
	for (uint32_t i = (index).first[node]; i < (index).first[(node) + 1]; i++)

#endif
