/* Asks the programs of --bench for their benchmarks, and makes a task of each. */
#ifndef CGDELTA_RECORD_BENCH_LIST_H
#define CGDELTA_RECORD_BENCH_LIST_H

#include "../measure/build.h"
#include "harness.h"

/* One benchmark, as one build has it. */
struct listed_benchmark {
	const struct harness *harness;
	struct bench_program program;
	const char *command; /* as given */
	const char *name;    /* the harness's */
	const char *title;   /* that, after the program's label if another program has it too */
	bool is_repeated;    /* in its program's list */
};

/*
 * After the builds. Those that have no tasks yet get one for each benchmark that any of them lists.
 * Each gets its `run_info`.
 */
void bench_list(struct build *builds, size_t count, const struct recipe *recipe);

#endif
