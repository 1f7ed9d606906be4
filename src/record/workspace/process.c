/* Starts other programs, waits for them, and says how they failed. */
#include "process.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "files.h"

const char *process_find(struct arena *arena, const char *program)
{
	if (strchr(program, '/') != NULL)
		return program;
	const char *path = getenv("PATH");
	for (struct str rest = str_from(path != NULL ? path : "/usr/bin:/bin"); rest.len > 0;) {
		struct str entry = str_next_field(&rest, ':');
		const char *directory = entry.len > 0 ? arena_copy(arena, entry).ptr : ".";
		const char *absolute = directory[0] == '/' ? NULL : absolute_path(arena, directory);
		const char *file = text_printf(arena, "%s/%s",
		                               absolute != NULL ? absolute : directory, program);
		struct stat status;
		if (stat(file, &status) == 0 && S_ISREG(status.st_mode) && access(file, X_OK) == 0)
			return file;
	}
	return NULL;
}

double seconds_now(void)
{
	struct timespec now = {0};
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static volatile sig_atomic_t resumptions;

static void on_resume(int number)
{
	(void)number;
	resumptions = (resumptions + 1) % INT_MAX;
}

/* The supervisor stops the program whenever we are stopped, so that time is not the program's. */
static void count_time(struct process *process)
{
	int before = process->resumptions;
	process->resumptions = (int)resumptions;
	double now = seconds_now();
	if (resumptions == before)
		process->seconds += now - process->polled;
	process->polled = now;
}

static void await_supervisor(struct process *process)
{
	while (waitpid(process->supervisor, NULL, 0) < 0 && errno == EINTR)
		continue;
	close(process->reports);
	process->supervisor = 0;
	process->is_running = false;
}

bool process_start(struct process *process, const struct workspace *workspace, struct diag *diag)
{
	const char *name = process->argv[0];
	const char *program = process_find(diag->arena, name);
	if (program == NULL)
		return fail(diag, "cannot run %s: it is not on the PATH; is it installed?", name);
	int ends[2];
	if (pipe(ends) != 0)
		return fail(diag, "cannot run %s: %s", name, strerror(errno));
	sigset_t all, before;
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	pid_t supervisor = fork();
	struct supervisor_report report = {.path_at_fault = program, .error = errno};
	if (supervisor == 0)
		supervisor_run(process, program, workspace, ends[1]);
	sigprocmask(SIG_SETMASK, &before, NULL);
	close(ends[1]);
	process->reports = ends[0];
	process->status = SIGKILL; /* what stands if the supervisor never tells */
	if (supervisor < 0) {
		close(ends[0]);
	} else {
		process->supervisor = supervisor;
		sigaction(SIGCONT,
		          &(struct sigaction){.sa_handler = on_resume, .sa_flags = SA_RESTART},
		          NULL);
		process->seconds = 0;
		process->polled = seconds_now();
		process->is_running =
		        read(ends[0], &report, sizeof report) > 0 && report.path_at_fault == NULL;
		if (!process->is_running)
			await_supervisor(process);
	}
	return process->is_running || fail(diag, "cannot run %s: %s: %s", name,
	                                   report.path_at_fault, strerror(report.error));
}

void process_poll(struct process *process, int milliseconds)
{
	if (process->supervisor == 0)
		return;
	count_time(process);
	if (poll(&(struct pollfd){.fd = process->reports, .events = POLLIN}, 1, milliseconds) > 0) {
		struct supervisor_report report = {0};
		if (read(process->reports, &report, sizeof report) > 0)
			process->status = report.status;
		process->is_running = false;
		if (!report.has_descendants)
			await_supervisor(process);
	} else if (process->timeout > 0 && process->seconds > (double)process->timeout) {
		process->has_timed_out = true;
		process_stop(process);
	}
}

void process_wait(struct process *process)
{
	while (process->is_running)
		process_poll(process, 100);
	if (process->supervisor != 0)
		close(process->reports);
	process->supervisor = 0;
}

void process_stop(struct process *process)
{
	if (process->supervisor == 0)
		return;
	kill(process->supervisor, SIGTERM);
	await_supervisor(process);
}

bool process_succeeded(const struct process *process)
{
	return !process->has_timed_out && WIFEXITED(process->status) &&
	       WEXITSTATUS(process->status) == 0;
}

/* With their indentation, which a compiler's carets depend on. */
static str_list last_lines(struct arena *arena, const char *path)
{
	enum {
		MOST_BYTES = 4000,
		MOST_LINES = 12
	};
	str_list all = {0}, last = {0};
	for (struct str rest = files_tail(arena, path, MOST_BYTES); rest.len > 0;) {
		struct str line = str_next_field(&rest, '\n');
		str_chop(&line, "\r");
		if (str_trim(line).len > 0)
			VEC_PUSH(arena, all, line);
	}
	for (size_t i = all.len > MOST_LINES ? all.len - MOST_LINES : 0; i < all.len; i++)
		VEC_PUSH(arena, last, all.at[i]);
	return last;
}

bool process_fail(const struct process *process, const char *what, struct diag *diag)
{
	struct buf message = {.arena = diag->arena};
	if (process->has_timed_out)
		buf_printf(&message, "took over %" PRId64 " s, and was ended by --timeout",
		           process->timeout);
	else if (WIFSIGNALED(process->status))
		buf_printf(&message, "was killed by signal %d (%s)", WTERMSIG(process->status),
		           strsignal(WTERMSIG(process->status)));
	else
		buf_printf(&message, "ended with status %d", WEXITSTATUS(process->status));
	str_list lines =
	        process->errors != NULL ? last_lines(diag->arena, process->errors) : (str_list){0};
	if (lines.len == 0)
		lines = last_lines(diag->arena, process->output);
	if (lines.len > 0)
		buf_add_text(&message, "; its output ends:");
	if (!diag->failed)
		diag->quoted_lines = lines;
	return fail(diag, "%s %s", what, buf_terminated(&message));
}
