/* Lists the files below a directory, under the names by which two suites are paired. */
#include "suite.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#include "capacity.h"
#include "intern.h"

struct directory {
	const char *path;
	size_t depth;
};

typedef VEC(struct directory) directory_list;

struct walker {
	struct diag *diag;
	size_t root_length;
	file_list *files;
	/* Links are followed last, so that a directory keeps its real name. */
	directory_list real, linked;
	struct tuples seen;
};

static struct str without_process_id(struct arena *arena, struct str path)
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
		struct buf shorter = {.arena = arena};
		buf_add(&shorter, str_head(path, at - 1));
		buf_add(&shorter, str_skip(path, at + digits));
		return buf_str(&shorter);
	}
	return path;
}

static struct str without_gz(struct str path)
{
	struct str name = str_basename(path);
	return name.len > 3 && str_ends(name, ".gz") ? str_head(path, path.len - 3) : path;
}

static bool add_path(struct walker *walker, const char *path, size_t depth)
{
	struct arena *arena = walker->diag->arena;
	struct stat status;
	if (lstat(path, &status) != 0)
		return fail(walker->diag, "%s: %s", path, strerror(errno));
	bool is_link = S_ISLNK(status.st_mode);
	bool exists = !is_link || stat(path, &status) == 0;
	if (exists && S_ISDIR(status.st_mode)) {
		directory_list *queue = is_link ? &walker->linked : &walker->real;
		VEC_PUSH(arena, *queue, (struct directory){path, depth});
		return depth <= MAX_DIRECTORY_DEPTH ||
		       fail(walker->diag, "%s: deeper than the limit of %d directories", path,
		            MAX_DIRECTORY_DEPTH);
	}
	struct str name =
	        without_process_id(arena, without_gz(str_from(path + walker->root_length)));
	VEC_PUSH(arena, *walker->files,
	         (struct file){name, path, NULL, exists && S_ISREG(status.st_mode)});
	return true;
}

static bool is_new(struct walker *walker, const char *path)
{
	struct stat status = {0};
	if (stat(path, &status) != 0)
		return true; /* opening it will say why */
	uint64_t device = (uint64_t)status.st_dev;
	uint64_t inode = (uint64_t)status.st_ino;
	const uint32_t key[] = {(uint32_t)device, (uint32_t)(device >> 32), (uint32_t)inode,
	                        (uint32_t)(inode >> 32)};
	size_t known = walker->seen.len;
	return tuples_add(&walker->seen, key) == known;
}

static bool read_directory(struct walker *walker, struct directory directory)
{
	if (!is_new(walker, directory.path))
		return true;
	DIR *stream = opendir(directory.path);
	if (stream == NULL)
		return fail(walker->diag, "%s: %s", directory.path, strerror(errno));
	struct buf path = {.arena = walker->diag->arena};
	while (!walker->diag->failed) {
		errno = 0;
		const struct dirent *entry = readdir(stream);
		if (entry == NULL && errno != 0)
			fail(walker->diag, "%s: %s", directory.path, strerror(errno));
		if (entry == NULL)
			break;
		if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
			continue;
		path.len = 0;
		buf_printf(&path, "%s%s%s", directory.path,
		           str_ends(str_from(directory.path), "/") ? "" : "/", entry->d_name);
		add_path(walker, arena_copy(path.arena, buf_str(&path)).ptr, directory.depth + 1);
	}
	closedir(stream);
	return !walker->diag->failed;
}

static int compare_directories(const void *left, const void *right)
{
	return strcmp(((const struct directory *)left)->path,
	              ((const struct directory *)right)->path);
}

static int compare_files(const void *left, const void *right)
{
	const struct file *a = left;
	const struct file *b = right;
	int order = str_compare(a->name, b->name);
	return order != 0 ? order : strcmp(a->path, b->path);
}

/* Files that share a name get their process ids back, and then, if that is not enough, ".gz". */
static void tell_namesakes_apart(file_list *files, size_t root_length)
{
	sort(files->at, files->len, sizeof *files->at, compare_files);
	for (int round = 0; round < 2; round++) {
		for (size_t first = 0, end = 0; first < files->len; first = end) {
			while (end < files->len &&
			       str_equal(files->at[first].name, files->at[end].name))
				end++;
			for (size_t i = first; end - first > 1 && i < end; i++) {
				struct file *file = &files->at[i];
				struct str whole = str_from(file->path + root_length);
				file->name = round == 0 ? without_gz(whole) : whole;
				file->namesake = files->at[i == first ? i + 1 : first].path;
			}
		}
		sort(files->at, files->len, sizeof *files->at, compare_files);
	}
}

bool walk_directory(const char *root, file_list *files, struct diag *diag)
{
	struct walker walker = {diag, strlen(root) + !str_ends(str_from(root), "/"), files,
	                        .seen = {.arena = diag->arena, .width = 4}};
	VEC_PUSH(diag->arena, walker.linked, (struct directory){root, 0});
	while (walker.linked.len > 0) {
		/* Of two links to one place, the first by name wins, whatever order readdir has. */
		directory_list links = walker.linked;
		walker.linked = (directory_list){0};
		sort(links.at, links.len, sizeof *links.at, compare_directories);
		for (size_t i = 0; i < links.len; i++) {
			VEC_PUSH(diag->arena, walker.real, links.at[i]);
			while (walker.real.len > 0)
				if (!read_directory(&walker, walker.real.at[--walker.real.len]))
					return false;
		}
	}
	tell_namesakes_apart(files, walker.root_length);
	return true;
}
