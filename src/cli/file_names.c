/*
 * What a name in a suite says of its file. Content decides what is read; the name only decides
 * whether a file that is no profile is a benchmark gone wrong, or something kept beside them.
 */
#include "suite.h"

#include <fcntl.h>
#include <unistd.h>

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
	       str_starts(extension, "base@") ||
	       (extension.len > 0 && str_span(extension, is_digit) == extension.len);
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
	return is_listed(stem, "a nohup gmon") || str_starts(stem, "slurm-") ||
	       is_listed(str_next_field(&stem, '.'), "massif dhat memcheck helgrind drd") ||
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
	return is_listed(extension, "cg callgrind cachegrind") ||
	       (!str_is(extension, "txt") &&
	        (str_starts(name, "callgrind.") || str_starts(name, "cachegrind.")));
}

/* NAME-01, or NAME.2-01 for a later dump. */
bool is_thread_of(struct str name, struct str main_name)
{
	struct str rest = str_skip(name, main_name.len);
	if (str_eat(&rest, "."))
		rest = str_skip(rest, str_span(rest, is_digit));
	return str_eat(&rest, "-") && rest.len >= 2 && str_span(rest, is_digit) == rest.len;
}
