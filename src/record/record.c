/*
 * Runs the steps of recording: plan, make the trees, build, measure and store. Profiles are made in
 * a scratch directory, laid out as --keep lays them out, and the comparison reads them there.
 */
#include "record.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "files.h"
#include "measure.h"
#include "plan.h"
#include "process.h"
#include "store.h"
#include "trees.h"
#include "watchdog.h"

struct recorder {
	const struct record_options *options;
	struct diag *diag;
	struct recordings *recordings;
	struct plan plan;
	struct valgrind valgrind;
	measurement_list measurements; /* the sides take turns */
	struct store store;
};

static bool make_scratch(struct diag *diag, struct recordings *recordings)
{
	const char *parent = getenv("TMPDIR");
	parent = parent != NULL && parent[0] != '\0' ? parent : "/tmp";
	const char *absolute = absolute_path(diag->arena, parent);
	struct buf path = {.arena = diag->arena};
	buf_printf(&path, "%s/cgdelta.XXXXXX", absolute != NULL ? absolute : parent);
	buf_terminated(&path);
	if (mkdtemp(path.ptr) == NULL)
		return fail(diag, "cannot make a directory in %s: %s", parent, strerror(errno));
	if (!watchdog_start(path.ptr, diag)) {
		rmdir(path.ptr);
		return false;
	}
	recordings->scratch = path.ptr;
	return true;
}

static bool add_measurement(struct recorder *recorder, const struct benchmark *benchmark,
                            enum side side, int64_t run)
{
	static const char *const directories[] = {"base/", "cand/"};
	static const char *const owners[] = {"the base's", "the candidate's"};
	struct arena *arena = recorder->diag->arena;
	bool is_compared = recorder->plan.sides == SIDES;
	const char *scratch = recorder->recordings->scratch;
	const char *directory = text_printf(
	        arena, "%s%s", is_compared ? directories[side] : "",
	        recorder->options->runs > 1 ? text_printf(arena, "%" PRId64 "/", run) : "");
	const char *path = text_printf(arena, "%s%s", directory, benchmark->file_name);
	const char *profile = text_printf(arena, "%s/%s", scratch, path);
	VEC_PUSH(arena, recorder->measurements,
	         (struct measurement){.label = text_printf(arena, "%s command '%s'",
	                                                   is_compared ? owners[side] : "the",
	                                                   benchmark->commands[side]),
	                              .command = benchmark->commands[side],
	                              .words = benchmark->words[side],
	                              .profile = profile});
	VEC_PUSH(arena, recorder->store.files, (struct stored_file){profile, path});
	if (is_compared && benchmark == recorder->plan.benchmarks.at)
		VEC_PUSH(arena, recorder->recordings->sides[side],
		         recorder->plan.benchmarks.len == 1
		                 ? profile
		                 : text_printf(arena, "%s/%s", scratch, directory));
	return files_make_parent(profile, recorder->diag);
}

static bool lay_out(struct recorder *recorder)
{
	const struct record_options *options = recorder->options;
	struct arena *arena = recorder->diag->arena;
	const struct plan *plan = &recorder->plan;
	for (int64_t run = 1; run <= options->runs; run++)
		for (size_t i = 0; i < plan->benchmarks.len; i++)
			for (enum side side = BASE; side < plan->sides; side++)
				if (!add_measurement(recorder, &plan->benchmarks.at[i], side, run))
					return false;
	if (options->against != NULL) {
		const char *patch =
		        text_printf(arena, "%s/" STORED_PATCH, recorder->recordings->scratch);
		recorder->recordings->patch = patch;
		VEC_PUSH(arena, recorder->store.files, (struct stored_file){patch, STORED_PATCH});
	}
	recorder->store.has_sides = options->keep != NULL;
	recorder->store.directory = options->keep != NULL ? options->keep : options->directory;
	return recorder->store.directory == NULL || store_check(&recorder->store, recorder->diag);
}

static bool measure(const struct recorder *recorder)
{
	return measure_all(recorder->measurements, &recorder->valgrind, recorder->options,
	                   recorder->recordings->scratch, recorder->diag);
}

static bool measure_here(const struct recorder *recorder)
{
	const char *build = recorder->options->build;
	if (build == NULL)
		return measure(recorder);
	struct diag *diag = recorder->diag;
	struct process process = {
	        .argv = (const char *const[]){"/bin/sh", "-c", "--", build, NULL},
	        .output = text_printf(diag->arena, "%s/build", recorder->recordings->scratch)};
	recorder->options->progress(text_printf(diag->arena, "building: %s", build));
	if (!process_start(&process, diag))
		return false;
	process_wait(&process, 1);
	if (!process_succeeded(&process))
		return process_fail(&process, text_printf(diag->arena, "the build '%s'", build),
		                    diag);
	return measure(recorder);
}

static bool measure_in_trees(struct recorder *recorder)
{
	const struct recordings *recordings = recorder->recordings;
	struct trees trees = {.lock = -1};
	bool is_built = trees_open(recorder->options, recordings->scratch, recordings->patch,
	                           recorder->diag, &trees) &&
	                trees_build(&trees, recorder->options, recordings->scratch, recorder->diag);
	for (size_t i = 0; i < recorder->measurements.len; i++) {
		recorder->measurements.at[i].directory = trees.directories[i % SIDES];
		recorder->measurements.at[i].trees = &trees;
	}
	bool is_measured = is_built && measure(recorder);
	trees_close(&trees);
	return is_measured;
}

bool record_make(const struct record_options *options, struct diag *diag,
                 struct recordings *recordings)
{
	*recordings = (struct recordings){0};
	struct recorder recorder = {.options = options, .diag = diag, .recordings = recordings};
	bool is_made = plan_make(options, diag, &recorder.plan) &&
	               valgrind_prepare(options, diag, &recorder.valgrind) &&
	               make_scratch(diag, recordings) && lay_out(&recorder) &&
	               (options->against != NULL ? measure_in_trees(&recorder)
	                                         : measure_here(&recorder)) &&
	               (recorder.store.directory == NULL || store_write(&recorder.store, diag));
	options->progress(NULL);
	return is_made;
}

void record_discard(const struct recordings *recordings)
{
	if (recordings->scratch != NULL)
		watchdog_finish();
}
