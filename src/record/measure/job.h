/* One run of a program under Valgrind, from its start to its profile. */
#ifndef CGDELTA_RECORD_MEASURE_JOB_H
#define CGDELTA_RECORD_MEASURE_JOB_H

#include "../bench/harness.h"
#include "../workspace/process.h"
#include "build.h"
#include "dumps.h"
#include "trace.h"

struct valgrind_job {
	const struct planned_run *run; /* or NULL, while this place is free */
	const struct recipe *recipe;
	const char *label, *directory, *dumps, *temporary;
	size_t number; /* names its directory */
	struct measured_symbols measured;
	struct bench_request request; /* for --bench */
	bool has_patterns; /* another run may learn to avoid them while this one goes on */
	bool must_repeat;  /* it only found the function to measure, or an option to avoid */
	struct process process;
	struct channel channel;
	struct log log;
	struct trace trace;
	struct watch watch;
	bool has_news;        /* its log had some, when it was last read */
	bool may_have_dumped; /* since its files were last collected */
	double last_heard;    /* in the process's seconds, once the program itself has ended */
	collected_list files;
};

void job_start(struct valgrind_job *job, const struct planned_run *run, const struct recipe *recipe,
               size_t number);

/* Takes what is new, without waiting. Once the run is over, ends the job and returns true. */
bool job_advance(struct valgrind_job *job);

/* Waits until it is time to advance these jobs again. */
void jobs_await(const struct valgrind_job *jobs, size_t count);

/* Stops the run, if it is still going, and frees the place. */
void job_end(struct valgrind_job *job);

#endif
