/* Starts one run, follows its log, and makes its profile. */
#include "job.h"

#include <poll.h>
#include <unistd.h>

#include "../bench/bench.h"
#include "../workspace/files.h"
#include "checks.h"

enum {
	TICK_MILLISECONDS = 4,
	CONTROL_PATIENCE = 4, /* times the timeout, as simulating caches is slow */
	/* A process in the middle of exec is silent, for about 40 ms on an idle machine. */
	MOST_SILENT_SECONDS = 2,
	/* A busy program takes longer than this to fill the log's buffer. */
	NAP_NANOSECONDS = 200000
};

static void take_line(void *reader, struct str line)
{
	struct valgrind_job *job = reader;
	if (str_starts(line, SYSCALL_PREFIX)) {
		trace_read_syscall(&job->trace, line);
		return;
	}
	uint32_t pid = log_take_pid(&line);
	log_read(&job->log, pid, line);
	trace_read_message(&job->trace, pid, line);
	job->may_have_dumped = true;
}

static void start_watching(struct valgrind_job *job)
{
	struct build *build = job->run->build;
	job->watch = (struct watch){.arena = build->diag.arena,
	                            .workspace = job->recipe->workspace,
	                            .paths = &job->recipe->paths,
	                            .root = build->root,
	                            .observed = &job->run->run_info->observed};
	clock_gettime(CLOCK_REALTIME, &job->watch.started);
	job->trace.watch = &job->watch;
}

void job_start(struct valgrind_job *job, const struct planned_run *run, const struct recipe *recipe,
               size_t number)
{
	struct diag *diag = &run->build->diag;
	struct arena *arena = diag->arena;
	const struct command_line *command = &run->build->tasks.at[run->task].command;
	struct measured_symbols measured =
	        (run->after != NULL ? run->after : run->run_info)->measured;
	text_list options = measured_options(&measured, arena);
	VEC_APPEND(arena, options, run->options);
	const struct valgrind *valgrind = &recipe->valgrind;
	bool has_patterns = !valgrind->is_for_heap && !run->run_info->avoids_patterns;
	if (has_patterns)
		valgrind_add_dump_points(arena, &options);
	const char *directory = text_printf(arena, "%s/job%zu", recipe->workspace->scratch, number);
	/* All have one length, as that of a path changes costs. */
	const char *temporary = text_printf(arena, "%s/%06zu", recipe->workspace->scratch, number);
	*job = (struct valgrind_job){
	        .run = run,
	        .recipe = recipe,
	        .label = text_printf(arena, "%s command '%s'", run->build->owner, command->text),
	        .directory = directory,
	        .temporary = temporary,
	        .number = number,
	        .measured = measured,
	        .has_patterns = has_patterns,
	        .dumps = path_in(arena, directory, VALGRIND_DUMPS),
	        .process = {.input = command->input,
	                    .output = path_in(arena, directory, "output"),
	                    .errors = path_in(arena, directory, "errors"),
	                    .passed_as = valgrind_log_descriptor(),
	                    .has_fixed_addresses = true,
	                    .timeout = count_min(recipe->run_timeout, INT32_MAX) *
	                               (run->is_control ? CONTROL_PATIENCE : 1)},
	        .channel = {.arena = arena, .fd = -1, .take_line = take_line, .reader = job},
	        .log = {.arena = arena,
	                .counts_from_start = valgrind->counts_from_start,
	                .pids = {.arena = arena, .width = 1}},
	        .trace.arena = arena};
	struct invocation invocation = {run->run_info->words, run->build->directory};
	if (run->run_info->listed != NULL) {
		invocation = timed_prepare(job, &options);
		job->label = text_printf(arena, "%s benchmark %s", run->build->owner,
		                         run->run_info->listed->title);
	}
	job->process.argv = valgrind_argv(valgrind, options, invocation.words, directory, arena);
	job->process.environment =
	        valgrind_environment(valgrind, invocation.environment, temporary, arena);
	job->process.directory = job->trace.directory = invocation.directory;
	if (run->build->snapshot != NULL)
		start_watching(job);
	if (!files_make_directory(job->dumps, diag) || !files_make_directory(temporary, diag) ||
	    !channel_open(&job->channel, &job->process.passed, diag))
		return;
	struct diag why = {.arena = arena};
	if (!process_start(&job->process, recipe->workspace, &why))
		diag_append(diag, &why, str_from(text_printf(arena, "%s: ", job->label)));
	close(job->process.passed);
}

/* Takes what is new, without waiting, and tells whether the job is over. */
static bool job_poll(struct valgrind_job *job)
{
	process_poll(&job->process, 0);
	job->has_news = channel_drain(&job->channel);
	if (job->may_have_dumped)
		dumps_collect(job->log.arena, job->dumps, job->directory, &job->files);
	job->may_have_dumped = false;
	if (job->process.is_running)
		return false;
	if (!process_succeeded(&job->process))
		process_stop(&job->process);
	/* What stays and is not traced has no costs to wait for. */
	if (job->has_news || job->last_heard == 0 || trace_is_going(&job->trace, &job->channel))
		job->last_heard = job->process.seconds;
	return !job->has_news &&
	       (job->process.supervisor == 0 ||
	        job->process.seconds - job->last_heard > (double)MOST_SILENT_SECONDS);
}

