/*
 * The driver for --against, for two commands, and for --record: a build for each side. Profiles are
 * made in the scratch directory, laid out as --keep lays them out, and compared there.
 */
#include "measure/checks.h"
#include "recorder.h"
#include "workspace/files.h"

/* A benchmark that a side lacks leaves no file. A suite's directories stay, even if empty. */
static bool is_recorded(const struct build *build, int64_t run, size_t task)
{
	return run <= build->tasks.at[task].runs &&
	       (build->run_info == NULL || build->run_info[task].absence == ABSENT_NOTHING);
}

/* Gives the store that many runs of each side, laid out as `--runs` with that number would. */
static void list_files(const struct recorder *recorder, int64_t runs, struct store *store)
{
	struct arena *arena = recorder->diag->arena;
	const struct recipe layout = {&recorder->workspace, .runs = runs};
	*store = (struct store){store->directory, store->has_sides};
	for (enum side side = BASE; side < recorder->sides; side++) {
		const struct build *build = &recorder->builds[side];
		for (size_t i = 0; i < (size_t)runs * build->tasks.len; i++) {
			int64_t run = (int64_t)(i / build->tasks.len) + 1;
			size_t task = i % build->tasks.len;
			struct stored_file file = {
			        build_recording(build, &recorder->recipe, run, task),
			        path_below(build_recording(build, &layout, run, task),
			                   recorder->workspace.scratch),
			        build->run_info != NULL && build->run_info[task].is_steady};
			if (is_recorded(build, run, task))
				VEC_PUSH(arena, store->files, file);
		}
	}
	if (recorder->recordings->patch != NULL)
		VEC_PUSH(arena, store->files,
		         (struct stored_file){recorder->recordings->patch, STORED_PATCH});
}

static bool lay_out(struct recorder *recorder)
{
	const struct record_options *options = recorder->options;
	struct arena *arena = recorder->diag->arena;
	recorder->recordings->scratch = recorder->workspace.scratch;
	if (options->against != NULL)
		recorder->recordings->patch =
		        path_in(arena, recorder->workspace.scratch, STORED_PATCH);
	list_files(recorder, recorder->recipe.runs, &recorder->store);
	recorder->store.has_sides = options->keep != NULL;
	recorder->store.directory = options->keep != NULL ? options->keep : options->directory;
	return recorder->store.directory == NULL || store_check(&recorder->store, recorder->diag);
}

/* The comparison reads a suite's directories, so nothing else may lie in them. */
static void list_inputs(const struct recorder *recorder, enum side side)
{
	struct arena *arena = recorder->diag->arena;
	const struct build *build = &recorder->builds[side];
	for (int64_t run = 1; run <= recorder->recipe.runs; run++) {
		const char *profile = NULL;
		for (size_t task = 0; task < build->tasks.len; task++) {
			profile = build_recording(build, &recorder->recipe, run, task);
			if (!is_recorded(build, run, task))
				files_remove_tree(profile);
		}
		VEC_PUSH(arena, recorder->recordings->sides[side],
		         tasks_are_a_suite(&build->tasks) ? path_parent(arena, profile) : profile);
	}
}

static void compare_runs(const struct recorder *recorder, size_t task)
{
	struct arena *arena = recorder->diag->arena;
	struct provenance *provenance = &recorder->recordings->provenance;
	const struct task *planned = &recorder->builds[BASE].tasks.at[task];
	const struct run_info *base = &recorder->builds[BASE].run_info[task];
	const struct run_info *cand = &recorder->builds[CAND].run_info[task];
	if (base->absence == ABSENT_NOTHING && cand->absence == ABSENT_NOTHING &&
	    base->output != cand->output)
		VEC_PUSH(arena, provenance->other_outputs, str_from(planned->file_name));
	struct system_calls calls = {str_from(planned->file_name),
	                             {base->observed.system_calls, cand->observed.system_calls}};
	/* Those of a measured function cannot be told from the rest of its program's. */
	if (planned->function == NULL && !recorder->options->is_bench && calls.count[BASE] > 0 &&
	    calls.count[CAND] > 0)
		VEC_PUSH(arena, provenance->system_calls, calls);
}

