/*
 * Measures the two sides, with a control: one more run of the base, at another speed. A steady
 * program costs the same at any speed. One that does not has a seed, or threads, or runs by the
 * clock; and if that could matter, each side gets more runs, which show its noise.
 */
#include <math.h>

#include "../recorder.h"
#include "../workspace/files.h"
#include "profile/warnings.h"
#include "readings.h"

enum {
	RUNS_FOR_NOISE = 5,
	/* Two runs can agree by luck, so the noise may be this many times their gap. */
	MARGIN = 100,
	/* Instructions that a runtime such as Go's may spend, or not, waiting for a thread. */
	POLLING = 200000
};

/*
 * Shares of a run's cost. A control that is outside the plain runs by under the first is no sign
 * of a self-timed program. By over the second, it is one, however widely those runs vary.
 */
static const double several_percent = 0.03, beyond_any_seed = 0.15;
static const double uneven_per_call = 0.01; /* twice what a first call's set-up was seen to add */

/* It has a build of its own, to take its errors: it may fail where the plain run does not. */
struct control {
	struct build build;
	struct run_info run_info;
	const char *profile; /* or NULL, if this side has no control */
	struct gap gap;
};

struct trial {
	size_t task;
	struct control controls[SIDES];
	struct first_look look;
};

static bool is_measured(const struct recorder *recorder, enum side side, size_t task)
{
	const struct build *build = &recorder->builds[side];
	return !build->diag.failed && build->run_info[task].has_recording;
}

static const char *recording_of(const struct recorder *recorder, enum side side, int64_t run,
                                size_t task)
{
	return build_recording(&recorder->builds[side], &recorder->recipe, run, task);
}

/* Massif has only the one speed. */
static text_list options_for_another_speed(const struct valgrind *valgrind, struct arena *arena)
{
	bool simulates = false;
	for (size_t i = 0; i < valgrind->arguments.len; i++) {
		struct str option = str_from(valgrind->arguments.at[i]);
		if (str_eat(&option, "--cache-sim=") || str_eat(&option, "--simulate-cache="))
			simulates = str_is(option, "yes");
	}
	text_list options = {0};
	if (!valgrind->is_for_heap)
		VEC_PUSH(arena, options, simulates ? "--cache-sim=no" : "--cache-sim=yes");
	return options;
}

static void plan_control(struct recorder *recorder, struct trial *trial, enum side side,
                         run_list *runs)
{
	struct arena *arena = recorder->diag->arena;
	const struct build *build = &recorder->builds[side];
	const struct task *task = &build->tasks.at[trial->task];
	const struct run_info *plain = &build->run_info[trial->task];
	struct control *control = &trial->controls[side];
	control->run_info = (struct run_info){.words = plain->words,
	                                      .avoids_patterns = plain->avoids_patterns,
	                                      .listed = plain->listed,
	                                      .absence = plain->absence};
	control->profile = text_printf(arena, "%s/control/%s%s", recorder->workspace.scratch,
	                               build->recordings, task->file_name);
	control->build = *build;
	control->build.is_required = false;
	control->build.diag = (struct diag){.arena = arena};
	files_make_parent(control->profile, &control->build.diag);
	/* It needs a function's symbols; and in the user's directory, no clash could be undone. */
	bool must_wait = task->function != NULL || build->tree == NULL;
	VEC_PUSH(arena, *runs,
	         (struct planned_run){&control->build, trial->task, control->profile,
	                              &control->run_info,
	                              options_for_another_speed(&recorder->recipe.valgrind, arena),
	                              .after = must_wait ? plain : NULL, .is_control = true});
}

static void read_control(const struct recorder *recorder, struct trial *trial, enum side side)
{
	struct control *control = &trial->controls[side];
	if (!control->run_info.has_recording || !is_measured(recorder, side, trial->task))
		return;
	control->gap = read_gap(recorder, trial->task, recording_of(recorder, side, 1, trial->task),
	                        control->profile);
	/* A status that differs between two runs of one side says nothing about the change. */
	observed_add_exits(&recorder->builds[side].run_info[trial->task].observed,
	                   control->run_info.observed.exits, recorder->diag->arena);
}

static void run(struct recorder *recorder, run_list runs)
{
	builds_run(recorder->builds, recorder->sides, runs, &recorder->recipe);
}

static run_list list_runs(struct recorder *recorder, int64_t first)
{
	return builds_list_runs(recorder->builds, recorder->sides, &recorder->recipe, first);
}

