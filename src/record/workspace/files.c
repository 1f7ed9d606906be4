/* Lists, makes and removes directories, and reads and copies files. */
#include "files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/intern.h"

bool text_is_listed(text_list list, const char *text)
{
	for (size_t i = 0; i < list.len; i++)
		if (strcmp(list.at[i], text) == 0)
			return true;
	return false;
}

void texts_add(struct arena *arena, text_list *list, const char *const *texts)
{
	text_list longer = {0};
	VEC_APPEND(arena, longer, *list);
	for (; *texts != NULL; texts++)
		VEC_PUSH(arena, longer, *texts);
	*list = longer;
}

const char *text_escaped(struct arena *arena, struct str text, char escape, const char *special)
{
	struct buf escaped = {.arena = arena};
	for (size_t i = 0; i < text.len; i++) {
		if (is_one_of(text.ptr[i], special))
			buf_add_byte(&escaped, escape);
		buf_add_byte(&escaped, text.ptr[i]);
	}
	return buf_terminated(&escaped);
}

uint64_t text_hash(uint64_t hash, const char *text)
{
	for (; *text != '\0'; text++)
		hash = hash_mix(hash, (unsigned char)*text);
	return hash_mix(hash, 0);
}

const char *path_in(struct arena *arena, const char *directory, const char *name)
{
	return name[0] == '\0' ? directory : text_printf(arena, "%s/%s", directory, name);
}

const char *path_parent(struct arena *arena, const char *path)
{
	struct str whole = str_from(path);
	return arena_copy(arena, str_head(whole, whole.len - str_basename(whole).len)).ptr;
}

const char *path_for_shell(struct arena *arena, const char *path)
{
	bool is_plain = true;
	struct buf word = {.arena = arena};
	buf_add_text(&word, path[0] == '-' ? "./" : "");
	for (const char *at = path; *at != '\0'; at++) {
		is_plain &= is_alnum(*at) || is_one_of(*at, "_-./+");
		buf_add(&word, *at == '\'' ? STR("'\\''") : (struct str){at, 1});
	}
	return text_printf(arena, is_plain ? "%s" : "'%s'", buf_terminated(&word));
}

const char *absolute_path(struct arena *arena, const char *path)
{
	char *resolved = path != NULL ? realpath(path, NULL) : NULL;
	const char *copy = resolved != NULL ? arena_copy(arena, str_from(resolved)).ptr : NULL;
	free(resolved);
	return copy;
}

const char *path_below(const char *path, const char *directory)
{
	struct str rest = str_from(path);
	if (!str_eat(&rest, directory))
		return NULL;
	return rest.len == 0 || str_eat(&rest, "/") || strcmp(directory, "/") == 0 ? rest.ptr
	                                                                           : NULL;
}

const char *link_target(struct arena *arena, const char *path)
{
	char target[PATH_MAX];
	ssize_t length = readlink(path, target, sizeof target);
	return length >= 0 ? arena_copy(arena, (struct str){target, (size_t)length}).ptr : NULL;
}

const char *files_temporary_directory(struct arena *arena)
{
	const char *given = getenv("TMPDIR");
	given = given != NULL && given[0] != '\0' ? given : "/tmp";
	const char *absolute = absolute_path(arena, given);
	return absolute != NULL ? absolute : given;
}

bool files_exist(const char *path)
{
	struct stat status;
	return lstat(path, &status) == 0;
}

bool files_set_time(const char *path, struct timespec time)
{
	const struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, time};
	return utimensat(AT_FDCWD, path, times, AT_SYMLINK_NOFOLLOW) == 0;
}

bool files_fail(const char *verb, const char *path, struct diag *diag)
{
	return fail(diag, "cannot %s %s: %s", verb, path, strerror(errno));
}

static int compare_names(const void *left, const void *right)
{
	return strcmp(*(const char *const *)left, *(const char *const *)right);
}

text_list files_list(struct arena *arena, const char *directory)
{
	text_list names = {0};
	DIR *stream = opendir(directory);
	if (stream == NULL)
		return names;
	for (const struct dirent *entry; (entry = readdir(stream)) != NULL;)
		if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
			VEC_PUSH(arena, names, arena_copy(arena, str_from(entry->d_name)).ptr);
	closedir(stream);
	sort((void *)names.at, names.len, sizeof *names.at, compare_names);
	return names;
}

static struct str read_one_end(struct arena *arena, const char *path, size_t most, bool is_tail)
{
	int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	if (fd < 0)
		return STR("");
	off_t start = is_tail ? lseek(fd, 0, SEEK_END) - (off_t)most : 0;
	char *bytes = NEW(arena, char, most + 1);
	ssize_t got = pread(fd, bytes, most, start > 0 ? start : 0);
	close(fd);
	return (struct str){bytes, got > 0 ? (size_t)got : 0};
}

