/*
 * The files never pass through git, so no patch can quote them. A path that is itself a link gives
 * what it leads to, so that no build writes through it. Links further down stay links.
 */
#include "with.h"

#include <errno.h>
#include <unistd.h>

#include "base/intern.h"
#include "git.h"

struct with_entry {
	const char *path; /* from the root */
	struct stat status;
};

typedef VEC(struct with_entry) with_entry_list;

/* Each directory comes before its files. A .git is left out, as it may lead to the user's. */
static with_entry_list list_entries(const char *root, const char *path, struct diag *diag)
{
	struct arena *arena = diag->arena;
	with_entry_list entries = {0};
	VEC_PUSH(arena, entries, (struct with_entry){path});
	for (size_t i = 0; i < entries.len && !diag->failed; i++) {
		const char *file = path_in(arena, root, entries.at[i].path);
		struct stat *status = &entries.at[i].status;
		if ((i == 0 ? stat(file, status) : lstat(file, status)) != 0 ||
		    (S_ISDIR(status->st_mode) && access(file, R_OK) != 0))
			files_fail("read", file, diag);
		text_list names =
		        S_ISDIR(status->st_mode) ? files_list(arena, file) : (text_list){0};
		for (size_t n = 0; n < names.len; n++) {
			struct with_entry inner = {path_in(arena, entries.at[i].path, names.at[n])};
			if (strcmp(names.at[n], ".git") != 0)
				VEC_PUSH(arena, entries, inner);
		}
	}
	return entries;
}

uint64_t with_hash(text_list paths, const char *users_root)
{
	struct arena arena = {0};
	struct diag unheard = {.arena = &arena};
	uint64_t hash = 1;
	for (size_t i = 0; i < paths.len; i++) {
		with_entry_list entries = list_entries(users_root, paths.at[i], &unheard);
		for (const struct with_entry *entry = entries.at; entry != VEC_END(entries);
		     entry++) {
			const char *file = path_in(&arena, users_root, entry->path);
			mode_t mode = entry->status.st_mode;
			const char *target = S_ISLNK(mode) ? link_target(&arena, file) : NULL;
			hash = hash_mix(text_hash(hash, entry->path), mode);
			hash = target != NULL
			               ? text_hash(hash, target)
			               : hash_mix(hash, S_ISREG(mode) ? files_hash(file) : 0);
		}
	}
	arena_free(&arena);
	return hash;
}

/* Links are resolved but for the last part, which keeps its name. */
static const char *locate(struct arena *arena, const char *given)
{
	struct str path = str_from(given);
	while (path.len > 1 && str_chop(&path, "/"))
		continue;
	const char *whole = arena_copy(arena, path).ptr, *parent = path_parent(arena, whole);
	if (link_target(arena, whole) == NULL)
		return absolute_path(arena, whole);
	return path_in(arena, absolute_path(arena, parent[0] != '\0' ? parent : "."),
	               whole + strlen(parent));
}

bool with_find(struct with_files *with, text_list given, const char *users_root, struct diag *diag)
{
	struct arena *arena = diag->arena;
	for (size_t i = 0; i < given.len; i++) {
		const char *name = given.at[i];
		struct stat status;
		if (stat(name, &status) != 0)
			return fail(diag, "--with: cannot read '%s': %s", name, strerror(errno));
		if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))
			return fail(diag, "--with: '%s' is neither a file nor a directory", name);
		const char *place = locate(arena, name);
		const char *path = place != NULL ? path_below(place, users_root) : NULL;
		if (path == NULL)
			return fail(
			        diag,
			        "--with: '%s' is outside the repository %s; both sides can read it "
			        "where it is, by its absolute path",
			        name, users_root);
		if (path[0] == '\0' ||
		    str_has(str_from(text_printf(arena, "/%s/", path)), "/.git/"))
			return fail(diag, "--with: '%s' is %s; name the files that both sides need",
			            name, path[0] == '\0' ? "the whole working tree" : "git's own");
		VEC_PUSH(arena, with->paths, path);
	}
	with->hash = with_hash(with->paths, users_root);
	return true;
}

bool with_covers(const struct with_files *with, const char *path)
{
	for (size_t i = 0; i < with->paths.len; i++)
		if (path_below(path, with->paths.at[i]) != NULL)
			return true;
	return false;
}

/* A commit may have a file, or a link out of the tree, where the path needs a directory. */
static bool clear_place(const char *root, const char *path, struct diag *diag)
{
	const char *place = path_in(diag->arena, root, path);
	struct stat status;
	for (size_t end = strlen(root) + 1; place[end] != '\0'; end++) {
		if (place[end] != '/')
			continue;
		const char *parent = arena_copy(diag->arena, (struct str){place, end}).ptr;
		if (lstat(parent, &status) == 0 && !S_ISDIR(status.st_mode))
			return files_remove(parent, diag);
	}
	return files_remove(place, diag);
}

/* A file keeps its time, so that make takes no old product for newer than its source. */
static bool copy_entry(const char *from, const char *to, const struct stat *status,
                       struct diag *diag)
{
	if (S_ISDIR(status->st_mode))
		return mkdir(to, 0777) == 0 || files_fail("make the directory", to, diag);
	if (S_ISLNK(status->st_mode)) {
		const char *target = link_target(diag->arena, from);
		return (target != NULL && symlink(target, to) == 0) ||
		       files_fail("copy", from, diag);
	}
	if (!S_ISREG(status->st_mode))
		return true; /* a socket or a pipe has nothing to copy */
	FILE *copy = fopen(to, "wb");
	if (copy == NULL)
		return files_fail("write", to, diag);
	files_append(fopen(from, "rb"), from, copy, diag);
	return files_close(copy, to, diag) &&
	       ((chmod(to, status->st_mode & 0777) == 0 && files_set_time(to, status->st_mtim)) ||
	        files_fail("write", to, diag));
}

/* `users_root` is NULL if the links have been confined already. */
static bool copy_paths(text_list paths, const char *from, const char *to, const char *users_root,
                       struct diag *diag)
{
	struct arena arena = {0};
	struct diag why = {.arena = &arena};
	for (size_t i = 0; i < paths.len && !why.failed; i++) {
		with_entry_list entries = list_entries(from, paths.at[i], &why);
		if (clear_place(to, paths.at[i], &why))
			files_make_parent(path_in(&arena, to, paths.at[i]), &why);
		for (size_t n = 0; n < entries.len && !why.failed; n++) {
			const struct with_entry *entry = &entries.at[n];
			if (copy_entry(path_in(&arena, from, entry->path),
			               path_in(&arena, to, entry->path), &entry->status, &why) &&
			    users_root != NULL && S_ISLNK(entry->status.st_mode))
				link_confine(to, entry->path, users_root, &why);
		}
	}
	diag_append(diag, &why, STR("--with: "));
	arena_free(&arena);
	return !diag->failed;
}

bool with_copy(struct with_files *with, const char *users_root, const char *directory,
               struct diag *diag)
{
	with->copies = directory;
	return copy_paths(with->paths, users_root, directory, users_root, diag);
}

bool with_lay_over(const struct with_files *with, const char *root, struct diag *diag)
{
	return copy_paths(with->paths, with->copies, root, NULL, diag);
}

bool with_remove(const struct with_files *with, const char *root, struct diag *diag)
{
	for (size_t i = 0; i < with->paths.len; i++)
		if (!clear_place(root, with->paths.at[i], diag))
			return false;
	return true;
}
