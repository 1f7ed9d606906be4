/* Builds further trees, for a search. They are built where the two sides were, so all paths are the
 * same. */
#include <fcntl.h>
#include <unistd.h>

#include "git/change.h"
#include "git/revert.h"
#include "recorder.h"
#include "workspace/files.h"

enum {
	BUILD_OUTPUT_BYTES = 1 << 20,
	/* With no --timeout, a run has hung once it takes this much longer than the two sides'. */
	PATIENCE_TIMES = 10,
	PATIENCE_SECONDS = 10
};

static void take_results(const struct recorder *recorder, struct build_result *result)
{
	struct arena *arena = recorder->diag->arena;
	const struct build *build = result->build;
	result->diag = &build->diag;
	result->outcome = !build->diag.failed && build->run_info != NULL ? RESULT_MEASURED
	                  : build->outcome == BUILD_DOES_NOT_RUN         ? RESULT_DOES_NOT_RUN
	                                                                 : RESULT_DOES_NOT_BUILD;
	if (result->outcome == RESULT_DOES_NOT_BUILD && build->build_output != NULL)
		result->build_output = files_head(arena, build->build_output, BUILD_OUTPUT_BYTES);
	for (size_t task = 0; task < build->tasks.len && result->outcome == RESULT_MEASURED;
	     task++) {
		const struct run_info *run_info = &build->run_info[task];
		struct benchmark_result benchmark = {str_from(task_name(&build->tasks.at[task])),
		                                     .output = run_info->output,
		                                     .faults = run_info->faults};
		for (int64_t run = 1;
		     run <= build->tasks.at[task].runs && run_info->absence == ABSENT_NOTHING;
		     run++)
			VEC_PUSH(arena, benchmark.runs,
			         build_recording(build, &recorder->recipe, run, task));
		VEC_PUSH(arena, result->benchmarks, benchmark);
	}
}

struct build_result *build_of_side(struct recorder *recorder, enum side side)
{
	struct build_result *result = NEW(recorder->diag->arena, struct build_result, 1);
	result->build = &recorder->builds[side];
	take_results(recorder, result);
	return result;
}

/* Until end_build(), what goes wrong in git is the build's failure and not the comparison's. */
static struct build_result *begin_build(struct recorder *recorder, const struct snapshot *snapshot,
                                        const char *owner)
{
	struct arena *arena = recorder->diag->arena;
	struct build_result *result = NEW(arena, struct build_result, 1);
	result->build = NEW(arena, struct build, 1);
	*result->build = (struct build){
	        .owner = owner,
	        .snapshot = snapshot,
	        .recordings = text_printf(arena, "searched%zu/", recorder->search_build_count++),
	        .tasks = recorder->builds[CAND].tasks,
	        .benches = recorder->builds[CAND].benches,
	        .diag.arena = arena};
	repository_report_to(&recorder->repository, &result->build->diag);
	return result;
}

static struct build_result *end_build(struct recorder *recorder, struct build_result *result)
{
	repository_report_to(&recorder->repository, recorder->diag);
	return result;
}

struct build_result *build_of_commit(struct recorder *recorder, const char *commit)
{
	struct snapshot *snapshot = NEW(recorder->diag->arena, struct snapshot, 1);
	struct build_result *result = begin_build(
	        recorder, snapshot, text_printf(recorder->diag->arena, "%.7s's", commit));
	snapshot_of_commit(&recorder->repository, commit, snapshot);
	return end_build(recorder, result);
}

struct build_result *build_without(struct recorder *recorder, const struct patch *patch,
                                   edit_list edits, const char *owner)
{
	struct snapshot *snapshot = NEW(recorder->diag->arena, struct snapshot, 1);
	struct build_result *result = begin_build(recorder, snapshot, owner);
	revert_edits(&recorder->repository, recorder->snapshots, patch, edits, snapshot);
	return end_build(recorder, result);
}

bool builds_have_same_files(const struct build_result *one, const struct build_result *other)
{
	return !one->build->diag.failed && !other->build->diag.failed &&
	       strcmp(one->build->snapshot->tree, other->build->snapshot->tree) == 0;
}

void search_builds_measure(struct recorder *recorder, struct build_result *const *results,
                           size_t count)
{
	struct recipe recipe = recorder->recipe;
	if (recipe.run_timeout == 0)
		recipe.run_timeout = PATIENCE_SECONDS + PATIENCE_TIMES * recorder->run_seconds;
	struct build builds[MOST_BUILDS_AT_ONCE];
	for (size_t i = 0; i < count; i++) {
		builds[i] = *results[i]->build;
		builds[i].tree_name = recorder->builds[i].tree_name;
		if (!recorder->options->is_incremental)
			files_remove(path_in(recorder->diag->arena, recorder->workspace.trees,
			                     builds[i].tree_name),
			             &builds[i].diag);
	}
	builds_make(builds, count, &recipe);
	builds_run(builds, count, builds_list_runs(builds, count, &recipe, 1), &recipe);
	builds_finish(builds, count, recorder->options->is_incremental, recorder->diag);
	for (size_t i = 0; i < count; i++) {
		*results[i]->build = builds[i];
		take_results(recorder, results[i]);
	}
}

struct build_result *build_make_base(struct recorder *recorder, const struct build_result *result)
{
	struct arena *arena = recorder->diag->arena;
	struct build *base = &recorder->builds[BASE];
	const char *recordings = base->recordings;
	const char *place = path_in(arena, recorder->workspace.scratch, recordings);
	files_remove_tree(place);
	if (rename(path_in(arena, recorder->workspace.scratch, result->build->recordings), place) !=
	    0)
		files_fail("write", place, recorder->diag);
	const char *tree_name = base->tree_name;
	*base = *result->build;
	base->recordings = recordings;
	base->tree_name = tree_name;
	recorder->snapshots[BASE] = *base->snapshot;
	struct range *range = &recorder->range;
	range->names[BASE] = range->commits[BASE] = str_from(base->snapshot->modules.at[0].commit);
	range->is_merge_base = false;
	recorder->recordings->provenance.revisions[BASE] = range_describe(arena, range, BASE);
	return build_of_side(recorder, BASE);
}

bool builds_diff(struct recorder *recorder, const struct build_result *from,
                 const struct build_result *to, struct diag *diag, struct patch *patch)
{
	struct repository repository = recorder->repository;
	repository_report_to(&repository, diag);
	const char *path = path_in(diag->arena, recorder->workspace.scratch, "searched.diff");
	if (!change_write(&repository, from->build->snapshot, to->build->snapshot, path))
		return false;
	struct input input = {.fd = open(path, O_RDONLY | O_CLOEXEC), .path = STORED_PATCH};
	if (input.fd < 0)
		return files_fail("read", path, diag);
	patch_read(diag->arena, &input, diag, patch);
	close(input.fd);
	return !diag->failed;
}
