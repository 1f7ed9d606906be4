/* Trials of further trees. They are built where the two sides were, so all paths are the same. */
#include <fcntl.h>
#include <unistd.h>

#include "git/change.h"
#include "git/variant.h"
#include "recorder.h"
#include "workspace/files.h"

enum {
	BUILD_OUTPUT_BYTES = 1 << 20,
	/* With no --timeout, a run has hung once it takes this much longer than the two sides'. */
	PATIENCE_TIMES = 10,
	PATIENCE_SECONDS = 10
};

static void take_results(const struct recorder *recorder, struct probe *probe)
{
	struct arena *arena = recorder->diag->arena;
	const struct trial *trial = probe->trial;
	probe->diag = &trial->diag;
	probe->outcome = !trial->diag.failed && trial->evidence != NULL ? PROBE_MEASURED
	                 : trial->outcome == TRIAL_DOES_NOT_RUN         ? PROBE_DOES_NOT_RUN
	                                                                : PROBE_DOES_NOT_BUILD;
	if (probe->outcome == PROBE_DOES_NOT_BUILD && trial->build_output != NULL)
		probe->build_output = files_head(arena, trial->build_output, BUILD_OUTPUT_BYTES);
	for (size_t task = 0; task < trial->tasks.len && probe->outcome == PROBE_MEASURED; task++) {
		const struct evidence *evidence = &trial->evidence[task];
		struct probed_benchmark benchmark = {str_from(trial->tasks.at[task].file_name),
		                                     .output = evidence->output,
		                                     .faults = evidence->faults};
		for (int64_t run = 1;
		     run <= recorder->recipe.runs && evidence->absence == ABSENT_NOTHING; run++)
			VEC_PUSH(arena, benchmark.runs,
			         path_in(arena, recorder->workspace.scratch,
			                 trial_recording(trial, &recorder->recipe, run, task)));
		VEC_PUSH(arena, probe->benchmarks, benchmark);
	}
}

struct probe *probe_of_side(struct recorder *recorder, enum side side)
{
	struct probe *probe = NEW(recorder->diag->arena, struct probe, 1);
	probe->trial = &recorder->trials[side];
	take_results(recorder, probe);
	return probe;
}

/* Until end_probe(), what goes wrong in git is the probe's failure and not the comparison's. */
static struct probe *begin_probe(struct recorder *recorder, const struct source *source,
                                 const char *owner)
{
	struct arena *arena = recorder->diag->arena;
	struct probe *probe = NEW(arena, struct probe, 1);
	probe->trial = NEW(arena, struct trial, 1);
	*probe->trial = (struct trial){
	        .owner = owner,
	        .source = source,
	        .recordings = text_printf(arena, "probe%zu/", recorder->probe_count++),
	        .tasks = recorder->plan.tasks[CAND],
	        .diag.arena = arena};
	repository_report_to(&recorder->repository, &probe->trial->diag);
	return probe;
}

static struct probe *end_probe(struct recorder *recorder, struct probe *probe)
{
	repository_report_to(&recorder->repository, recorder->diag);
	return probe;
}

struct probe *probe_of_commit(struct recorder *recorder, const char *commit, const char *owner)
{
	struct source *source = NEW(recorder->diag->arena, struct source, 1);
	struct probe *probe = begin_probe(recorder, source, owner);
	source_of_commit(&recorder->repository, commit, source);
	return end_probe(recorder, probe);
}

struct probe *probe_without(struct recorder *recorder, const struct patch *patch, edit_list edits,
                            const char *owner)
{
	struct source *source = NEW(recorder->diag->arena, struct source, 1);
	struct probe *probe = begin_probe(recorder, source, owner);
	revert_edits(&recorder->repository, recorder->sources, patch, edits, source);
	return end_probe(recorder, probe);
}

bool probes_have_same_files(const struct probe *one, const struct probe *other)
{
	return !one->trial->diag.failed && !other->trial->diag.failed &&
	       strcmp(one->trial->source->tree, other->trial->source->tree) == 0;
}

void probes_measure(struct recorder *recorder, struct probe *const *probes, size_t count)
{
	struct recipe recipe = recorder->recipe;
	if (recipe.run_timeout == 0)
		recipe.run_timeout = PATIENCE_SECONDS + PATIENCE_TIMES * recorder->run_seconds;
	struct trial trials[MOST_PROBES];
	for (size_t i = 0; i < count; i++) {
		trials[i] = *probes[i]->trial;
		trials[i].tree_name = recorder->trials[i].tree_name;
		if (!recorder->options->is_incremental)
			files_remove(path_in(recorder->diag->arena, recorder->workspace.trees,
			                     trials[i].tree_name),
			             &trials[i].diag);
	}
	trials_measure(trials, count, &recipe, &recorder->workspace);
	for (size_t i = 0; i < count; i++) {
		trial_drop_unfinished_tree(&trials[i], recorder->diag);
		*probes[i]->trial = trials[i];
		take_results(recorder, probes[i]);
	}
}

struct probe *probe_make_base(struct recorder *recorder, const struct probe *probe)
{
	struct arena *arena = recorder->diag->arena;
	struct trial *base = &recorder->trials[BASE];
	const char *recordings = base->recordings;
	const char *place = path_in(arena, recorder->workspace.scratch, recordings);
	files_remove_tree(place);
	if (rename(path_in(arena, recorder->workspace.scratch, probe->trial->recordings), place) !=
	    0)
		files_fail("write", place, recorder->diag);
	const char *tree_name = base->tree_name;
	*base = *probe->trial;
	base->recordings = recordings;
	base->tree_name = tree_name;
	recorder->sources[BASE] = *base->source;
	struct range *range = &recorder->range;
	range->names[BASE] = range->commits[BASE] = str_from(base->source->modules.at[0].commit);
	range->is_merge_base = false;
	recorder->recordings->provenance.revisions[BASE] = range_describe(arena, range, BASE);
	return probe_of_side(recorder, BASE);
}

bool probes_diff(struct recorder *recorder, const struct probe *from, const struct probe *to,
                 struct diag *diag, struct patch *patch)
{
	struct repository repository = recorder->repository;
	repository_report_to(&repository, diag);
	const char *path = path_in(diag->arena, recorder->workspace.scratch, "probe.diff");
	if (!change_write(&repository, from->trial->source, to->trial->source, path))
		return false;
	struct input input = {.fd = open(path, O_RDONLY | O_CLOEXEC), .path = STORED_PATCH};
	if (input.fd < 0)
		return files_fail("read", path, diag);
	patch_read(diag->arena, &input, diag, patch);
	close(input.fd);
	return !diag->failed;
}
