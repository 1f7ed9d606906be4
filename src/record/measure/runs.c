/*
 * Starts each run, follows its log, and makes its profile. The log is a named pipe, which exec
 * cannot truncate, and which stays open while any traced process lives.
 */
#include "runs.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../workspace/files.h"
#include "../workspace/process.h"
#include "dumps.h"
#include "profile/warnings.h"
#include "signs.h"

enum {
	TICK_NANOSECONDS = 4000000,
	/* A process in the middle of exec has the log closed, for about 10 ticks when idle. */
	MOST_SILENT_TICKS = 500
};

struct job {
	const struct run *run; /* or NULL, while this place is free */
	const struct recipe *recipe;
	const struct workspace *workspace;
	const char *label, *directory, *dumps;
	size_t number, total; /* for the line of progress */
	struct focus focus;
	bool must_repeat;
	struct process process;
	int log_pipe, silent_ticks;
	struct buf log;
	collected_list files;
};

/* The job has its recipe, workspace, number and focus. */
static void job_start(struct job *job, const struct run *run)
{
	size_t number = job->number;
	text_list options = focus_options(&job->focus, run->trial->diag.arena);
	struct diag *diag = &run->trial->diag;
	struct arena *arena = diag->arena;
	const struct valgrind *valgrind = &job->recipe->valgrind;
	const char *directory = text_printf(arena, "%s/job%zu", job->workspace->scratch, number);
	*job = (struct job){
	        .run = run,
	        .recipe = job->recipe,
	        .workspace = job->workspace,
	        .label = text_printf(arena, "%s command '%s'", run->trial->owner,
	                             run->command->text),
	        .directory = directory,
	        .number = number,
	        .total = job->total,
	        .focus = job->focus,
	        .dumps = path_in(arena, directory, VALGRIND_DUMPS),
	        .process = {.argv = valgrind_argv(valgrind, options, run->evidence->words,
	                                          directory, arena),
	                    .environment = valgrind->environment.at,
	                    .directory = run->trial->directory,
	                    .input = run->command->input,
	                    .output = path_in(arena, directory, "output"),
	                    .errors = path_in(arena, directory, "errors"),
	                    .has_fixed_addresses = true,
	                    .timeout = job->recipe->run_timeout},
	        .log_pipe = -1,
	        .log = {.arena = arena}};
	job->workspace->progress(text_printf(arena, "%s %zu of %zu: %s",
	                                     job->focus.function != NULL && options.len == 0
	                                             ? "looking for the function in"
	                                             : "measuring",
	                                     number + 1, job->total, job->label));
	const char *log = path_in(arena, directory, VALGRIND_LOG);
	if (!files_make_directory(job->dumps, diag))
		return;
	job->log_pipe = mkfifo(log, 0600) == 0 ? open(log, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : -1;
	struct diag why = {.arena = arena};
	if (job->log_pipe < 0)
		files_fail("make the pipe", log, diag);
	else if (!process_start(&job->process, job->workspace, &why))
		diag_append(diag, &why, str_from(text_printf(arena, "%s: ", job->label)));
}

/* Takes what is new, without waiting, and tells whether the job is over. */
static bool job_poll(struct job *job)
{
	process_poll(&job->process, 0);
	size_t known = job->log.len;
	char bytes[4096];
	ssize_t got;
	while ((got = read(job->log_pipe, bytes, sizeof bytes)) > 0)
		buf_add(&job->log, (struct str){bytes, (size_t)got});
	if (job->log.len > known)
		dumps_collect(job->log.arena, job->dumps, job->directory, &job->files);
	if (job->process.is_running)
		return false;
	/* What stays with no log open is not traced, so it has no costs to wait for. */
	job->silent_ticks = got == 0 ? job->silent_ticks + 1 : 0;
	return !process_succeeded(&job->process) || job->process.keeper == 0 ||
	       job->silent_ticks > MOST_SILENT_TICKS;
}

static bool check_ending(const struct job *job, const struct log_summary *log, struct diag *diag)
{
	const char *obstacle =
	        text_printf(diag->arena, "Valgrind says \"%.*s\"%s%s", STR_ARG(log->obstacle),
	                    log->cure != NULL ? "; " : "", log->cure != NULL ? log->cure : "");
	if (log->has_given_up)
		return fail(diag, "%s could not be measured: %s", job->label, obstacle);
	if (!process_succeeded(&job->process)) {
		const char *label = job->label;
		if (log->obstacle.len > 0)
			label = text_printf(diag->arena, "%s (%s)", label, obstacle);
		else if (log->death.len > 0 && !job->process.has_timed_out)
			label = text_printf(diag->arena, "%s (%.*s)", label, STR_ARG(log->death));
		return process_fail(&job->process, label, diag);
	}
	return !log->lost_a_process ||
	       fail(diag, "%s: a process ended before Valgrind could write its costs; %s",
	            job->label,
	            log->obstacle.len > 0
	                    ? obstacle
	                    : "was it sent SIGKILL, or another signal just as it started?");
}

/* Once the profile is known to hold just the function, it is written again to say so. */
static bool settle_focus(struct job *job, text_list dumps, struct join *join)
{
	const struct run *run = job->run;
	struct diag *diag = &run->trial->diag;
	enum focus_result result = focus_review(&job->focus, run->profile, job->label, diag);
	job->must_repeat = result == FOCUS_RUN_AGAIN;
	if (result == FOCUS_RUN_AGAIN || result == FOCUS_FAILED)
		return result != FOCUS_FAILED;
	run->evidence->focus = job->focus;
	if (result == FOCUS_NEVER_RAN) {
		run->evidence->absence = ABSENT_FUNCTION;
		return true;
	}
	if (job->recipe->runs == 1) /* otherwise the runs themselves show how it varies */
		focus_check_repeat(&job->focus, job->label, diag);
	join->description = focus_description(&job->focus, diag->arena);
	return join_profiles(dumps, join, run->profile, diag);
}

static bool job_write_profile(struct job *job)
{
	const struct run *run = job->run;
	struct diag *diag = &run->trial->diag;
	struct arena *arena = diag->arena;
	const struct valgrind *valgrind = &job->recipe->valgrind;
	struct log_summary log =
	        log_summarise(arena, buf_str(&job->log), valgrind->counts_from_start);
	if (!check_ending(job, &log, diag))
		return false;
	dumps_collect(arena, job->dumps, job->directory, &job->files);
	struct chosen_dumps dumps = dumps_choose(arena, &log, job->files);
	if (dumps.paths.len == 0 || dumps.missing > 0)
		return fail(diag,
		            "%s: only %zu of Valgrind's %zu files are there; is the disk full, or "
		            "was cgdelta suspended?",
		            job->label, log.dumps.len - dumps.missing, log.dumps.len);
	signs_check_run(job->label, &log, dumps.has_doubled, valgrind, diag);
	struct evidence *evidence = run->evidence;
	if (log.faults > evidence->faults)
		evidence->fault = arena_copy(arena, log.death).ptr;
	evidence->faults = log.faults > evidence->faults ? log.faults : evidence->faults;
	evidence->has_unread_lines |= log.has_unread_lines;
	struct join join = {.command = run->command->text, .objects = &evidence->objects};
	if (run->trial->source != NULL) {
		join.trees = job->workspace->trees;
		join.users_root = run->trial->source->modules.at[0].lender.work_tree;
	}
	evidence->output = files_hash(job->process.output);
	return join_profiles(dumps.paths, &join, run->profile, diag) &&
	       (job->focus.function == NULL || settle_focus(job, dumps.paths, &join));
}

static void job_end(struct job *job)
{
	process_stop(&job->process);
	if (job->log_pipe >= 0)
		close(job->log_pipe);
	files_remove_tree(job->directory);
	arena_release(job->log.arena, job->log.ptr);
	job->run = NULL;
}

/* Returns whether a required trial has failed. */
static bool job_advance(struct job *job)
{
	struct trial *trial = job->run->trial;
	if (!trial->diag.failed && !job_poll(job))
		return false;
	if (trial->diag.failed || !job_write_profile(job))
		trial->outcome = TRIAL_DOES_NOT_RUN;
	const struct run *run = job->run;
	job_end(job);
	if (job->must_repeat)
		job_start(job, run);
	return trial->diag.failed && trial->is_required;
}

void runs_measure(run_list runs, const struct recipe *recipe, const struct workspace *workspace)
{
	struct arena arena = {0};
	size_t places = (uint64_t)recipe->jobs < runs.len ? (size_t)recipe->jobs : runs.len;
	struct job *jobs = NEW(&arena, struct job, places);
	size_t next = 0;
	for (bool is_busy = true, must_stop = false; !must_stop && (is_busy || next < runs.len);) {
		is_busy = false;
		for (struct job *job = jobs; job < jobs + places && !must_stop; job++) {
			must_stop = job->run != NULL && job_advance(job);
			while (next < runs.len &&
			       (runs.at[next].trial->diag.failed ||
			        runs.at[next].evidence->absence != ABSENT_NOTHING))
				next++;
			if (job->run == NULL && next < runs.len && !must_stop) {
				*job = (struct job){.recipe = recipe,
				                    .workspace = workspace,
				                    .number = next,
				                    .total = runs.len,
				                    .focus = runs.at[next].evidence->focus};
				job_start(job, &runs.at[next++]);
			}
			is_busy |= job->run != NULL;
		}
		nanosleep(&(struct timespec){.tv_nsec = TICK_NANOSECONDS}, NULL);
	}
	for (struct job *job = jobs; job < jobs + places; job++)
		if (job->run != NULL)
			job_end(job);
	arena_free(&arena);
}
