/*
 * A run that takes the code under test from anywhere but its own tree shows no change, whatever the
 * edit. For each check here there is an honest set-up that looks much like it, which the comment
 * beside it names, and which must still pass.
 */
#include <sys/stat.h>

#include "../workspace/files.h"
#include "checks.h"
#include "profile/warnings.h"

/* One task, on one side, with all that it is held against. */
struct origin_check {
	struct checked_task checked;
	const struct run_info *ours, *theirs;
	const struct build *other;
	const struct recipe *recipe;
	const char *command, *users_root;
	struct arena *arena;
};

static bool is_library(const char *path)
{
	struct str name = str_basename(str_from(path));
	return str_ends(name, ".so") || str_has(name, ".so.");
}

/* A library goes without its version, which an installed copy may have another of. */
static bool have_one_name(const char *one, const char *other)
{
	struct str a = str_basename(str_from(one)), b = str_basename(str_from(other));
	return is_library(one) && is_library(other)
	               ? str_equal(str_head(a, str_find(a, ".so")), str_head(b, str_find(b, ".so")))
	               : str_equal(a, b);
}

static bool ran_anything_built(const struct run_info *run_info)
{
	for (size_t i = 0; i < run_info->objects.len; i++)
		if (run_info->objects.at[i].is_built)
			return true;
	return false;
}

/*
 * The product that should have run in the object's place; or NULL. Honest: the product ran too, or
 * is a link, a wrapper or a plain copy; or a tool in the script loads the system's library.
 */
static const char *find_passed_over(const struct object *object, const struct run_info *run_info,
                                    text_list products, struct arena *arena)
{
	if (is_library(object->path) && !object->ran_with_built && ran_anything_built(run_info))
		return NULL;
	for (size_t i = 0; i < run_info->objects.len; i++)
		if (run_info->objects.at[i].is_built &&
		    have_one_name(run_info->objects.at[i].path, object->path))
			return NULL;
	for (size_t i = 0; i < products.len; i++) {
		const char *product = products.at[i];
		struct stat status;
		if (have_one_name(product, object->path) && lstat(product, &status) == 0 &&
		    S_ISREG(status.st_mode) &&
		    (is_library(product) || (status.st_mode & S_IXUSR) != 0) &&
		    files_hold_machine_code(arena, product) ==
		            files_hold_machine_code(arena, object->path) &&
		    !files_are_equal(product, object->path))
			return product;
	}
	return NULL;
}

/* The profile has a script's interpreter, so the script itself is looked for as the command was. */
static void add_script(struct build *build, size_t task)
{
	struct arena *arena = build->diag.arena;
	text_list words = build->run_info[task].words;
	const char *found = words.len > 0 ? process_find(arena, words.at[0]) : NULL;
	if (found != NULL && found[0] != '/')
		found = path_in(arena, build->directory, found);
	const char *path = absolute_path(arena, found);
	if (path != NULL && path_below(path, build->root) == NULL &&
	    !files_hold_machine_code(arena, path))
		VEC_PUSH(arena, build->run_info[task].objects, (struct object){.path = path});
}

void origins_note(struct build *build)
{
	text_list products = {0};
	if (!checkout_list_products(build->snapshot, build->root, &build->diag, &products))
		return;
	for (size_t task = 0; task < build->tasks.len; task++) {
		struct run_info *run_info = &build->run_info[task];
		add_script(build, task);
		for (struct object *each = run_info->objects.at; each != VEC_END(run_info->objects);
		     each++)
			if (!each->is_built)
				each->product = find_passed_over(each, run_info, products,
				                                 build->diag.arena);
		/* What is newer is the doing of an earlier run. */
		struct observed *observed = &run_info->observed;
		size_t kept = 0;
		for (size_t i = 0; i < observed->fresh.len; i++)
			if (time_is_earlier(observed->fresh.at[i].written, build->built))
				observed->fresh.at[kept++] = observed->fresh.at[i];
		observed->fresh.len = kept;
	}
}

static struct str extension_of(struct str path)
{
	struct str name = str_basename(path);
	return str_skip(name, str_find_last_byte(name, '.'));
}

static bool is_compiled_source(struct str path)
{
	static const char *const extensions[] = {
	        ".c",   ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".s",   ".S",   ".rs",    ".go",
	        ".zig", ".d", ".f",  ".f90", ".ml",  ".hs", ".nim", ".adb", ".pyx", ".swift", NULL};
	return str_is_any(extension_of(path), extensions);
}

static bool edits_compiled_source(const struct names *edited)
{
	for (size_t i = 0; i < edited->texts.len; i++)
		if (is_compiled_source(edited->texts.at[i]))
			return true;
	return false;
}

