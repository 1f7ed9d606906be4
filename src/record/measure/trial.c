/* Takes trials through their steps. No run starts while a build does, which might disturb it. */
#include "trial.h"

#include <inttypes.h>

#include "../git/checkout.h"
#include "../workspace/files.h"
#include "build.h"
#include "runs.h"
#include "signs.h"

const char *trial_recording(const struct trial *trial, const struct recipe *recipe, int64_t run,
                            size_t task)
{
	struct arena *arena = trial->diag.arena;
	return text_printf(arena, "%s%s%s", trial->recordings,
	                   recipe->runs > 1 ? text_printf(arena, "%" PRId64 "/", run) : "",
	                   trial->tasks.at[task].file_name);
}

static bool must_stop(const struct trial *trials, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (trials[i].diag.failed && trials[i].is_required)
			return true;
	return false;
}

static void check_out(struct trial *trial, const struct recipe *recipe,
                      const struct workspace *workspace)
{
	struct diag *diag = &trial->diag;
	trial->root = path_in(diag->arena, workspace->trees, trial->tree_name);
	trial->directory = path_in(diag->arena, trial->root, recipe->subdirectory);
	workspace->progress(text_printf(diag->arena, "checking out %s tree", trial->owner));
	struct diag why = {.arena = diag->arena};
	if (checkout_make(trial->source, trial->root, &why) &&
	    files_make_directory(trial->directory, &why))
		return;
	trial->outcome = TRIAL_NOT_CHECKED_OUT;
	diag_append(diag, &why,
	            str_from(text_printf(
	                    diag->arena,
	                    "cannot check out in %s (if that is full, set XDG_CACHE_HOME): ",
	                    trial->root)));
}

static void find_programs(struct trial *trial)
{
	for (size_t task = 0; task < trial->tasks.len && !trial->diag.failed; task++) {
		struct evidence *evidence = &trial->evidence[task];
		evidence->focus.function = trial->tasks.at[task].function;
		evidence->words = command_expand(&trial->tasks.at[task].command, trial->directory,
		                                 &trial->diag);
		evidence->absence = evidence->words.len == 0 ? ABSENT_PROGRAM : ABSENT_NOTHING;
		if (trial->diag.failed)
			trial->outcome = TRIAL_DOES_NOT_RUN;
	}
}

/* The trials take turns, so that a machine's drift falls on all alike. */
static run_list list_runs(struct trial *trials, size_t count, const struct recipe *recipe,
                          const char *scratch)
{
	run_list runs = {0};
	for (int64_t number = 1; number <= recipe->runs; number++) {
		for (size_t n = 0; n < count * trials[0].tasks.len; n++) {
			struct trial *trial = &trials[n % count];
			struct arena *arena = trial->diag.arena;
			size_t task = n / count;
			struct run run = {trial, &trial->tasks.at[task].command,
			                  path_in(arena, scratch,
			                          trial_recording(trial, recipe, number, task)),
			                  &trial->evidence[task]};
			if (!trial->diag.failed && files_make_parent(run.profile, &trial->diag))
				VEC_PUSH(arena, runs, run);
		}
	}
	return runs;
}

int64_t trials_measure(struct trial *trials, size_t count, const struct recipe *recipe,
                       const struct workspace *workspace)
{
	for (size_t i = 0; i < count && !must_stop(trials, i); i++) {
		trials[i].evidence =
		        NEW(trials[i].diag.arena, struct evidence, trials[i].tasks.len);
		if (trials[i].source != NULL && !trials[i].diag.failed)
			check_out(&trials[i], recipe, workspace);
	}
	if (recipe->build != NULL && !must_stop(trials, count))
		builds_run(trials, trials[0].source != NULL ? count : 1, recipe, workspace);
	struct timespec built, ran;
	clock_gettime(CLOCK_REALTIME, &built);
	for (size_t i = 0; i < count && !must_stop(trials, count); i++)
		find_programs(&trials[i]);
	if (!must_stop(trials, count))
		runs_measure(list_runs(trials, count, recipe, workspace->scratch), recipe,
		             workspace);
	clock_gettime(CLOCK_REALTIME, &ran);
	for (size_t i = 0; i < count && !must_stop(trials, count); i++)
		if (trials[i].source != NULL && !trials[i].diag.failed)
			signs_check_origins(&trials[i], workspace->opened, built);
	return ran.tv_sec > built.tv_sec ? ran.tv_sec - built.tv_sec + 1 : 1;
}

bool trial_drop_unfinished_tree(const struct trial *trial, struct diag *diag)
{
	return (trial->outcome != TRIAL_NOT_CHECKED_OUT &&
	        trial->outcome != TRIAL_DOES_NOT_BUILD) ||
	       trial->root == NULL || files_remove(trial->root, diag);
}
