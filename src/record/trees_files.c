/* Paths, and whole files and directories, with errors that name them. */
#include "trees_files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

const char *path_in(struct arena *arena, const char *directory, const char *name)
{
	return name[0] == '\0' ? directory : text_printf(arena, "%s/%s", directory, name);
}

const char *absolute_path(struct arena *arena, const char *path)
{
	char *resolved = path != NULL ? realpath(path, NULL) : NULL;
	const char *copy = resolved != NULL ? arena_copy(arena, str_from(resolved)).ptr : NULL;
	free(resolved);
	return copy;
}

bool file_exists(const char *path)
{
	struct stat status;
	return lstat(path, &status) == 0;
}

bool file_fail(const char *verb, const char *path, struct diag *diag)
{
	return fail(diag, "cannot %s %s: %s", verb, path, strerror(errno));
}

bool file_read(const char *path, struct diag *diag, struct str *text)
{
	FILE *file = fopen(path, "rb");
	if (file == NULL)
		return file_fail("read", path, diag);
	struct buf all = {.arena = diag->arena};
	while (!feof(file) && !ferror(file)) {
		char *room = buf_reserve(&all, BUFSIZ);
		all.len += fread(room, 1, BUFSIZ, file);
	}
	bool ok = !ferror(file) || file_fail("read", path, diag);
	(void)fclose(file);
	*text = (struct str){buf_terminated(&all), all.len};
	return ok;
}

bool file_write(const char *path, struct str text, struct diag *diag)
{
	FILE *file = fopen(path, "wb");
	if (file == NULL)
		return file_fail("write", path, diag);
	bool ok = fwrite(text.ptr, 1, text.len, file) == text.len;
	return (fclose(file) == 0 && ok) || file_fail("write", path, diag);
}

bool path_remove(const char *path, struct diag *diag)
{
	files_remove_tree(path);
	return !file_exists(path) || fail(diag, "cannot remove %s; remove it by hand", path);
}
