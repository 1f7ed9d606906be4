/*
 * Finds the git tree of each repository in a snapshot. The working tree gets one by having its
 * tracked files added to a copy of the index, with the new objects going to our store.
 */
#include "snapshot.h"

/* A line of ls-tree or ls-files. */
struct listed_file {
	struct str fields;
	const char *path;
};

static struct listed_file next_entry(struct str *listing)
{
	struct str line = str_next_field(listing, '\0');
	struct str fields = str_next_field(&line, '\t');
	return (struct listed_file){fields, line.ptr};
}

static const char *object_of(struct arena *arena, struct listed_file entry)
{
	str_next_word(&entry.fields);
	struct str word = str_next_word(&entry.fields);
	return arena_copy(arena, str_is(word, "commit") ? str_next_word(&entry.fields) : word).ptr;
}

/* False if no repository is checked out at `path`. */
static bool find_checked_out(const struct git *user, const char *path, struct git *git)
{
	struct arena *arena = user->diag->arena;
	struct str directory = {0};
	*git = *user;
	git->work_tree = path_in(arena, git->work_tree, path);
	const char *link = text_printf(arena, "%s.git", git->work_tree);
	if (!files_exist(link) ||
	    !git_try(user, ARGUMENTS("rev-parse", "--resolve-git-dir", link), &directory))
		return false;
	git->directory = directory.ptr;
	git_turn_off_hooks(git);
	return true;
}

/* Git keeps the repository of a submodule that was removed or moved, under the submodule's name. */
static bool find_kept(const struct module *parent, const char *path, struct git *git)
{
	struct arena *arena = parent->origin.diag->arena;
	struct str paths = {0};
	if (parent->commit == NULL ||
	    !git_try(&parent->origin,
	             ARGUMENTS("config", "-z", "--blob",
	                       text_printf(arena, "%s:.gitmodules", parent->commit), "--list"),
	             &paths))
		return false;
	while (paths.len > 0) {
		struct str value = str_next_field(&paths, '\0');
		struct str name = str_next_field(&value, '\n');
		if (str_is(value, path) && str_eat(&name, "submodule.") &&
		    str_chop(&name, ".path")) {
			*git = parent->origin;
			git->directory = text_printf(arena, "%s/modules/%.*s", git->directory,
			                             STR_ARG(name));
			git_turn_off_hooks(git);
			return files_exist(git->directory);
		}
	}
	return false;
}

static bool add_commit(struct repository *repository, struct snapshot *snapshot,
                       struct module module);
static bool add_working_tree(struct repository *repository, struct snapshot *snapshot,
                             struct module module);

/*
 * Adds the module, and then the submodules in its listing. One that was never fetched stays an
 * empty directory, as it is for the user.
 */
/* NOLINTNEXTLINE(misc-no-recursion): only as deep as submodules nest */
static bool add_module(struct repository *repository, struct snapshot *snapshot,
                       struct module module, struct str listing, bool is_working_tree)
{
	const struct diag *diag = module.origin.diag;
	VEC_PUSH(diag->arena, snapshot->modules, module);
	repository_borrow(repository, &module.origin);
	while (listing.len > 0 && !diag->failed) {
		struct listed_file entry = next_entry(&listing);
		if (!str_starts(entry.fields, "160000 ")) /* the mode of a submodule */
			continue;
		struct module inner = {text_printf(diag->arena, "%s%s/", module.path, entry.path),
		                       .commit = object_of(diag->arena, entry)};
		if (with_covers(&repository->with, inner.path))
			continue;
		bool is_checked_out =
		        find_checked_out(&repository->user, inner.path, &inner.origin);
		if (is_checked_out && is_working_tree)
			add_working_tree(repository, snapshot, inner);
		else if (is_checked_out || find_kept(&module, entry.path, &inner.origin))
			add_commit(repository, snapshot, inner);
		else if (!is_working_tree)
			snapshot->empty_module = inner.path;
	}
	return !diag->failed;
}

/* NOLINTNEXTLINE(misc-no-recursion): only as deep as submodules nest */
static bool add_commit(struct repository *repository, struct snapshot *snapshot,
                       struct module module)
{
	const struct git *git = &module.origin;
	struct str tree = {0}, listing = {0};
	const char *name = text_printf(git->diag->arena, "%s^{tree}", module.commit);
	if (module.path[0] != '\0' && !git_try(git, ARGUMENTS("cat-file", "-e", name), NULL))
		return fail(git->diag,
		            "the submodule %s lacks the commit %s; fetch it with: git "
		            "--git-dir='%s' fetch origin %s",
		            module.path, module.commit, git->directory, module.commit);
	if (!git_run(git, ARGUMENTS("rev-parse", "--verify", name), &tree) ||
	    !git_run(git, ARGUMENTS("ls-tree", "-r", "-d", "-z", tree.ptr), &listing))
		return false;
	module.tree = tree.ptr;
	return add_module(repository, snapshot, module, listing, false);
}