/* Even without debug information, a symbol table names the sources. It is near the file's end. */
static bool names_an_edited_source(const struct origin_check *check, const char *object)
{
	enum {
		SYMBOL_TABLE_BYTES = 1 << 22
	};
	const struct names *edited = &check->recipe->paths.edited;
	struct arena passing = {0};
	struct names sources = {.arena = &passing};
	for (size_t i = 0; i < edited->texts.len; i++)
		if (is_compiled_source(edited->texts.at[i]))
			names_add(&sources, str_basename(edited->texts.at[i]));
	struct str rest =
	        files_tail(&passing, object, sources.texts.len > 0 ? SYMBOL_TABLE_BYTES : 0);
	bool is_named = false;
	while (rest.len > 0 && !is_named)
		is_named = names_find(&sources, str_next_field(&rest, '\0')) != NONE;
	arena_free(&passing);
	return is_named;
}

/*
 * As with --run "$PWD/bench". Honest: an interpreter or a tool in an ignored directory of the
 * working tree, which works on what the run's own tree holds.
 */
static bool is_all_that_ran(const struct origin_check *check, const struct object *object)
{
	return !ran_anything_built(check->ours) &&
	       (object->product != NULL || object->ran_with_edited ||
	        !check->ours->observed.read_own_tree ||
	        edits_compiled_source(&check->recipe->paths.edited));
}

static bool check_object(const struct origin_check *check, const struct object *object)
{
	bool is_users = path_below(object->path, check->users_root) != NULL &&
	                files_hold_machine_code(check->arena, object->path);
	if (is_users && is_all_that_ran(check, object))
		task_warn(&check->checked, WARN_SAME_PROGRAM,
		          "both sides run the same file, %s, and nothing that was built for either "
		          "side; name the program by a relative path",
		          object->path);
	else if (object->product != NULL)
		task_warn(&check->checked, WARN_RAN_FROM_ELSEWHERE,
		          "'%s' ran %s, and not the %s that the build made; %s", check->command,
		          object->path, path_below(object->product, check->checked.build->root),
		          is_library(object->product) ? "link with an rpath, or use a relative "
		                                        "path in --env LD_LIBRARY_PATH=DIR"
		                                      : "name it by a relative path");
	else if (is_users &&
	         (object->ran_with_edited || names_an_edited_source(check, object->path)))
		task_warn(
		        &check->checked, WARN_USED_WORKING_TREE,
		        "'%s' ran %s, which was compiled in the working tree from a file that the "
		        "change edits; make that file in --build, and name it by a relative path",
		        check->command, object->path);
	else
		return false;
	return true;
}

static bool check_objects(const struct origin_check *check)
{
	bool has_warned = false;
	for (size_t i = 0; i < check->ours->objects.len && !has_warned; i++)
		has_warned = !check->ours->objects.at[i].is_built &&
		             check_object(check, &check->ours->objects.at[i]);
	return has_warned;
}

/* Honest: data that the change leaves alone, named by its path in the working tree. */
static bool check_working_tree(const struct origin_check *check)
{
	/* Python's has been traced back to its source. These may lie far from theirs. */
	static const char *const bytecode[] = {".class", ".beam", ".elc", ".luac", ".zwc", NULL};
	const text_list *read = &check->ours->observed.namesakes;
	for (size_t i = 0; i < read->len; i++) {
		const char *below = path_below(read->at[i], check->users_root);
		if (below == NULL)
			continue;
		bool is_edited = names_find(&check->recipe->paths.edited, str_from(below)) != NONE;
		if (!is_edited && !str_is_any(extension_of(str_from(below)), bytecode))
			continue;
		task_warn(&check->checked, WARN_USED_WORKING_TREE,
		          "'%s' used %s, which %sthe change edits, from the working tree and not "
		          "from each side's checkout; %s",
		          check->command, read->at[i],
		          is_edited ? "" : "was compiled from a file that ",
		          str_ends(str_from(below), ".py")
		                  ? "name it by a relative path, or override an editable install, "
		                    "as with --env PYTHONPATH=src"
		                  : "name it by a relative path");
		return true;
	}
	return false;
}

/* Honest: each tree has a place of its own outside it, as Bazel makes. */
static bool check_written_outside(const struct origin_check *check)
{
	const struct observed *ours = &check->ours->observed, *theirs = &check->theirs->observed;
	if (ours->from_other_tree != NULL) {
		task_warn(&check->checked, WARN_BUILT_OUTSIDE,
		          "'%s' read the other side's %s, perhaps through a link that the build "
		          "made in a shared directory; build and install to a relative path",
		          check->command, strchr(ours->from_other_tree, '/') + 1);
		return true;
	}
	/* A command such as "cargo bench" builds with no --build. */
	bool was_built = check->checked.build->build_output != NULL;
	for (size_t i = 0; i < ours->fresh.len && was_built; i++) {
		for (size_t j = 0; j < theirs->fresh.len; j++) {
			if (strcmp(ours->fresh.at[i].path, theirs->fresh.at[j].path) != 0)
				continue;
			task_warn(&check->checked, WARN_BUILT_OUTSIDE,
			          "the build wrote %s outside its checkout, so both sides used "
			          "that one file; build and install to a relative path, or if the "
			          "change cannot alter that file, make it before cgdelta starts",
			          ours->fresh.at[i].path);
			return true;
		}
	}
	return false;
}

