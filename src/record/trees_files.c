/* Paths, and whole files and directories, with errors that name them. */
#include "trees_files.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

const char *formatted(struct arena *arena, const char *format, ...)
{
	struct buf text = {.arena = arena};
	va_list arguments;
	va_start(arguments, format);
	buf_vprintf(&text, format, arguments);
	va_end(arguments);
	return buf_terminated(&text);
}

const char *path_in(struct arena *arena, const char *directory, const char *name)
{
	return name[0] == '\0' ? directory : formatted(arena, "%s/%s", directory, name);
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

bool directory_make(const char *path, struct diag *diag)
{
	struct str whole = str_from(path);
	size_t slash = str_find_last_byte(whole, '/');
	if (!file_exists(path) && slash != NOT_FOUND && slash > 0 &&
	    !directory_make(arena_copy(diag->arena, str_head(whole, slash)).ptr, diag))
		return false;
	return mkdir(path, 0777) == 0 || errno == EEXIST || file_fail("make", path, diag);
}

bool path_remove(const char *path, struct diag *diag)
{
	struct stat status;
	if (lstat(path, &status) != 0)
		return errno == ENOENT || file_fail("remove", path, diag);
	if (!S_ISDIR(status.st_mode))
		return unlink(path) == 0 || errno == ENOENT || file_fail("remove", path, diag);

	(void)chmod(path, S_IRWXU); /* some builds leave read-only directories */
	DIR *directory = opendir(path);
	if (directory == NULL)
		return file_fail("remove", path, diag);
	struct arena arena = {0};
	text_list children = {0};
	for (const struct dirent *entry; (entry = readdir(directory)) != NULL;)
		if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
			VEC_PUSH(&arena, children, path_in(&arena, path, entry->d_name));
	closedir(directory);
	bool ok = true;
	for (size_t i = 0; ok && i < children.len; i++)
		ok = path_remove(children.at[i], diag);
	arena_free(&arena);
	return ok && (rmdir(path) == 0 || file_fail("remove", path, diag));
}
