/*
 * The files are written by git as the user's own repository, with our index and working tree. So
 * its filters apply, and a partial clone keeps what it has to fetch. The .git that we put beside
 * them is for the build, which may ask for a version or a commit.
 */
#include "snapshot.h"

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

/* With the user's times, make sees what it sees there, such as a grammar newer than its parser. */
static bool settle_files(const struct module *module, const char *root, const char *users_root,
                         bool copies_times, struct diag *diag)
{
	struct git git = git_in(module, root, diag);
	struct str listing = {0};
	if (!git_run(&git, ARGUMENTS("ls-files", "-z", "--stage"), &listing))
		return false;
	while (listing.len > 0 && !diag->failed) {
		struct arena passing = {0};
		struct str entry = str_next_field(&listing, '\0');
		bool is_link = str_starts(str_next_field(&entry, '\t'), "120000 ");
		const char *path = text_printf(&passing, "%s%s", module->path, entry.ptr);
		struct stat theirs;
		if (is_link)
			link_confine(root, path, users_root, diag);
		if (copies_times && lstat(path_in(&passing, users_root, path), &theirs) == 0)
			files_set_time(path_in(&passing, root, path), theirs.st_mtim);
		arena_free(&passing);
	}
	/* Or git would take every file for changed. */
	git.objects = path_in(diag->arena, git.workspace->scratch, GIT_STORE "/objects");
	if (copies_times)
		git_try(&git, ARGUMENTS("update-index", "-q", "--ignore-submodules", "--refresh"),
		        NULL);
	return !diag->failed;
}

bool checkout_make(const struct snapshot *snapshot, const char *root, struct diag *diag)
{
	const char *users_root = snapshot->modules.at[0].origin.work_tree;
	/* In an earlier checkout, a changed file must be newer than what was built from it. */
	bool copies_times = snapshot->is_working_tree && !files_exist(root);
	for (size_t i = 0; i < snapshot->modules.len; i++)
		if (!write_files(&snapshot->modules.at[i], root, diag))
			return false;
	for (size_t i = 0; i < snapshot->modules.len; i++)
		if (!settle_files(&snapshot->modules.at[i], root, users_root, copies_times, diag))
			return false;
	return with_lay_over(snapshot->with, root, diag);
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
