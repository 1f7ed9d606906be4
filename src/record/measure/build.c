/* Takes builds through their stages. No run starts while a build does, which might disturb it. */
#include "build.h"

#include <inttypes.h>

#include "../bench/bench.h"
#include "../workspace/files.h"
#include "checks.h"

const char *build_recording(const struct build *build, const struct recipe *recipe, int64_t run,
                            size_t task)
{
	struct arena *arena = build->diag.arena;
	return text_printf(arena, "%s/%s%s%s", recipe->workspace->scratch, build->recordings,
	                   recipe->runs > 1 ? text_printf(arena, "%" PRId64 "/", run) : "",
	                   build->tasks.at[task].file_name);
}

bool builds_must_stop(const struct build *builds, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (builds[i].diag.failed && builds[i].is_required)
			return true;
	return false;
}

static void check_out(struct build *build, const struct recipe *recipe)
{
	struct diag *diag = &build->diag;
	build->root = path_in(diag->arena, recipe->workspace->trees, build->tree_name);
	build->directory = path_in(diag->arena, build->root, recipe->subdirectory);
	build->is_reused = files_exist(build->root);
	struct diag why = {.arena = diag->arena};
	if (checkout_make(build->snapshot, build->root, &why) &&
	    files_make_directory(build->directory, &why))
		return;
	build->outcome = BUILD_NOT_CHECKED_OUT;
	diag_append(diag, &why,
	            str_from(text_printf(
	                    diag->arena,
	                    "cannot check out in %s (if that is full, set XDG_CACHE_HOME): ",
	                    build->root)));
}

static void find_programs(struct build *build)
{
	for (size_t task = 0; task < build->tasks.len && !build->diag.failed; task++) {
		struct run_info *run_info = &build->run_info[task];
		run_info->measured.function = build->tasks.at[task].function;
		run_info->words = command_expand(&build->tasks.at[task].command, build->directory,
		                                 &build->diag);
		run_info->absence = run_info->words.len == 0 ? ABSENT_PROGRAM : ABSENT_NOTHING;
		if (build->diag.failed)
			build->outcome = BUILD_DOES_NOT_RUN;
	}
}

static void note_tree(struct build *build, const struct recipe *recipe)
{
	struct arena *arena = build->diag.arena;
	if (build->tree == NULL) {
		build->tree = NEW(arena, struct built_tree, 1);
		build->tree->root = build->root;
		build->tree->copies = text_printf(arena, "%s/%s.copies", recipe->workspace->scratch,
		                                  build->tree_name);
	}
	built_tree_note(build->tree);
}

/* Runs those commands of --bench that are builds too. */
static void build_benches(struct build *builds, size_t count, const struct recipe *recipe)
{
	for (size_t i = 0; i < count; i++)
		builds[i].bench_outputs =
		        NEW(builds[i].diag.arena, struct str, builds[i].benches.len);
	/* Trees share their commands, and are built at once. Otherwise each side has its own. */
	size_t step = builds[0].snapshot != NULL ? count : 1;
	for (struct build *first = builds; first < builds + count; first += step) {
		for (size_t c = 0; c < first->benches.len && !builds_must_stop(builds, count);
		     c++) {
			if (first->benches.at[c].build == NULL)
				continue;
			build_commands_run(first, step, recipe, first->benches.at[c].build, true);
			for (struct build *each = first; each < first + step; each++)
				if (!each->diag.failed && !builds_must_stop(builds, count))
					files_read(each->build_output, &each->diag,
					           &each->bench_outputs[c]);
		}
	}
}

static void check_out_and_build(struct build *builds, size_t count, const struct recipe *recipe)
{
	for (size_t i = 0; i < count && !builds_must_stop(builds, i); i++)
		if (builds[i].snapshot != NULL && !builds[i].diag.failed)
			check_out(&builds[i], recipe);
	if (recipe->build != NULL && !builds_must_stop(builds, count))
		build_commands_run(builds, builds[0].snapshot != NULL ? count : 1, recipe,
		                   recipe->build, false);
	build_benches(builds, count, recipe);
	for (size_t i = 0; i < count && !builds_must_stop(builds, count); i++) {
		clock_gettime(CLOCK_REALTIME, &builds[i].built);
		if (builds[i].snapshot != NULL && !builds[i].diag.failed)
			note_tree(&builds[i], recipe);
	}
}

