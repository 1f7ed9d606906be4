/*
 * Internal. Why the cost changed, as far as the call graph tells. None of it recurses.
 */
#ifndef CGDELTA_BLAME_H
#define CGDELTA_BLAME_H

#include "diff.h"

/* The calls between a function and one of its callers or callees. */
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
	bool has_call_counts;
	/* What the lists leave over: a root has no caller, and ways back into a cycle overlap. */
	int64_t callers_rest, callees_rest;
};

struct explanation explain_function(struct arena *arena, const struct graph *graph,
                                    uint32_t function);

/*
 * Finds a function by its whole name, by its name as a report printed it, or by a part that no
 * other has. NONE after an error.
 */
uint32_t explain_find(const struct graph *graph, const char *wanted, struct diag *diag);

/* Cost that only moved between a callee and its callers. */
struct inlining {
	const struct function *callee, *caller; /* of several callers, the one that took most */
	size_t callers;
	bool is_inlined;  /* now, as against in the base only */
	bool is_doubtful; /* the callers' own costs did not move by about the callee's */
	int64_t moved, net;
};

struct source_location {
	struct str file;       /* its stable path; empty if it is not known */
	struct str short_file; /* as little of the path's end as no other file has */
	uint32_t line;         /* or 0 */
	bool is_in_base;       /* the candidate no longer has what is there */
	bool has_other_lines;  /* of calls, which are made from elsewhere too */
};

enum part_kind {
	PART_OWN,     /* the change in own cost */
	PART_CALLEE,  /* what is not that callee's own doing */
	PART_CALLERS, /* what they answer for by calling it more or less, or by having it inlined */
	PART_OTHER
};

struct part {
	enum part_kind kind;
	int64_t amount;
	const struct function *callee; /* or NULL */
	int64_t calls[SIDES];          /* to the callee, or from the callers */
	/* Of the calls. For own cost, the inlined file that most of it lies in, if there is one. */
	struct source_location location;
};

/* A function that is responsible for much of the change. */
struct cause {
	const struct function *function;
	struct source_location location;
	int64_t blame;          /* the part of the total's change that it is responsible for */
	VEC(struct part) parts; /* they add up to the blame, and none is 0 */
	int64_t delta;          /* with its callees */
	int64_t self;
	const struct inlining *inlining;   /* if it is one side's only; `delta` is then its net */
	bool has_other_paths;              /* its last step carries under half of the change */
	VEC(const struct function *) path; /* from a root, and ending with the cause */
};

struct causes {
	VEC(struct cause) list; /* by size of blame */
	VEC(struct inlining) inlinings;
	bool is_diffuse; /* what is not ignored moved by over 1%, and no function stands out */
};

struct causes causes_find(struct arena *arena, const struct diff *diff);

#endif
