/*
 * Keeps the two trees up to date, and builds in them.
 *
 * Each tree has an index of its own, so git rewrites only the files that differ, and the user's
 * build tool redoes only what follows from them. Such a tool misses some changes: other flags, a
 * source that is gone, a product that was half written. So beside each tree is a stamp, which says
 * how it is built and is absent while anything writes to it. A tree without the right stamp, or
 * with a change that make would miss, is made again from nothing.
 */
#include "trees.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "files.h"
#include "git_snapshot.h"

/* Cargo looks for a workspace in each parent directory, but stops at one named target/package. */
#define TREES "target/package"

static const char *const tree_names[SIDES] = {"base", "cand"};
static const char *const side_names[SIDES] = {"base", "candidate"};

/* The system releases the lock however we end. */
static bool take_lock(const struct record_options *options, const char *path, struct diag *diag,
                      struct trees *trees)
{
	struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
	trees->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
	if (trees->lock < 0)
		return files_fail("write", path, diag);
	if (fcntl(trees->lock, F_SETLK, &whole) == 0)
		return true;
	options->progress("waiting for another comparison in this repository");
	return fcntl(trees->lock, F_SETLKW, &whole) == 0 || files_fail("lock", path, diag);
}

static const char *stamp_path(struct arena *arena, const struct trees *trees, size_t side)
{
	return text_printf(arena, "%s.stamp", trees->roots[side]);
}

/* What the products depend on besides the sources, and make does not track. */
static struct str stamp_text(struct arena *arena, const struct trees *trees, size_t side,
                             const struct record_options *options)
{
	static const char *const variables[] = {
	        "CC", "CXX", "FC", "CFLAGS", "CXXFLAGS", "FFLAGS", "CPPFLAGS", "LDFLAGS", "LDLIBS"};
	struct buf text = {.arena = arena};
	buf_printf(&text, "%s\n%s\n", trees->directories[side],
	           options->build != NULL ? options->build : "");
	for (size_t i = 0; i < LENGTH(variables); i++) {
		const char *value = getenv(variables[i]);
		if (value != NULL)
			buf_printf(&text, "%s=%s\n", variables[i], value);
	}
	return buf_str(&text);
}

