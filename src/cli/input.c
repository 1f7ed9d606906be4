/* Opens the inputs, and reads two large files side by side. */
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/cli.h"

enum {
	WORTH_A_THREAD =
	        512 << 10 /* bytes; below it, one thread is as fast and needs less memory */
};

static bool input_open(struct input *input, const char *path, struct diag *diag)
{
	bool is_stdin = strcmp(path, "-") == 0;
	input->fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
	input->path = is_stdin ? "(standard input)" : path;
	return input->fd >= 0 || fail(diag, "%s: %s", path, strerror(errno));
}

/* Its name is random, and the same comparison must give the same bytes. */
static void leave_out_scratch(struct input *input, const struct read_options *options)
{
	struct str path = str_from(input->path);
	if (options->scratch != NULL && str_eat(&path, options->scratch) && str_eat(&path, "/"))
		input->path = path.ptr;
}

static void input_close(const struct input *input, const char *path)
{
	if (strcmp(path, "-") != 0)
		close(input->fd);
}

enum read_result input_read(struct reader *reader, const char *path, enum side side)
{
	struct input input = {.progress = progress_add};
	if (!input_open(&input, path, reader->diag))
		return READ_BROKEN;
	leave_out_scratch(&input, &reader->options);
	enum read_result result =
	        side == NO_SIDE ? read_both(reader, &input) : read_side(reader, &input, side);
	input_close(&input, path);
	return result;
}

enum read_result input_read_sum(struct reader *reader, const text_list *paths, enum side side)
{
	struct sum sum;
	sum_start(&sum, reader, paths->at[0]);
	for (size_t i = 0; i < paths->len && !reader->diag->failed; i++) {
		struct input input = {.progress = progress_add};
		if (!input_open(&input, paths->at[i], reader->diag))
			break;
		sum_add(&sum, &input);
		input_close(&input, paths->at[i]);
	}
	return sum_finish(&sum, side);
}

bool input_read_patch(struct options *options, struct diag *diag)
{
	struct input input = {0};
	if (options->patch_path == NULL)
		return true;
	if (!input_open(&input, options->patch_path, diag))
		return false;
	leave_out_scratch(&input, &options->read);
	struct patch *patch = NEW(diag->arena, struct patch, 1);
	options->diff.patch = patch;
	patch_read(diag->arena, &input, diag, patch);
	input_close(&input, options->patch_path);
	return !diag->failed;
}

static bool read_policy(struct policy *policy, const char *path,
                        bool (*read)(struct policy *, const struct input *, struct diag *),
                        struct diag *diag)
{
	struct input input = {0};
	if (path == NULL || !input_open(&input, path, diag))
		return path == NULL;
	read(policy, &input, diag);
	input_close(&input, path);
	return !diag->failed;
}

bool input_read_policy(struct options *options, struct diag *diag)
{
	return read_policy(&options->gate.policy, options->limits_path, policy_read_limits, diag) &&
	       read_policy(&options->gate.policy, options->accept_path, policy_read_acceptances,
	                   diag);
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
		input_read(job->readers[side], job->paths[side], (enum side)side);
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
			if (input_read(reader, paths[side].at[run], side) != READ_OK)
				return;
			reader_keep_run(reader, side);
		}
	}
}

bool input_read_operands(struct reader *reader, const struct options *options)
{
	const text_list *operands = options->operands;
	bool has_two = operands[CAND].len > 0;
	const char *const paths[SIDES] = {operands[BASE].len > 0 ? operands[BASE].at[0] : "-",
	                                  has_two ? operands[CAND].at[0] : NULL};
	uint64_t base_size = has_two ? file_size(paths[BASE]) : 0;
	uint64_t cand_size = has_two ? file_size(paths[CAND]) : 0;
	progress_start(!options->has_runs && base_size > 0 && cand_size > 0 ? base_size + cand_size
	                                                                    : 0);
	if (options->has_runs)
		read_runs(reader, operands);
	else if (!has_two)
		input_read(reader, paths[BASE], NO_SIDE);
	else if (base_size >= WORTH_A_THREAD && cand_size >= WORTH_A_THREAD)
		read_side_by_side(reader, paths);
	else if (input_read(reader, paths[BASE], BASE) == READ_OK)
		input_read(reader, paths[CAND], CAND);
	progress_wipe();
	return !reader->diag->failed;
}

bool input_is_directory(const char *path)
{
	struct stat status;
	return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}
