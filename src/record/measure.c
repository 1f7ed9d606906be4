/*
 * Runs the measurements, and collects every file that their processes write.
 *
 * Valgrind names a file by process id and dump number. After exec the id is the same and the
 * numbers start again, so the new program would overwrite the dumps of the old. We therefore move
 * each file away as soon as it appears, which takes far less time than Valgrind needs to start.
 * The log says how many files there should be, so that a loss is an error and never a lower count.
 * It is a named pipe, which exec cannot truncate, and which stays open while any process lives.
 */
#include "measure.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "files.h"
#include "join.h"
#include "log.h"
#include "process.h"
#include "warnings.h"
#include "watchdog.h"

enum {
	TICK_NANOSECONDS = 4000000,
	/* A process in the middle of exec has the log closed, for about 10 ticks when idle. */
	MOST_SILENT_TICKS = 500
};

struct job {
	const struct measurement *measurement; /* or NULL, while this place is free */
	const char *directory, *dumps;
	struct process process;
	pid_t group; /* which may outlive the first process */
	int log_pipe, silent_ticks;
	struct buf log;
	text_list files;
};

static bool job_start(struct job *job, const struct measurement *measurement,
                      const struct valgrind *valgrind, const char *directory, struct diag *diag)
{
	struct arena *arena = diag->arena;
	*job = (struct job){
	        .directory = directory,
	        .dumps = text_printf(arena, "%s/" VALGRIND_DUMPS, directory),
	        .process = {.argv = valgrind_argv(valgrind, measurement->words, directory, arena),
	                    .environment = valgrind->environment.at,
	                    .directory = measurement->directory,
	                    .output = text_printf(arena, "%s/output", directory),
	                    .has_fixed_addresses = true},
	        .log = {.arena = arena}};
	if (!files_make_directory(job->dumps, diag))
		return false;
	const char *log = text_printf(arena, "%s/" VALGRIND_LOG, directory);
	job->log_pipe = mkfifo(log, 0600) == 0 ? open(log, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
	if (job->log_pipe < 0)
		return files_fail("make the pipe", log, diag);
	job->measurement = measurement;
	bool has_started = process_start(&job->process, diag);
	job->group = job->process.pid;
	return has_started;
}

/* Valgrind goes on writing to a file that it has open, wherever that is moved. */
static void collect_files(struct job *job, struct arena *arena)
{
	struct arena passing = {0};
	text_list names = files_list(&passing, job->dumps);
	for (size_t i = 0; i < names.len; i++) {
		const char *path = text_printf(arena, "%s/%zu", job->directory, job->files.len);
		if (rename(text_printf(&passing, "%s/%s", job->dumps, names.at[i]), path) == 0)
			VEC_PUSH(arena, job->files, path);
	}
	arena_free(&passing);
}

/* Takes what is new, without waiting, and tells whether the job is over. */
static bool job_poll(struct job *job, struct arena *arena)
{
	if (job->process.pid != 0 && process_has_ended(&job->process))
		watchdog_add(job->group);
	size_t known = job->log.len;
	char bytes[4096];
	ssize_t got;
	while ((got = read(job->log_pipe, bytes, sizeof bytes)) > 0)
		buf_add(&job->log, (struct str){bytes, (size_t)got});
	if (job->log.len > known)
		collect_files(job, arena);
	if (job->process.pid != 0)
		return false;
	job->silent_ticks = got == 0 ? job->silent_ticks + 1 : 0;
	return !process_succeeded(&job->process) || job->silent_ticks > MOST_SILENT_TICKS ||
	       (got == 0 && kill(-job->group, 0) != 0);
}

static bool job_write_profile(struct job *job, struct diag *diag)
{
	struct arena *arena = diag->arena;
	const struct measurement *measurement = job->measurement;
	const char *label = measurement->label;
	struct log_summary log = log_summarise(arena, buf_str(&job->log));
	if (!process_succeeded(&job->process)) {
		if (log.complaint.len > 0)
			label = text_printf(arena, "%s (%.*s)", label, STR_ARG(log.complaint));
		return process_fail(&job->process, label, diag);
	}
	if (log.lost_a_process)
		return fail(
		        diag,
		        "%s: a process ended before Valgrind could write its costs; was it sent "
		        "SIGKILL?",
		        label);
	collect_files(job, arena);
	text_list parts = {0};
	/* Each Callgrind makes an empty file as it starts, to see that it can. */
	for (size_t i = 0; i < job->files.len; i++)
		if (files_head(arena, job->files.at[i], 1).len > 0)
			VEC_PUSH(arena, parts, job->files.at[i]);
	if (parts.len == 0 || parts.len < log.profiles)
		return fail(diag,
		            "%s: only %zu of Valgrind's %zu files are there; is the disk full, or "
		            "was cgdelta suspended?",
		            label, parts.len, log.profiles);
	if (log.has_plain_forks)
		warning_add(diag, WARN_HEAP_INHERITED,
		            "%s forks, and Massif counts what was allocated until then once more "
		            "for each child",
		            label);
	return join_profiles(parts, measurement->command, measurement->trees, measurement->profile,
	                     diag);
}

static void job_end(struct job *job)
{
	if (job->group != 0) {
		groups_end(&job->group, 1);
		watchdog_forget(job->group);
	}
	close(job->log_pipe);
	files_remove_tree(job->directory);
	arena_release(job->log.arena, job->log.ptr);
	job->measurement = NULL;
}

bool measure_all(measurement_list measurements, const struct valgrind *valgrind,
                 const struct record_options *options, const char *scratch, struct diag *diag)
{
	struct arena *arena = diag->arena;
	size_t total = measurements.len;
	size_t places = (uint64_t)options->jobs < total ? (size_t)options->jobs : total;
	struct job *jobs = NEW(arena, struct job, places);
	size_t started = 0;
	size_t done = 0;
	for (size_t shown = SIZE_MAX; done < total && !diag->failed;) {
		const char *running = NULL;
		for (struct job *job = jobs; job < jobs + places && !diag->failed; job++) {
			if (job->measurement != NULL && job_poll(job, arena)) {
				job_write_profile(job, diag);
				job_end(job);
				done++;
			}
			if (job->measurement == NULL && started < total && !diag->failed) {
				job_start(job, &measurements.at[started], valgrind,
				          text_printf(arena, "%s/job%zu", scratch, started), diag);
				started++;
			}
			if (job->measurement != NULL)
				running = job->measurement->command;
		}
		if (running == NULL)
			continue;
		if (shown != done)
			options->progress(text_printf(arena, "measuring, %zu of %zu done: %s", done,
			                              total, running));
		shown = done;
		nanosleep(&(struct timespec){.tv_nsec = TICK_NANOSECONDS}, NULL);
	}
	for (struct job *job = jobs; job < jobs + places; job++)
		if (job->measurement != NULL)
			job_end(job);
	return !diag->failed;
}
