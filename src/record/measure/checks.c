/*
 * An exit status of 0 proves little: a script hides its children's, and a program of the right name
 * may be the wrong file. For each check here there is an honest set-up that looks much like it,
 * which the comment beside it names, and which must still pass.
 */
#include "checks.h"

#include <sys/stat.h>

#include "../git/checkout.h"
#include "../workspace/files.h"
#include "profile/warnings.h"

/* As in /usr/bin/x86_64-linux-gnu-gcc-12, or clang++-17. */
static bool is_compiler(struct str command)
{
	static const char *const names[] = {"cc",       "c++",     "gcc",   "g++",
	                                    "gfortran", "cc1",     "clang", "clang++",
	                                    "rustc",    "cc1plus", NULL};
	for (struct str name = str_basename(str_next_word(&command)); name.len > 0;)
		if (str_is_any(str_next_field(&name, '-'), names))
			return true;
	return false;
}

/* Honest: somebody measures a compiler. So it only warns, and not if the command is one. */
static void check_compilers(const char *label, str_list commands, struct diag *diag)
{
	for (size_t i = 1; i < commands.len && !is_compiler(commands.at[0]); i++) {
		struct str command = commands.at[i];
		if (!is_compiler(command))
			continue;
		warning_add(diag, WARN_COMPILER_MEASURED,
		            "%s runs a compiler, %.*s, whose cost counts too; if that is not "
		            "meant, compile in --build, and name the program itself in --run",
		            label, STR_ARG(str_basename(str_next_word(&command))));
		return;
	}
}

void check_run_log(const char *label, const struct log_summary *log, bool has_doubled,
                   const struct valgrind *valgrind, struct diag *diag)
{
	static const char cure[] = "Callgrind must see the C library's function by name, so link "
	                           "with glibc's, and do not strip a static program";
	check_compilers(label, log->commands, diag);
	if (log->has_plain_forks)
		warning_add(diag, WARN_HEAP_INHERITED,
		            "%s forks, and Massif counts what was allocated until then once more "
		            "for each child",
		            label);
	/* Honest: a stripped static program that starts no other. */
	if (has_doubled)
		warning_add(diag, WARN_UNMARKED_PROCESS,
		            "%s forks unseen, so the child counts its parent's cost again; %s",
		            label, cure);
	else if (log->unmarked_exec.len > 0 && !valgrind->is_for_heap)
		warning_add(diag, WARN_UNMARKED_PROCESS,
		            "%s executes '%.*s' unseen, so the cost until then is lost; %s", label,
		            STR_ARG(log->unmarked_exec), cure);
}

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

static bool is_earlier(struct timespec a, struct timespec b)
{
	return a.tv_sec != b.tv_sec ? a.tv_sec < b.tv_sec : a.tv_nsec < b.tv_nsec;
}

/* The profile has a script's interpreter, so the script itself is looked for as the command was. */
static void add_script(struct build *build, size_t task)
{
	struct arena *arena = build->diag.arena;
	const char *found = process_find(arena, build->tasks.at[task].command.words.at[0]);
	if (found != NULL && found[0] != '/')
		found = path_in(arena, build->directory, found);
	const char *path = absolute_path(arena, found);
	if (path != NULL && path_below(path, build->root) == NULL &&
	    !files_hold_machine_code(arena, path))
		VEC_PUSH(arena, build->run_info[task].objects, (struct object){.path = path});
}

static void check_task(struct build *build, size_t task, text_list products)
{
	struct diag *diag = &build->diag;
	const struct run_info *run_info = &build->run_info[task];
	const char *users_root = build->snapshot->modules.at[0].origin.work_tree;
	for (size_t i = 0; i < run_info->objects.len; i++) {
		const struct object *object = &run_info->objects.at[i];
		if (object->is_built)
			continue;
		const char *product = find_passed_over(object, run_info, products, diag->arena);
		/* As with --run "$PWD/bench", which would show no change whatever the edit. */
		if (path_below(object->path, users_root) != NULL && !ran_anything_built(run_info) &&
		    files_hold_machine_code(diag->arena, object->path))
			warning_add(diag, WARN_SAME_PROGRAM,
			            "both sides run the same file, %s, and nothing that was built "
			            "for them; name it by a relative path",
			            object->path);
		else if (product != NULL)
			warning_add(diag, WARN_RAN_FROM_ELSEWHERE,
			            "'%s' ran %s, and not the %s that the build made; %s",
			            build->tasks.at[task].command.text, object->path,
			            path_below(product, build->root),
			            is_library(product) ? "link with an rpath, or give --env "
			                                  "LD_LIBRARY_PATH= a relative path"
			                                : "name it by a relative path");
	}
}

void check_build_origins(struct build *build, struct timespec from, struct timespec to)
{
	text_list products = {0};
	if (!checkout_list_products(build->snapshot, build->root, &build->diag, &products))
		return;
	for (size_t task = 0; task < build->tasks.len; task++) {
		add_script(build, task);
		check_task(build, task, products);
		const object_list *objects = &build->run_info[task].objects;
		for (struct object *object = objects->at; object != VEC_END(*objects); object++) {
			struct stat status;
			object->is_stray = !object->is_built && stat(object->path, &status) == 0 &&
			                   is_earlier(from, status.st_ctim) &&
			                   is_earlier(status.st_ctim, to);
		}
	}
}

/* Honest: each tree has a place of its own outside it, as Bazel makes. */
static void compare_strays(const object_list *ours, const object_list *theirs, struct diag *diag)
{
	for (size_t i = 0; i < ours->len; i++)
		for (size_t j = 0; j < theirs->len && ours->at[i].is_stray; j++)
			if (strcmp(ours->at[i].path, theirs->at[j].path) == 0)
				warning_add(diag, WARN_BUILT_OUTSIDE,
				            "the build wrote %s outside its tree, so both sides "
				            "ran that one file; build to a relative path",
				            ours->at[i].path);
}

void check_against_other(const struct build *build, const struct build *other, struct diag *diag)
{
	for (size_t task = 0; task < build->tasks.len; task++) {
		const struct run_info *run_info = &build->run_info[task];
		if (other != NULL)
			compare_strays(&run_info->objects, &other->run_info[task].objects, diag);
		/* Honest: a test that expects a child to crash, and so has one on both sides. */
		if (run_info->faults > (other != NULL ? other->run_info[task].faults : 0))
			warning_add(diag, WARN_PROCESS_CRASHED,
			            "in %s command '%s', a process died of %s%s, so some work may "
			            "not have been done",
			            build->owner, build->tasks.at[task].command.text,
			            run_info->fault,
			            other != NULL ? " that did not on the other side" : "");
	}
}

const char *check_why_no_lines(const struct build *build)
{
	enum {
		SECTION_TABLE_BYTES =
		        1 << 16 /* the sections' names stand just before it, at the end */
	};
	struct arena *arena = build->diag.arena;
	const char *why = "none of the code that ran was compiled from it";
	for (size_t task = 0; task < build->tasks.len; task++) {
		const struct run_info *run_info = &build->run_info[task];
		if (run_info->has_unread_lines)
			return "this Valgrind cannot read the compiler's DWARF 5, so build with "
			       "-gdwarf-4, or use a newer one";
		for (size_t i = 0; i < run_info->objects.len; i++) {
			const struct object *object = &run_info->objects.at[i];
			if (!object->is_built)
				continue;
			if (!str_has(files_tail(arena, object->path, SECTION_TABLE_BYTES),
			             "debug_line"))
				return NULL;
			why = "it has debug information, but Valgrind found none there for its own "
			      "code";
		}
	}
	return build->snapshot != NULL ? why : NULL;
}
