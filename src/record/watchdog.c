/*
 * Cleans up after a recording. A signal handler cannot safely walk a directory, and none runs on
 * SIGKILL, so a process of its own does it. It reads process group ids from a pipe, and acts when
 * the pipe closes, which the system sees to even if we are killed.
 */
#include "watchdog.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "files.h"

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};

/* Global, for the signal handler. */
static volatile sig_atomic_t watchdog_pid, watchdog_pipe = -1;

/* SIGTERM comes first, so that make removes a half-written target and git its lock files. */
void groups_end(const pid_t *groups, size_t count)
{
	for (size_t i = 0; i < count; i++)
		kill(-groups[i], SIGTERM);
	size_t ended = 0;
	for (int hundredths = 0; ended < count && hundredths < 100;) {
		waitpid(groups[ended], NULL, WNOHANG);
		if (kill(-groups[ended], 0) != 0) {
			ended++;
			continue;
		}
		nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
		hundredths++;
	}
	for (; ended < count; ended++) {
		kill(-groups[ended], SIGKILL);
		waitpid(groups[ended], NULL, 0);
	}
}

static _Noreturn void watch(int pipe_end, const char *scratch, struct arena *arena)
{
	setpgid(0, 0);
	for (size_t i = 0; i < LENGTH(interrupts); i++)
		signal(interrupts[i], SIG_IGN);
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		close(fd);
	VEC(pid_t) groups = {0};
	for (pid_t message; read(pipe_end, &message, sizeof message) == sizeof message;) {
		if (message > 0)
			VEC_PUSH(arena, groups, message);
		for (size_t i = 0; i < groups.len; i++)
			if (groups.at[i] == -message)
				groups.at[i] = groups.at[--groups.len];
	}
	groups_end(groups.at, groups.len);
	files_remove_tree(scratch);
	_exit(0);
}

void watchdog_finish(void)
{
	close(watchdog_pipe);
	watchdog_pipe = -1;
	/* Any child is reaped, as a group has not ended while it holds a zombie. */
	while (watchdog_pid > 0) {
		pid_t ended = wait(NULL);
		if (ended == watchdog_pid || (ended < 0 && errno != EINTR))
			watchdog_pid = 0;
	}
}

static void on_interrupt(int number)
{
	watchdog_finish();
	signal(number, SIG_DFL);
	raise(number);
}

bool watchdog_start(const char *scratch, struct diag *diag)
{
	signal(SIGCHLD, SIG_DFL);
	int ends[2];
	if (pipe(ends) != 0)
		return fail(diag, "cannot make a pipe: %s", strerror(errno));
	pid_t pid = fork();
	int error = errno;
	close(ends[pid == 0]);
	if (pid == 0)
		watch(ends[0], scratch, diag->arena);
	fcntl(ends[1], F_SETFD, FD_CLOEXEC);
	watchdog_pipe = ends[1];
	if (pid < 0)
		return fail(diag, "cannot start a process: %s", strerror(error));
	watchdog_pid = pid;
	struct sigaction action = {.sa_handler = on_interrupt};
	sigfillset(&action.sa_mask);
	for (size_t i = 0; i < LENGTH(interrupts); i++) {
		/* One that the caller ignores, as nohup does, stays ignored. */
		struct sigaction old;
		if (sigaction(interrupts[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
			sigaction(interrupts[i], &action, NULL);
	}
	return true;
}

static void tell(pid_t message)
{
	while (watchdog_pipe >= 0 && write(watchdog_pipe, &message, sizeof message) < 0 &&
	       errno == EINTR)
		continue;
}

void watchdog_add(pid_t group)
{
	tell(group);
}

void watchdog_forget(pid_t group)
{
	tell(-group);
}
