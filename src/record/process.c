/* Starts other programs, waits for them, and says how they failed. */
#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/personality.h>
#endif

#include "files.h"
#include "watchdog.h"

extern char **environ; /* NOLINT(readability-redundant-declaration) */

/* What a child sends back if it cannot become the program. */
struct obstacle {
	const char *path; /* valid in the parent too, of which the child is a copy */
	int error;
};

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

static bool redirect(int stream, const char *path, int flags)
{
	int fd = open(path, flags, 0666);
	return fd >= 0 && dup2(fd, stream) >= 0 && close(fd) == 0;
}

/* Neither our signal settings nor our caller's reach the program, nor any open file. */
static void drop_inheritance(struct arena *arena)
{
	enum {
		MOST_SIGNALS = 64,
		USUAL_DESCRIPTORS = 256
	};
	for (int number = 1; number <= MOST_SIGNALS; number++)
		signal(number, SIG_DFL);
	sigset_t none;
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	for (int fd = STDERR_FILENO + 1; fd < USUAL_DESCRIPTORS; fd++)
		fcntl(fd, F_SETFD, FD_CLOEXEC);
	/* The limit may be a billion, too many to try each. */
	text_list open_ones = files_list(arena, "/dev/fd");
	for (size_t i = 0; i < open_ones.len; i++) {
		long fd = strtol(open_ones.at[i], NULL, 10);
		if (fd >= USUAL_DESCRIPTORS)
			fcntl((int)fd, F_SETFD, FD_CLOEXEC);
	}
}

/* Returns only on failure, with the path that was at fault. */
static const char *become(const struct process *process, const char *program, struct arena *arena)
{
	const int anew = O_WRONLY | O_CREAT | O_TRUNC;
	const char *input = process->input != NULL ? process->input : "/dev/null";
	/* With no terminal, a program that wants a password fails, and does not wait unseen. */
	setsid();
	watchdog_add(getpid());
	drop_inheritance(arena);
	if (!redirect(STDIN_FILENO, input, O_RDONLY))
		return input;
	if (!redirect(STDOUT_FILENO, process->output, anew))
		return process->output;
	if (process->errors == NULL)
		dup2(STDOUT_FILENO, STDERR_FILENO);
	else if (!redirect(STDERR_FILENO, process->errors, anew))
		return process->errors;
	if (process->directory != NULL && chdir(process->directory) != 0)
		return process->directory;
#ifdef __linux__
	if (process->has_fixed_addresses)
		personality((unsigned long)personality(0xffffffff) | ADDR_NO_RANDOMIZE);
#endif
	execve(program, (char *const *)process->argv,
	       process->environment != NULL ? (char *const *)process->environment : environ);
	return program;
}

bool process_start(struct process *process, struct diag *diag)
{
	const char *name = process->argv[0];
	const char *program = process_find(diag->arena, name);
	if (program == NULL)
		return fail(diag, "cannot run %s: it is not on the PATH; is it installed?", name);
	int ends[2];
	if (pipe(ends) != 0)
		return fail(diag, "cannot run %s: %s", name, strerror(errno));
	pid_t pid = fork();
	struct obstacle obstacle = {program, errno};
	if (pid == 0) {
		obstacle.path = become(process, program, diag->arena);
		obstacle.error = errno;
		_exit(write(ends[1], &obstacle, sizeof obstacle) < 0 ? 126 : 127);
	}
	close(ends[1]);
	bool has_started = pid > 0 && read(ends[0], &obstacle, sizeof obstacle) <= 0;
	close(ends[0]);
	process->pid = pid > 0 ? pid : 0;
	if (has_started)
		return true;
	process_wait(process, 1);
	return fail(diag, "cannot run %s: %s: %s", name, obstacle.path, strerror(obstacle.error));
}

struct process *process_wait(struct process *processes, size_t count)
{
	size_t running = 0;
	pid_t wanted = -1;
	for (size_t i = 0; i < count; i++)
		if (processes[i].pid != 0)
			wanted = running++ == 0 ? processes[i].pid : -1;
	while (running > 0) {
		int status = -1;
		pid_t ended = waitpid(wanted, &status, 0);
		if (ended < 0 && errno == EINTR)
			continue;
		for (size_t i = 0; i < count; i++) {
			struct process *process = &processes[i];
			if (process->pid == 0 || (ended > 0 && process->pid != ended))
				continue;
			watchdog_forget(process->pid);
			process->pid = 0;
			process->status = status;
			return process;
		}
	}
	return NULL;
}

bool process_has_ended(struct process *process)
{
	process->status = -1;
	if (waitpid(process->pid, &process->status, WNOHANG) == 0)
		return false;
	watchdog_forget(process->pid);
	process->pid = 0;
	return true;
}

void process_stop(struct process *processes, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (processes[i].pid == 0)
			continue;
		groups_end(&processes[i].pid, 1);
		watchdog_forget(processes[i].pid);
		processes[i].pid = 0;
		processes[i].status = -1;
	}
}

bool process_succeeded(const struct process *process)
{
	return WIFEXITED(process->status) && WEXITSTATUS(process->status) == 0;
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
	if (WIFSIGNALED(process->status))
		buf_printf(&message, "was killed by signal %d (%s)", WTERMSIG(process->status),
		           strsignal(WTERMSIG(process->status)));
	else
		buf_printf(&message, "ended with status %d", WEXITSTATUS(process->status));
	str_list lines = last_lines(diag->arena,
	                            process->errors != NULL ? process->errors : process->output);
	if (lines.len > 0)
		buf_add_text(&message, "; its output ends:");
	if (!diag->failed)
		diag->quoted_lines = lines;
	return fail(diag, "%s %s", what, buf_terminated(&message));
}
