/*
 * A build's products can take gigabytes, and runs seldom alter them. So the tree is noted by what
 * lstat() says, and a large file is copied only once a run has been seen to alter it.
 */
#include "built_tree.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../workspace/files.h"

enum {
	SMALL_FILE_BYTES = 1 << 20,
	/* For the small files together. Each counts as a block more, for the time to open it. */
	MOST_COPIED_BYTES = 32 << 20,
	BLOCK_BYTES = 4096,
	NO_COPY = -1
};

struct noted_file {
	struct stat status;
	off_t copy_at;      /* in the file of copies; or NO_COPY */
	const char *target; /* of a link; or NULL */
};

static bool copy_bytes(int from, off_t from_at, int to, off_t to_at, off_t size)
{
	char bytes[1 << 16];
	for (off_t done = 0; done < size;) {
		size_t wanted =
		        size - done < (off_t)sizeof bytes ? (size_t)(size - done) : sizeof bytes;
		ssize_t got = pread(from, bytes, wanted, from_at + done);
		if (got <= 0 || pwrite(to, bytes, (size_t)got, to_at + done) != got)
			return false;
		done += got;
	}
	return true;
}

static void note_file(struct built_tree *tree, const char *path)
{
	struct noted_file file = {.copy_at = NO_COPY};
	if (lstat(path, &file.status) != 0)
		return;
	if (S_ISLNK(file.status.st_mode))
		file.target = link_target(&tree->arena, path);
	names_add(&tree->paths, str_from(path));
	VEC_PUSH(&tree->arena, tree->files, file);
}

/* The files nearest the root come first, and products are seldom among those. */
static void copy_files(struct built_tree *tree)
{
	int copies = open(tree->copies, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
	off_t end = 0, room = MOST_COPIED_BYTES;
	for (name_id id = 0; id < tree->files.len && copies >= 0; id++) {
		struct noted_file *file = &tree->files.at[id];
		struct str path = names_text(&tree->paths, id);
		off_t size = file->status.st_size;
		bool is_cheap = size <= SMALL_FILE_BYTES && room > 0;
		if (!S_ISREG(file->status.st_mode) ||
		    (!is_cheap && names_find(&tree->lost_paths, path) == NONE))
			continue;
		int from = open(path.ptr, O_RDONLY | O_CLOEXEC);
		if (from < 0)
			continue;
		if (copy_bytes(from, 0, copies, end, size)) {
			file->copy_at = end;
			end += size;
			room -= is_cheap ? size + BLOCK_BYTES : 0;
		}
		close(from);
	}
	if (copies >= 0)
		close(copies);
}

void built_tree_note(struct built_tree *tree)
{
	tree->is_written = tree->needs_build = false;
	tree->paths = (struct names){.arena = &tree->arena};
	tree->lost_paths.arena = &tree->arena;
	tree->files.len = 0;
	note_file(tree, tree->root);
	for (name_id id = 0; id < tree->files.len; id++) {
		if (!S_ISDIR(tree->files.at[id].status.st_mode))
			continue;
		struct arena arena = {0};
		const char *directory = names_text(&tree->paths, id).ptr;
		text_list names = files_list(&arena, directory);
		for (size_t i = 0; i < names.len; i++)
			note_file(tree, path_in(&arena, directory, names.at[i]));
		arena_free(&arena);
	}
	copy_files(tree);
}

/* A directory's time moves when a file is made there, even one that is gone again. */
static bool is_as_noted(const struct built_tree *tree, name_id id)
{
	const struct stat *then = &tree->files.at[id].status;
	struct stat now;
	return lstat(names_text(&tree->paths, id).ptr, &now) == 0 && now.st_ino == then->st_ino &&
	       now.st_mode == then->st_mode && now.st_size == then->st_size &&
	       (S_ISFIFO(now.st_mode) || (now.st_mtim.tv_sec == then->st_mtim.tv_sec &&
	                                  now.st_mtim.tv_nsec == then->st_mtim.tv_nsec));
}

bool built_tree_check(struct built_tree *tree)
{
	for (name_id id = 0; id < tree->files.len && !tree->is_written; id++)
		tree->is_written = !is_as_noted(tree, id);
	tree->runs_write |= tree->is_written;
	return tree->is_written;
}

static bool restore_directory(const struct built_tree *tree, const char *directory)
{
	struct stat status;
	if (lstat(directory, &status) != 0 || !S_ISDIR(status.st_mode)) {
		unlink(directory);
		return mkdir(directory, S_IRWXU) == 0;
	}
	chmod(directory, S_IRWXU);
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	text_list names = files_list(&arena, directory);
	for (size_t i = 0; i < names.len; i++) {
		const char *path = path_in(&arena, directory, names.at[i]);
		if (names_find(&tree->paths, str_from(path)) == NONE)
			files_remove(path, &diag);
	}
	arena_free(&arena);
	return !diag.failed;
}

static bool restore_file(const struct noted_file *file, const char *path, int copies)
{
	files_remove_tree(path);
	if (file->target != NULL)
		return symlink(file->target, path) == 0;
	int to = file->copy_at != NO_COPY
	                 ? open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)
	                 : -1;
	if (to < 0)
		return false;
	bool is_copied = copy_bytes(copies, file->copy_at, to, 0, file->status.st_size);
	return close(to) == 0 && is_copied;
}

/* A cache may be judged by its time, so that is put back too. */
static bool restore_status(struct stat *status, const char *path)
{
	return (S_ISLNK(status->st_mode) || chmod(path, status->st_mode & ~(mode_t)S_IFMT) == 0) &&
	       files_set_time(path, status->st_mtim) && lstat(path, status) == 0;
}

bool built_tree_restore(struct built_tree *tree)
{
	if (!tree->is_written || tree->needs_build)
		return !tree->needs_build;
	int copies = open(tree->copies, O_RDONLY | O_CLOEXEC);
	for (name_id id = 0; id < tree->files.len; id++) {
		const struct noted_file *file = &tree->files.at[id];
		struct str path = names_text(&tree->paths, id);
		if (is_as_noted(tree, id) ||
		    (S_ISDIR(file->status.st_mode) ? restore_directory(tree, path.ptr)
		                                   : restore_file(file, path.ptr, copies)))
			continue;
		names_add(&tree->lost_paths, path);
		tree->needs_build = true;
	}
	if (copies >= 0)
		close(copies);
	for (name_id id = 0; id < tree->files.len && !tree->needs_build; id++)
		tree->needs_build =
		        !is_as_noted(tree, id) && !restore_status(&tree->files.at[id].status,
		                                                  names_text(&tree->paths, id).ptr);
	tree->is_written = tree->needs_build;
	return !tree->needs_build;
}

void built_tree_free(struct built_tree *tree)
{
	unlink(tree->copies);
	arena_free(&tree->arena);
}
