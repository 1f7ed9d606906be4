/* Makes the diff: checks that the request suits the inputs, matches the sides, and adds up. */
#include "steps.h"

static bool has_graph(const struct pair *pair)
{
	return pair->profiles[BASE].has_graph && pair->profiles[CAND].has_graph;
}

bool diff_require_graph(const struct diff *diff, const char *option, struct diag *diag)
{
	return has_graph(diff->pair) ||
	       fail(diag,
	            "%s needs a call graph, and %s has none; record both sides with "
	            "'valgrind --tool=callgrind', and give the raw callgrind.out files",
	            option, diff->paths[diff->pair->profiles[BASE].has_graph ? CAND : BASE]);
}

static bool check_request(const struct diff *diff, struct diag *diag)
{
	const struct diff_options *options = diff->options;
	if ((diff->pair->profiles[BASE].kind != PROFILE_INCLUSIVE) != diff->has_self_costs)
		return fail(diag,
		            "%s lists inclusive costs (its rows add up to more than its total), "
		            "but %s lists self costs; make both without --inclusive=yes",
		            diff->paths[diff->has_self_costs ? BASE : CAND],
		            diff->paths[diff->has_self_costs ? CAND : BASE]);
	if (options->inclusive && diff->has_self_costs &&
	    !diff_require_graph(diff, "--inclusive", diag))
		return false;
	if (diff->rows_overlap && options->by != BY_FUNCTION)
		return fail(diag,
		            "--by: inclusive costs overlap, so they can only be shown by function");
	if (options->base_total == UNKNOWN)
		return true;
	if (diff->has_sides)
		return fail(diag, "--base-total is for a cg_diff; %s has its own base",
		            diff->paths[BASE]);
	struct sums total = diff->compared->total;
	if (total.delta != UNKNOWN && (total.cost[CAND] < 0 || change(total.cost) != total.delta))
		return fail(diag, "--base-total %s cannot be right: %s changes it by %s",
		            count_text(options->base_total).text, diff->paths[CAND],
		            delta_text(total.delta).text);
	return true;
}

/* An inferred rename may bring a function into view by its old name, but never hide one. */
static bool is_named_by(const struct pattern *pattern, const struct function *function)
{
	return pattern_matches(pattern, function->name) ||
	       (function->was.len > 0 && pattern_matches(pattern, function->was));
}

static void mark_ignored(struct arena *arena, struct diff *diff)
{
	const struct diff_options *options = diff->options;
	size_t count = diff->matching.functions.len;
	diff->is_ignored = NEW(arena, bool, count);
	diff->only_matched = NEW(arena, bool, options->only.len);
	for (size_t i = 0; i < count; i++) {
		const struct function *function = &diff->matching.functions.at[i];
		bool is_kept = options->only.len == 0;
		for (size_t p = 0; p < options->only.len; p++)
			if (is_named_by(&options->only.at[p], function))
				is_kept = diff->only_matched[p] = true;
		for (size_t p = 0; p < options->ignore.len && is_kept; p++)
			is_kept = !pattern_matches(&options->ignore.at[p], function->name);
		diff->is_ignored[i] = !is_kept;
	}
}

struct sums event_unlisted(const struct diff *diff, const struct event_diff *event)
{
	struct sums rest = {0};
	for (enum side side = BASE; side < SIDES; side++)
		rest.cost[side] = count_minus(event->metric.events[side]->total,
		                              event->metric.events[side]->listed);
	rest.delta = change(rest.cost);
	if (!diff->has_sides)
		rest.cost[BASE] = rest.cost[CAND] = UNKNOWN;
	return rest;
}

static void add_sums(struct diff *diff)
{
	for (enum side side = BASE; side < SIDES; side++)
		diff->listed.cost[side] = diff->compared->metric.events[side]->listed;
	diff->listed.delta = change(diff->listed.cost);
	diff->unlisted = event_unlisted(diff, diff->compared);
	if (!diff->has_sides)
		diff->ignored.cost[BASE] = diff->ignored.cost[CAND] = UNKNOWN;
	const row_list *functions = &diff->compared->functions;
	for (size_t i = 0; i < functions->len; i++)
		if (functions->at[i].is_ignored)
			sums_add(&diff->ignored, row_sums(&functions->at[i]));
	for (size_t i = 0; i < diff->rows.len; i++) {
		const struct row *row = &diff->rows.at[i];
		if (row->is_ignored)
			continue;
		diff->listed.below = count_plus(diff->listed.below, row_sums(row).below);
		diff->listed.above = count_plus(diff->listed.above, row_sums(row).above);
		int64_t *sum = row->delta > 0 ? &diff->increases : &diff->decreases;
		*sum = count_add_clamped(*sum, row_least_change(row));
		diff->changed += row->delta != 0;
		diff->surely_changed += row_least_change(row) != 0 && !is_within_noise(row->noise);
	}
	/* What a row may have hidden on one side is in that side's unlisted cost. */
	diff->listed.below = count_plus(diff->listed.below, diff->ignored.below);
	diff->listed.above = count_plus(diff->listed.above, diff->ignored.above);
	diff->listed = sums_capped(diff, diff->listed);
	diff->unlisted.above = diff->listed.below;
	diff->unlisted.below = diff->listed.above;
}