/* A control is the slowest run, so it starts right after the base's first. */
static void run_with_controls(struct recorder *recorder, struct trial *trials)
{
	run_list plain = list_runs(recorder, 1), runs = {0};
	for (size_t i = 0; i < plain.len; i++) {
		const struct planned_run *each = &plain.at[i];
		struct trial *trial = &trials[each->task];
		VEC_PUSH(recorder->diag->arena, runs, *each);
		if (each->build == &recorder->builds[BASE] && trial->controls[BASE].profile == NULL)
			plan_control(recorder, trial, BASE, &runs);
	}
	run(recorder, runs);
}

static bool is_compared(const struct recorder *recorder, size_t task)
{
	/* A search may find another base. */
	return is_measured(recorder, CAND, task) &&
	       (recorder->is_search || is_measured(recorder, BASE, task));
}

static bool may_depend_on_speed(const struct recorder *recorder, const struct trial *trial,
                                enum side side)
{
	const struct build *build = &recorder->builds[side];
	bool is_per_call = build->tasks.at[trial->task].function != NULL;
	/* A harness does, by design; iterations that differ in cost are noise. */
	return build->benches.len == 0 && build->run_info[trial->task].reads_clock &&
	       !recorder->recipe.valgrind.is_for_heap &&
	       trial->controls[side].gap.share > (is_per_call ? uneven_per_call : several_percent);
}

static bool needs_more_runs(const struct recorder *recorder, const struct trial *trial)
{
	for (enum side side = BASE; side < SIDES && is_compared(recorder, trial->task); side++) {
		struct gap gap = trial->controls[side].gap;
		if (trial->controls[side].profile != NULL && !gap.is_steady &&
		    is_measured(recorder, side, trial->task) &&
		    (!gap.is_known || gap.share * (double)MARGIN >= trial->look.leeway ||
		     may_depend_on_speed(recorder, trial, side)))
			return true;
	}
	return false;
}

/* The change itself may have brought in a seed or a clock. */
static bool doubts_candidate(const struct recorder *recorder, const struct trial *trial)
{
	const struct build *builds = recorder->builds;
	if (!is_compared(recorder, trial->task))
		return false;
	if (builds[CAND].run_info[trial->task].reads_clock &&
	    !builds[BASE].run_info[trial->task].reads_clock)
		return true;
	return recorder->recipe.runs == 1 && !needs_more_runs(recorder, trial) &&
	       (trial->look.is_over_a_limit || recorder->is_search);
}

static void control_candidates(struct recorder *recorder, struct trial *trials)
{
	size_t count = recorder->builds[CAND].tasks.len;
	run_list runs = {0};
	for (size_t task = 0; task < count; task++) {
		struct trial *trial = &trials[task];
		read_control(recorder, trial, BASE);
		/* A search looks for changes of any size, so it has no leeway. */
		if (!recorder->is_search && recorder->recipe.runs == 1 &&
		    is_compared(recorder, task))
			trial->look = read_first_look(recorder, task,
			                              recording_of(recorder, BASE, 1, task),
			                              recording_of(recorder, CAND, 1, task));
		if (doubts_candidate(recorder, trial))
			plan_control(recorder, trial, CAND, &runs);
	}
	run(recorder, runs);
	for (size_t task = 0; task < count; task++)
		read_control(recorder, &trials[task], CAND);
}

/* Each run now has a directory, so the first ones move into theirs. */
static void number_first_runs(struct recorder *recorder)
{
	struct arena *arena = recorder->diag->arena;
	const char *aside = path_in(arena, recorder->workspace.scratch, "first");
	for (enum side side = BASE; side < SIDES; side++) {
		struct build *build = &recorder->builds[side];
		const char *place = path_in(arena, recorder->workspace.scratch, build->recordings);
		if (!build->diag.failed &&
		    (rename(place, aside) != 0 || !files_make_directory(place, &build->diag) ||
		     rename(aside, path_in(arena, place, "1")) != 0))
			files_fail("write", place, &build->diag);
	}
}

static void take_more_runs(struct recorder *recorder, const struct trial *trials)
{
	struct build *builds = recorder->builds;
	for (size_t task = 0; task < builds[CAND].tasks.len; task++)
		if (needs_more_runs(recorder, &trials[task]))
			recorder->recipe.runs = builds[BASE].tasks.at[task].runs =
			        builds[CAND].tasks.at[task].runs = RUNS_FOR_NOISE;
	if (recorder->recipe.runs == 1)
		return;
	recorder->workspace.progress("the cost varies from run to run, so there are more runs");
	number_first_runs(recorder);
	run(recorder, list_runs(recorder, 2));
}

