/* Opens the inputs, and reads two large files side by side. */
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli.h"
#include "progress.h"

enum {
	WORTH_A_THREAD = 2 << 20, /* bytes; below it, one thread is as fast and needs less memory */
	THREAD_STACK = 512 << 10,
};

static enum read_result read_path(struct reader *reader, const char *path, enum side side)
{
	bool is_stdin = strcmp(path, "-") == 0;
	struct input input = {is_stdin ? STDIN_FILENO : open(path, O_RDONLY),
	                      is_stdin ? "(standard input)" : path, progress_add};
	if (input.fd < 0) {
		fail(reader->diag, "%s: %s", path, strerror(errno));
		return READ_BROKEN;
	}
	enum read_result result =
	        side == SIDES ? read_both(reader, &input) : read_side(reader, &input, side);
	if (!is_stdin)
		close(input.fd);
	return result;
}

enum read_result input_read(struct reader *reader, const char *path, enum side side)
{
	progress_expect(0);
	enum read_result result = read_path(reader, path, side);
	progress_wipe();
	return result;
}

/* The candidate is read with nothing shared: its own arena, names and diag. */
struct errand {
	const char *path;
	struct arena arena;
	struct diag diag;
	struct reader reader;
};

static void *run_errand(void *argument)
{
	struct errand *errand = argument;
	read_path(&errand->reader, errand->path, CAND);
	return NULL;
}

static bool start_thread(pthread_t *thread, struct errand *errand)
{
	pthread_attr_t attributes;
	if (pthread_attr_init(&attributes) != 0)
		return false;
	bool is_started = pthread_attr_setstacksize(&attributes, THREAD_STACK) == 0 &&
	                  pthread_create(thread, &attributes, run_errand, errand) == 0;
	pthread_attr_destroy(&attributes);
	return is_started;
}

/* 0 for a pipe, which might never end, and so must not be waited for once the base has failed. */
static uint64_t file_size(const char *path)
{
	struct stat status;
	bool is_file =
	        strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
	return is_file ? (uint64_t)status.st_size : 0;
}

static void read_side_by_side(struct reader *reader, const char *const paths[SIDES])
{
	struct errand errand = {paths[CAND], .diag.arena = &errand.arena};
	reader_start(&errand.reader, &errand.arena, &errand.diag, reader->keep_callers);
	pthread_t thread;
	bool has_thread = start_thread(&thread, &errand);
	read_path(reader, paths[BASE], BASE);
	if (has_thread)
		pthread_join(thread, NULL);
	else
		run_errand(&errand);
	reader_adopt(reader, &errand.reader, CAND);
}

bool input_read_pair(struct reader *reader, const char *const paths[SIDES])
{
	uint64_t sizes[SIDES] = {file_size(paths[BASE]), file_size(paths[CAND])};
	progress_expect(sizes[BASE] > 0 && sizes[CAND] > 0 ? sizes[BASE] + sizes[CAND] : 0);
	if (sizes[BASE] >= WORTH_A_THREAD && sizes[CAND] >= WORTH_A_THREAD)
		read_side_by_side(reader, paths);
	else if (read_path(reader, paths[BASE], BASE) == READ_OK)
		read_path(reader, paths[CAND], CAND);
	progress_wipe();
	return !reader->diag->failed;
}

bool input_is_directory(const char *path)
{
	struct stat status;
	return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}
