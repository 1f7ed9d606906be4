/*
 * Internal. The price of each edit: the part of the total change that it is responsible for, in its
 * own code and in all that it makes unedited code do. Prices are inferred, never exact.
 */
#ifndef CGDELTA_EDITS_H
#define CGDELTA_EDITS_H

#include "diff.h"

enum price_part_kind {
	PART_OWN_CODE,
	PART_CALLS,    /* to the function */
	PART_ELSEWHERE /* in the function, which the edit does not touch */
};

struct price_part {
	enum price_part_kind kind;
	const struct function *function; /* NULL for own code */
	int64_t delta;
	int64_t calls[SIDES];
};

/* One of the patch's edits, or a few neighbours that work together. */
struct priced_edit {
	uint32_t first_edit, last_edit;  /* in the patch */
	struct str file;                 /* as the patch spells it */
	uint32_t line, last_line;        /* the candidate's; for a deletion, the line after it */
	const struct function *function; /* that holds most of its own cost; or NULL */
	int64_t delta;
	VEC(struct price_part) parts; /* the largest first; they add up to about `delta` */
	bool is_by_elimination;       /* nothing ties it to the cost, but no other edit is left */
};

/* Blame that no edit took. */
struct unexplained_part {
	const struct function *function;
	int64_t delta;
	bool is_edited;
};

/* The edits and `unexplained` add up to the total change. */
struct prices {
	VEC(struct priced_edit) edits; /* the largest change first */
	size_t free_edits;             /* the patch's others */
	int64_t unexplained;
	bool leaves_much;
	VEC(struct unexplained_part) origins; /* where most of that arose, if it is much */
};

/* The diff must have been made with a patch. */
struct prices edits_price(struct arena *arena, const struct diff *diff);

#endif