/* The copy keeps the time, by which git knows which entries are too recent to trust. */
static bool copy_index(const struct git *git)
{
	const char *original = git_path(git, "index");
	struct stat status;
	struct str bytes = {0};
	if (original == NULL || !files_remove(git->index, git->diag))
		return false;
	if (stat(original, &status) != 0)
		return true;
	return files_read(original, git->diag, &bytes) &&
	       files_write(git->index, bytes, git->diag) &&
	       (files_set_time(git->index, (struct timespec){.tv_sec = status.st_mtime}) ||
	        files_fail("write", git->index, git->diag));
}

/*
 * Git does not look at a file marked assume-unchanged or skip-worktree; entering it anew clears the
 * mark. A file that a sparse checkout left out keeps its mark, and so is not taken as deleted.
 */
static bool clear_marks(const struct git *git)
{
	struct arena *arena = git->diag->arena;
	struct buf marked = {.arena = arena};
	struct str listing = {0};
	if (!git_run(git, ARGUMENTS("ls-files", "-z", "--stage", "-v"), &listing))
		return false;
	while (listing.len > 0) {
		struct listed_file entry = next_entry(&listing);
		char mark = str_at(str_next_field(&entry.fields, ' '), 0);
		if (mark == 'h' || (is_one_of(mark, "Ss") &&
		                    files_exist(path_in(arena, git->work_tree, entry.path))))
			buf_printf(&marked, "%.*s\t%s%c", STR_ARG(entry.fields), entry.path, '\0');
	}
	return git_feed(*git, ARGUMENTS("update-index", "-z", "--index-info"), buf_str(&marked),
	                NULL);
}

/* NOLINTNEXTLINE(misc-no-recursion): only as deep as submodules nest */
static bool add_working_tree(struct repository *repository, struct snapshot *snapshot,
                             struct module module)
{
	struct arena *arena = module.origin.diag->arena;
	struct git git = module.origin;
	git.objects = path_in(arena, repository->store.directory, "objects");
	git.index = path_in(arena, git.workspace->scratch, "git.index");
	struct str head = {0}, tree = {0}, listing = {0};
	if (!repository_borrow(repository, &module.origin) || !copy_index(&git) ||
	    !clear_marks(&git) || !git_run(&git, ARGUMENTS("add", "--update"), NULL) ||
	    !git_run(&git, ARGUMENTS("write-tree", "--missing-ok"), &tree) ||
	    !git_run(&git, ARGUMENTS("ls-files", "-z", "--stage"), &listing))
		return false;
	git_try(&git, ARGUMENTS("rev-parse", "--verify", "--quiet", "HEAD"), &head);
	module.commit = head.ptr;
	module.tree = tree.ptr;
	return add_module(repository, snapshot, module, listing, true);
}

static bool remove_from_index(const struct git *store, const char *path)
{
	const char *pathspec = text_printf(store->diag->arena, ":(literal)%s", path);
	struct str files = {0};
	return git_run(store, ARGUMENTS("ls-files", "-z", "--", pathspec), &files) &&
	       git_feed(*store, ARGUMENTS("update-index", "--force-remove", "-z", "--stdin"), files,
	                NULL);
}

/* With one tree for all of it, a patch need know nothing of submodules. */
bool snapshot_join_modules(const struct repository *repository, struct snapshot *snapshot)
{
	const struct git *store = &repository->store;
	struct arena *arena = store->diag->arena;
	struct str tree = str_from(snapshot->modules.at[0].tree);
	snapshot->with = &repository->with;
	bool is_new_tree = snapshot->modules.len > 1 || snapshot->with->paths.len > 0;
	bool ok = !is_new_tree || git_run(store, ARGUMENTS("read-tree", tree.ptr), NULL);
	for (size_t i = 1; ok && i < snapshot->modules.len; i++) {
		const struct module *module = &snapshot->modules.at[i];
		const char *link =
		        arena_copy(arena, (struct str){module->path, strlen(module->path) - 1}).ptr;
		ok = git_run(store, ARGUMENTS("update-index", "--force-remove", "--", link),
		             NULL) &&
		     git_run(store,
		             ARGUMENTS("read-tree", text_printf(arena, "--prefix=%s", module->path),
		                       module->tree),
		             NULL);
	}
	for (size_t i = 0; ok && i < snapshot->with->paths.len; i++)
		ok = remove_from_index(store, snapshot->with->paths.at[i]);
	ok = ok && (!is_new_tree || git_run(store, ARGUMENTS("write-tree", "--missing-ok"), &tree));
	snapshot->tree = tree.ptr;
	return ok;
}

bool snapshot_take(struct repository *repository, const char *commit, struct snapshot *snapshot)
{
	*snapshot = (struct snapshot){.is_working_tree = commit == NULL};
	struct module root = {"", repository->user, commit};
	return (commit != NULL ? add_commit(repository, snapshot, root)
	                       : add_working_tree(repository, snapshot, root)) &&
	       snapshot_join_modules(repository, snapshot);
}
