/* Lists the files below a directory, following each link once. */
#include "files.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#include "base/capacity.h"
#include "base/intern.h"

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
	VEC_PUSH(arena, *walker->files,
	         (struct file){.relative = str_from(path + walker->root_length),
	                       .path = path,
	                       .is_regular = exists && S_ISREG(status.st_mode)});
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
	return true;
}
