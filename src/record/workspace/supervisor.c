/*
 * Ending a process group misses a child that called setsid. On Linux the supervisor is therefore a
 * "subreaper": each orphan below it becomes its child, so it can end them all, generation by
 * generation. Elsewhere it ends the group.
 */
#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/personality.h>
#include <sys/prctl.h>
#endif

#include "files.h"

extern char **environ; /* NOLINT(readability-redundant-declaration) */

static volatile sig_atomic_t must_stop;

struct process_family {
	pid_t first, group; /* each is 0 once it is gone */
	int status;         /* of the first */
};

static void on_signal(int number)
{
	if (number == SIGTERM)
		must_stop = true;
}

/* No file of ours or of our caller's reaches the program, or is held open by its supervisor. */
static void close_others(const int *kept, size_t count, struct arena *arena)
{
	enum {
		USUAL_DESCRIPTORS = 256
	};
	/* The limit may be a billion, too many to try each. */
	text_list listed = files_list(arena, "/dev/fd");
	for (size_t n = 0; n < USUAL_DESCRIPTORS + listed.len; n++) {
		int fd = n < USUAL_DESCRIPTORS
		                 ? (int)n
		                 : (int)strtol(listed.at[n - USUAL_DESCRIPTORS], NULL, 10);
		size_t i = 0;
		while (i < count && kept[i] != fd)
			i++;
		if (i < count)
			fcntl(fd, F_SETFD, FD_CLOEXEC);
		else if (fd > STDERR_FILENO)
			close(fd);
	}
}

static bool redirect(int stream, const char *path, int flags)
{
	int fd = open(path, flags, 0666);
	return fd >= 0 && dup2(fd, stream) >= 0 && close(fd) == 0;
}

/* Returns only on failure, with the path that was at fault. */
static const char *become(const struct process *process, const char *program)
{
	enum {
		MOST_SIGNALS = 64
	};
	const int anew = O_WRONLY | O_CREAT | O_TRUNC;
	const char *input = process->input != NULL ? process->input : "/dev/null";
	/* With no terminal, a program that wants a password fails, and does not wait unseen. */
	setsid();
	for (int number = 1; number <= MOST_SIGNALS; number++)
		signal(number, SIG_DFL);
	sigset_t none;
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	if (!redirect(STDOUT_FILENO, process->output, anew))
		return process->output;
	if (process->errors == NULL)
		dup2(STDOUT_FILENO, STDERR_FILENO);
	else if (!redirect(STDERR_FILENO, process->errors, anew))
		return process->errors;
	if (process->directory != NULL && chdir(process->directory) != 0)
		return process->directory;
	if (!redirect(STDIN_FILENO, input, O_RDONLY))
		return input;
#ifdef __linux__
	if (process->has_fixed_addresses)
		personality((unsigned long)personality(0xffffffff) | ADDR_NO_RANDOMIZE);
#endif
	execve(program, (char *const *)process->argv,
	       process->environment != NULL ? (char *const *)process->environment : environ);
	return program;
}

static struct supervisor_report start(const struct process *process, const char *program,
                                      pid_t *pid)
{
	int ends[2];
	if (pipe(ends) != 0 || fcntl(ends[0], F_SETFD, FD_CLOEXEC) != 0 ||
	    fcntl(ends[1], F_SETFD, FD_CLOEXEC) != 0 || (*pid = fork()) < 0)
		return (struct supervisor_report){.path_at_fault = program, .error = errno};
	struct supervisor_report report = {0};
	if (*pid == 0) {
		report.path_at_fault = become(process, program);
		report.error = errno;
		_exit(write(ends[1], &report, sizeof report) < 0 ? 126 : 127);
	}
	close(ends[1]);
	if (read(ends[0], &report, sizeof report) > 0)
		waitpid(*pid, NULL, 0);
	close(ends[0]);
	return report;
}

