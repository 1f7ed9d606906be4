/* Shows the progress of reading or recording. Standard error is global, and so is this state. */
#include <pthread.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "cli/cli.h"

static struct {
	pthread_mutex_t lock;
	bool is_wanted;
	double next_at;
	uint64_t bytes, expected;
	int shown; /* columns to wipe */
} progress = {.lock = PTHREAD_MUTEX_INITIALIZER};

static double seconds_now(void)
{
	struct timespec now = {0};
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void progress_start(uint64_t expected_bytes)
{
	progress.expected = expected_bytes;
	progress.is_wanted = isatty(STDERR_FILENO);
	progress.next_at = seconds_now() + 1;
}

void progress_add(uint64_t bytes)
{
	if (!progress.is_wanted)
		return;
	pthread_mutex_lock(&progress.lock);
	progress.bytes += bytes;
	if (seconds_now() >= progress.next_at) {
		progress.next_at = seconds_now() + 0.2;
		char line[100];
		progress.shown =
		        snprintf(line, sizeof line, "\rcgdelta: read %s MB%s%s",
		                 count_text((int64_t)(progress.bytes / 1000000)).text,
		                 progress.expected > 0 ? " of " : "",
		                 progress.expected > 0
		                         ? count_text((int64_t)(progress.expected / 1000000)).text
		                         : "");
		output_stderr(str_from(line));
	}
	pthread_mutex_unlock(&progress.lock);
}

/* Begins a wrapped line, so that a CI log cannot take the line for a command. */
#define CONTINUED "... "

/* As much as a terminal shows on one line, up to the end of a word. A log has no such limit. */
static struct str first_line(struct str text, size_t most_columns)
{
	struct winsize size = {0};
	if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > sizeof CONTINUED &&
	    size.ws_col - sizeof CONTINUED < most_columns)
		most_columns = size.ws_col - sizeof CONTINUED;
	if (text.len <= most_columns)
		return text;
	size_t end = most_columns;
	while (end > 0 && text.ptr[end] != ' ')
		end--;
	return str_head(text, end > 0 ? end : most_columns);
}

/* A terminal has one line that is written over, and a log gets a line for each step. */
static void say(const char *text, bool is_passing)
{
	enum {
		MOST_COLUMNS = 77
	};
	progress_wipe();
	struct arena arena = {0};
	struct buf message = {.arena = &arena}, shown = {.arena = &arena};
	buf_add_text(&message, is_passing ? "cgdelta: " : "cgdelta: ... ");
	escape_to_ascii(&message, str_trim(str_from(text)));
	struct str rest = buf_str(&message);
	do {
		struct str line = first_line(rest, is_passing ? MOST_COLUMNS : SIZE_MAX);
		buf_add_text(&shown, shown.len > 0 ? CONTINUED : "");
		buf_printf(&shown, is_passing ? "\r%.*s" : "%.*s\n", (int)line.len, line.ptr);
		rest = str_trim(str_skip(rest, line.len));
	} while (!is_passing && rest.len > 0);
	output_stderr(buf_str(&shown));
	progress.shown = is_passing ? (int)shown.len - 1 : 0;
	arena_free(&arena);
}

void progress_say(const char *text)
{
	say(text, isatty(STDERR_FILENO));
}

void progress_announce(const char *text)
{
	say(text, false);
}

void progress_wipe(void)
{
	char line[104];
	if (progress.shown == 0)
		return;
	snprintf(line, sizeof line, "\r%*s\r", progress.shown, "");
	output_stderr(str_from(line));
	progress.shown = 0;
}
