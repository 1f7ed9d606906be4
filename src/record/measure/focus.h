/* Finds the symbols on which Callgrind must turn collection on, to count just one function. */
#ifndef CGDELTA_RECORD_MEASURE_FOCUS_H
#define CGDELTA_RECORD_MEASURE_FOCUS_H

#include "base/diag.h"

/* Start one as {.function = name}. */
struct focus {
	const char *function;
	str_list symbols;    /* none until a run of the whole program has shown them */
	str_list near_names; /* if it never ran */
	/* Instructions per call, in the run of the whole program and in the last of just this. */
	double first_cost, last_cost;
};

enum focus_result {
	FOCUS_FOUND,
	FOCUS_RUN_AGAIN,
	FOCUS_NEVER_RAN,
	FOCUS_FAILED
};

/* Valgrind's options for the next run. */
text_list focus_options(const struct focus *focus, struct arena *arena);

/* Looks at that run's profile, and takes the next step. `label` names the run in an error. */
enum focus_result focus_review(struct focus *focus, const char *profile, const char *label,
                               struct diag *diag);

/* Warns if those two runs disagree, as then no one run's cost per call can be trusted. */
void focus_check_repeat(const struct focus *focus, const char *label, struct diag *diag);

/* The "desc:" lines by which a recording says what it measures. */
const char *focus_description(const struct focus *focus, struct arena *arena);

#endif
