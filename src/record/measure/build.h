/*
 * Measuring a tree: a snapshot and a recipe give recordings, or the news that it does not build or
 * run. Nothing here knows of a base and a candidate.
 */
#ifndef CGDELTA_RECORD_MEASURE_BUILD_H
#define CGDELTA_RECORD_MEASURE_BUILD_H

#include "../function/function.h"
#include "../git/snapshot.h"
#include "built_tree.h"
#include "command.h"
#include "join.h"
#include "valgrind.h"
#include "watch.h"

/* What is alike for every build of a comparison. */
struct recipe {
	const struct workspace *workspace;
	const char *build;        /* a shell command; or NULL */
	const char *subdirectory; /* of a tree, to build and run in */
	struct valgrind valgrind;
	struct project_paths paths; /* empty unless the builds have trees */
	int64_t runs;               /* the most that any task has */
	int64_t jobs;
	int64_t build_timeout, run_timeout; /* for each, in seconds; or 0 */
};

/* One benchmark to record. */
struct task {
	const char *file_name; /* NAME.out */
	struct command_line command;
	const char *function; /* to count alone; or NULL */
	int64_t runs;
	const char *benchmark; /* for --bench, its name; then the command has only its text */
};

typedef VEC(struct task) task_list;

/* As a suite calls it. */
static inline const char *task_name(const struct task *task)
{
	return task->benchmark != NULL ? task->benchmark : task->file_name;
}

static inline bool tasks_are_a_suite(const task_list *tasks)
{
	return tasks->len != 1 || tasks->at[0].benchmark != NULL;
}

/* What --bench gave, which stands for tasks that only a build can list. */
struct bench_command {
	struct command_line command;
	const char *name;  /* or NULL */
	const char *build; /* a shell command, if this one is a build too; or NULL */
};

typedef VEC(struct bench_command) bench_command_list;

enum absence {
	ABSENT_NOTHING,
	ABSENT_PROGRAM,
	ABSENT_FUNCTION,
	ABSENT_BENCHMARK
};

/* What the profiles and Valgrind's log say of a task's runs. */
struct run_info {
	object_list objects;
	struct observed observed;
	bool avoids_patterns; /* as Callgrind crashed with those that mark forks */
	size_t faults;        /* the most processes that died of one, in any run */
	const char *fault;    /* its signal */
	bool has_unread_lines;
	bool reads_clock; /* any of its processes, in any run */
	uint64_t output;  /* a hash of what it printed */
	text_list words;  /* of the command, with any pattern in the program's path expanded */
	struct measured_symbols measured; /* as far as earlier runs have found it */
	enum absence absence;             /* if there is any, the task has no recordings */
	bool has_recording;
	bool is_steady;                        /* the base's cost repeated in its control */
	const struct listed_benchmark *listed; /* for --bench; or NULL */
	int attempt;                           /* at a run of it that is long enough */
	const char *remark;                    /* of its harness; or NULL */
};

enum build_outcome {
	BUILD_MEASURED,
	BUILD_NOT_CHECKED_OUT,
	BUILD_FAILED,
	BUILD_DOES_NOT_RUN
};

struct build {
	const char *owner;               /* for messages, as in "the base's" */
	const struct snapshot *snapshot; /* or NULL, to use the current directory as it is */
	/* Names its tree. All have one length, as that of a path changes costs. */
	const char *tree_name;
	/* A directory below the scratch one, with a final slash; or empty. */
	const char *recordings;
	task_list tasks;
	bench_command_list benches;
	bool is_required; /* if it fails, the others are given up */

	enum build_outcome outcome;
	struct diag diag;             /* the caller sets its arena */
	const char *root, *directory; /* its tree, and where the commands run; or NULL */
	bool is_reused;               /* its tree was there before the checkout */
	const char *build_output;     /* a file, until the next builds start; or NULL */
	struct str *bench_outputs;    /* by command of --bench: what its build printed */
	struct run_info *run_info;    /* by task */
	struct built_tree *tree;      /* until builds_finish(); NULL for the current directory */
	const char *missing_program;  /* of a --bench; or NULL */
	struct timespec built;        /* when the last build ended */
};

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

typedef VEC(struct planned_run) run_list;

/* Where a recording goes, in the scratch directory. Runs count from 1. */
const char *build_recording(const struct build *build, const struct recipe *recipe, int64_t run,
                            size_t task);

/* Whether one that is required has failed. */
bool builds_must_stop(const struct build *builds, size_t count);

/* Checks out all, and builds all. With no snapshots, it builds only once. */
void builds_make(struct build *builds, size_t count, const struct recipe *recipe);

/* Each task's runs, from that number on. */
run_list builds_list_runs(struct build *builds, size_t count, const struct recipe *recipe,
                          int64_t first);

/* Each run starts from its tree as the build left it, even if that takes building it again. */
void builds_run(struct build *builds, size_t count, run_list runs, const struct recipe *recipe);

/*
 * After the last run. Trees that are to be kept are left as their builds left them, or else
 * removed: a build that did not finish may have left a product half written.
 */
void builds_finish(struct build *builds, size_t count, bool keeps_trees, struct diag *diag);

/* build_command.c. For each build that has not failed, at once. Stops if a required one fails. */
void build_commands_run(struct build *builds, size_t count, const struct recipe *recipe,
                        const char *command, bool keeps_output_apart);

/*
 * runs.c. Starts them in order, as far as their trees allow. Skips the rest of a build that has
 * failed, and all the rest if that one is required. Leaves those whose tree needs building again.
 */
void runs_measure(run_list runs, const struct recipe *recipe);

#endif