/* Waking for each piece of a busy trace would cost both processes more than the trace does. */
void jobs_await(const struct valgrind_job *jobs, size_t count)
{
	struct arena passing = {0};
	struct pollfd *logs = NEW(&passing, struct pollfd, count);
	bool is_busy = false;
	for (size_t i = 0; i < count; i++) {
		bool is_going = jobs[i].run != NULL;
		logs[i] = (struct pollfd){is_going ? jobs[i].channel.fd : -1, POLLIN};
		is_busy |= is_going && jobs[i].has_news;
	}
	if (is_busy)
		nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
	else
		poll(logs, (nfds_t)count, TICK_MILLISECONDS);
	arena_free(&passing);
}

static bool check_ending(const struct valgrind_job *job, struct diag *diag)
{
	const struct log *log = &job->log;
	const char *error =
	        text_printf(diag->arena, "Valgrind says \"%.*s\"%s%s", STR_ARG(log->error),
	                    log->cure != NULL ? "; " : "", log->cure != NULL ? log->cure : "");
	if (log->has_crashed && job->measured.function != NULL)
		error = text_printf(
		        diag->arena,
		        "%s; with --measure, Callgrind crashes like this if the name of a function "
		        "that runs begins with a letter that is not ASCII",
		        error);
	if (measured_is_sought(&job->measured) && log->cure != NULL &&
	    strstr(log->cure, "GODEBUG") != NULL)
		return measured_refuse_go(diag);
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
	return !log_lost_a_process(log) ||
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
	bool was_sought = measured_is_sought(&job->measured);
	if (!measured_review(&job->measured, run->profile, dumps, job->label, diag))
		return false;
	job->must_repeat = was_sought && !measured_is_sought(&job->measured);
	if (job->must_repeat)
		return true;
	run->run_info->measured = job->measured;
	if (was_sought) {
		run->run_info->absence = ABSENT_FUNCTION;
		return true;
	}
	join->description = measured_description(&job->measured, diag->arena);
	return join_profiles(dumps, join, run->profile, diag);
}

static bool job_write_profile(struct valgrind_job *job)
{
	const struct planned_run *run = job->run;
	struct diag *diag = &run->build->diag;
	struct arena *arena = diag->arena;
	const struct log *log = &job->log;
	trace_end(&job->trace);
	struct run_info *run_info = run->run_info;
	job->must_repeat = log->has_crashed && job->has_patterns && job->measured.function == NULL;
	run_info->avoids_patterns |= job->must_repeat;
	if (job->must_repeat)
		return true;
	if (!check_ending(job, diag))
		return false;
	dumps_collect(arena, job->dumps, job->directory, &job->files);
	struct chosen_dumps dumps = dumps_choose(arena, log, job->files);
	if (dumps.paths.len == 0 || dumps.missing > 0)
		return fail(diag,
		            "%s: only %zu of Valgrind's %zu files are there; is the disk full?",
		            job->label, log->dumps.len - dumps.missing, log->dumps.len);
	/* A thread dumps only its own costs in the run that seeks a function, which is not kept. */
	dumps.has_doubled &= !measured_is_sought(&job->measured);
	check_run(job, dumps.has_doubled);
	if (run_info->listed != NULL)
		timed_name_exits(job);
	struct observed *observed = &run_info->observed;
	if (observed->system_calls == 0 || job->trace.calls < observed->system_calls)
		observed->system_calls = job->trace.calls;
	observed_add_exits(observed, job->trace.exits, arena);
	if (log->faults > run_info->faults) {
		run_info->fault = arena_copy(arena, log->death).ptr;
		run_info->faults = log->faults;
	}
	run_info->reads_clock |= job->trace.reads_clock;
	run_info->has_unread_lines |= log->has_unread_lines;
	struct join join = {.command = run->build->tasks.at[run->task].command.text,
	                    .objects = &run_info->objects};
	if (run->build->snapshot != NULL) {
		join.trees = job->recipe->workspace->trees;
		join.paths = &job->recipe->paths;
		watch_conclude(&job->watch);
	}
	/* A harness prints its times, which say nothing of the work that it did. */
	run_info->output = files_hash(run_info->listed != NULL ? "/dev/null" : job->process.output);
	if (run_info->listed != NULL)
		return timed_record(job, &dumps, &join);
	return join_profiles(dumps.paths, &join, run->profile, diag) &&
	       (job->measured.function == NULL || settle_measured(job, dumps.paths, &join));
}

void job_end(struct valgrind_job *job)
{
	process_stop(&job->process);
	channel_close(&job->channel);
	trace_end(&job->trace);
	arena_free(&job->watch.own);
	files_remove_tree(job->directory);
	files_remove_tree(job->temporary);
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
