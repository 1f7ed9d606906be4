/* What is kept of each pair, and what is said of a suite as a whole: its order and its mean. */
#include "summary.h"

#include <float.h>
#include <math.h>

static void take_geomean(struct suite *suite)
{
	double sum = 0;
	double count = 0;
	for (size_t i = 0; i < suite->benchmarks.len; i++) {
		const int64_t *cost = suite->benchmarks.at[i].total.cost;
		if (cost[BASE] > 0 && cost[CAND] > 0) {
			sum += log((double)cost[CAND] / (double)cost[BASE]);
			count++;
		}
	}
	suite->has_geomean = count > 0;
	/* Changes that cancel leave rounding errors, which are no change. */
	if (suite->has_geomean && magnitude(sum) > count * 4 * DBL_EPSILON)
		suite->geomean_percent = 100 * expm1(sum / count);
}

static double badness(const struct benchmark *benchmark)
{
	double percent = 0;
	if (count_percent(benchmark->total.delta, benchmark->total.cost[BASE], &percent))
		return percent;
	return benchmark->total.delta > 0 ? DBL_MAX : -DBL_MAX;
}

static int compare_benchmarks(const void *left, const void *right)
{
	int order = ORDER(badness(right), badness(left));
	return order != 0 ? order
	                  : str_compare(((const struct benchmark *)left)->name,
	                                ((const struct benchmark *)right)->name);
}

static struct limit_result copy_of_first(struct arena *arena, const result_list *results)
{
	if (results->len == 0)
		return (struct limit_result){0};
	struct limit_result first = results->at[0];
	first.event = arena_copy(arena, first.event);
	first.name = arena_copy(arena, first.name);
	first.owner = arena_copy(arena, first.owner);
	return first;
}

static struct block copy_of_block(struct arena *arena, const struct block *block)
{
	struct block copy = {.kind = block->kind};
	for (size_t i = 0; i < block->spans.len; i++) {
		struct span span = block->spans.at[i];
		span.text = arena_copy(arena, span.text);
		span.file = span.file.len > 0 ? arena_copy(arena, span.file) : STR("");
		VEC_PUSH(arena, copy.spans, span);
	}
	return copy;
}

void suite_keep(struct suite *suite, const struct compared_pair *pair, struct diag *diag)
{
	struct arena *arena = suite->diag->arena;
	const struct diff *diff = &pair->report->diff;
	const struct verdict *verdict = &pair->report->verdict;
	struct benchmark benchmark = {
	        .name = arena_copy(arena, pair->report->name),
	        .event = arena_copy(arena, diff->compared->metric.name),
	        .total = diff->compared->total,
	        .measured_calls = diff->pair->measured_calls,
	        .is_noise = is_within_noise(diff->compared->noise),
	        .is_always_detailed = pair->is_always_detailed,
	        .changed = diff->changed,
	        .has_limits = verdict->rules.limits.len > 0,
	        .is_report_only = verdict->rules.is_report_only,
	        .violations = verdict->violations.len,
	        .accepted = verdict->accepted.len,
	        .first_violation = copy_of_first(arena, &verdict->violations),
	        .first_accepted = copy_of_first(arena, &verdict->accepted),
	        .headline = copy_of_block(arena, &pair->headline),
	};
	for (size_t i = 0; i < verdict->accept_lines.len; i++)
		VEC_PUSH(arena, benchmark.accept_lines,
		         arena_copy(arena, verdict->accept_lines.at[i]));
	for (size_t i = 0; i < pair->annotations.len; i++) {
		struct annotation annotation = pair->annotations.at[i];
		annotation.file =
		        annotation.file.len > 0 ? arena_copy(arena, annotation.file) : STR("");
		annotation.message = arena_copy(arena, annotation.message);
		VEC_PUSH(arena, suite->annotations, annotation);
	}
	for (size_t page = 0; page < PAGES; page++) {
		benchmark.sections[page].at = suite->spool.size;
		benchmark.sections[page].bytes = pair->sections[page].len;
		spool_add(&suite->spool, buf_str(&pair->sections[page]), diag);
	}
	VEC_PUSH(arena, suite->benchmarks, benchmark);
}

void suite_summarise(struct suite *suite)
{
	sort(suite->benchmarks.at, suite->benchmarks.len, sizeof *suite->benchmarks.at,
	     compare_benchmarks);
	for (size_t i = 0; i < suite->benchmarks.len; i++)
		suite->has_mixed_events |=
		        !str_equal(suite->benchmarks.at[i].event, suite->benchmarks.at[0].event);
	if (!suite->has_mixed_events)
		take_geomean(suite);
	for (size_t i = 0; i < suite->benchmarks.len; i++) {
		int64_t delta =
		        suite->benchmarks.at[i].is_noise ? 0 : suite->benchmarks.at[i].total.delta;
		suite->worse += delta > 0;
		suite->better += delta < 0 && delta != UNKNOWN;
		const struct benchmark *benchmark = &suite->benchmarks.at[i];
		suite->failed += benchmark->violations > 0;
		suite->accepted += benchmark->violations == 0 && benchmark->accepted > 0;
		suite->report_only += benchmark->is_report_only;
		suite->unlimited += !benchmark->has_limits && !benchmark->is_report_only;
	}
}
