/* Shows how far reading or recording has got. There is one standard error, so its state is global.
 */
#include <pthread.h>
#include <stdio.h>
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

/* A terminal has one line that is written over, and a log gets a line for each step. */
static void say(const char *text, bool is_passing)
{
	enum {
		MOST_COLUMNS = 68
	};
	progress_wipe();
	struct arena arena = {0};
	struct buf line = {.arena = &arena};
	escape_to_ascii(&line, str_trim(str_from(text)));
	struct str shown = str_head(buf_str(&line), is_passing ? MOST_COLUMNS : SIZE_MAX);
	struct buf whole = {.arena = &arena};
	buf_printf(&whole, is_passing ? "\rcgdelta: %.*s" : "cgdelta: ... %.*s\n", STR_ARG(shown));
	output_stderr(buf_str(&whole));
	progress.shown = is_passing ? (int)whole.len - 1 : 0;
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
