/* Finds the symbols on which Callgrind must turn collection on, to count just one function. */
#ifndef CGDELTA_RECORD_FUNCTION_FUNCTION_H
#define CGDELTA_RECORD_FUNCTION_FUNCTION_H

#include "base/diag.h"

/* Start one as {.function = name}. */
struct measured_symbols {
	const char *function;
	/* These are empty until a run of the whole program has shown them. */
	str_list symbols;
	text_list options;        /* that make Callgrind collect those */
	struct str defining_file; /* its base name */
	struct account *account;
	/* If it never ran; see missing.c. */
	const char *offers;
	str_list inlined_from;
};

/* Whether the next run is of the whole program. */
bool measured_is_sought(const struct measured_symbols *measured);

/* Returns false. */
bool measured_refuse_go(struct diag *diag);

/* Valgrind's options for the next run. */
text_list measured_options(const struct measured_symbols *measured, struct arena *arena);

/*
 * Looks at that run's profile. After one of the whole program, a function that is still sought
 * never ran. `label` names the run in an error.
 */
bool measured_review(struct measured_symbols *measured, const char *profile, text_list dumps,
                     const char *label, struct diag *diag);

/* The "desc:" lines by which a recording says what it measures. */
const char *measured_description(const struct measured_symbols *measured, struct arena *arena);

struct build;

/* account.c. Warns of what each measured function leaves out. `count` is 1, or 2 sides. */
void accounts_check(const struct build *builds, size_t count, struct diag *diag);

#endif
