/*
 * Gives the sites' blame to the edits. In order:
 *
 *   scores.c   how likely each edit is to have changed the running code, and where it runs
 *   nearby.c   which edits can bear on a site
 *   assign.c   shares each function's blame among the edits in it, and follows edited calls
 *   prices.c   runs these, and adds the shares up
 *
 * An edit gets nothing unless the profiles show it, or the lines round it, running. Blame that no
 * edit gets is unexplained. The constants were tuned with `make bench-causes`.
 */
#ifndef CGDELTA_BLAME_EDITS_PRICING_H
#define CGDELTA_BLAME_EDITS_PRICING_H

#include "../split.h"

enum text_change {
	TEXT_SAME_CODE,  /* only comments and spacing differ */
	TEXT_REARRANGED, /* only parentheses, or the order of words */
	TEXT_REWORDED,   /* words were replaced one for one */
	TEXT_LENGTH,     /* words were added or removed */
	TEXT_LINES,      /* lines were */
	TEXT_CALLS,      /* calls were */
	TEXT_NUMBER      /* a constant changed */
};

/* An edit's score is 0 for a comment, and 1 for code that plainly runs differently. */
#define SCORE_LIKELY 0.25
#define SCORE_CERTAIN 1.0

/* Some blame that an edit was given. */
struct share {
	uint32_t edit;
	uint32_t function;            /* where it arose */
	const struct site_pair *site; /* or NULL, if the edit is not in that function */
	double amount;
};

struct pricing {
	struct split *split;
	const struct patch *patch;
	double *scores;        /* by edit */
	bool *has_cost;        /* by edit: on its own lines, on either side */
	struct tuples runs_in; /* pairs of an edit and a function that it runs in */
	/* By function that was merged into its callers: the edit that runs only there; or NONE. */
	uint32_t *edit_within;
	VEC(struct share) shares;
};

void edits_score(struct pricing *pricing);

/* An edit near a site, and how near: 1 on its own lines, and falling off from there. */
struct nearness {
	uint32_t edit;
	double closeness;
};

enum {
	REACH = 40,      /* lines below an edit that it may act on; a function is seldom longer */
	EDITS_ABOVE = 3, /* of a site's line, that are looked at */
	MAX_NEAR = EDITS_ABOVE + 2
};

/* Returns how many edits are near enough to bear on the site. */
size_t nearby_edits(const struct pricing *pricing, const struct site_pair *site,
                    struct nearness near[MAX_NEAR]);

void assign_blame(struct pricing *pricing);

/* source_text.c. `has_cost` says that the edit's lines cannot lie inside a comment. */
enum text_change text_change_of(const struct patch *patch, const struct edit *edit, bool has_cost);

#endif
