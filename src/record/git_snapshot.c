/*
 * Turns each side into one git tree, so that a checkout and a diff need know nothing of submodules.
 *
 * Each repository's files are listed as git's index takes them, with the path from the outermost
 * root, and a submodule is replaced by its own list. The working tree is listed by adding all of it
 * to a copy of the index. New objects go to a directory of ours, which borrows the objects of each
 * repository that we meet as "alternates".
 */
#include "git_snapshot.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "files.h"

struct snapshot {
	struct git top;
	struct buf alternates; /* a directory on each line */
	struct buf entries;    /* each "MODE ... ID ...\tPATH\0" */
};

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

static void add_entry(struct buf *entries, const char *prefix, struct listed_file entry)
{
	buf_printf(entries, "%.*s\t%s%s", STR_ARG(entry.fields), prefix, entry.path);
	buf_add_byte(entries, '\0');
}

static bool is_submodule(struct listed_file entry)
{
	return str_starts(entry.fields, "160000 ");
}

static const char *object_of(struct arena *arena, struct listed_file entry)
{
	str_next_word(&entry.fields);
	struct str word = str_next_word(&entry.fields);
	return arena_copy(arena, str_is(word, "commit") ? str_next_word(&entry.fields) : word).ptr;
}

static bool enter_in_index(struct git git, struct str entries)
{
	git.input = path_in(git.diag->arena, git.scratch, "git.in");
	return files_write(git.input, entries, git.diag) &&
	       git_run(&git, ARGUMENTS("update-index", "-z", "--index-info"), NULL);
}

static bool borrow_objects(struct snapshot *snapshot, const struct git *git)
{
	const char *objects = git_path(git, "objects");
	if (objects == NULL)
		return false;
	buf_printf(&snapshot->alternates, "%s\n", objects);
	return files_write(path_in(git->diag->arena, snapshot->top.objects, "info/alternates"),
	                   buf_str(&snapshot->alternates), git->diag);
}

/* False if the submodule is not checked out at `prefix`. */
static bool find_checked_out(const struct snapshot *snapshot, const char *prefix, struct git *git)
{
	struct arena *arena = snapshot->top.diag->arena;
	struct str directory = {0};
	*git = snapshot->top;
	git->work_tree = path_in(arena, git->work_tree, prefix);
	const char *link = text_printf(arena, "%s.git", git->work_tree);
	if (!files_exist(link) ||
	    !git_try(&snapshot->top, ARGUMENTS("rev-parse", "--resolve-git-dir", link), &directory))
		return false;
	git->directory = directory.ptr;
	return true;
}

/* Git keeps the repository of a submodule that was removed or moved, under the submodule's name. */
static bool find_kept(const struct snapshot *snapshot, const struct git *parent, const char *commit,
                      const char *path, struct git *git)
{
	struct arena *arena = parent->diag->arena;
	const char *blob = text_printf(arena, "%s:.gitmodules", commit);
	struct str paths = {0};
	if (!git_try(&snapshot->top, ARGUMENTS("config", "-z", "--blob", blob, "--list"), &paths))
		return false;
	while (paths.len > 0) {
		struct str value = str_next_field(&paths, '\0');
		struct str name = str_next_field(&value, '\n');
		if (str_is(value, path) && str_eat(&name, "submodule.") &&
		    str_chop(&name, ".path")) {
			*git = snapshot->top;
			git->directory = text_printf(arena, "%s/modules/%.*s", parent->directory,
			                             STR_ARG(name));
			return files_exist(git->directory);
		}
	}
	return false;
}

