/* Builds further trees for a search, where the two sides were, so that all paths are the same. */
#include "read/files.h"
#include "state.h"

enum {
	/* With no --timeout, a run has hung once it takes this much longer than the two sides'. */
	PATIENCE_TIMES = 10,
	PATIENCE_SECONDS = 10
};

/* Until the repository reports to the search again, git's errors are the build's. */
static struct build *begin_build(struct search_state *search, const struct snapshot *snapshot,
                                 const char *owner)
{
	struct arena *arena = search->diag->arena;
	struct build *build = NEW(arena, struct build, 1);
	*build = (struct build){.owner = owner,
	                        .snapshot = snapshot,
	                        .recordings =
	                                text_printf(arena, "searched%zu/", search->builds_begun++),
	                        .tasks = search->sides[CAND].tasks,
	                        .benches = search->sides[CAND].benches,
	                        .diag.arena = arena};
	repository_report_to(&search->recorder->repository, &build->diag);
	return build;
}

struct build *build_of_commit(struct search_state *search, const char *commit)
{
	struct repository *repository = &search->recorder->repository;
	struct snapshot *snapshot = NEW(search->diag->arena, struct snapshot, 1);
	struct build *build =
	        begin_build(search, snapshot, text_printf(search->diag->arena, "%.7s's", commit));
	snapshot_take(repository, commit, snapshot);
	repository_report_to(repository, search->diag);
	return build;
}

struct build *build_without(struct search_state *search, const struct patch *patch, edit_list edits,
                            const char *owner)
{
	struct repository *repository = &search->recorder->repository;
	struct snapshot *snapshot = NEW(search->diag->arena, struct snapshot, 1);
	struct build *build = begin_build(search, snapshot, owner);
	revert_edits(repository, search->recorder->snapshots, patch, edits, snapshot);
	repository_report_to(repository, search->diag);
	return build;
}

void search_measure(struct search_state *search, struct build *const *wanted, size_t count)
{
	const struct recorder *recorder = search->recorder;
	struct recipe recipe = recorder->recipe;
	if (recipe.run_timeout == 0)
		recipe.run_timeout = PATIENCE_SECONDS + PATIENCE_TIMES * recorder->run_seconds;
	struct build builds[MOST_BUILDS_AT_ONCE];
	for (size_t i = 0; i < count; i++) {
		builds[i] = *wanted[i];
		builds[i].tree_name = recorder->builds[i].tree_name;
		if (!recorder->options->is_incremental)
			files_remove(path_in(recorder->diag->arena, recorder->workspace.trees,
			                     builds[i].tree_name),
			             &builds[i].diag);
	}
	builds_make(builds, count, &recipe);
	builds_run(builds, count, builds_list_runs(builds, count, &recipe, 1), &recipe);
	builds_finish(builds, count, recorder->options->is_incremental, recorder->diag);
	for (size_t i = 0; i < count; i++)
		*wanted[i] = builds[i];
	search->provenance->searched.builds += count;
}

void build_make_base(struct recorder *recorder, const struct build *build)
{
	struct arena *arena = recorder->diag->arena;
	struct build *base = &recorder->builds[BASE];
	const char *recordings = base->recordings;
	const char *place = path_in(arena, recorder->workspace.scratch, recordings);
	files_remove_tree(place);
	if (rename(path_in(arena, recorder->workspace.scratch, build->recordings), place) != 0)
		files_fail("write", place, recorder->diag);
	const char *tree_name = base->tree_name;
	*base = *build;
	base->recordings = recordings;
	base->tree_name = tree_name;
	recorder->snapshots[BASE] = *base->snapshot;
	struct range *range = &recorder->range;
	range->names[BASE] = range->commits[BASE] = str_from(base->snapshot->modules.at[0].commit);
	range->is_merge_base = false;
	recorder->recordings->provenance.revisions[BASE] = range_describe(arena, range, BASE);
}

bool builds_diff(struct recorder *recorder, const struct build *from, const struct build *to,
                 struct diag *diag, struct patch *patch)
{
	struct repository repository = recorder->repository;
	repository_report_to(&repository, diag);
	const char *path = path_in(diag->arena, recorder->workspace.scratch, "searched.diff");
	struct input input;
	if (!change_write(&repository, from->snapshot, to->snapshot, path) ||
	    !input_open(&input, path, &(struct read_options){0}, diag))
		return false;
	input.path = STORED_PATCH;
	patch_read(diag->arena, &input, diag, patch);
	input_close(&input, path);
	return !diag->failed;
}