/* Returns once the file system dates a new file later than all that it holds so far. */
static void await_next_tick(int file)
{
	struct stat first, now;
	if (futimens(file, NULL) != 0 || fstat(file, &first) != 0)
		return;
	while (futimens(file, NULL) == 0 && fstat(file, &now) == 0 &&
	       now.st_mtim.tv_sec == first.st_mtim.tv_sec &&
	       now.st_mtim.tv_nsec == first.st_mtim.tv_nsec)
		nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

static bool is_makefile(struct str path)
{
	static const char *const names[] = {"Makefile", "makefile", "GNUmakefile", "BSDmakefile",
	                                    NULL};
	return str_starts_any(str_basename(path), names) || str_ends(path, ".mk") ||
	       str_ends(path, ".mak");
}

/* Whether a build would notice each change from the index to the new tree. */
static bool can_update(const struct git *git, struct str tree_id)
{
	struct str changes = {0};
	if (!files_exist(git->index) || !files_exist(git->work_tree) ||
	    !git_try(git,
	             ARGUMENTS("diff-index", "--cached", "-R", "-z", "--name-status",
	                       "--no-renames", tree_id.ptr),
	             &changes))
		return false;
	while (changes.len > 0) {
		struct str status = str_next_field(&changes, '\0');
		struct str path = str_next_field(&changes, '\0');
		/* A new link has a new time, but the build sees that of the file it leads to. */
		struct stat old;
		const char *file = text_printf(git->diag->arena, "%s/%s", git->work_tree, path.ptr);
		if (str_is(status, "D") || str_is(status, "T") || is_makefile(path) ||
		    str_ends(path, ".gitattributes") ||
		    (lstat(file, &old) == 0 && S_ISLNK(old.st_mode)))
			return false;
	}
	return true;
}

static bool check_out(struct git git, struct str tree_id, const struct trees *trees, size_t side,
                      const struct record_options *options)
{
	struct diag *diag = git.diag;
	const char *stamp = stamp_path(diag->arena, trees, side);
	struct str wanted = stamp_text(diag->arena, trees, side, options), found = {0};
	git.work_tree = trees->roots[side];
	git.index = text_printf(diag->arena, "%s.index", git.work_tree);
	bool is_reusable = files_exist(stamp) && files_read(stamp, diag, &found) &&
	                   str_equal(found, wanted) && can_update(&git, tree_id);
	if (diag->failed || !files_remove(stamp, diag) ||
	    !files_remove(text_printf(diag->arena, "%s.lock", git.index), diag))
		return false;
	if (!is_reusable && !(files_remove(git.index, diag) && files_remove(git.work_tree, diag)))
		return false;
	return files_make_directory(git.work_tree, diag) &&
	       git_run(&git, ARGUMENTS("read-tree", "--reset", "-u", tree_id.ptr), NULL) &&
	       files_make_directory(trees->directories[side], diag) &&
	       files_write(stamp, wanted, diag);
}

static bool write_patch(struct git git, const struct str tree_ids[SIDES], const char *patch)
{
	git.output = patch;
	return git_run(&git,
	               ARGUMENTS("diff-tree", "-r", "--patch", "--find-renames", "-l1000",
	                         "--no-color", "--no-ext-diff", "--no-textconv", "--src-prefix=a/",
	                         "--dst-prefix=b/", tree_ids[BASE].ptr, tree_ids[CAND].ptr),
	               NULL);
}

/*
 * Cargo merges the settings of every parent directory, the user's root among them, into a tree's
 * own. The base would then be built with the candidate's, and a change to them would show as none.
 */
static bool check_cargo_settings(const struct git *git, const struct str tree_ids[SIDES])
{
	struct str changed = {0}, home = str_from(git->directory);
	if (!str_eat(&home, git->work_tree) || !str_starts(home, "/"))
		return true;
	if (!git_run(git,
	             ARGUMENTS("diff-tree", "-r", "--name-only", tree_ids[BASE].ptr,
	                       tree_ids[CAND].ptr, "--", ".cargo/config", ".cargo/config.toml"),
	             &changed))
		return false;
	struct str file = str_next_field(&changed, '\n');
	return file.len == 0 || fail(git->diag,
	                             "%.*s differs between the sides, and Cargo would apply yours "
	                             "to both; build them yourself, and give --run twice",
	                             STR_ARG(file));
}

bool trees_open(const struct record_options *options, const char *scratch, const char *patch,
                struct diag *diag, struct trees *trees)
{
	struct arena *arena = diag->arena;
	struct git git = {.diag = diag, .scratch = absolute_path(arena, scratch)};
	struct str subdirectory = {0}, commit = {0}, tree_ids[SIDES] = {0};
	*trees = (struct trees){.lock = -1};
	if (git.scratch == NULL)
		return files_fail("use", scratch, diag);
	if (!git_find(&git, &subdirectory) || !git_resolve(&git, options->against, &commit))
		return false;

	trees->users_root = git.work_tree;
	const char *home = path_in(arena, git.directory, "cgdelta");
	const char *parent = path_in(arena, home, TREES);
	for (size_t side = 0; side < SIDES; side++) {
		trees->roots[side] = path_in(arena, parent, tree_names[side]);
		trees->directories[side] = path_in(arena, trees->roots[side], subdirectory.ptr);
	}
	if (!files_make_directory(parent, diag) ||
	    !take_lock(options, path_in(arena, home, "lock"), diag, trees))
		return false;

	options->progress("checking out");
	/* A git in a build stops at this, short of the user's repository. */
	if (!files_write(path_in(arena, parent, ".git"),
	                 STR("gitdir: cgdelta-builds-outside-git\n"), diag) ||
	    !git_snapshot(&git, commit, tree_ids) || !check_cargo_settings(&git, tree_ids) ||
	    !write_patch(git, tree_ids, patch))
		return false;
	await_next_tick(trees->lock);
	return check_out(git, tree_ids[BASE], trees, BASE, options) &&
	       check_out(git, tree_ids[CAND], trees, CAND, options);
}

/* Whether the variable sends Cargo's products out of the tree, where the two sides would mix. */
static bool shares_products(struct str variable)
{
	static const char *const names[] = {"CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR",
	                                    "CARGO_BUILD_BUILD_DIR", NULL};
	return str_is_any(str_next_field(&variable, '='), names) &&
	       (str_starts(variable, "/") || str_has(variable, ".."));
}

static const char *const *build_environment(struct arena *arena, const char *directory)
{
	text_list ours = git_free_environment(arena), environment = {0};
	for (size_t i = 0; i < ours.len; i++) {
		struct str variable = str_from(ours.at[i]);
		if (!shares_products(variable) && !str_starts(variable, "PWD=") &&
		    !str_starts(variable, "OLDPWD="))
			VEC_PUSH(arena, environment, ours.at[i]);
	}
	VEC_PUSH(arena, environment, text_printf(arena, "PWD=%s", directory));
	VEC_PUSH(arena, environment, NULL);
	return environment.at;
}

static bool finish_a_build(struct process builds[SIDES], const struct trees *trees,
                           const struct record_options *options, struct diag *diag)
{
	struct arena *arena = diag->arena;
	const struct process *build = process_wait(builds, SIDES);
	if (build == NULL)
		return fail(diag, "the build was interrupted");
	size_t side = (size_t)(build - builds);
	if (!process_succeeded(build))
		return process_fail(
		        build,
		        text_printf(arena, "the %s's build '%s'", side_names[side], options->build),
		        diag);
	return files_write(stamp_path(arena, trees, side), stamp_text(arena, trees, side, options),
	                   diag);
}

bool trees_build(const struct trees *trees, const struct record_options *options,
                 const char *scratch, struct diag *diag)
{
	if (options->build == NULL)
		return true;
	struct arena *arena = diag->arena;
	const char *const argv[] = {"sh", "-c", "--", options->build, NULL};
	struct process builds[SIDES] = {0};
	bool is_parallel = options->jobs != 1, ok = true;
	options->progress("building");
	for (size_t side = 0; ok && side < SIDES; side++) {
		builds[side] = (struct process){
		        .argv = argv,
		        .environment = build_environment(arena, trees->directories[side]),
		        .directory = trees->directories[side],
		        .output = text_printf(arena, "%s/build-%s.log", scratch, tree_names[side]),
		};
		ok = files_remove(stamp_path(arena, trees, side), diag) &&
		     process_start(&builds[side], diag) &&
		     (is_parallel || finish_a_build(builds, trees, options, diag));
	}
	for (size_t i = 0; ok && is_parallel && i < SIDES; i++)
		ok = finish_a_build(builds, trees, options, diag);
	process_stop(builds, SIDES);
	return ok;
}

void trees_close(struct trees *trees)
{
	if (trees->lock >= 0)
		close(trees->lock);
	trees->lock = -1;
}
