#include "watch.h"

#include <sys/stat.h>

#include "../workspace/files.h"

enum {
	RECENT_USES = 1 << 14,
	MOST_KEPT = 4096 /* in each list */
};

bool time_is_earlier(struct timespec a, struct timespec b)
{
	return a.tv_sec != b.tv_sec ? a.tv_sec < b.tv_sec : a.tv_nsec < b.tv_nsec;
}

static bool is_repeated(struct watch *watch, enum path_use use, const char *path)
{
	if (watch->recent == NULL) {
		watch->recent = NEW(&watch->own, uint64_t, RECENT_USES);
		watch->wanted.arena = watch->made.arena = &watch->own;
	}
	uint64_t hash = text_hash(1 + (uint64_t)use, path);
	uint64_t before = watch->recent[hash % RECENT_USES];
	watch->recent[hash % RECENT_USES] = hash;
	return before == hash;
}

static void add_once(struct arena *arena, text_list *list, const char *text)
{
	if (!text_is_listed(*list, text))
		VEC_PUSH(arena, *list, arena_copy(arena, str_from(text)).ptr);
}

/* Python reads a/__pycache__/b.cpython-311.pyc, or a/b.pyc, in place of a/b.py. */
static const char *source_of(struct arena *arena, const char *path)
{
	struct str directory = str_from(path_parent(arena, path)), stem = path_stem(str_from(path));
	if (!str_ends(str_from(path), ".pyc"))
		return path;
	str_chop(&directory, "__pycache__/");
	return text_printf(arena, "%.*s%.*s.py", (int)directory.len, directory.ptr, (int)stem.len,
	                   stem.ptr);
}

static void note_namesake(struct watch *watch, const char *path)
{
	const char *in_users = path_below(path, watch->paths->users_root);
	bool is_edited =
	        in_users != NULL && names_find(&watch->paths->edited, str_from(in_users)) != NONE;
	if (is_edited ||
	    (watch->observed->namesakes.len < MOST_KEPT &&
	     names_find(&watch->paths->edited_stems, path_stem(str_from(path))) != NONE))
		add_once(watch->arena, &watch->observed->namesakes, path);
}

static void note_fresh(struct watch *watch, const char *path, struct timespec written)
{
	struct observed *observed = watch->observed;
	if (!time_is_earlier(watch->workspace->opened, written) ||
	    !time_is_earlier(written, watch->started) || observed->fresh.len >= MOST_KEPT)
		return;
	for (size_t i = 0; i < observed->fresh.len; i++)
		if (strcmp(observed->fresh.at[i].path, path) == 0)
			return;
	VEC_PUSH(watch->arena, observed->fresh,
	         (struct fresh_file){arena_copy(watch->arena, str_from(path)).ptr, written});
}

static void note_read(struct watch *watch, const char *given, struct arena *passing)
{
	/* These are always new, and would lead us to our own files rather than the program's. */
	static const char *const made_up[] = {"/proc/", "/sys/", "/dev/fd/", "/dev/std", NULL};
	struct observed *observed = watch->observed;
	const char *path =
	        str_starts_any(str_from(given), made_up) ? NULL : absolute_path(passing, given);
	struct stat status;
	if (path == NULL || path_below(path, watch->workspace->scratch) != NULL ||
	    stat(path, &status) != 0 || !S_ISREG(status.st_mode))
		return;
	/* Bytecode is as old as its source, even if a build was the first to import that. */
	const char *source = source_of(passing, path);
	struct stat of_source;
	if (source != path && stat(source, &of_source) == 0)
		status = of_source;
	note_namesake(watch, source);
	const char *in_trees = path_below(path, watch->workspace->trees);
	if (path_below(path, watch->root) != NULL)
		observed->read_own_tree = true;
	else if (in_trees == NULL)
		note_fresh(watch, path, status.st_ctim);
	else if (observed->from_other_tree == NULL && strchr(in_trees, '/') != NULL &&
	         !files_are_equal(path, path_in(passing, watch->root, strchr(in_trees, '/') + 1)))
		observed->from_other_tree = arena_copy(watch->arena, str_from(in_trees)).ptr;
}

static bool leads_somewhere(struct arena *arena, const char *root, const char *path)
{
	struct stat status;
	return stat(path_in(arena, root, path), &status) == 0;
}

/* Python does as well without its cache, and each tree has a .git of its own. */
static bool is_never_needed(struct str path)
{
	while (path.len > 0) {
		struct str name = str_next_field(&path, '/');
		if (str_is(name, "__pycache__") || str_is(name, ".git"))
			return true;
	}
	return false;
}