struct str files_head(struct arena *arena, const char *path, size_t most)
{
	return read_one_end(arena, path, most, false);
}

struct str files_tail(struct arena *arena, const char *path, size_t most)
{
	return read_one_end(arena, path, most, true);
}

bool files_hold_machine_code(struct arena *arena, const char *path)
{
	static const char *const signatures[] = {"\177ELF", "!<arch>\n", "BC\xc0\xde", NULL};
	return str_starts_any(files_head(arena, path, 8), signatures);
}

bool files_are_equal(const char *one, const char *other)
{
	FILE *files[] = {fopen(one, "rb"), fopen(other, "rb")};
	bool is_equal = files[0] != NULL && files[1] != NULL;
	for (size_t got = 1; is_equal && got > 0;) {
		char bytes[2][BUFSIZ];
		got = fread(bytes[0], 1, BUFSIZ, files[0]);
		is_equal = fread(bytes[1], 1, BUFSIZ, files[1]) == got &&
		           memcmp(bytes[0], bytes[1], got) == 0;
	}
	for (size_t i = 0; i < LENGTH(files); i++)
		if (files[i] != NULL)
			fclose(files[i]);
	return is_equal;
}

uint64_t files_hash(const char *path)
{
	FILE *file = fopen(path, "rb");
	if (file == NULL)
		return 0;
	uint64_t hash = 1;
	for (size_t got = 1; got > 0;) {
		uint64_t words[512] = {0};
		got = fread(words, 1, sizeof words, file);
		hash = hash_mix(hash, got);
		for (size_t i = 0; i * sizeof *words < got; i++)
			hash = hash_mix(hash, words[i]);
	}
	fclose(file);
	return hash;
}

bool files_make_directory(const char *path, struct diag *diag)
{
	struct str whole = str_from(path);
	for (size_t end = 1; end <= whole.len; end++) {
		if (end < whole.len && path[end] != '/')
			continue;
		const char *part = arena_copy(diag->arena, str_head(whole, end)).ptr;
		int error = mkdir(part, 0777) == 0 ? 0 : errno;
		struct stat status;
		if (stat(part, &status) != 0 || !S_ISDIR(status.st_mode))
			return fail(diag, "cannot make the directory %s: %s", part,
			            strerror(error));
	}
	return true;
}

bool files_make_parent(const char *path, struct diag *diag)
{
	return files_make_directory(path_parent(diag->arena, path), diag);
}

void files_append(FILE *from, const char *path, FILE *to, struct diag *diag)
{
	char bytes[1 << 16];
	while (from != NULL && !feof(from) && !ferror(from) && !ferror(to))
		fwrite(bytes, 1, fread(bytes, 1, sizeof bytes, from), to);
	if (from == NULL || ferror(from))
		files_fail("read", path, diag);
	if (from != NULL)
		fclose(from);
}

bool files_close(FILE *file, const char *path, struct diag *diag)
{
	bool has_failed = ferror(file);
	if (fclose(file) != 0 || has_failed)
		return files_fail("write", path, diag);
	return !diag->failed;
}

bool files_read(const char *path, struct diag *diag, struct str *text)
{
	FILE *file = fopen(path, "rb");
	if (file == NULL)
		return files_fail("read", path, diag);
	struct buf all = {.arena = diag->arena};
	while (!feof(file) && !ferror(file)) {
		char *room = buf_reserve(&all, BUFSIZ);
		all.len += fread(room, 1, BUFSIZ, file);
	}
	bool ok = !ferror(file) || files_fail("read", path, diag);
	(void)fclose(file);
	*text = (struct str){buf_terminated(&all), all.len};
	return ok;
}

bool files_write(const char *path, struct str text, struct diag *diag)
{
	FILE *file = fopen(path, "wb");
	if (file == NULL)
		return files_fail("write", path, diag);
	fwrite(text.ptr, 1, text.len, file);
	return files_close(file, path, diag);
}

void files_remove_tree(const char *path)
{
	struct arena arena = {0};
	text_list found = {0};
	VEC_PUSH(&arena, found, path);
	for (size_t i = 0; i < found.len; i++) {
		struct stat status;
		if (lstat(found.at[i], &status) != 0 || !S_ISDIR(status.st_mode)) {
			unlink(found.at[i]);
			continue;
		}
		chmod(found.at[i], S_IRWXU); /* some builds leave read-only directories */
		text_list names = files_list(&arena, found.at[i]);
		for (size_t n = 0; n < names.len; n++)
			VEC_PUSH(&arena, found,
			         text_printf(&arena, "%s/%s", found.at[i], names.at[n]));
	}
	while (found.len > 0)
		rmdir(found.at[--found.len]);
	arena_free(&arena);
}

bool files_remove(const char *path, struct diag *diag)
{
	files_remove_tree(path);
	return !files_exist(path) || fail(diag, "cannot remove %s; remove it by hand", path);
}