static bool join_events(struct arena *arena, const struct pair *pair,
                        const struct diff_options *options, struct diag *diag, struct diff *diff)
{
	const struct profile *cand = &pair->profiles[CAND];
	*diff = (struct diff){.pair = pair,
	                      .options = options,
	                      .has_sides = !pair->is_difference,
	                      .paths = {pair->profiles[first_side(pair)].path, cand->path},
	                      .has_self_costs = cand->kind != PROFILE_INCLUSIVE};
	diff->rows_overlap = options->inclusive || !diff->has_self_costs;
	return events_join(arena, diff, diag);
}

static bool join(struct arena *arena, const struct pair *pair, const struct diff_options *options,
                 struct diag *diag, struct diff *diff)
{
	if (!join_events(arena, pair, options, diag, diff) || !check_request(diff, diag))
		return false;
	warn_of_the_runs(diff, diag);
	diff->matching = match_pair(arena, pair, &diff->primary->metric, &options->match, diag);
	mark_ignored(arena, diff);
	if (has_graph(pair)) {
		struct graph *graph = graph_build(arena, &diff->matching, &diff->compared->metric);
		graph->is_broken = warn_of_a_broken_graph(diff, diag);
		diff->graph = graph;
		diff->rows_have_calls =
		        graph_shows_calls(diff->graph) && options->by == BY_FUNCTION;
	}
	tally_event(arena, diff, diff->compared);
	return true;
}

static struct pair *with_run(struct arena *arena, const struct pair *pair, enum side side,
                             size_t run)
{
	struct pair *result = NEW(arena, struct pair, 1);
	*result = *pair;
	result->profiles[side] = pair->runs[side].at[run];
	return result;
}

/* The index of the median, or of the lower of two. Of equal totals, the earlier is the lower. */
static size_t median_of(const int64_t *totals, size_t count)
{
	for (size_t run = 0;; run++) {
		size_t lower = 0;
		for (size_t i = 0; i < count; i++)
			lower += totals[i] < totals[run] || (totals[i] == totals[run] && i < run);
		if (lower == (count - 1) / 2)
			return run;
	}
}

/* Leaves in *pair each side's median run, by the event that `options` name. */
static bool choose_medians(struct arena *arena, const struct pair **pair,
                           const struct diff_options *options, struct diag *diag,
                           int64_t *totals[SIDES], size_t medians[SIDES])
{
	for (enum side side = BASE; side < SIDES; side++) {
		size_t count = (*pair)->runs[side].len;
		totals[side] = NEW(arena, int64_t, count);
		for (size_t run = 0; run < count; run++) {
			struct diff diff;
			if (!join_events(arena, with_run(arena, *pair, side, run), options, diag,
			                 &diff))
				return false;
			totals[side][run] = diff.compared->total.cost[side];
		}
		medians[side] = median_of(totals[side], count);
		*pair = with_run(arena, *pair, side, medians[side]);
	}
	return true;
}

static bool join_runs(struct arena *arena, const struct pair *pair,
                      const struct diff_options *options, struct diag *diag, struct diff *diff)
{
	/* All runs compare one event, although the default can depend on the run. */
	if (!join_events(arena, pair, options, diag, diff))
		return false;
	struct diff_options *same_event = NEW(arena, struct diff_options, 1);
	*same_event = *options;
	same_event->event = arena_copy(arena, diff->compared->metric.name).ptr;
	int64_t *totals[SIDES];
	size_t medians[SIDES];
	if (!choose_medians(arena, &pair, same_event, diag, totals, medians) ||
	    !join(arena, pair, same_event, diag, diff))
		return false;
	diff->options = options;
	for (enum side side = BASE; side < SIDES; side++) {
		diff->run_totals[side] = totals[side];
		for (size_t run = 0; run < pair->runs[side].len; run++) {
			if (run == medians[side])
				continue;
			struct other_run other = {side, NEW(arena, struct diff, 1)};
			if (!join(arena, with_run(arena, pair, side, run), same_event, diag,
			          other.diff))
				return false;
			VEC_PUSH(arena, diff->other_runs, other);
		}
	}
	return true;
}

bool diff_join(struct arena *arena, const struct pair *pair, const struct diff_options *options,
               struct diag *diag, struct diff *diff)
{
	return (pair->runs[BASE].len > 0 ? join_runs : join)(arena, pair, options, diag, diff);
}

bool diff_add_up(struct arena *arena, struct diff *diff, struct diag *diag)
{
	diff->rows = tally_rows(arena, diff);
	for (size_t i = 0; i < diff->other_runs.len; i++) {
		struct diff *run = diff->other_runs.at[i].diff;
		run->rows = tally_rows(arena, run);
	}
	diff->sampling = sampling_infer(diff);
	if (!noise_of_event(arena, diff, diff->compared, diag))
		return false;
	noise_of_rows(arena, diff);
	add_sums(diff);
	return true;
}

bool diff_tally(struct arena *arena, const struct diff *diff, struct event_diff *event,
                struct diag *diag)
{
	if (event->functions.at != NULL)
		return true;
	tally_event(arena, diff, event);
	return noise_of_event(arena, diff, event, diag);
}
