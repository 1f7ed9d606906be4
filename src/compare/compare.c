#include "steps.h"

static bool check_request(const struct comparison *comparison,
                          const struct compare_options *options, struct diag *diag)
{
	const struct pair *pair = comparison->pair;
	const struct profile *base = &pair->profiles[first_side(pair)];
	const struct profile *cand = &pair->profiles[CAND];
	if (base->kind != cand->kind)
		return fail(
		        diag,
		        "%s lists inclusive costs (its rows add up to more than its total), but %s "
		        "lists each function's own; make both without --inclusive=yes",
		        (base->kind == PROFILE_INCLUSIVE ? base : cand)->path,
		        (base->kind == PROFILE_INCLUSIVE ? cand : base)->path);
	bool needs_graph =
	        options->explain != NULL || (options->inclusive && base->kind != PROFILE_INCLUSIVE);
	if (needs_graph && !comparison->has_graph)
		return fail(diag,
		            "--%s needs a call graph, and %s has none; record both sides with "
		            "'valgrind --tool=callgrind', and give the raw callgrind.out files",
		            options->explain != NULL ? "explain" : "inclusive",
		            (base->has_graph ? cand : base)->path);
	if (comparison->rows_overlap && options->by != BY_FUNCTION)
		return fail(diag,
		            "--by: inclusive costs overlap, so they can only be shown by function");
	if (options->base_total != UNKNOWN && !pair->is_difference)
		return fail(diag, "--base-total is for a ready-made diff; %s has its own base",
		            base->path);

	struct sums total = comparison->total;
	if (options->min_delta.has_percentage && total.cost[BASE] == UNKNOWN)
		return fail(diag, "--min-delta %s: the base total is unknown, so give a count",
		            options->min_delta.text);
	if (options->base_total != UNKNOWN && total.delta != UNKNOWN &&
	    (total.cost[CAND] < 0 || total.cost[CAND] - total.cost[BASE] != total.delta))
		return fail(diag, "--base-total %s cannot be right: %s changes it by %s",
		            count_text(options->base_total).text, cand->path,
		            delta_text(total.delta).text);
	return true;
}

/* An inferred rename may bring a function into view by its old name, but never hide one. */
static bool is_named_by(const struct pattern *pattern, const struct function *function)
{
	return pattern_matches(pattern, function->name) ||
	       (function->was.len > 0 && pattern_matches(pattern, function->was));
}

static void set_aside(struct arena *arena, struct comparison *comparison,
                      const struct compare_options *options)
{
	size_t count = comparison->matching.functions.len;
	comparison->is_ignored = NEW(arena, bool, count);
	comparison->only_matched = NEW(arena, bool, options->only.len);
	for (size_t i = 0; i < count; i++) {
		const struct function *function = &comparison->matching.functions.at[i];
		bool is_kept = options->only.len == 0;
		for (size_t p = 0; p < options->only.len; p++)
			if (is_named_by(&options->only.at[p], function))
				is_kept = comparison->only_matched[p] = true;
		for (size_t p = 0; p < options->ignore.len && is_kept; p++)
			is_kept = !pattern_matches(&options->ignore.at[p], function->name);
		comparison->is_ignored[i] = !is_kept;
	}
}

static enum call_trend find_trend(const struct row *row)
{
	if (row->status != ROW_CHANGED || row->calls[BASE] == 0 || row->calls[CAND] == 0)
		return TREND_NONE;
	double by_calls =
	        (double)row->cost[BASE] * (double)change(row->calls) / (double)row->calls[BASE];
	double share = by_calls / (double)row->delta;
	return share >= 0.75 ? TREND_CALLS : share <= 0.25 ? TREND_PER_CALL : TREND_BOTH;
}

static void add_graph_facts(struct row *row, const struct graph *graph, size_t function,
                            bool inclusive)
{
	const struct node *node = &graph->nodes[function];
	for (enum side side = BASE; side < SIDES; side++) {
		if (inclusive)
			row->cost[side] = row->most[side] = node->inclusive[side];
		if (graph->has_call_counts)
			row->calls[side] = node->calls[side];
	}
	row_settle(row, graph->matching->functions.at[function].is_listed);
	if (graph->has_call_counts)
		row->trend = find_trend(row);
}

static row_list make_rows(struct arena *arena, struct comparison *comparison,
                          const struct graph *graph)
{
	row_list rows = tally_functions(arena, comparison, comparison->metric);
	size_t kept = 0;
	for (size_t i = 0; i < rows.len; i++) {
		const bool *is_listed = comparison->matching.functions.at[i].is_listed;
		if (graph != NULL)
			add_graph_facts(&rows.at[i], graph, i, comparison->rows_overlap);
		if (!is_listed[BASE] && !is_listed[CAND])
			continue;
		if (comparison->is_ignored[i])
			sums_add_row(&comparison->ignored, &rows.at[i]);
		else
			rows.at[kept++] = rows.at[i];
	}
	rows.len = kept;
	return comparison->by == BY_FUNCTION ? rows : tally_groups(arena, comparison);
}

static void add_totals(struct comparison *comparison)
{
	comparison->total = metric_total(comparison, comparison->metric);
	struct sums *unlisted = &comparison->unlisted;
	for (enum side side = BASE; side < SIDES; side++) {
		const struct event *event = comparison->metric->events[side];
		unlisted->cost[side] = count_minus(event->total, event->listed);
	}
	unlisted->delta = change(unlisted->cost);
	if (!comparison->pair->is_difference)
		return;
	struct sums *all[] = {&comparison->more, &comparison->renamed, &comparison->unchanged,
	                      &comparison->ignored, unlisted};
	for (size_t i = 0; i < LENGTH(all); i++)
		all[i]->cost[BASE] = all[i]->cost[CAND] = UNKNOWN;
}

static bool explain(struct arena *arena, struct comparison *comparison, const struct graph *graph,
                    const char *wanted, struct diag *diag)
{
	uint32_t function = graph_find(graph, wanted, diag);
	if (function == NONE)
		return false;
	struct explanation *explanation = NEW(arena, struct explanation, 1);
	*explanation = graph_explain(arena, graph, function);
	comparison->explanation = explanation;
	return true;
}

bool compare_pair(struct arena *arena, const struct pair *pair,
                  const struct compare_options *options, struct diag *diag,
                  struct comparison *comparison)
{
	*comparison = (struct comparison){
	        .pair = pair,
	        .base_total = options->base_total,
	        .by = options->by,
	        .has_graph = pair->profiles[BASE].has_graph && pair->profiles[CAND].has_graph,
	        .rows_overlap =
	                options->inclusive || pair->profiles[CAND].kind == PROFILE_INCLUSIVE,
	};
	if (!metrics_choose(arena, comparison, options->event, diag))
		return false;
	add_totals(comparison);
	if (!check_request(comparison, options, diag))
		return false;
	warn_of_the_runs(comparison, diag);

	comparison->matching = match_pair(arena, pair, comparison->primary, &options->match, diag);
	set_aside(arena, comparison, options);
	const struct graph *graph = NULL;
	if (comparison->has_graph) {
		graph = graph_build(arena, &comparison->matching, comparison->metric);
		comparison->has_calls = graph->has_call_counts && options->by == BY_FUNCTION;
		comparison->causes = graph_causes(arena, graph, comparison->is_ignored);
	}
	rank_rows(comparison, make_rows(arena, comparison, graph), options);
	return options->explain == NULL ||
	       explain(arena, comparison, graph, options->explain, diag);
}
