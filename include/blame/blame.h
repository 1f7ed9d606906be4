/*
 * Internal. Why the cost changed, as far as the profiles and the patch tell: one ranked list of
 * findings, which every format prints. None of it recurses.
 */
#ifndef CGDELTA_BLAME_BLAME_H
#define CGDELTA_BLAME_BLAME_H

#include "blame/reverted.h"
#include "diff/diff.h"

/* Cost that only moved between a callee and its callers. */
struct inlining {
	const struct function *callee, *caller; /* of several callers, the one that took most */
	size_t callers;
	bool is_inlined;  /* now, as against in the base only */
	bool is_doubtful; /* the callers' self costs did not move by about the callee's */
	bool is_exact;    /* the net is just the sum of the two functions' rows */
	int64_t moved, net;
};

typedef VEC(struct inlining) inlining_list;

struct source_location {
	struct str file;       /* its stable path; empty if it is not known */
	struct str short_file; /* as little of the path's end as no other file has */
	uint32_t line;         /* or 0 */
	bool is_in_base;       /* the candidate no longer has what is there */
	bool is_guess;         /* a library's code was inlined, probably for this line */
	bool has_other_lines;  /* of calls, which are made from elsewhere too */
};

enum part_kind {
	PART_SELF,    /* the change in self cost */
	PART_CALLEE,  /* calls to the function, less what is that function's own doing */
	PART_CALLERS, /* what they answer for by calling it more or less, or by having it inlined */
	PART_ELSEWHERE, /* the blame of another function, in which the same edit ran */
	PART_OTHER
};

struct part {
	enum part_kind kind;
	int64_t amount;
	const struct function *function; /* or NULL */
	int64_t calls[SIDES];            /* to the callee, or from the callers */
	/* Of a cause's calls. For its self cost, any inlined file that most of it lies in. */
	struct source_location location;
	/* For its self cost, any function on one side only whose lines hold most of it. */
	const struct function *merged_from;
};

/*
 * A function, the part of the total's change that it is responsible for, and the edits that ran in
 * it. Only a measurement gives an amount to the edits themselves.
 */
struct finding {
	int64_t amount;
	bool is_exact; /* measured, or a row of the table says so too; otherwise it is inferred */
	bool is_measured;                /* the amount is what leaving the edits out saves */
	const struct function *function; /* or NULL, for measured edits that never ran */
	VEC(struct part) parts;          /* the largest first; they add up to the amount */
	edit_list edits;                 /* the one whose own lines changed most in cost is first */
	struct edit_place edit;          /* of that first one, if there is any */

	/* Unless it is measured. */
	bool shares_edits;     /* some that another finding holds ran here too */
	bool has_only_callers; /* no edit ran here, and `edits` are on lines that call it */
	struct source_location location;
	int64_t delta; /* as recorded, with its callees */
	int64_t self;
	const struct inlining *inlining;   /* if it is one side's only; `delta` is then its net */
	bool has_other_paths;              /* its last step carries under half of the change */
	VEC(const struct function *) path; /* the function, and its callers up to a root */
};

/* The largest change first. */
typedef VEC(struct finding) finding_list;

/* An edit that runs in a function, and how much of the gross change there may be its doing. */
struct suspect {
	uint32_t edit;
	const struct function *function;
	double weight;
};

struct blame {
	const struct patch *patch; /* or NULL */
	finding_list findings;     /* an edit is in one of them at most */
	finding_list causes;       /* the functions alone, before they were joined by their edits */
	inlining_list inlinings;
	bool lacks_a_cause; /* though what is not ignored moved by over 1% */

	/* With a patch. The findings that have edits, and `unexplained`, add up to the total
	 * change. */
	bool names_edits;   /* the patch fits, or an edit was measured */
	finding_list edits; /* the findings that have any */
	int64_t unexplained;
	int64_t ignored;  /* the part of that which arose in ignored functions, where none is sought
	                   */
	bool leaves_much; /* beyond that part */
	VEC(struct suspect) suspects; /* an edit may be here many times */
	bool can_verify;              /* the command line lacks only --verify */
	bool was_verified;
	reverted_list reverted_builds; /* every one that --verify made */
};

/* With a `patch`, the diff must have its lines. */
struct blame blame_find(struct arena *arena, const struct diff *diff, const struct patch *patch);

/* Puts what --verify measured in the place of the findings that hold those edits. */
void blame_take_reverts(struct arena *arena, const struct diff *diff, reverted_list reverted_builds,
                        struct blame *blame);

/* For two builds of a steady program that differ only by the patch, which may be a single edit. */
void blame_measure_lone_edit(struct arena *arena, const struct diff *diff, struct blame *blame);

/* More than comments and spacing. `has_cost` says that one of its lines is known to be code. */
bool edit_changes_code(const struct patch *patch, const struct edit *edit, bool has_cost);

/* Its file is named as a source of C or of a relative, and not as a build file or a document. */
bool edit_is_in_source(const struct patch *patch, const struct edit *edit);

/* One side's lines that have any code, without their comments, and indented with spaces. */
str_list edit_code_lines(struct arena *arena, const struct patch *patch, const struct edit *edit,
                         enum side side);

/* How many edits change more than comments, and ran in no function. It stops at `most`. */
size_t blame_count_idle_edits(struct arena *arena, const struct blame *blame, size_t most);

/* How many edits change more than comments, and were left out of no build of --verify. */
size_t blame_count_untried_edits(struct arena *arena, const struct blame *blame);

/* Whether any edit to code is in no finding. It may act from afar, as a macro does. */
bool blame_has_other_edits(struct arena *arena, const struct blame *blame);

#endif
