/* Runs programs under Valgrind, several at once, each into one profile. */
#ifndef CGDELTA_RECORD_MEASURE_RUNS_H
#define CGDELTA_RECORD_MEASURE_RUNS_H

#include "build.h"
#include "join.h"

struct planned_run {
	struct build *build; /* which takes its warnings, and its error */
	size_t task;
	const char *profile;          /* to write */
	struct run_info *run_info;    /* to add to */
	text_list options;            /* for Valgrind, after those of every run */
	const struct run_info *after; /* it waits until that has a recording; or NULL */
	int64_t number;               /* among its task's, from 1; or 0 */
	bool is_control;
	bool is_started; /* and not to be done again */
};

/*
 * Starts them in order, as far as their trees allow. Skips the rest of a build that has failed, and
 * all the rest if that one is required. Leaves those whose tree needs building again.
 */
void runs_measure(run_list runs, const struct recipe *recipe);

#endif
