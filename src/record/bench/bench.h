/* --bench: makes a task of each benchmark, and a recording of its timed iterations. */
#ifndef CGDELTA_RECORD_BENCH_BENCH_H
#define CGDELTA_RECORD_BENCH_BENCH_H

#include "../measure/job.h"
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
 * list.c. After the builds. Those that have no tasks yet get one for each benchmark that any of
 * them lists. Each gets its `run_info`.
 */
void bench_list(struct build *builds, size_t count, const struct recipe *recipe);

/* timed.c. How to start the job's benchmark. It adds to Callgrind's options. */
struct invocation timed_prepare(struct valgrind_job *job, text_list *options);

/* Names the program's processes for its harness, as Cargo's hash may differ between the sides. */
void timed_name_exits(struct valgrind_job *job);

/* After the run. It may instead have the job repeated, or leave the benchmark out. */
bool timed_record(struct valgrind_job *job, const struct chosen_dumps *dumps, struct join *join);

/* merge.c. Callgrind must have had these options. */
void merge_add_options(struct arena *arena, text_list *options);

/* Sums the dumps, each times its weight: 1, -1 or 0. What only subtracted ones have is dropped. */
bool merge_dumps(text_list paths, const int *weights, const char *path, struct diag *diag);

#endif
