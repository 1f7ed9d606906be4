/*
 * Ending a process group misses a child that called setsid. On Linux the supervisor is therefore a
 * "subreaper": each orphan below it becomes its child, so it can find them all, to stop or to end
 * them. Elsewhere it ends the group.
 */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/personality.h>
#include <sys/prctl.h>
#endif

#include "files.h"
#include "process.h"

extern char **environ; /* NOLINT(readability-redundant-declaration) */

static volatile sig_atomic_t must_stop;

struct process_family {
	pid_t first, group; /* each is 0 once it is gone */
	int status;         /* of the first */
	bool is_stopped;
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

static bool pass_descriptor(const struct process *process)
{
	rlim_t count = (rlim_t)process->passed_as + 1;
	return process->passed == 0 ||
	       (setrlimit(RLIMIT_NOFILE, &(struct rlimit){count, count}) == 0 &&
	        dup2(process->passed, process->passed_as) >= 0);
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
	if (!pass_descriptor(process))
		return program;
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
			*family = (struct process_family){0, family->group, status,
			                                  family->is_stopped};
	if (family->group != 0 && kill(-family->group, 0) != 0)
		family->group = 0;
	return ended == 0 || family->group != 0;
}

struct listed_process {
	pid_t pid, parent, group;
	char state;
};

/* All zero if it is gone, or there is no /proc. */
static struct listed_process look_up(struct arena *arena, pid_t pid)
{
	/* "PID (NAME) STATE PARENT GROUP ...", where the name may hold anything. */
	struct str fields = files_head(arena, text_printf(arena, "/proc/%ld/stat", (long)pid), 128);
	if (!str_has(fields, ") "))
		return (struct listed_process){0};
	fields = str_skip(fields, str_find_last_byte(fields, ')') + strlen(") "));
	char *group = NULL;
	pid_t parent = (pid_t)strtol(str_skip(fields, 1).ptr, &group, 10);
	return (struct listed_process){pid, parent, (pid_t)strtol(group, NULL, 10),
	                               str_at(fields, 0)};
}

static void signal_all(const struct process_family *family, int number)
{
	if (family->group != 0)
		kill(-family->group, number);
	struct arena arena = {0};
	text_list names = files_list(&arena, "/proc");
	VEC(struct listed_process) all = {0};
	for (size_t i = 0; i < names.len; i++)
		if (str_all(str_from(names.at[i]), is_digit))
			VEC_PUSH(&arena, all,
			         look_up(&arena, (pid_t)strtol(names.at[i], NULL, 10)));
	VEC(pid_t) ours = {0};
	VEC_PUSH(&arena, ours, getpid());
	for (size_t next = 0; next < ours.len; next++) {
		for (struct listed_process *each = all.at; each != VEC_END(all); each++) {
			if (each->parent != ours.at[next])
				continue;
			each->parent = 0;
			VEC_PUSH(&arena, ours, each->pid);
			if (each->group != family->group)
				kill(each->pid, number);
		}
	}
	arena_free(&arena);
}

/*
 * The program has a session of its own, which Ctrl-Z does not reach. Looking at cgdelta's state,
 * rather than hearing from a handler, also covers SIGSTOP.
 */
static void stop_with_parent(struct process_family *family)
{
	struct arena arena = {0};
	bool is_stopped = look_up(&arena, getppid()).state == 'T';
	arena_free(&arena);
	if (is_stopped == family->is_stopped)
		return;
	family->is_stopped = is_stopped;
	signal_all(family, is_stopped ? SIGSTOP : SIGCONT);
	if (is_stopped) /* again, for any that was born meanwhile */
		signal_all(family, SIGSTOP);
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
		if (waited == 0 && family->is_stopped)
			signal_all(family, SIGCONT);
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
	/* No signal says that cgdelta has stopped, or (without a subreaper) that a group ended. */
	const struct timespec a_while = {.tv_nsec = 20000000};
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
	                    workspace->trees_lock, process->passed != 0 ? process->passed : -1};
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
	if (process->passed != 0)
		close(process->passed);
	/* Our output's reader must not wait for the supervisor. The lifeline gets a low number. */
	close(STDOUT_FILENO);
	close(STDERR_FILENO);
	dup2(workspace->lifeline, STDIN_FILENO);
	for (bool has_told = false, has_any = true; has_any && await_news(STDIN_FILENO);) {
		stop_with_parent(&family);
		has_any = reap(&family);
		if (family.first == 0 && !has_told)
			has_told = tell(reports,
			                (struct supervisor_report){.status = family.status,
			                                           .has_descendants = has_any});
	}
	end_all(&family);
	_exit(0);
}
