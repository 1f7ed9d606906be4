/* Takes builds through their stages. No run starts while a build does, which might disturb it. */
#include "build.h"

#include <inttypes.h>

#include "../git/checkout.h"
#include "../workspace/files.h"
#include "build_command.h"
#include "origins.h"
#include "runs.h"

const char *build_recording(const struct build *build, const struct recipe *recipe, int64_t run,
                            size_t task)
{
	struct arena *arena = build->diag.arena;
	return text_printf(arena, "%s%s%s", build->recordings,
	                   recipe->runs > 1 ? text_printf(arena, "%" PRId64 "/", run) : "",
	                   build->tasks.at[task].file_name);
}

static bool must_stop(const struct build *builds, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (builds[i].diag.failed && builds[i].is_required)
			return true;
	return false;
}

static void check_out(struct build *build, const struct recipe *recipe,
                      const struct workspace *workspace)
{
	struct diag *diag = &build->diag;
	build->root = path_in(diag->arena, workspace->trees, build->tree_name);
	build->directory = path_in(diag->arena, build->root, recipe->subdirectory);
	workspace->progress(text_printf(diag->arena, "checking out %s tree", build->owner));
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

/* The builds take turns, so that a machine's drift falls on all alike. */
static run_list list_runs(struct build *builds, size_t count, const struct recipe *recipe,
                          const char *scratch)
{
	run_list runs = {0};
	for (int64_t number = 1; number <= recipe->runs; number++) {
		for (size_t n = 0; n < count * builds[0].tasks.len; n++) {
			struct build *build = &builds[n % count];
			struct arena *arena = build->diag.arena;
			size_t task = n / count;
			struct planned_run run = {
			        build, &build->tasks.at[task].command,
			        path_in(arena, scratch,
			                build_recording(build, recipe, number, task)),
			        &build->run_info[task]};
			if (!build->diag.failed && files_make_parent(run.profile, &build->diag))
				VEC_PUSH(arena, runs, run);
		}
	}
	return runs;
}

int64_t builds_measure(struct build *builds, size_t count, const struct recipe *recipe,
                       const struct workspace *workspace)
{
	for (size_t i = 0; i < count && !must_stop(builds, i); i++) {
		builds[i].run_info =
		        NEW(builds[i].diag.arena, struct run_info, builds[i].tasks.len);
		if (builds[i].snapshot != NULL && !builds[i].diag.failed)
			check_out(&builds[i], recipe, workspace);
	}
	if (recipe->build != NULL && !must_stop(builds, count))
		build_commands_run(builds, builds[0].snapshot != NULL ? count : 1, recipe,
		                   workspace);
	struct timespec built, ran;
	clock_gettime(CLOCK_REALTIME, &built);
	for (size_t i = 0; i < count && !must_stop(builds, count); i++)
		find_programs(&builds[i]);
	if (!must_stop(builds, count))
		runs_measure(list_runs(builds, count, recipe, workspace->scratch), recipe,
		             workspace);
	clock_gettime(CLOCK_REALTIME, &ran);
	for (size_t i = 0; i < count && !must_stop(builds, count); i++)
		if (builds[i].snapshot != NULL && !builds[i].diag.failed)
			origins_note(&builds[i], built);
	return ran.tv_sec > built.tv_sec ? ran.tv_sec - built.tv_sec + 1 : 1;
}

bool build_drop_unfinished_tree(const struct build *build, struct diag *diag)
{
	return (build->outcome != BUILD_NOT_CHECKED_OUT && build->outcome != BUILD_FAILED) ||
	       build->root == NULL || files_remove(build->root, diag);
}
