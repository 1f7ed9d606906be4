/* Runs programs under Valgrind, several at once, each into one profile. */
#ifndef CGDELTA_RECORD_MEASURE_RUNS_H
#define CGDELTA_RECORD_MEASURE_RUNS_H

#include "join.h"
#include "trial.h"

struct run {
	struct trial *trial; /* which takes its warnings, and its error */
	const struct command_line *command;
	const char *profile;       /* to write */
	struct evidence *evidence; /* to add to */
};

typedef VEC(struct run) run_list;

/* Skips the rest of a trial that has failed, and all the rest if that one is required. */
void runs_measure(run_list runs, const struct recipe *recipe, const struct workspace *workspace);

#endif