/* A pattern may fit an earlier build's program too, and the newer file need not be this one's. */
static void drop_earlier_programs(struct build *build, const struct recipe *recipe)
{
	struct diag why = {.arena = build->diag.arena};
	for (size_t task = 0; task < build->tasks.len && build->is_reused; task++)
		command_expand(&build->tasks.at[task].command, build->directory, &why);
	if (!why.failed || build->diag.failed)
		return;
	recipe->workspace->progress(text_printf(
	        why.arena, "several programs match in %s kept tree, so it is made again",
	        build->owner));
	if (files_remove(build->root, &build->diag))
		check_out_and_build(build, 1, recipe);
}

void builds_make(struct build *builds, size_t count, const struct recipe *recipe)
{
	for (size_t i = 0; i < count; i++)
		builds[i].run_info =
		        NEW(builds[i].diag.arena, struct run_info, builds[i].tasks.len);
	check_out_and_build(builds, count, recipe);
	if (builds[0].benches.len > 0) {
		bench_list(builds, count, recipe);
		/* A harness may write as it lists. */
		for (size_t i = 0; i < count; i++)
			if (builds[i].tree != NULL)
				built_tree_check(builds[i].tree);
		return;
	}
	for (size_t i = 0; i < count && !builds_must_stop(builds, count); i++)
		drop_earlier_programs(&builds[i], recipe);
	for (size_t i = 0; i < count && !builds_must_stop(builds, count); i++)
		find_programs(&builds[i]);
}

/* The builds take turns, so that a machine's drift falls on all alike. */
run_list builds_list_runs(struct build *builds, size_t count, const struct recipe *recipe,
                          int64_t first)
{
	run_list runs = {0};
	for (int64_t number = first; number <= recipe->runs; number++) {
		for (size_t n = 0; n < count * builds[0].tasks.len; n++) {
			struct build *build = &builds[n % count];
			struct arena *arena = build->diag.arena;
			size_t task = n / count;
			struct planned_run run = {build, task,
			                          build_recording(build, recipe, number, task),
			                          &build->run_info[task], .number = number};
			if (!build->diag.failed && number <= build->tasks.at[task].runs &&
			    files_make_parent(run.profile, &build->diag))
				VEC_PUSH(arena, runs, run);
		}
	}
	return runs;
}

/* Returns whether the tree needed it. */
static bool build_again(struct build *build, const struct recipe *recipe)
{
	if (build->diag.failed || build->tree == NULL || !build->tree->needs_build)
		return false;
	recipe->workspace->progress(text_printf(
	        build->diag.arena, "a run altered %s tree, so it is made again", build->owner));
	if (files_remove(build->root, &build->diag))
		check_out_and_build(build, 1, recipe);
	return true;
}

void builds_run(struct build *builds, size_t count, run_list runs, const struct recipe *recipe)
{
	for (bool has_more = true; has_more && !builds_must_stop(builds, count);) {
		runs_measure(runs, recipe);
		has_more = false;
		for (size_t i = 0; i < count && !builds_must_stop(builds, count); i++)
			has_more |= build_again(&builds[i], recipe);
	}
}

static bool is_fit_to_keep(const struct build *build)
{
	if (build->outcome == BUILD_NOT_CHECKED_OUT || build->outcome == BUILD_FAILED)
		return false;
	/* A run that was given up has not been checked. */
	return build->tree == NULL || !built_tree_check(build->tree) ||
	       built_tree_restore(build->tree);
}

void builds_finish(struct build *builds, size_t count, bool keeps_trees, struct diag *diag)
{
	for (struct build *build = builds; build < builds + count; build++) {
		if (build->snapshot != NULL && !build->diag.failed &&
		    !builds_must_stop(builds, count))
			origins_note(build);
		if (keeps_trees && build->root != NULL && !is_fit_to_keep(build))
			files_remove(build->root, diag);
		if (build->tree != NULL)
			built_tree_free(build->tree);
		build->tree = NULL;
	}
}
