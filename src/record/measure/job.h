/* One run of a program under Valgrind, from its start to its profile. */
#ifndef CGDELTA_RECORD_MEASURE_JOB_H
#define CGDELTA_RECORD_MEASURE_JOB_H

#include "../workspace/process.h"
#include "dumps.h"
#include "runs.h"

struct valgrind_job {
	const struct planned_run *run; /* or NULL, while this place is free */
	const struct recipe *recipe;
	const struct workspace *workspace;
	const char *label, *directory, *dumps;
	size_t number; /* names its directory */
	struct measured_symbols measured;
	bool must_repeat; /* the run only found the symbols of the function to measure */
	struct process process;
	int log_pipe, silent_ticks;
	struct buf log;
	collected_list files;
};

/* The job has its recipe, workspace, number and measured function. */
void job_start(struct valgrind_job *job, const struct planned_run *run);

/* Takes what is new, without waiting. Once the run is over, ends the job and returns true. */
bool job_advance(struct valgrind_job *job);

/* Stops the run, if it is still going, and frees the place. */
void job_end(struct valgrind_job *job);

#endif