/* A file with this one's name and bytes that the run read inside its tree, or outside; or NULL. */
static const char *find_copy(const struct origin_check *check, const char *file, bool is_inside)
{
	const text_list *read = &check->ours->observed.namesakes;
	for (size_t i = 0; i < read->len; i++)
		if (str_equal(str_basename(str_from(read->at[i])), str_basename(str_from(file))) &&
		    (path_below(read->at[i], check->checked.build->root) != NULL) == is_inside &&
		    (is_inside || text_is_listed(check->theirs->observed.namesakes, read->at[i])) &&
		    files_are_equal(read->at[i], file))
			return read->at[i];
	return NULL;
}

/* As after "pip install ." by hand. Honest: a tool has a copy, and the run uses its own as well. */
static void check_installed_copies(const struct origin_check *check)
{
	enum {
		LEAST_TELLING_BYTES = 16
	};
	const struct names *edited = &check->recipe->paths.edited;
	for (size_t i = 0; i < edited->texts.len && check->ours->observed.namesakes.len > 0; i++) {
		const char *name = edited->texts.at[i].ptr;
		const char *own = path_in(check->arena, check->checked.build->root, name);
		const char *copy = find_copy(check, own, false);
		/* A file that is nearly empty may equal another by chance. */
		if (copy == NULL || find_copy(check, own, true) != NULL ||
		    files_head(check->arena, own, LEAST_TELLING_BYTES).len < LEAST_TELLING_BYTES ||
		    files_are_equal(own, path_in(check->arena, check->other->root, name)))
			continue;
		task_warn(
		        &check->checked, WARN_RAN_FROM_ELSEWHERE,
		        "'%s' used %s on both sides, a copy of the %s that the change edits; "
		        "remove that copy, or have the command search the current directory first",
		        check->command, copy, name);
		return;
	}
}

/* As the user would type it, in the directory where cgdelta was started. */
static const char *as_argument(const struct origin_check *check, const char *from_root)
{
	const char *path = path_in(check->arena, check->users_root, from_root);
	const char *here = absolute_path(check->arena, ".");
	const char *below = here != NULL ? path_below(path, here) : NULL;
	return path_for_shell(check->arena, below == NULL ? path : below[0] == '\0' ? "." : below);
}

/* Honest: a cache or a result, which the run looks for and then makes; a personal setting. */
static void check_missing(const struct origin_check *check)
{
	enum {
		MOST_NAMED = 5
	};
	const text_list *missing = &check->ours->observed.missing;
	const char *setting = check->ours->observed.missing_setting;
	if (setting != NULL)
		task_warn(&check->checked, WARN_SETTING_LEFT_OUT,
		          "'%s' ran without your %s on both sides, as git does not track it; if "
		          "the program needs that file, add --with %s",
		          check->command, setting, as_argument(check, setting));
	if (missing->len == 0)
		return;
	struct buf options = {.arena = check->arena};
	for (size_t i = 0; i < missing->len && i < MOST_NAMED; i++)
		buf_printf(&options, " --with %s", as_argument(check, missing->at[i]));
	if (missing->len > MOST_NAMED)
		buf_printf(&options, " and %zu more, or their directory",
		           missing->len - MOST_NAMED);
	const char *first = as_argument(check, missing->at[0]);
	task_warn(&check->checked, WARN_MISSING_FROM_TREE,
	          "'%s' looked for %s, which only the working tree has, as git does not track it; "
	          "give both sides a copy with%s, or if the file is part of the change, run git "
	          "add -N %s",
	          check->command, first, buf_terminated(&options), first);
}

void origins_check(const struct build *build, const struct build *other,
                   const struct recipe *recipe, struct diag *diag)
{
	for (size_t task = 0; task < build->tasks.len; task++) {
		const struct origin_check check = {.checked = {build, task, diag},
		                                   .ours = &build->run_info[task],
		                                   .theirs = &other->run_info[task],
		                                   .other = other,
		                                   .recipe = recipe,
		                                   .command = build->tasks.at[task].command.text,
		                                   .users_root = recipe->paths.users_root,
		                                   .arena = diag->arena};
		/* One fault may show in several ways, so only the first is told. */
		if (!check_written_outside(&check) && !check_objects(&check) &&
		    !check_working_tree(&check))
			check_installed_copies(&check);
		check_missing(&check);
	}
}
