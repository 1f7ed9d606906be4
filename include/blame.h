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
	/* What the lists leave over: a root has no caller, and ways back into a cycle overlap. */
	int64_t callers_rest, callees_rest;
};

struct explanation explain_function(struct arena *arena, const struct graph *graph,
                                    uint32_t function);

/* Finds a function by its whole name, or by a part that no other has. NONE after an error. */
uint32_t explain_find(const struct graph *graph, const char *wanted, struct diag *diag);

/* Cost that only moved between a callee and its callers. */
struct inlining {
	const struct function *callee, *caller; /* of several callers, the one that took most */
	size_t callers;
	bool is_inlined; /* now, as against in the base only */
	int64_t moved, net;
};

/* A function that is responsible for much of the change. */
struct cause {
	const struct function *function;
	int64_t delta; /* with its callees */
	int64_t self;
	const struct inlining *inlining; /* if that is all that changed; `delta` is then its net */
	share_list callees;              /* the few that most of its blame lies in */
	bool has_other_paths;            /* its last step carries under half of the change */
	VEC(const struct function *) path; /* from a root, and ending with the cause */
};

struct causes {
	VEC(struct cause) list;
	VEC(struct inlining) inlinings;
	bool is_diffuse; /* the total moved by over 1%, and no function stands out */
};

struct causes causes_find(struct arena *arena, const struct diff *diff);

#endif
