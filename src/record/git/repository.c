/*
 * Our repositories are written as gitrepository-layout(5) describes them. "git clone --shared"
 * would do, but it copies a shallow repository and cannot read a partial one, and "git worktree"
 * writes in the user's.
 */
#include "repository.h"

static bool write_in(const char *directory, const char *name, const char *text, struct diag *diag)
{
	const char *path = path_in(diag->arena, directory, name);
	return files_make_parent(path, diag) && files_write(path, str_from(text), diag);
}

/* The user's settings hold, but for those that describe their own working tree. */
static bool write_config(const struct git *origin, const char *directory)
{
	struct arena *arena = origin->diag->arena;
	const char *theirs = git_path(origin, "config");
	struct str format = {0};
	bool is_sha256 = git_try(origin, ARGUMENTS("rev-parse", "--show-object-format"), &format) &&
	                 str_is(format, "sha256");
	return theirs != NULL &&
	       write_in(directory, "config",
	                text_printf(arena,
	                            "[include]\npath = %s\n[gc]\nauto = 0\n[core]\nbare = false\n"
	                            "sparseCheckout = false\nsplitIndex = false\nfsmonitor =\n"
	                            "repositoryFormatVersion = %s\n",
	                            git_quoted(arena, theirs),
	                            is_sha256 ? "1\n[extensions]\nobjectFormat = sha256" : "0"),
	                origin->diag);
}

static bool copy_if_there(const struct git *origin, const char *directory, const char *name)
{
	const char *theirs = git_path(origin, name);
	struct str text = {0};
	if (theirs == NULL || !files_exist(theirs))
		return files_remove(path_in(origin->diag->arena, directory, name), origin->diag);
	return files_read(theirs, origin->diag, &text) &&
	       write_in(directory, name, text.ptr, origin->diag);
}

static bool write_skeleton(const struct git *origin, const char *directory, const char *commit)
{
	struct diag *diag = origin->diag;
	const char *head = text_printf(diag->arena, "%s\n",
	                               commit != NULL ? commit : "ref: refs/heads/cgdelta-unborn");
	return files_make_directory(path_in(diag->arena, directory, "refs"), diag) &&
	       write_in(directory, "HEAD", head, diag) && write_config(origin, directory) &&
	       copy_if_there(origin, directory, "shallow");
}

bool repository_imitate(const struct git *origin, const char *directory, const char *commit)
{
	struct diag *diag = origin->diag;
	struct git listing = *origin;
	listing.output = path_in(diag->arena, directory, "packed-refs");
	const char *objects = git_path(origin, "objects");
	return objects != NULL && write_skeleton(origin, directory, commit) &&
	       copy_if_there(origin, directory, "info/attributes") &&
	       write_in(directory, "objects/info/alternates",
	                text_printf(diag->arena, "%s\n%s/" GIT_STORE "/objects\n", objects,
	                            origin->workspace->scratch),
	                diag) &&
	       git_run(&listing,
	               ARGUMENTS("for-each-ref", "--format=%(objectname) %(refname)", "refs/heads",
	                         "refs/remotes", "refs/tags", "refs/replace"),
	               NULL);
}

bool repository_borrow(struct repository *repository, const struct git *origin)
{
	struct diag *diag = origin->diag;
	const char *objects = git_path(origin, "objects");
	if (objects == NULL)
		return false;
	struct buf lines = {.arena = diag->arena};
	for (size_t i = 0; i < repository->origin_objects.len; i++) {
		if (strcmp(repository->origin_objects.at[i], objects) == 0)
			return true;
		buf_printf(&lines, "%s\n", repository->origin_objects.at[i]);
	}
	VEC_PUSH(diag->arena, repository->origin_objects, objects);
	buf_printf(&lines, "%s\n", objects);
	return write_in(repository->store.directory, "objects/info/alternates",
	                buf_terminated(&lines), diag);
}

bool repository_open(struct repository *repository, const struct workspace *workspace,
                     struct diag *diag)
{
	const char *store = path_in(diag->arena, workspace->scratch, GIT_STORE);
	*repository = (struct repository){.user = {.diag = diag, .workspace = workspace},
	                                  .store = {.diag = diag,
	                                            .workspace = workspace,
	                                            .directory = store,
	                                            .work_tree = store}};
	if (!git_find(&repository->user, &repository->subdirectory))
		return false;
	git_turn_off_hooks(&repository->user);
	repository->store.hooks_off = repository->user.hooks_off;
	/* Our patches go by a file's content, whatever attributes the user gave it. */
	return write_skeleton(&repository->user, store, NULL) &&
	       write_in(store, "info/attributes", "* !diff\n", diag) &&
	       repository_borrow(repository, &repository->user);
}