/*
 * A program with a seed may read the clock too. But then its control is just one more draw, and
 * lies among the plain runs or near them. Returns whether it warned.
 */
static bool check_speed(struct recorder *recorder, const struct trial *trial, enum side side)
{
	const struct build *build = &recorder->builds[side];
	const struct task *task = &build->tasks.at[trial->task];
	if (!is_measured(recorder, side, trial->task) ||
	    !may_depend_on_speed(recorder, trial, side))
		return false;
	struct run_cost control = read_run_cost(trial->controls[side].profile), plain = {0};
	double low = INFINITY, high = 0;
	for (int64_t number = 1; number <= task->runs; number++) {
		plain = read_run_cost(recording_of(recorder, side, number, trial->task));
		low = fmin(low, plain.cost);
		high = fmax(high, plain.cost);
	}
	double beyond = fmax(low - control.cost, control.cost - high);
	double least = task->function != NULL ? uneven_per_call : several_percent;
	double noise = fmax(high - low, task->function != NULL ? 0 : POLLING);
	if (beyond <= least * low || beyond <= fmin(noise, beyond_any_seed * low))
		return false;
	struct diag *diag = recorder->diag;
	size_t before = diag->warnings.len;
	if (control.calls != plain.calls)
		warning_add(diag, WARN_UNEVEN_CALLS,
		            "a call to %s cost %s instructions in %s command '%s', but %s when the "
		            "command ran at another speed, so the calls are not all alike; use "
		            "--bench, or have the harness run one benchmark of one size",
		            task->function, count_text(count_round(plain.cost)).text, build->owner,
		            task->command.text, count_text(count_round(control.cost)).text);
	else
		warning_add(diag, WARN_SELF_TIMED,
		            "%s command '%s' does as much work as it has time for: %s%s cost %s "
		            "instructions, but %s at another speed; use --bench for Criterion or "
		            "Google Benchmark, or else --measure with the function that the timed "
		            "loop calls",
		            build->owner, task->command.text,
		            task->function != NULL ? "a call to " : "",
		            task->function != NULL ? task->function : "it",
		            count_text(count_round(plain.cost)).text,
		            count_text(count_round(control.cost)).text);
	diag_assign_warnings(diag, before, str_from(task->file_name));
	return true;
}

/* Two programs that print nothing have not shown that they did the same work. */
static bool repeats_its_result(const struct recorder *recorder, const struct trial *trial)
{
	struct gap gap = trial->controls[BASE].gap;
	uint64_t output = recorder->builds[BASE].run_info[trial->task].output;
	return gap.is_known && gap.share <= several_percent && output != files_hash("/dev/null") &&
	       output == recorder->builds[CAND].run_info[trial->task].output;
}

static bool is_steady(const struct trial *trial)
{
	struct gap base = trial->controls[BASE].gap, cand = trial->controls[CAND].gap;
	return base.is_known && base.is_steady && (!cand.is_known || cand.is_steady);
}

static bool has_given_up(const struct recorder *recorder)
{
	return builds_must_stop(recorder->builds, SIDES);
}

void control_run_sides(struct recorder *recorder)
{
	if (recorder->sides == 1 || recorder->options->runs == 1) {
		run(recorder, list_runs(recorder, 1));
		return;
	}
	struct arena *arena = recorder->diag->arena;
	const task_list *tasks = &recorder->builds[CAND].tasks;
	struct trial *trials = NEW(arena, struct trial, tasks->len);
	for (size_t task = 0; task < tasks->len; task++)
		trials[task].task = task;
	run_with_controls(recorder, trials);
	if (!has_given_up(recorder))
		control_candidates(recorder, trials);
	if (!has_given_up(recorder) && recorder->recipe.runs == 1)
		take_more_runs(recorder, trials);
	for (size_t task = 0; task < tasks->len && !has_given_up(recorder); task++) {
		if (!is_compared(recorder, task) || check_speed(recorder, &trials[task], BASE) ||
		    check_speed(recorder, &trials[task], CAND))
			continue;
		recorder->builds[BASE].run_info[task].is_steady = is_steady(&trials[task]);
		if (is_steady(&trials[task]))
			VEC_PUSH(arena, recorder->recordings->provenance.steady,
			         str_from(task_name(&tasks->at[task])));
		if (repeats_its_result(recorder, &trials[task]))
			VEC_PUSH(arena, recorder->recordings->provenance.same_results,
			         str_from(task_name(&tasks->at[task])));
	}
}
