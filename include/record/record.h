/* Internal. Makes the profiles to compare, by starting git, the build and Valgrind. */
#ifndef CGDELTA_RECORD_RECORD_H
#define CGDELTA_RECORD_RECORD_H

#include "base/diag.h"
#include "gate/gate.h"
#include "record/provenance.h"

struct command {
	const char *text; /* as given */
	const char *name; /* or NULL, if the text names it */
};

struct record_options {
	VEC(struct command) commands;
	bool is_bench;                                  /* each command is a harness's */
	text_list functions;                            /* to count alone, each as a benchmark */
	const char *against, *build, *directory, *keep; /* each may be NULL */
	int64_t runs; /* or UNKNOWN, for as many as the control asks for */
	int64_t jobs;
	int64_t timeout; /* in seconds; or 0 */
	bool is_incremental;
	text_list with;        /* paths that every tree gets a copy of */
	text_list environment; /* NAME or NAME=VALUE */
	text_list valgrind_options;
	str_list events;   /* that the comparison will ask for */
	bool needs_stacks; /* so callers are recorded too */
	/* How the recordings will be compared and judged, which says how much noise matters. */
	const struct diff_options *diff;
	const struct gate_options *gate;
	void (*progress)(const char *text); /* says what is going on */
	void (*announce)(const char *text); /* unlike progress, it stays on the screen */
};

struct recordings {
	/* For each run, a file or else a suite's directory. Both are empty after --record. */
	text_list sides[SIDES];
	const char *patch;   /* a file; or NULL */
	const char *scratch; /* what record_discard removes; or NULL */
	struct provenance provenance;
	struct recorder *recorder;
};

/* Uses the diag's arena. Call record_discard afterwards, whatever this returns. */
bool record_make(const struct record_options *options, struct diag *diag,
                 struct recordings *recordings);

/* The same for the last comparison that was made with --against, which builds nothing. */
bool record_recall(struct diag *diag, struct recordings *recordings);

/* Keeps what --against recorded, for record_recall. Where that cannot be done, nothing is said. */
void record_remember(const struct recordings *recordings, total_list totals);

/* Whether one --keep wrote the patch and both profiles, and the cost repeated in its control. */
bool record_was_kept_steady(struct arena *arena, const char *patch, const char *const paths[SIDES]);

void record_discard(const struct recordings *recordings);

#endif
