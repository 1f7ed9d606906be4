/*
 * Starts one run, follows its log, and makes its profile. The log is a named pipe, which exec
 * cannot truncate, and which stays open while any traced process lives.
 */
#include "job.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../workspace/files.h"
#include "../workspace/process.h"
#include "checks.h"
#include "dumps.h"
#include "profile/warnings.h"

enum {
	/* A process in the middle of exec has the log closed, for about 10 ticks when idle. */
	MOST_SILENT_TICKS = 500
};

void job_start(struct valgrind_job *job, const struct planned_run *run)
{
	size_t number = job->number;
	text_list options = measured_options(&job->measured, run->build->diag.arena);
	struct diag *diag = &run->build->diag;
	struct arena *arena = diag->arena;
	for (size_t i = 0; i < run->options.len; i++)
		VEC_PUSH(arena, options, run->options.at[i]);
	const struct valgrind *valgrind = &job->recipe->valgrind;
	const char *directory = text_printf(arena, "%s/job%zu", job->workspace->scratch, number);
	*job = (struct valgrind_job){
	        .run = run,
	        .recipe = job->recipe,
	        .workspace = job->workspace,
	        .label = text_printf(arena, "%s command '%s'", run->build->owner,
	                             run->command->text),
	        .directory = directory,
	        .number = number,
	        .measured = job->measured,
	        .dumps = path_in(arena, directory, VALGRIND_DUMPS),
	        .process = {.argv = valgrind_argv(valgrind, options, run->run_info->words,
	                                          directory, arena),
	                    .environment = valgrind->environment.at,
	                    .directory = run->build->directory,
	                    .input = run->command->input,
	                    .output = path_in(arena, directory, "output"),
	                    .errors = path_in(arena, directory, "errors"),
	                    .has_fixed_addresses = true,
	                    .timeout = job->recipe->run_timeout},
	        .log_pipe = -1,
	        .log = {.arena = arena}};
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
static bool job_poll(struct valgrind_job *job)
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
	return !process_succeeded(&job->process) || job->process.supervisor == 0 ||
	       job->silent_ticks > MOST_SILENT_TICKS;
}

static bool check_ending(const struct valgrind_job *job, const struct log_summary *log,
                         struct diag *diag)
{
	const char *error =
	        text_printf(diag->arena, "Valgrind says \"%.*s\"%s%s", STR_ARG(log->error),
	                    log->cure != NULL ? "; " : "", log->cure != NULL ? log->cure : "");
	if (log->has_given_up)
		return fail(diag, "%s could not be measured: %s", job->label, error);
	if (!process_succeeded(&job->process)) {
		const char *label = job->label;
		if (log->error.len > 0)
			label = text_printf(diag->arena, "%s (%s)", label, error);
		else if (log->death.len > 0 && !job->process.has_timed_out)
			label = text_printf(diag->arena, "%s (%.*s)", label, STR_ARG(log->death));
		return process_fail(&job->process, label, diag);
	}
	return !log->lost_a_process ||
	       fail(diag, "%s: a process ended before Valgrind could write its costs; %s",
	            job->label,
	            log->error.len > 0
	                    ? error
	                    : "was it sent SIGKILL, or another signal just as it started?");
}

/* Once the profile is known to hold just the function, it is written again to say so. */
static bool settle_measured(struct valgrind_job *job, text_list dumps, struct join *join)
{
	const struct planned_run *run = job->run;
	struct diag *diag = &run->build->diag;
	enum measured_result result =
	        measured_review(&job->measured, run->profile, job->label, diag);
	job->must_repeat = result == MEASURED_RUN_AGAIN;
	if (result == MEASURED_RUN_AGAIN || result == MEASURED_FAILED)
		return result != MEASURED_FAILED;
	run->run_info->measured = job->measured;
	if (result == MEASURED_NEVER_RAN) {
		run->run_info->absence = ABSENT_FUNCTION;
		return true;
	}
	if (job->recipe->runs == 1) /* otherwise the runs themselves show how it varies */
		measured_check_repeat(&job->measured, job->label, diag);
	join->description = measured_description(&job->measured, diag->arena);
	return join_profiles(dumps, join, run->profile, diag);
}

static bool job_write_profile(struct valgrind_job *job)
{
	const struct planned_run *run = job->run;
	struct diag *diag = &run->build->diag;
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
	check_run_log(job->label, &log, dumps.has_doubled, valgrind, diag);
	struct run_info *run_info = run->run_info;
	if (log.faults > run_info->faults)
		run_info->fault = arena_copy(arena, log.death).ptr;
	run_info->faults = log.faults > run_info->faults ? log.faults : run_info->faults;
	run_info->has_unread_lines |= log.has_unread_lines;
	struct join join = {.command = run->command->text, .objects = &run_info->objects};
	if (run->build->snapshot != NULL) {
		join.trees = job->workspace->trees;
		join.users_root = run->build->snapshot->modules.at[0].origin.work_tree;
	}
	run_info->output = files_hash(job->process.output);
	return join_profiles(dumps.paths, &join, run->profile, diag) &&
	       (job->measured.function == NULL || settle_measured(job, dumps.paths, &join));
}

void job_end(struct valgrind_job *job)
{
	process_stop(&job->process);
	if (job->log_pipe >= 0)
		close(job->log_pipe);
	files_remove_tree(job->directory);
	arena_release(job->log.arena, job->log.ptr);
	job->run = NULL;
}

bool job_advance(struct valgrind_job *job)
{
	struct build *build = job->run->build;
	if (!build->diag.failed && !job_poll(job))
		return false;
	if (build->diag.failed || !job_write_profile(job))
		build->outcome = BUILD_DOES_NOT_RUN;
	job_end(job);
	return true;
}
