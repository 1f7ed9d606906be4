/*
 * Valgrind names a file by process id and dump number. After exec the id is the same and the
 * numbers start again, so the new program would overwrite the dumps of the old. We therefore move
 * each file away as soon as it appears, which takes far less time than Valgrind needs to start.
 * The log says which files there should be, so that a loss is an error and never a lower count.
 */
#include "dumps.h"

#include <stdlib.h>

#include "../workspace/files.h"

/* Valgrind goes on writing to a file that it has open, wherever that is moved. */
void dumps_collect(struct arena *arena, const char *from, const char *to, collected_list *files)
{
	struct arena passing = {0};
	text_list names = files_list(&passing, from);
	for (size_t i = 0; i < names.len; i++) {
		struct collected_file file = {arena_copy(arena, str_from(names.at[i])).ptr,
		                              text_printf(arena, "%s/%zu", to, files->len)};
		if (rename(path_in(&passing, from, file.name), file.path) == 0)
			VEC_PUSH(arena, *files, file);
	}
	arena_free(&passing);
}

/* The oldest of that name. Each Callgrind makes an empty file as it starts, to see that it can. */
static const char *take_file(struct arena *arena, collected_list *files, struct str name)
{
	/* A benchmark that pauses has thousands. */
	for (; files->len > 0 && files->at[0].path == NULL; files->len--)
		files->at++;
	for (size_t i = 0; i < files->len; i++) {
		const char *path = files->at[i].path;
		if (path == NULL || !str_is(name, files->at[i].name))
			continue;
		files->at[i].path = NULL;
		if (files_head(arena, path, 1).len > 0)
			return path;
	}
	return NULL;
}

/* The basic block at which a dump's counts begin; or -1 if it has no cost. */
static int64_t first_block(const char *path)
{
	FILE *file = fopen(path, "r");
	char *text = NULL;
	size_t room = 0;
	int64_t block = -1;
	while (file != NULL && getline(&text, &room, file) > 0) {
		struct str line = str_from(text);
		if (str_eat(&line, "desc: Timerange: Basic block "))
			block = strtoll(line.ptr, NULL, 10);
		if (str_starts(line, "summary:")) {
			block = strpbrk(text, "123456789") != NULL ? block : -1;
			break;
		}
	}
	free(text);
	if (file != NULL)
		fclose(file);
	return block;
}

/* A child inherits nothing if its counts begin at a dump that was made for a fork: its own. */
static bool has_inherited(const struct log *log, size_t child, const char *path, bool *is_used)
{
	int64_t block = first_block(path);
	for (size_t i = child; block >= 0 && i-- > 0;) {
		if (log->dumps.at[i].precedes_fork && log->dumps.at[i].block == block &&
		    !is_used[i]) {
			is_used[i] = true;
			return false;
		}
	}
	return block >= 0;
}

struct chosen_dumps dumps_choose(struct arena *arena, const struct log *log, collected_list files)
{
	struct chosen_dumps chosen = {0};
	bool *is_used = NEW(arena, bool, log->dumps.len);
	for (size_t i = 0; i < log->dumps.len; i++) {
		const struct dump *dump = &log->dumps.at[i];
		const char *path = take_file(arena, &files, dump->name);
		chosen.missing += path == NULL;
		if (path == NULL || dump->is_discarded)
			continue;
		chosen.has_doubled |= dump->follows_fork && has_inherited(log, i, path, is_used);
		VEC_PUSH(arena, chosen.paths, path);
		VEC_PUSH(arena, chosen.logged, *dump);
	}
	return chosen;
}
