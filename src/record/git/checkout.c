/*
 * The files are written by git as the user's own repository, with our index and working tree. So
 * its filters apply, and a partial clone keeps what it has to fetch. The .git that we put beside
 * them is for the build, which may ask for a version or a commit.
 */
#include "checkout.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "links.h"

static struct git git_in(const struct module *module, const char *root, struct diag *diag)
{
	struct arena *arena = diag->arena;
	struct git git = module->origin;
	git.diag = diag;
	git.work_tree = text_printf(arena, "%s/%s", root, module->path);
	git.index = text_printf(arena, "%s.git/index", git.work_tree);
	return git;
}

static bool write_files(const struct module *module, const char *root, struct diag *diag)
{
	struct git git = git_in(module, root, diag);
	struct arena *arena = diag->arena;
	struct git origin = module->origin;
	origin.diag = diag;
	const char *objects = git_path(&origin, "objects");
	if (objects == NULL ||
	    !repository_imitate(&origin, text_printf(arena, "%s.git", git.work_tree),
	                        module->commit))
		return false;
	/* Naming its own objects as an alternate lets LFS find its store. */
	git.alternates = text_printf(
	        arena, "%s:%s", git_quoted(arena, objects),
	        git_quoted(arena, path_in(arena, git.workspace->scratch, GIT_STORE "/objects")));
	return git_run(&git, ARGUMENTS("read-tree", "--reset", "-u", module->tree), NULL);
}

static void set_time(const char *path, struct timespec time)
{
	utimensat(AT_FDCWD, path, (struct timespec[]){{.tv_nsec = UTIME_OMIT}, time},
	          AT_SYMLINK_NOFOLLOW);
}

/* Then make sees what it sees in the user's tree, such as a grammar newer than its parser. */
static bool copy_times(const struct module *module, const char *root, const char *users_root,
                       struct diag *diag)
{
	struct git git = git_in(module, root, diag);
	struct str listing = {0};
	if (!git_run(&git, ARGUMENTS("ls-files", "-z"), &listing))
		return false;
	struct buf path = {.arena = diag->arena};
	while (listing.len > 0) {
		const char *name = str_next_field(&listing, '\0').ptr;
		struct stat theirs;
		path.len = 0;
		buf_printf(&path, "%s/%s%s", users_root, module->path, name);
		if (lstat(buf_terminated(&path), &theirs) != 0)
			continue;
		path.len = 0;
		buf_printf(&path, "%s%s", git.work_tree, name);
		set_time(buf_terminated(&path), theirs.st_mtim);
	}
	return true;
}

static bool set_times(const struct snapshot *snapshot, const char *root, struct diag *diag)
{
	const char *users_root = snapshot->modules.at[0].origin.work_tree;
	for (size_t i = 0; i < snapshot->modules.len; i++)
		if (!copy_times(&snapshot->modules.at[i], root, users_root, diag))
			return false;
	/* Or git would take every file for changed. */
	for (size_t i = 0; i < snapshot->modules.len; i++) {
		struct git git = git_in(&snapshot->modules.at[i], root, diag);
		git.objects = path_in(diag->arena, git.workspace->scratch, GIT_STORE "/objects");
		git_try(&git, ARGUMENTS("update-index", "-q", "--ignore-submodules", "--refresh"),
		        NULL);
	}
	return !diag->failed;
}

static bool confine_links(const struct module *module, const char *root, const char *users_root,
                          struct diag *diag)
{
	struct git git = git_in(module, root, diag);
	struct str listing = {0};
	if (!git_run(&git, ARGUMENTS("ls-files", "-z", "--stage"), &listing))
		return false;
	while (listing.len > 0 && !diag->failed) {
		struct str entry = str_next_field(&listing, '\0');
		if (str_starts(str_next_field(&entry, '\t'), "120000 "))
			link_confine(root,
			             text_printf(diag->arena, "%s%s", module->path, entry.ptr),
			             users_root, diag);
	}
	return !diag->failed;
}

bool checkout_make(const struct snapshot *snapshot, const char *root, struct diag *diag)
{
	const char *users_root = snapshot->modules.at[0].origin.work_tree;
	/* In an earlier checkout, a changed file must be newer than what was built from it. */
	bool is_new = !files_exist(root);
	for (size_t i = 0; i < snapshot->modules.len; i++)
		if (!write_files(&snapshot->modules.at[i], root, diag) ||
		    !confine_links(&snapshot->modules.at[i], root, users_root, diag))
			return false;
	return (!is_new || !snapshot->is_working_tree || set_times(snapshot, root, diag)) &&
	       with_lay_over(snapshot->with, root, diag);
}

bool checkout_list_products(const struct snapshot *snapshot, const char *root, struct diag *diag,
                            text_list *products)
{
	struct arena *arena = diag->arena;
	for (size_t i = 0; i < snapshot->modules.len; i++) {
		struct git git = git_in(&snapshot->modules.at[i], root, diag);
		struct str listing = {0};
		if (!git_run(&git, ARGUMENTS("ls-files", "-z", "--others"), &listing))
			return false;
		while (listing.len > 0) {
			const char *path = text_printf(arena, "%s%s", git.work_tree,
			                               str_next_field(&listing, '\0').ptr);
			if (!with_covers(snapshot->with, path_below(path, root)))
				VEC_PUSH(arena, *products, path);
		}
	}
	return true;
}
