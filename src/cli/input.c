/* Opens an input, and shows progress on a terminal if it is slow to read. */
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "cli.h"

/* One for the whole run, so that a long suite of small files shows progress too. */
static struct {
	double next_at; /* 0 until reading has begun */
	size_t shown;   /* columns to wipe */
} progress;

static double seconds_now(void)
{
	struct timespec now = {0};
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void wipe_progress(struct buf *line)
{
	buf_add_text(line, "\r");
	buf_repeat(line, " ", progress.shown);
	buf_add_text(line, "\r");
	progress.shown = 0;
}

static void show_progress(const struct input *input, uint64_t bytes)
{
	enum {
		NAME_BYTES = 30
	};
	double now = seconds_now();
	if (now < progress.next_at)
		return;
	progress.next_at = now + 0.2;
	struct arena arena = {0};
	struct buf line = {.arena = &arena};
	wipe_progress(&line);
	size_t start = line.len;
	buf_add_text(&line, "reading ");
	escape_text(&line, str_head(str_basename(str_from(input->path)), NAME_BYTES));
	buf_printf(&line, ": %s MB", count_text((int64_t)(bytes / 1000000)).text);
	struct stat status;
	if (fstat(input->fd, &status) == 0 && S_ISREG(status.st_mode))
		buf_printf(&line, " of %s", count_text(status.st_size / 1000000).text);
	progress.shown = line.len - start;
	output_aside(buf_str(&line));
	arena_free(&arena);
}

enum read_result input_read(struct reader *reader, const char *path, enum side side)
{
	bool is_stdin = strcmp(path, "-") == 0;
	struct input input = {is_stdin ? STDIN_FILENO : open(path, O_RDONLY),
	                      is_stdin ? "(standard input)" : path, NULL};
	if (input.fd < 0) {
		fail(reader->diag, "%s: %s", path, strerror(errno));
		return READ_BROKEN;
	}
	if (isatty(STDERR_FILENO))
		input.progress = show_progress;
	if (progress.next_at == 0)
		progress.next_at = seconds_now() + 1;
	enum read_result result =
	        side == SIDES ? read_both(reader, &input) : read_side(reader, &input, side);
	if (!is_stdin)
		close(input.fd);
	if (progress.shown > 0) {
		struct buf line = {.arena = reader->arena};
		wipe_progress(&line);
		output_aside(buf_str(&line));
	}
	return result;
}

bool input_is_directory(const char *path)
{
	struct stat status;
	return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}