bool record_begin(const struct record_options *options, struct diag *diag,
                  struct recordings *recordings)
{
	struct recorder *recorder = NEW(diag->arena, struct recorder, 1);
	*recordings = (struct recordings){
	        .provenance = {.is_recorded = true, .is_incremental = options->is_incremental},
	        .recorder = recorder};
	*recorder = (struct recorder){.options = options,
	                              .diag = diag,
	                              .recordings = recordings,
	                              .recipe = {.workspace = &recorder->workspace,
	                                         .build = options->build,
	                                         .runs = count_max(options->runs, 1),
	                                         .jobs = options->jobs,
	                                         .build_timeout = options->timeout,
	                                         .run_timeout = options->timeout}};
	return plan_make(recorder) && valgrind_prepare(options, diag, &recorder->recipe.valgrind) &&
	       workspace_open(&recorder->workspace, options->progress, diag) && lay_out(recorder) &&
	       (options->against == NULL ||
	        (sides_find(recorder) &&
	         paths_list(&recorder->repository, &recorder->snapshots[BASE],
	                    &recorder->snapshots[CAND], &recorder->recipe.paths)));
}

void record_measure(struct recorder *recorder, bool is_search, bool may_lack_base)
{
	const struct record_options *options = recorder->options;
	struct build *builds = recorder->builds;
	recorder->is_search = is_search;
	builds[BASE].is_required = !may_lack_base;
	if (options->environment.len == 0)
		options->announce("the program's environment is emptied; --env NAME adds to it");
	builds_make(builds, recorder->sides, &recorder->recipe);
	time_t start = time(NULL);
	control_run_sides(recorder);
	recorder->run_seconds = count_max(time(NULL) - start, 0) + 1;
	builds_finish(builds, recorder->sides, options->is_incremental, recorder->diag);
	if (options->is_incremental && !recorder->diag->failed)
		workspace_keep_trees(&recorder->workspace, recorder->repository.user.directory,
		                     recorder->diag);
}

bool record_check(struct recorder *recorder)
{
	struct diag *diag = recorder->diag;
	struct build *builds = recorder->builds;
	size_t sides = recorder->sides;
	for (enum side side = BASE; side < sides; side++)
		diag_append(diag, &builds[side].diag, STR(""));
	for (enum side side = BASE; side < sides && !diag->failed; side++) {
		const struct build *other = sides == SIDES ? &builds[other_side(side)] : NULL;
		if (recorder->options->against != NULL)
			origins_check(&builds[side], other, &recorder->recipe, diag);
		check_endings(&builds[side], other, diag);
		recorder->recordings->provenance.why_no_lines[side] =
		        check_why_no_lines(&builds[side]);
	}
	if (diag->failed || !absent_check(recorder)) {
		untracked_advise(recorder);
		return false;
	}
	accounts_check(builds, sides, diag);
	if (diag->failed)
		return false;
	sides_check_programs(recorder);
	list_files(recorder, recorder->recipe.runs, &recorder->store);
	for (enum side side = BASE; side < SIDES && sides == SIDES; side++)
		list_inputs(recorder, side);
	for (size_t task = 0; task < builds[BASE].tasks.len && sides == SIDES; task++)
		compare_runs(recorder, task);
	return recorder->options->against == NULL ||
	       change_write(&recorder->repository, &recorder->snapshots[BASE],
	                    &recorder->snapshots[CAND], recorder->recordings->patch);
}

bool record_end(struct recorder *recorder)
{
	/* Scripts read these, so the runs that a control asked for are left out. */
	struct store kept = recorder->store;
	list_files(recorder, count_max(recorder->options->runs, 1), &kept);
	if (kept.directory != NULL && !store_write(&kept, recorder->diag))
		return false;
	if (recorder->options->against != NULL)
		recorder->recordings->provenance.earlier = last_totals(recorder);
	recorder->warning_count = recorder->diag->warnings.len;
	return true;
}

bool record_make(const struct record_options *options, struct diag *diag,
                 struct recordings *recordings)
{
	if (!record_begin(options, diag, recordings))
		return false;
	record_measure(recordings->recorder, false, false);
	return record_check(recordings->recorder) && record_end(recordings->recorder);
}

void record_discard(const struct recordings *recordings)
{
	if (recordings->recorder != NULL)
		sides_drop_copies(recordings->recorder);
	workspace_close();
}
