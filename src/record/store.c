/*
 * Writes the files of --record and --keep. What is left of an earlier recording would be compared
 * as if it were new, so it is removed. A file is known to be ours by a comment that holds its own
 * name, which a copy that the user saved under another name does not match.
 */
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "recorder.h"
#include "workspace/files.h"

#define UNFINISHED ".new"
#define STEADY_MARK "# cgdelta found this cost to repeat\n"

enum {
	MARKS_BYTES = 512 /* they come first in a file */
};

static const char *mark_for(struct arena *arena, const char *path)
{
	struct str name = str_basename(str_from(path));
	str_chop(&name, UNFINISHED);
	return text_printf(arena, "# cgdelta recorded %.*s\n", STR_ARG(name));
}

static bool is_ours(struct arena *arena, const char *path)
{
	struct stat status;
	if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
		return false;
	/* An empty patch is left empty, as with a comment it would be no patch. */
	if (status.st_size == 0)
		return str_ends(str_from(path), "/" STORED_PATCH);
	return str_has(files_head(arena, path, MARKS_BYTES), mark_for(arena, path));
}

static const char *destination(const struct store *store, size_t i, const char *suffix,
                               struct arena *arena)
{
	return text_printf(arena, "%s/%s%s", store->directory, store->files.at[i].path, suffix);
}

bool store_check(const struct store *store, struct diag *diag)
{
	if (!files_make_directory(store->directory, diag))
		return false;
	if (access(store->directory, W_OK) != 0)
		return files_fail("write in", store->directory, diag);
	for (size_t i = 0; i < 2 * store->files.len; i++) {
		const char *path = destination(store, i / 2, i % 2 ? UNFINISHED : "", diag->arena);
		struct stat status;
		if (lstat(path, &status) == 0 && !is_ours(diag->arena, path))
			return fail(diag,
			            "%s is in the way, and cgdelta did not record it; move it, or "
			            "choose another directory",
			            path);
	}
	return true;
}

static bool write_marked(const struct stored_file *file, const char *path, struct diag *diag)
{
	const char *copy_from = file->copy_from;
	if (!files_make_parent(path, diag))
		return false;
	FILE *to = fopen(path, "w");
	if (to == NULL)
		return files_fail("write", path, diag);
	/* Viewers know a profile by its first line. */
	static const char format_line[] = "# callgrind format\n";
	struct str head = files_head(diag->arena, copy_from, strlen(format_line));
	FILE *from = fopen(copy_from, "r");
	if (from != NULL && str_is(head, format_line) && fseek(from, (long)head.len, SEEK_SET) == 0)
		fputs(format_line, to);
	if (head.len > 0)
		fputs(mark_for(diag->arena, path), to);
	fputs(file->is_steady ? STEADY_MARK : "", to);
	files_append(from, copy_from, to, diag);
	return files_close(to, path, diag);
}

/* Adds our files in the directory, and in those of its runs; then those directories. */
static void find_ours(struct arena *arena, const char *directory, text_list *found)
{
	text_list directories = {0};
	VEC_PUSH(arena, directories, directory);
	for (size_t d = 0; d < directories.len; d++) {
		size_t before = found->len;
		text_list names = files_list(arena, directories.at[d]);
		for (size_t i = 0; i < names.len; i++) {
			const char *path =
			        text_printf(arena, "%s/%s", directories.at[d], names.at[i]);
			if (d == 0 && str_all(str_from(names.at[i]), is_digit))
				VEC_PUSH(arena, directories, path);
			else if (is_ours(arena, path))
				VEC_PUSH(arena, *found, path);
		}
		if (d > 0 && found->len > before)
			VEC_PUSH(arena, *found, directories.at[d]);
	}
}

/* The files of the recording that is there now, and the directories of its runs. */
static text_list list_earlier(const struct store *store, struct arena *arena)
{
	text_list found = {0};
	if (!store->has_sides) {
		find_ours(arena, store->directory, &found);
		return found;
	}
	find_ours(arena, text_printf(arena, "%s/base", store->directory), &found);
	find_ours(arena, text_printf(arena, "%s/cand", store->directory), &found);
	const char *patch = text_printf(arena, "%s/" STORED_PATCH, store->directory);
	if (is_ours(arena, patch))
		VEC_PUSH(arena, found, patch);
	return found;
}

static void replace_earlier(const struct store *store, struct diag *diag)
{
	struct arena *arena = diag->arena;
	text_list earlier = {0};
	text_list found = list_earlier(store, arena);
	/* What a killed run left unfinished goes first, as a new file may take its name. */
	for (size_t i = 0; i < found.len; i++)
		if (str_ends(str_from(found.at[i]), UNFINISHED))
			unlink(found.at[i]);
		else
			VEC_PUSH(arena, earlier, found.at[i]);
	size_t written = 0;
	for (; written < store->files.len && !diag->failed; written++)
		write_marked(&store->files.at[written],
		             destination(store, written, UNFINISHED, arena), diag);
	for (size_t i = 0; i < earlier.len && !diag->failed; i++)
		if (remove(earlier.at[i]) != 0 && is_ours(arena, earlier.at[i]))
			files_fail("remove", earlier.at[i], diag);
	for (size_t i = 0; i < written; i++) {
		const char *unfinished = destination(store, i, UNFINISHED, arena);
		const char *path = destination(store, i, "", arena);
		if (!diag->failed && rename(unfinished, path) != 0)
			files_fail("write", path, diag);
		if (diag->failed)
			unlink(unfinished);
	}
}

bool store_write(const struct store *store, struct diag *diag)
{
	if (!store_check(store, diag))
		return false;
	sigset_t all;
	sigset_t before;
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &before);
	replace_earlier(store, diag);
	sigprocmask(SIG_SETMASK, &before, NULL);
	return !diag->failed;
}

/* One --keep replaces all of an earlier one, so files in these places were recorded together. */
bool record_was_kept_steady(struct arena *arena, const char *patch, const char *const paths[SIDES])
{
	struct str directory = str_from(patch), base = str_from(paths[BASE]),
	           cand = str_from(paths[CAND]);
	if (!str_chop(&directory, STORED_PATCH) || !str_has_prefix(base, directory) ||
	    !str_has_prefix(cand, directory))
		return false;
	base = str_skip(base, directory.len);
	cand = str_skip(cand, directory.len);
	return str_eat(&base, "base/") && str_eat(&cand, "cand/") && str_equal(base, cand) &&
	       is_ours(arena, patch) && is_ours(arena, paths[BASE]) &&
	       is_ours(arena, paths[CAND]) &&
	       str_has(files_head(arena, paths[BASE], MARKS_BYTES), STEADY_MARK);
}