/* A submodule that was never fetched stays an empty directory, as it is for the user. */
/* NOLINTNEXTLINE(misc-no-recursion): only as deep as submodules nest */
static bool list_commit(struct snapshot *snapshot, const struct git *git, const char *commit,
                        const char *prefix)
{
	struct diag *diag = git->diag;
	struct str listing = {0};
	if (prefix[0] != '\0' &&
	    !git_try(&snapshot->top, ARGUMENTS("cat-file", "-e", commit), NULL))
		return fail(diag,
		            "the submodule %s lacks the commit %s; fetch it with: git "
		            "--git-dir='%s' fetch origin %s",
		            prefix, commit, git->directory, commit);
	if (!git_run(&snapshot->top, ARGUMENTS("ls-tree", "-r", "-z", commit), &listing))
		return false;
	while (listing.len > 0) {
		struct listed_file entry = next_entry(&listing);
		const char *inner = is_submodule(entry)
		                            ? text_printf(diag->arena, "%s%s/", prefix, entry.path)
		                            : NULL;
		struct git module;
		if (inner == NULL || !(find_checked_out(snapshot, inner, &module) ||
		                       find_kept(snapshot, git, commit, entry.path, &module)))
			add_entry(&snapshot->entries, prefix, entry);
		else if (!borrow_objects(snapshot, &module) ||
		         !list_commit(snapshot, &module, object_of(diag->arena, entry), inner))
			return false;
	}
	return !diag->failed;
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
	const struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, {.tv_sec = status.st_mtime}};
	return files_read(original, git->diag, &bytes) &&
	       files_write(git->index, bytes, git->diag) &&
	       (utimensat(AT_FDCWD, git->index, times, 0) == 0 ||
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
			add_entry(&marked, "", entry);
	}
	return marked.len == 0 || enter_in_index(*git, buf_str(&marked));
}

/* NOLINTNEXTLINE(misc-no-recursion): only as deep as submodules nest */
static bool list_work_tree(struct snapshot *snapshot, const struct git *git, const char *prefix)
{
	struct arena *arena = git->diag->arena;
	struct str listing = {0};
	if (!copy_index(git) || !clear_marks(git) ||
	    !git_run(git, ARGUMENTS("add", "--all"), NULL) ||
	    !git_run(git, ARGUMENTS("ls-files", "-z", "--stage"), &listing))
		return false;
	while (listing.len > 0) {
		struct listed_file entry = next_entry(&listing);
		if (!is_submodule(entry)) {
			add_entry(&snapshot->entries, prefix, entry);
			continue;
		}
		const char *inner = text_printf(arena, "%s%s/", prefix, entry.path);
		struct git module;
		struct str head = {0};
		bool ok = true;
		if (find_checked_out(snapshot, inner, &module))
			ok = borrow_objects(snapshot, &module) &&
			     list_work_tree(snapshot, &module, inner);
		else if (git_try(git, ARGUMENTS("rev-parse", "HEAD"), &head) &&
		         find_kept(snapshot, git, head.ptr, entry.path, &module))
			ok = borrow_objects(snapshot, &module) &&
			     list_commit(snapshot, &module, object_of(arena, entry), inner);
		else
			add_entry(&snapshot->entries, prefix, entry);
		if (!ok)
			return false;
	}
	return !git->diag->failed;
}

static bool write_tree(struct snapshot *snapshot, struct str *id)
{
	const struct git *git = &snapshot->top;
	bool ok = files_remove(git->index, git->diag) &&
	          enter_in_index(*git, buf_str(&snapshot->entries)) &&
	          git_run(git, ARGUMENTS("write-tree", "--missing-ok"), id);
	snapshot->entries.len = 0;
	return ok;
}

bool git_snapshot(struct git *git, struct str commit, struct str tree_ids[SIDES])
{
	struct arena *arena = git->diag->arena;
	git->objects = path_in(arena, git->scratch, "git.objects");
	git->index = path_in(arena, git->scratch, "git.index");
	struct snapshot snapshot = {
	        .top = *git, .alternates = {.arena = arena}, .entries = {.arena = arena}};
	return files_make_directory(path_in(arena, git->objects, "info"), git->diag) &&
	       borrow_objects(&snapshot, git) && list_commit(&snapshot, git, commit.ptr, "") &&
	       write_tree(&snapshot, &tree_ids[BASE]) && list_work_tree(&snapshot, git, "") &&
	       write_tree(&snapshot, &tree_ids[CAND]);
}
