/*
 * Keeps as many runs going as there are places for. Runs share a tree until one is seen to write
 * there. Those that were sharing it are then done again, and from then on they take turns.
 */
#include "job.h"

enum {
	MOST_NAME_BYTES = 40
};

struct scheduler {
	run_list runs;
	const struct recipe *recipe;
	struct valgrind_job *jobs;
	size_t places;
};

static size_t count_jobs_in(const struct scheduler *scheduler, const struct built_tree *tree)
{
	size_t count = 0;
	for (size_t i = 0; i < scheduler->places; i++)
		count += scheduler->jobs[i].run != NULL &&
		         scheduler->jobs[i].run->build->tree == tree;
	return count;
}

/* Restores the run's tree, if that is all that it waits for. */
static bool make_ready(const struct scheduler *scheduler, const struct planned_run *run)
{
	struct built_tree *tree = run->build->tree;
	if (run->is_started || run->build->diag.failed ||
	    run->run_info->absence != ABSENT_NOTHING ||
	    (run->after != NULL && !run->after->has_recording))
		return false;
	return tree == NULL || !tree->runs_write ||
	       (count_jobs_in(scheduler, tree) == 0 && built_tree_restore(tree));
}

static void announce(const struct scheduler *scheduler, const struct valgrind_job *job)
{
	const struct planned_run *run = job->run;
	const struct build *build = run->build;
	bool is_listed = run->run_info->listed != NULL,
	     is_named = is_listed || build->tasks.len > 1;
	struct str name = str_basename(str_from(is_named ? run->profile : "command"));
	str_chop(&name, ".out");
	name = is_listed ? str_from(build->tasks.at[run->task].benchmark) : name;
	bool has_owner = !is_named || strcmp(build->owner, "the") != 0;
	scheduler->recipe->workspace->progress(text_printf(
	        build->diag.arena, "%s %zu of %zu: %s%s%.*s%s",
	        is_listed                            ? "benchmark"
	        : measured_is_sought(&job->measured) ? "looking for the function in"
	                                             : "measuring",
	        (is_listed ? run->task : job->number) + 1,
	        is_listed ? build->tasks.len : scheduler->runs.len, has_owner ? build->owner : "",
	        has_owner ? " " : "", STR_ARG(str_head(name, MOST_NAME_BYTES)),
	        run->is_control ? ", as a control" : ""));
}

static void start_next(struct scheduler *scheduler, struct valgrind_job *job)
{
	for (size_t i = 0; i < scheduler->runs.len; i++) {
		struct planned_run *run = &scheduler->runs.at[i];
		if (!make_ready(scheduler, run))
			continue;
		run->is_started = true;
		job_start(job, run, scheduler->recipe, i);
		announce(scheduler, job);
		return;
	}
}

static void put_back_jobs_in(struct scheduler *scheduler, const struct built_tree *tree)
{
	for (size_t i = 0; i < scheduler->places; i++) {
		struct valgrind_job *job = &scheduler->jobs[i];
		if (job->run != NULL && job->run->build->tree == tree) {
			scheduler->runs.at[job->number].is_started = false;
			job_end(job);
		}
	}
}

/* Another run may have disturbed it, so even its failure says nothing. */
static void forget(struct planned_run *run, size_t earlier_warnings)
{
	struct diag *diag = &run->build->diag;
	*diag = (struct diag){.arena = diag->arena, .warnings = diag->warnings};
	diag->warnings.len = earlier_warnings;
	run->build->outcome = BUILD_MEASURED;
	struct run_info *run_info = run->run_info;
	*run_info = (struct run_info){.words = run_info->words,
	                              .avoids_patterns = run_info->avoids_patterns,
	                              .measured = run_info->measured,
	                              .listed = run_info->listed};
	run->is_started = false;
}

/* Returns whether a required build has failed. */
static bool advance(struct scheduler *scheduler, struct valgrind_job *job)
{
	struct planned_run *run = &scheduler->runs.at[job->number];
	struct build *build = run->build;
	bool had_failed = build->diag.failed;
	size_t earlier_warnings = build->diag.warnings.len;
	if (!job_advance(job))
		return false;
	if (build->tree != NULL && built_tree_check(build->tree) && !had_failed &&
	    count_jobs_in(scheduler, build->tree) > 0) {
		forget(run, earlier_warnings);
		put_back_jobs_in(scheduler, build->tree);
	} else if (job->must_repeat) {
		run->run_info->measured = job->measured;
		run->is_started = false;
	} else if (!build->diag.failed && run->run_info->absence == ABSENT_NOTHING) {
		run->run_info->has_recording = true;
	}
	return build->diag.failed && build->is_required;
}

/* The sooner that a write is seen, the less is done twice. */
static void check_shared_trees(struct scheduler *scheduler)
{
	for (size_t i = 0; i < scheduler->places; i++) {
		const struct planned_run *run = scheduler->jobs[i].run;
		struct built_tree *tree = run != NULL ? run->build->tree : NULL;
		if (tree != NULL && count_jobs_in(scheduler, tree) > 1 && built_tree_check(tree))
			put_back_jobs_in(scheduler, tree);
	}
}

/* Returns whether there is more to wait for. */
static bool take_turn(struct scheduler *scheduler)
{
	bool is_busy = false;
	for (size_t i = 0; i < scheduler->places; i++)
		if (scheduler->jobs[i].run != NULL && advance(scheduler, &scheduler->jobs[i]))
			return false;
	for (size_t i = 0; i < scheduler->places; i++) {
		if (scheduler->jobs[i].run == NULL)
			start_next(scheduler, &scheduler->jobs[i]);
		is_busy |= scheduler->jobs[i].run != NULL;
	}
	return is_busy;
}

void runs_measure(run_list runs, const struct recipe *recipe)
{
	struct arena arena = {0};
	size_t places = (uint64_t)recipe->jobs < runs.len ? (size_t)recipe->jobs : runs.len;
	struct scheduler scheduler = {runs, recipe, NEW(&arena, struct valgrind_job, places),
	                              places};
	/* Shared trees are checked after a quarter of a second, then as the time doubles. */
	double start = seconds_now(), next_check = 0.25;
	while (take_turn(&scheduler)) {
		jobs_await(scheduler.jobs, places);
		if (seconds_now() - start >= next_check) {
			check_shared_trees(&scheduler);
			next_check = 2 * (seconds_now() - start);
		}
	}
	for (size_t i = 0; i < places; i++)
		if (scheduler.jobs[i].run != NULL)
			job_end(&scheduler.jobs[i]);
	arena_free(&arena);
}
