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
	PART_ELSEWHERE, /* in the function, which an edit does not touch */
	PART_OTHER
};

struct part {
	enum part_kind kind;
	int64_t amount;
	const struct function *function; /* or NULL */
	int64_t calls[SIDES];            /* to the callee, or from the callers */
	/* Of a cause's calls. For its self cost, any inlined file that most of it lies in. */
	struct source_location location;
};

/* A function or an edit, and the part of the total's change that it is responsible for. */
struct finding {
	int64_t amount;
	bool is_exact; /* a row of the table says so too; any other amount is inferred */
	const struct function *function; /* for an edit, that which holds most of it; or NULL */
	VEC(struct part) parts;          /* the largest first; they add up to the amount */
	struct edit_place edit;
	const struct reverted_build *reverted; /* the build that measured the amount; or NULL */

	/* Only for a function, which is called a cause. */
	struct source_location location;
	int64_t delta; /* as recorded, with its callees */
	int64_t self;
	const struct inlining *inlining;   /* if it is one side's only; `delta` is then its net */
	bool has_other_paths;              /* its last step carries under half of the change */
	VEC(const struct function *) path; /* from a root, and ending with the cause */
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
	finding_list causes, edits;
	bool names_edits; /* a patch fits, so the findings are the edits and not the causes */
	inlining_list inlinings;
	bool is_diffuse; /* what is not ignored moved by over 1%, and no function stands out */

	/* With a patch. The edits and `unexplained` add up to the total change. */
	int64_t unexplained;
	bool leaves_much;
	finding_list origins; /* if it is much, the functions where most of it arose */
	size_t unpriced_edits;
	bool was_verified;
	reverted_list reverted_builds; /* every one that --verify made */
	VEC(struct suspect) suspects;  /* an edit may be here many times */
};

/* With a `patch`, the diff must have its lines. */
struct blame blame_find(struct arena *arena, const struct diff *diff, const struct patch *patch);

/* Puts the prices that --verify measured in the place of those that were inferred. */
void blame_take_prices(struct arena *arena, const struct diff *diff, reverted_list reverted_builds,
                       struct blame *blame);

/* By its text alone: 0 for comments, 1 for code, and little where we do not know the language. */
double edit_odds_by_text(const struct patch *patch, const struct edit *edit);

static inline finding_list blame_findings(const struct blame *blame)
{
	return blame->names_edits ? blame->edits : blame->causes;
}

/*
 * For a format with room for only one line: the first finding, and if that goes against the total,
 * also the first that goes with it. Returns how many there are.
 */
size_t blame_headline(const struct blame *blame, int64_t total, const struct finding *headline[2]);

#endif