void watch_take_path(struct watch *watch, enum path_use use, const char *path)
{
	const char *below = path_below(path, watch->root);
	if ((use != PATH_READ && below == NULL) || is_repeated(watch, use, path))
		return;
	struct arena passing = {0};
	if (use == PATH_READ)
		note_read(watch, path, &passing);
	else if (below[0] != '\0' && !is_never_needed(str_from(below)) &&
	         leads_somewhere(&passing, watch->paths->users_root, below))
		names_add(use == PATH_MADE ? &watch->made : &watch->wanted, str_from(below));
	arena_free(&passing);
}

/* Git keeps no empty directory, so one that awaits data holds such a file. */
static bool is_placeholder(struct str name)
{
	return str_starts(name, ".") || str_equal_any_case(path_stem(name), STR("README")) ||
	       is_never_needed(name);
}

static bool is_tracked(const struct watch *watch, const char *path)
{
	return names_find(&watch->paths->tracked, str_from(path)) != NONE;
}

/* Whether a directory has nothing in the tree, and files of the user's in the working tree. */
static bool is_empty_only_here(const struct watch *watch, const char *path, struct arena *arena)
{
	text_list ours = files_list(arena, path_in(arena, watch->root, path));
	for (size_t i = 0; i < ours.len; i++)
		if (!is_placeholder(str_from(ours.at[i])))
			return false;
	text_list theirs = files_list(arena, path_in(arena, watch->paths->users_root, path));
	for (size_t i = 0; i < theirs.len; i++) {
		const char *entry = path_in(arena, path, theirs.at[i]);
		if (!is_placeholder(str_from(theirs.at[i])) && !is_tracked(watch, entry) &&
		    names_find(&watch->made, str_from(entry)) == NONE)
			return true;
	}
	return false;
}

/* A hidden cache that the run made, such as .pytest_cache, may be fuller in the working tree. */
static bool is_runs_own(const struct watch *watch, struct str path)
{
	bool is_own = names_find(&watch->made, path) != NONE;
	while (!is_own && str_has(path, "/")) {
		path = str_head(path, str_find_last_byte(path, '/'));
		is_own = str_starts(str_basename(path), ".") &&
		         str_has(str_basename(path), "cache") &&
		         names_find(&watch->made, path) != NONE;
	}
	return is_own;
}

/* One hidden file, in a directory that the tree has. More than that may be data. */
static bool is_setting(const struct watch *watch, const char *path, struct arena *arena)
{
	struct stat status;
	return watch->observed->missing_setting == NULL &&
	       str_starts(str_basename(str_from(path)), ".") &&
	       files_exist(text_printf(arena, "%s/%s.", watch->root, path_parent(arena, path))) &&
	       stat(path_in(arena, watch->paths->users_root, path), &status) == 0 &&
	       S_ISREG(status.st_mode);
}

static bool is_missing(const struct watch *watch, const char *path, struct arena *arena)
{
	if (is_runs_own(watch, str_from(path)))
		return false;
	if (leads_somewhere(arena, watch->root, path))
		return is_empty_only_here(watch, path, arena);
	/* The change or the build may remove a tracked file. A tracked link may lead nowhere. */
	return !is_tracked(watch, path) || files_exist(path_in(arena, watch->root, path));
}

void watch_conclude(struct watch *watch)
{
	text_list *missing = &watch->observed->missing;
	for (size_t i = 0; i < watch->wanted.texts.len && missing->len < MOST_KEPT; i++) {
		struct arena passing = {0};
		struct str path = watch->wanted.texts.at[i];
		bool is_lacked = is_missing(watch, path.ptr, &passing);
		if (is_lacked && is_setting(watch, path.ptr, &passing))
			watch->observed->missing_setting = arena_copy(watch->arena, path).ptr;
		else if (is_lacked)
			add_once(watch->arena, missing, path.ptr);
		arena_free(&passing);
	}
}

void observed_add_exits(struct observed *observed, exit_list exits, struct arena *arena)
{
	for (const struct exit_count *each = exits.at; each != VEC_END(exits); each++) {
		struct exit_count *known =
		        exits_find(observed->exits, str_from(each->program), each->status);
		if (known == NULL)
			VEC_PUSH(arena, observed->exits, *each);
		else if (each->processes > known->processes)
			known->processes = each->processes;
	}
}
