/* Internal. Limits, and the verdict. A gate never passes for want of data: that is an error. */
#ifndef CGDELTA_GATE_H
#define CGDELTA_GATE_H

#include "compare.h"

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
	int64_t delta;          /* the low end of its range */
	int64_t allowed;
	bool is_lower_bound; /* a cut-off gave it the benefit of the doubt */
	bool is_filtered;    /* a total without the functions that were set aside */
};

typedef VEC(struct finding) finding_list;

struct verdict {
	const struct gate_options *options;
	finding_list violations; /* totals first, then by excess */
	finding_list passed_totals;
};

bool gate_judge(struct arena *arena, const struct comparison *comparison,
                const struct compare_options *selection, const struct gate_options *options,
                struct diag *diag, struct verdict *verdict);

/* `matched` says, for each --only, whether any function had its name. */
bool gate_check_selection(const pattern_list *only, const bool *matched, struct diag *diag);

/* Turns into an error the first warning that the options do not let through. */
bool gate_check_warnings(const struct gate_options *options, struct diag *diag);

static inline const char *gate_option_name(const struct gate_limit *limit)
{
	return limit->is_per_function ? "--fail-function-above" : "--fail-above";
}

#endif
