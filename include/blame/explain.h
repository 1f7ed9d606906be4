/* Internal. --explain: one function's recorded change, by caller and by callee. */
#ifndef CGDELTA_BLAME_EXPLAIN_H
#define CGDELTA_BLAME_EXPLAIN_H

#include "diff/diff.h"

/* The calls between a function and one of its callers or callees. */
struct call_share {
	const struct function *function;
	int64_t delta;
	int64_t calls[SIDES];
};

typedef VEC(struct call_share) call_share_list;

/* self + callees + callees_rest = delta. The lists are by size of change. */
struct explanation {
	const struct function *function;
	int64_t delta, self;
	call_share_list callers, callees;
	bool has_call_counts;
	/* What the lists leave over: a root has no caller, and ways back into a cycle overlap. */
	int64_t callers_rest, callees_rest;
};

/*
 * Finds a function by its whole name, by its name as a report printed it, or by a part that no
 * other has, and explains that.
 */
bool explain(const struct diff *diff, const char *wanted, struct diag *diag,
             struct explanation *explanation);

#endif
