/* All writing to the two standard streams. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "cli/cli.h"
#include "report/describe.h"

/*
 * A file that we open would take a closed stream's number, and the report would go into it. So we
 * put something there that is open the wrong way round, and fails each use as a closed one does.
 */
static void occupy_closed_streams(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0 &&
		    open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0)
			open("/", O_RDONLY);
}

void output_prepare(void)
{
	occupy_closed_streams();
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
}

/* Returns 0, or the error's number. */
static int write_all(int fd, struct str text)
{
	enum {
		MOST_AT_ONCE = 1 << 30
	};
	while (text.len > 0) {
		ssize_t written = write(fd, text.ptr, str_head(text, MOST_AT_ONCE).len);
		if (written >= 0)
			text = str_skip(text, (size_t)written);
		else if (errno == EINTR || errno == EAGAIN)
			poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
		else
			return errno;
	}
	return 0;
}

bool output_write(struct str text, struct diag *diag)
{
	int error = write_all(STDOUT_FILENO, text);
	return error == 0 || error == EPIPE ||
	       fail(diag, "cannot write the report: %s", strerror(error));
}

bool output_step_summary(const char *path, struct str text, struct diag *diag)
{
	int fd = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
	int error = fd >= 0 ? write_all(fd, text) : errno;
	if (fd >= 0 && close(fd) != 0 && error == 0)
		error = errno;
	return error == 0 ||
	       fail(diag, "%s, which GITHUB_STEP_SUMMARY names: %s", path, strerror(error));
}

void output_stderr(struct str text)
{
	write_all(STDERR_FILENO, text);
}

static void output_message(struct arena *arena, const char *label, struct str message)
{
	struct buf line = {.arena = arena};
	buf_add_text(&line, label);
	escape_text(&line, message);
	buf_add_byte(&line, '\n');
	output_stderr(buf_str(&line));
	arena_release(arena, line.ptr);
}

void output_warnings(const struct diag *diag)
{
	for (size_t i = 0; i < diag->warnings.len; i++)
		output_message(diag->arena, "cgdelta: warning: ", diag->warnings.at[i].message);
}

void output_doubts(struct arena *arena, enum outcome outcome, const struct doubts *doubts)
{
	if (outcome == OUTCOME_INCONCLUSIVE)
		output_message(arena, "cgdelta: the verdict is inconclusive. ",
		               str_from(waiver_advice(arena, doubts)));
}

/* The margin keeps a CI log from taking the line for a command. Tabs keep their columns. */
static void output_quoted(struct arena *arena, struct str line)
{
	enum {
		TAB_COLUMNS = 8
	};
	struct buf expanded = {.arena = arena};
	for (size_t i = 0; i < line.len; i++)
		if (line.ptr[i] == '\t')
			buf_repeat(&expanded, " ", TAB_COLUMNS - expanded.len % TAB_COLUMNS);
		else
			buf_add_byte(&expanded, line.ptr[i]);
	output_message(arena, "  | ", buf_str(&expanded));
}

void output_error(const struct diag *diag)
{
	output_message(diag->arena, "cgdelta: ", diag->error);
	for (size_t i = 0; i < diag->quoted_lines.len; i++)
		output_quoted(diag->arena, diag->quoted_lines.at[i]);
	if (diag->advice.len > 0)
		output_message(diag->arena, "cgdelta: ", diag->advice);
}
