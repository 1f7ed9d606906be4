/*
 * What a name in a suite says of its file. Content decides what is read; the name only decides
 * what the file pairs with, and whether one that is no profile is a benchmark gone wrong, or
 * something kept beside them.
 */
#include "files.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/count.h"

static bool is_listed(struct str word, const char *list)
{
	for (struct str rest = str_from(list); rest.len > 0;)
		if (str_equal(str_next_word(&rest), word))
			return true;
	return false;
}

/* Takes the last extension off the name, and returns it without its dot. */
static struct str cut_extension(struct str *name)
{
	size_t dot = str_find_last_byte(*name, '.');
	if (dot == NOT_FOUND)
		return STR("");
	struct str extension = str_skip(*name, dot + 1);
	name->len = dot;
	return extension;
}

/* One that a compressor, a second dump or a saved baseline adds, whatever the file is. */
static bool is_added_extension(struct str extension)
{
	return is_listed(extension, "gz bz2 xz zst lz4 zip old") ||
	       str_starts(extension, "base@") || str_all(extension, is_digit);
}

/* ELF, or 64-bit Mach-O. */
static bool is_program(const struct file *file)
{
	int fd = file->is_regular ? open(file->path, O_RDONLY | O_CLOEXEC) : -1;
	if (fd < 0)
		return false;
	char magic[4];
	bool is_read = read(fd, magic, sizeof magic) == sizeof magic;
	close(fd);
	return is_read && is_listed((struct str){magic, sizeof magic}, "\177ELF \xcf\xfa\xed\xfe");
}

/* Many programs besides profilers name their files *.out. */
static bool is_another_tools(const struct file *file, struct str stem)
{
	/* perf.NAME.out is gungraun's, but perf.out may well be a benchmark. */
	return is_listed(stem, "a nohup gmon") || str_starts(stem, "slurm-") ||
	       str_starts(stem, "perf.") ||
	       is_listed(str_next_field(&stem, '.'), "massif dhat memcheck helgrind drd exp-bbv") ||
	       is_program(file);
}

bool is_named_like_a_profile(const struct file *file)
{
	struct str name = str_basename(str_from(file->path));
	struct str stem = name;
	struct str extension = cut_extension(&stem);
	while (is_added_extension(extension))
		extension = cut_extension(&stem);
	if (str_starts(name, "._") || is_listed(extension, "log md err stderr stdout swp"))
		return false;
	/* In callgrind.out.json, "json" names a benchmark; in callgrind.out.7.json, a format. */
	if (str_ends(stem, "grind.out") && !is_listed(extension, "svg png pdf dot html"))
		return true;
	if (is_listed(extension,
	              "svg png pdf dot html json csv xml rst sh py pl rb c h supp conf cfg "
	              "ini toml yml yaml sha256 md5 notes tar tgz"))
		return false;
	if (str_has(name, "grind.out"))
		return true;
	if (str_is(extension, "out") || str_starts(extension, "out-"))
		return !is_another_tools(file, stem);
	return is_listed(extension, "cg callgrind cachegrind folded collapsed") ||
	       (!str_is(extension, "txt") &&
	        (str_starts(name, "callgrind.") || str_starts(name, "cachegrind.")));
}

struct str without_process_id(struct arena *arena, struct str path, int64_t *pid)
{
	static const char *const marks[] = {"callgrind.out.", "cachegrind.out."};
	struct str name = str_basename(path);
	for (size_t i = 0; i < LENGTH(marks); i++) {
		size_t at = str_find(name, marks[i]);
		if (at == NOT_FOUND)
			continue;
		at += path.len - name.len + strlen(marks[i]);
		size_t digits = str_span(str_skip(path, at), is_digit);
		if (digits == 0 || is_identifier(str_at(path, at + digits)))
			continue;
		if (pid != NULL && count_parse(str_slice(path, at, at + digits), pid) != COUNT_OK)
			*pid = INT64_MAX;
		struct buf shorter = {.arena = arena};
		buf_add(&shorter, str_head(path, at - 1));
		buf_add(&shorter, str_skip(path, at + digits));
		return buf_str(&shorter);
	}
	return path;
}

struct str without_gz(struct str path)
{
	struct str name = str_basename(path);
	return name.len > 3 && str_ends(name, ".gz") ? str_head(path, path.len - 3) : path;
}

struct str earlier_ending(struct str path)
{
	struct str name = str_basename(path);
	size_t at = str_find(name, ".base@");
	return at != NOT_FOUND ? str_skip(name, at)
	                       : str_tail(name, str_ends(name, ".old") ? 4 : 0);
}

/* Takes the mark and a positive number off the end of the path, or returns 0. */
static int64_t cut_number(struct str *path, const char *mark, size_t least_digits)
{
	size_t digits = str_span_back(*path, is_digit);
	struct str rest = str_head(*path, path->len - digits);
	int64_t number = 0;
	if (digits < least_digits || !str_chop(&rest, mark) ||
	    count_parse(str_tail(*path, digits), &number) != COUNT_OK || number == 0)
		return 0;
	*path = rest;
	return number;
}

/* TOOL.NAME[.PID][.tTHREAD][.pDUMP].out */
static bool read_gungraun_name(struct arena *arena, struct str path, struct numbered_name *name)
{
	struct str file = str_basename(path);
	struct str directory = str_head(path, path.len - file.len);
	if (!(str_eat(&file, "callgrind.") || str_eat(&file, "cachegrind.")) ||
	    str_starts(file, "out.") || !str_chop(&file, ".out"))
		return false;
	struct buf stem = {.arena = arena};
	buf_add(&stem, str_head(path, (size_t)(file.ptr - path.ptr)));
	str_chop(&directory, "/");
	name->is_gungrauns = true;
	name->dump = cut_number(&file, ".p", 1);
	name->thread = cut_number(&file, ".t", 1);
	if (!str_equal(file, str_basename(directory)))
		name->pid = cut_number(&file, ".", 1);
	name->is_in_own_directory = str_equal(file, str_basename(directory));
	buf_add(&stem, file);
	buf_add_text(&stem, ".out");
	name->stem = name->process = buf_str(&stem);
	return true;
}

/* Valgrind's is NAME[.DUMP][-THREAD], where NAME may hold a process id. */
struct numbered_name numbered_name_of(struct arena *arena, struct str path)
{
	struct numbered_name name = {0};
	path = without_gz(path);
	if (read_gungraun_name(arena, path, &name))
		return name;
	name.stem = without_process_id(arena, path, &name.pid);
	size_t length = name.stem.len;
	name.thread = cut_number(&name.stem, "-", 2);
	name.dump = cut_number(&name.stem, ".", 1);
	name.process = str_head(path, path.len - (length - name.stem.len));
	return name;
}
