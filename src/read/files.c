/* Opens the inputs, and reads two large files side by side. */
#include "read/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/workers.h"

enum {
	WORTH_A_THREAD =
	        512 << 10 /* bytes; below it, one thread is as fast and needs less memory */
};

bool input_open(struct input *input, const char *path, const struct read_options *options,
                struct diag *diag)
{
	bool is_stdin = strcmp(path, "-") == 0;
	*input = (struct input){is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC),
	                        is_stdin ? "(standard input)" : path, options->progress};
	/* The scratch directory's name is random, and would make two reports differ. */
	struct str rest = str_from(path);
	if (options->scratch != NULL && str_eat(&rest, options->scratch) && str_eat(&rest, "/"))
		input->path = rest.ptr;
	return input->fd >= 0 || fail(diag, "%s: %s", path, strerror(errno));
}

void input_close(const struct input *input, const char *path)
{
	if (strcmp(path, "-") != 0)
		close(input->fd);
}

enum read_result read_file(struct reader *reader, const char *path, enum side side)
{
	struct input input;
	if (!input_open(&input, path, &reader->options, reader->diag))
		return READ_BROKEN;
	enum read_result result = read_side(reader, &input, side);
	input_close(&input, path);
	return result;
}

/* 0 for a pipe, which might never end, and so must not be waited for once the base has failed. */
static uint64_t file_size(const char *path)
{
	struct stat status;
	bool is_file =
	        strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
	return is_file ? (uint64_t)status.st_size : 0;
}

/* Each side is read with nothing shared: the candidate has its own arena, names and diag. */
struct two_readers {
	const char *const *paths;
	struct reader *readers[SIDES];
	atomic_uint next_side;
};

static void *read_sides(void *argument)
{
	struct two_readers *job = argument;
	for (unsigned side; (side = atomic_fetch_add(&job->next_side, 1)) < SIDES;)
		read_file(job->readers[side], job->paths[side], (enum side)side);
	return NULL;
}

static void read_side_by_side(struct reader *reader, const char *const paths[SIDES])
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	struct reader other;
	reader_start(&other, &arena, &diag, reader->options);
	workers_run(SIDES, read_sides, &(struct two_readers){paths, {reader, &other}, BASE});
	reader_adopt(reader, &other, CAND);
}

static void read_runs(struct reader *reader, const text_list paths[SIDES])
{
	for (enum side side = BASE; side < SIDES; side++) {
		for (size_t run = 0; run < paths[side].len; run++) {
			if (read_file(reader, paths[side].at[run], side) != READ_OK)
				return;
			reader_keep_run(reader, side);
		}
	}
}

uint64_t operands_size(const struct operands *operands)
{
	if (operands->has_runs || operands->sides[CAND].len == 0)
		return 0;
	uint64_t base = file_size(operands->sides[BASE].at[0]);
	uint64_t cand = file_size(operands->sides[CAND].at[0]);
	return base >= WORTH_A_THREAD && cand >= WORTH_A_THREAD ? base + cand : 0;
}

bool read_operands(struct reader *reader, const struct operands *operands)
{
	const text_list *sides = operands->sides;
	const char *const paths[SIDES] = {sides[BASE].at[0], sides[CAND].at[0]};
	if (operands->has_runs)
		read_runs(reader, sides);
	else if (operands_size(operands) > 0)
		read_side_by_side(reader, paths);
	else if (read_file(reader, paths[BASE], BASE) == READ_OK)
		read_file(reader, paths[CAND], CAND);
	return !reader->diag->failed;
}