/* Collects those that have ended, and tells whether any is left. */
static bool reap(struct process_family *family)
{
	pid_t ended;
	for (int status; (ended = waitpid(-1, &status, WNOHANG)) > 0;)
		if (ended == family->first)
			*family = (struct process_family){.group = family->group, .status = status};
	if (family->group != 0 && kill(-family->group, 0) != 0)
		family->group = 0;
	return ended == 0 || family->group != 0;
}

static void signal_all(const struct process_family *family, int number)
{
	if (family->group != 0)
		kill(-family->group, number);
	struct arena arena = {0};
	text_list pids = files_list(&arena, "/proc");
	for (size_t i = 0; i < pids.len; i++) {
		if (!str_all(str_from(pids.at[i]), is_digit))
			continue;
		/* "PID (NAME) STATE PARENT GROUP ...", where the name may hold anything. */
		struct str fields =
		        files_head(&arena, text_printf(&arena, "/proc/%s/stat", pids.at[i]), 128);
		fields = str_skip(fields, str_find_last_byte(fields, ')') + strlen(") S "));
		char *group = NULL;
		if (fields.len > 0 && strtol(fields.ptr, &group, 10) == getpid() &&
		    strtol(group, NULL, 10) != family->group)
			kill((pid_t)strtol(pids.at[i], NULL, 10), number);
	}
	arena_free(&arena);
}

/* SIGTERM comes first, so that make removes a half-written target and git its lock files. */
static void end_all(struct process_family *family)
{
	enum {
		HUNDREDTHS_OF_GRACE = 100,
		MOST_HUNDREDTHS = 500 /* one that changed its user cannot be ended */
	};
	for (int waited = 0; reap(family) && waited < MOST_HUNDREDTHS; waited++) {
		if (waited == 0 || waited >= HUNDREDTHS_OF_GRACE)
			signal_all(family, waited == 0 ? SIGTERM : SIGKILL);
		nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
	}
}

/* Sleeps until a child ends. False if it is time to end them all. */
static bool await_news(int lifeline)
{
	sigset_t others;
	sigfillset(&others);
	sigdelset(&others, SIGCHLD);
	sigdelset(&others, SIGTERM);
	fd_set watched;
	FD_ZERO(&watched);
	FD_SET((unsigned)lifeline, &watched);
	/* Where there is no subreaper, no signal says that the group has ended. */
	const struct timespec a_while = {.tv_nsec = 100000000};
	return pselect(lifeline + 1, &watched, NULL, NULL, &a_while, &others) <= 0 && !must_stop;
}

static bool tell(int reports, struct supervisor_report report)
{
	return write(reports, &report, sizeof report) > 0;
}

_Noreturn void supervisor_run(const struct process *process, const char *program,
                              const struct workspace *workspace, int reports)
{
	struct arena arena = {0};
	const int kept[] = {reports, workspace->lifeline, workspace->scratch_lock,
	                    workspace->trees_lock};
	close_others(kept, LENGTH(kept), &arena);
	setpgid(0, 0); /* so that it survives a SIGKILL to our group */
#ifdef __linux__
	prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
	const struct sigaction action = {.sa_handler = on_signal};
	sigaction(SIGCHLD, &action, NULL);
	sigaction(SIGTERM, &action, NULL);

	struct process_family family = {0};
	struct supervisor_report started = start(process, program, &family.first);
	tell(reports, started);
	if (started.path_at_fault != NULL)
		_exit(0);
	family.group = family.first;
	/* Whoever reads our output must not wait for the supervisor. The lifeline gets a low
	 * number. */
	close(STDOUT_FILENO);
	close(STDERR_FILENO);
	dup2(workspace->lifeline, STDIN_FILENO);
	for (bool has_told = false, has_any = true; has_any && await_news(STDIN_FILENO);) {
		has_any = reap(&family);
		if (family.first == 0 && !has_told)
			has_told = tell(reports,
			                (struct supervisor_report){.status = family.status,
			                                           .has_descendants = has_any});
	}
	end_all(&family);
	_exit(0);
}
