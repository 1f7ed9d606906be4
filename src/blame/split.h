/*
 * A function's blame is the part of the total change that it is responsible for. split.c works it
 * out, inlining.c corrects it for cost that only moved, causes.c picks the functions to name, and
 * describe.c says what they did. src/README.md has a worked example.
 */
#ifndef CGDELTA_BLAME_SPLIT_H
#define CGDELTA_BLAME_SPLIT_H

#include "blame.h"
#include "roles.h"

static inline enum role find_role(const struct graph *graph, uint32_t node)
{
	return symbol_role(graph->matching->functions.at[node].name,
	                   names_text(graph->matching->pair->names, graph->nodes[node].object));
}

struct blame {
	double *amount;    /* by node; all together make the total change */
	double *on_callee; /* by edge: the part of its change that is in the caller's blame */
	/*
	 * By node: how much of the blame that it took over from callees comes from a change in the
	 * code that they run. The remainder is the C library's, and may be mere alignment.
	 */
	double *from_code;
	enum role *roles; /* by node; looked up only where something changed */
};

struct blame blame_assign(struct arena *arena, const struct graph *graph);

/* With the same own cost, and the same calls. */
bool runs_as_before(const struct graph *graph, uint32_t node);

/* describe.c */
struct cause cause_describe(struct arena *arena, const struct graph *graph,
                            const struct blame *blame, uint32_t node);

/* One caller's part in an inlining, and what that added to the total. */
struct move {
	uint32_t edge;
	double net;
};

typedef VEC(struct move) move_list;

/* inlining.c: fills in the causes' inlinings. Those smaller than `floor` are passed over. */
move_list find_inlinings(struct arena *arena, const struct graph *graph, const enum role *roles,
                         double floor, struct causes *causes);

static inline bool is_on_both_sides(const struct graph *graph, uint32_t node)
{
	const bool *is_listed = graph->matching->functions.at[node].is_listed;
	return is_listed[BASE] && is_listed[CAND];
}

#endif
