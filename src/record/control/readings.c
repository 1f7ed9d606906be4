/* Compares two recordings as the report would, and keeps only what the control needs. */
#include "readings.h"

#include <math.h>

#include "diff/measured.h"
#include "read/files.h"

enum {
	FEW_INSTRUCTIONS = 16, /* by which two runs of a steady program may differ */
	/* With other numbers of calls, the first call's set-up weighs differently. */
	SET_UP_PARTS = 10000
};

static struct pair *read_pair(const char *base, const char *cand, struct diag *diag)
{
	struct reader reader;
	reader_start(&reader, diag->arena, diag, (struct read_options){0});
	return read_file(&reader, base, BASE) == READ_OK &&
	                       read_file(&reader, cand, CAND) == READ_OK &&
	                       measured_equalise(reader.pair, diag)
	               ? reader.pair
	               : NULL;
}

/* Joins them under the benchmark's own --only and --ignore. `event` may be NULL. */
static bool join_pair(const struct recorder *recorder, size_t task, const struct pair *pair,
                      const char *event, struct diag *diag, struct diff *diff,
                      struct benchmark_rules *rules)
{
	if (pair == NULL)
		return false;
	struct diff_options *options = NEW(diag->arena, struct diff_options, 1);
	*options = *recorder->options->diff;
	const task_list *tasks = &recorder->builds[CAND].tasks;
	struct benchmark_name name = {str_from(task_name(&tasks->at[task])),
	                              tasks_are_a_suite(tasks) ? STR("") : pair_name(pair)};
	*rules = gate_rules(diag->arena, recorder->options->gate, options, name);
	options->event = event;
	options->only = rules->only;
	options->ignore = rules->ignore;
	options->by = BY_FUNCTION;
	options->inclusive = false;
	return diff_join(diag->arena, pair, options, diag, diff) &&
	       diff_add_up(diag->arena, diff, diag);
}

/* Rows agree by luck far less often than totals do. */
static int64_t gross_change(const struct event_diff *event)
{
	int64_t rises = 0, falls = 0;
	for (size_t i = 0; i < event->functions.len; i++) {
		const struct row *row = &event->functions.at[i];
		int64_t *sum = row->delta > 0 ? &rises : &falls;
		*sum = count_add_clamped(*sum, row->is_ignored ? 0 : count_abs(row->delta));
	}
	return count_max(rises, falls);
}

static void widen_gap(struct gap *gap, const struct diff *diff, const struct event_diff *event)
{
	const struct profile *profiles = diff->pair->profiles;
	int64_t moved = gross_change(event), cost = event->chosen.cost[BASE];
	int64_t slack = event->metric.events[BASE]->subject == SUBJECT_HEAP ? 0 : FEW_INSTRUCTIONS;
	if (profiles[BASE].measured.calls != profiles[CAND].measured.calls)
		slack = count_max(slack, cost / SET_UP_PARTS);
	gap->is_steady &= moved <= slack;
	gap->share = fmax(gap->share, (double)moved / (double)count_max(cost, 1));
}

/* Instructions stand for the simulated events, which only one of the two runs has. */
struct gap read_gap(const struct recorder *recorder, size_t task, const char *run,
                    const char *control)
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	struct diff diff;
	struct benchmark_rules rules;
	struct gap gap = {.is_steady = true};
	gap.is_known = join_pair(recorder, task, read_pair(run, control, &diag), NULL, &diag, &diff,
	                         &rules);
	for (size_t i = 0; gap.is_known && i < diff.events.len; i++) {
		struct event_diff *event = &diff.events.at[i];
		enum event_subject subject = event->metric.events[BASE]->subject;
		if ((subject == SUBJECT_INSTRUCTIONS || subject == SUBJECT_HEAP) &&
		    diff_tally(&arena, &diff, event, &diag))
			widen_gap(&gap, &diff, event);
	}
	gap.is_steady &= gap.is_known;
	arena_free(&arena);
	return gap;
}

static void narrow_leeway(struct first_look *look, int64_t distance, int64_t base)
{
	look->leeway = fmin(look->leeway, fabs((double)distance) / (double)count_max(base, 1));
}

static void weigh_limits(struct first_look *look, const struct verdict *verdict)
{
	look->is_over_a_limit = verdict->violations.len > 0;
	const result_list lists[] = {verdict->violations, verdict->passed_totals};
	for (size_t i = 0; i < LENGTH(lists); i++)
		for (const struct limit_result *each = lists[i].at; each != VEC_END(lists[i]);
		     each++)
			narrow_leeway(look, count_minus(each->delta_min, each->allowed),
			              each->base);
	/* All of the noise may be in one small function. */
	for (size_t i = 0; i < verdict->rules.limits.len; i++)
		if (verdict->rules.limits.at[i]->is_per_function)
			look->leeway = 0;
}

struct first_look read_first_look(const struct recorder *recorder, size_t task, const char *base,
                                  const char *cand)
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	struct diff diff;
	struct verdict verdict = {0};
	struct first_look look = {.leeway = INFINITY};
	if (join_pair(recorder, task, read_pair(base, cand, &diag), recorder->options->diff->event,
	              &diag, &diff, &verdict.rules) &&
	    gate_judge(&diff, &diag, &verdict)) {
		const struct row *total = &diff.compared->chosen;
		if (gross_change(diff.compared) > 0)
			narrow_leeway(&look, total->delta_min, total->cost[BASE]);
		weigh_limits(&look, &verdict);
	}
	arena_free(&arena);
	return look;
}

struct run_cost read_run_cost(const char *profile)
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	const struct pair *pair = read_pair(profile, profile, &diag);
	struct run_cost cost = {0};
	if (pair != NULL)
		cost = (struct run_cost){(double)pair->profiles[BASE].events.at[0].listed /
		                                 (double)count_max(pair->measured_calls, 1),
		                         pair->measured_calls};
	arena_free(&arena);
	return cost;
}
