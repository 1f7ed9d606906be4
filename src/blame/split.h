/*
 * The one engine. It divides the total change among the places where it arose; that share is a
 * place's "blame". A cause is the blame in one function. blame.c runs the steps. For example, a new
 * call to strdup is the blame of the line that makes it, while a callee that is called as often as
 * before keeps its own change.
 */
#ifndef CGDELTA_BLAME_SPLIT_H
#define CGDELTA_BLAME_SPLIT_H

#include "blame/blame.h"

/* The sites in a function are a list, and so are those that call it. */
struct site_links {
	struct site_pair *in_function, *calls_to;
};

/*
 * A site of both sides: a line's self cost within one function, or its calls to one callee. Without
 * a patch there are no lines, and it is all of a function's self cost, or all its calls to a
 * callee.
 */
struct site_pair {
	uint32_t function, callee; /* the callee may be NONE */
	uint32_t line;             /* a source line; or NONE */
	bool is_recursive;         /* its cost counts the deeper calls again */
	int64_t cost[SIDES], calls[SIDES];
	double passed; /* of a call's change: what is the callee's blame, and not ours */
	double blame;
	const struct function *merged_from; /* whose line it really is, see merge.c; or NULL */
	struct site_links next;
};

struct split {
	struct arena *arena; /* for scratch */
	const struct diff *diff;
	const struct patch *patch;       /* or NULL */
	const struct graph *graph;       /* or NULL */
	const struct source_line *lines; /* or NULL, unless a patch fits */
	size_t function_count;
	VEC(struct site_pair) sites;
	struct site_links *first; /* by function */
	bool *is_edited;          /* by function: an edit's lines have cost in it */
};

#define FOR_SITES(split, list, function, site)                                                     \
	for (struct site_pair *site = (split)->first[function].list; site != NULL;                 \
	     site = site->next.list)

static inline enum role role_of(const struct split *split, uint32_t function)
{
	return matching_role(&split->diff->matching, function);
}

static inline bool is_on_both_sides(const struct matching *matching, uint32_t function)
{
	const bool *is_listed = matching->functions.at[function].is_listed;
	return is_listed[BASE] && is_listed[CAND];
}

/* The edit that added or removed the site's own line; or NONE. */
static inline uint32_t edit_at(const struct split *split, const struct site_pair *site)
{
	return site->line != NONE ? split->lines[site->line].edit : NONE;
}

/* An edit's old and new lines count as one, so that a call on a reworded line is the same call. */
static inline uint32_t line_key(const struct split *split, uint32_t line)
{
	bool is_edited = line != NONE && split->lines[line].edit != NONE;
	return is_edited ? (uint32_t)split->diff->lines->lines.len + split->lines[line].edit : line;
}

/* The nth function, in an order that has callees before their callers. */
static inline uint32_t nth_from_leaves(const struct split *split, size_t n)
{
	return split->graph != NULL ? split->graph->callees_first[n] : (uint32_t)n;
}

/* sites.c: joins the two sides' sites, with no blame yet. */
void sites_join(struct split *split);

struct caller_fraction {
	uint32_t function;
	double share;
};

typedef VEC(struct caller_fraction) caller_list;

/* merge.c. By function: the callers that take its sites, or none if it stays as it is. */
caller_list *merge_find_callers(const struct split *split);

/* split.c */
void split_change(struct split *split);
double split_blame_in(const struct split *split, uint32_t function);

/* libraries.c: moves the blame of unedited libraries to the sites that call them. */
void libraries_hand_back(struct split *split);

/* noise.c: clears the blame that start-up, or the variation between runs, accounts for. */
void noise_clear(struct split *split);

/* The least blame that is worth naming. */
double noise_floor(const struct diff *diff);

/* One caller's part in an inlining, and what that added to the total. */
struct move {
	const struct edge *call;
	double net;
};

typedef VEC(struct move) move_list;

/* inlining.c. Those smaller than `floor` are passed over. */
move_list find_inlinings(struct arena *arena, const struct graph *graph, double floor,
                         inlining_list *inlinings);

/* causes.c. It fills in `causes`, and `findings` with no edits yet. */
void causes_find(struct arena *arena, const struct split *split, struct blame *blame);

/* edits.c: gives each finding the edits that ran in it. */
void edits_find(struct arena *arena, const struct split *split, struct blame *blame);

/* describe.c */
struct finding cause_describe(struct arena *arena, const struct split *split, uint32_t function,
                              double amount);

/* findings.c. Parts of one kind and function are added up; what is left over is PART_OTHER. */
void parts_settle(struct arena *arena, struct finding *finding, size_t most_named);
void findings_rank(finding_list *findings);

/* Ranks the findings, and works out what those with edits leave unexplained. */
void findings_add_up(struct arena *arena, const struct diff *diff, struct blame *blame);

#endif
