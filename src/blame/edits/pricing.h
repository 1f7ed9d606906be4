/*
 * What the steps of pricing share. In order:
 *
 *   inlined.c   finds the functions of which only the inlining changed
 *   spots.c     joins the two sides' sites, and finds how much of each one's change arose there
 *   suspects.c  judges, for each edit, how likely it is to have changed the running code
 *   nearby.c    says which edits can bear on a spot
 *   claims.c    gives each function's blame to the edits in it
 *   orphans.c   finds an edit for blame that arose in unedited functions, if there is one
 *   prices.c    runs these, and adds up
 *
 * The numbers in them were set on regressions planted in optimised C, C++ and Rust programs, each
 * among harmless edits to hot lines. cgdelta(1) has the scores.
 */
#ifndef CGDELTA_BLAME_PRICING_H
#define CGDELTA_BLAME_PRICING_H

#include "edits.h"
#include "roles.h"

/* A site of both sides: a line's own cost within one function, or its calls to one callee. */
struct spot {
	uint32_t function, callee; /* or NONE */
	uint32_t line, host;       /* source lines; the host may be NONE */
	uint32_t dissolved;        /* the function that some of it is from; or NONE */
	bool is_recursive;         /* its cost holds the same calls, further down, over again */
	int64_t cost[SIDES], calls[SIDES];
	double passed; /* of a call's change: what is in the callee's blame and not in ours */
	double blame;  /* the change that arose here */
};

enum text_change {
	TEXT_SAME_CODE,  /* only comments and spacing differ */
	TEXT_REARRANGED, /* only parentheses, the order of words, or a variable's name */
	TEXT_REWORDED,   /* words were replaced one for one */
	TEXT_LENGTH,     /* words were added or removed */
	TEXT_LINES,      /* lines were */
	TEXT_CALLS,      /* calls were */
	TEXT_BUILD,      /* a compiler's options, in a build file */
	TEXT_NUMBER      /* a constant changed */
};

/* What the patch and the profiles say of one edit. */
struct suspect {
	double credibility; /* from 0, for a comment, to 1, for code that plainly runs differently
	                     */
	bool has_cost;      /* on its own lines, on either side */
	enum text_change text;
	bool calls_dissolved; /* on one side only, so the call itself is cost that comes or goes */
	double price;
};

/* Some blame that an edit has taken. */
struct claim {
	uint32_t edit;
	uint32_t function; /* where it arose */
	enum price_part_kind kind;
	const struct spot *spot; /* but for PART_ELSEWHERE */
	double amount;
};

struct pricing {
	struct arena *arena; /* for scratch */
	const struct diff *diff;
	const struct patch *patch;
	const struct source_line *lines;
	size_t function_count;
	double total; /* the larger side's */

	VEC(struct spot) spots;
	struct adjacency in_function, calls_to; /* spots, by function */
	enum role *roles;                       /* by function; looked up on demand */

	struct suspect *suspects; /* by edit */
	struct tuples contacts;   /* edit and function, where that has cost on the edit's lines */

	/*
	 * Edits that bear on spots in other functions, or NONE. By function: the edit in one that
	 * only one side has, for the calls to it or what it was dissolved into. By source line: the
	 * edit to the signature of a function that it calls, as callers pay for copying an
	 * argument.
	 */
	uint32_t *carried_edit, *signature_edit;
	double *unclaimed; /* by function */
	VEC(struct claim) claims;
	uint32_t eliminated_to; /* the edit that was priced by elimination, or NONE */
};

/* A caller that takes over a share of a dissolved function's sites. */
struct heir {
	uint32_t function;
	double share;
};

typedef VEC(struct heir) heir_list;

/* By function. The list is empty for one that stays as it is. */
heir_list *inlined_find_heirs(const struct pricing *pricing);

void spots_join(struct pricing *pricing);

/* Moves what is left of a function's blame to the spots that call it. */
void spots_hand_back(struct pricing *pricing, uint32_t function);

static inline enum role pricing_role(const struct pricing *pricing, uint32_t function)
{
	const struct diff *diff = pricing->diff;
	enum role *role = &pricing->roles[function];
	if (*role == ROLE_UNKNOWN)
		*role = symbol_role(
		        diff->matching.functions.at[function].name,
		        names_text(diff->pair->names, diff->graph != NULL
		                                              ? diff->graph->nodes[function].object
		                                              : NAME_UNKNOWN));
	return *role;
}

/*
 * Whether the spot calls a destructor or frees memory. A compiler puts such calls on the last line
 * of a scope, so where they are says little of which edit made the object.
 */
bool spot_cleans_up(const struct pricing *pricing, const struct spot *spot);

/* An edit's old and new lines count as one, so that a call on a reworded line is the same call. */
static inline uint32_t pricing_line_key(const struct pricing *pricing, uint32_t line)
{
	bool is_edited = line != NONE && pricing->lines[line].edit != NONE;
	return is_edited ? (uint32_t)pricing->diff->lines.lines.len + pricing->lines[line].edit
	                 : line;
}

/* The nth function, in an order that has callees before their callers. */
static inline uint32_t pricing_nth(const struct pricing *pricing, size_t n)
{
	const struct graph *graph = pricing->diff->graph;
	return graph != NULL ? graph->callees_first[n] : (uint32_t)n;
}

/* An edit with this much credibility changed the code; one with less only may have. */
#define CREDIBLE 0.25

void suspects_judge(struct pricing *pricing);

/* An edit near a spot, and how near: 1 on its own lines, and falling off from there. */
struct nearness {
	uint32_t edit;
	double closeness;
};

enum {
	REACH = 40,      /* lines below an edit that it may act on; a function is seldom longer */
	EDITS_ABOVE = 3, /* of a spot's line, that are looked at */
	MAX_NEAR = EDITS_ABOVE + 4
};

void nearby_find_signatures(struct pricing *pricing);

/* Returns how many edits are near enough to bear on the spot. */
size_t nearby_edits(const struct pricing *pricing, const struct spot *spot,
                    struct nearness near[MAX_NEAR]);

void claims_settle_credible(struct pricing *pricing);
void claims_settle_others(struct pricing *pricing);

/* Sets what each of the program's functions has left, and returns the movement in that. */
double claims_sum_unclaimed(struct pricing *pricing);
void claims_add(struct pricing *pricing, struct claim claim);

/* Gives all blame to an edit of the compiler's options, if it changed most functions. */
bool orphans_blame_the_build(struct pricing *pricing);
void orphans_follow_arguments(struct pricing *pricing);
void orphans_place_rest(struct pricing *pricing);

/* source_text.c. `has_cost` says that the edit's lines cannot lie inside a comment. */
enum text_change text_change_of(const struct patch *patch, const struct edit *edit, bool has_cost);

/* How often the edit puts one name for another, if that is all it does. `words` gets the two. */
size_t text_substitution(const struct patch *patch, const struct edit *edit, struct buf *words);

#endif
