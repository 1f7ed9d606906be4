/* Internal. Limits, and the verdict. A gate never passes for want of data: that is an error. */
#ifndef CGDELTA_GATE_H
#define CGDELTA_GATE_H

#include "diff.h"
#include "limit.h"

struct gate_limit {
	struct limit limit;
	bool is_per_function;
};

struct gate_options {
	VEC(struct gate_limit) limits;
	bool strict;
	bool allow_incomplete;
};

/* One total or one function, against one limit. */
struct finding {
	const struct gate_limit *limit;
	struct str event;
	struct str name, owner; /* empty for the total */
	int64_t delta;          /* the low end of its range, or UNKNOWN if it has none */
	int64_t allowed;
	bool is_lower_bound; /* a cut-off or noise gave it the benefit of the doubt */
	bool is_filtered;    /* a total without the ignored functions */
};

typedef VEC(struct finding) finding_list;

struct verdict {
	const struct gate_options *options;
	finding_list violations; /* totals first, then by excess */
	finding_list passed_totals;
};

/* The event that each limit names must have been tallied. */
bool gate_judge(struct arena *arena, const struct diff *diff, const struct gate_options *options,
                struct diag *diag, struct verdict *verdict);

/* Fails if an --only matched no function, as `matched` tells for each. */
bool gate_check_only(const pattern_list *only, const bool *matched, struct diag *diag);

/* Turns into an error the first warning that the options do not let through. */
bool gate_check_warnings(const struct gate_options *options, struct diag *diag);

/* The event that a limit is for, or NULL after an error. */
struct event_diff *gate_event(const struct diff *diff, const struct gate_limit *limit,
                              struct diag *diag);

static inline const char *gate_option_name(const struct gate_limit *limit)
{
	return limit->is_per_function ? "--fail-function-above" : "--fail-above";
}

#endif
