/* What is kept of each pair, and what is said of a suite as a whole: its order and its mean. */
#include "summary.h"

#include <float.h>
#include <math.h>

#include "report/describe.h"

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

static bool is_slight(const struct suite *suite, const struct report *report)
{
	struct sums total = report->diff.compared->total;
	struct limit least =
	        limit_times(&suite->view->min_delta, pair_iterations(report->diff.pair));
	double percent = 0;
	if (report->verdict.outcome > OUTCOME_PASS || report->verdict.accepted.len > 0 ||
	    total.delta == UNKNOWN)
		return false;
	if (least.text != NULL)
		return total.delta == 0 ||
		       limit_is_above(&least, total.cost[BASE], count_abs(total.delta));
	return total.delta == 0 || (count_percent(total.delta, total.cost[BASE], &percent) &&
	                            magnitude(percent) < SLIGHT_PERCENT);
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
	        .iterations = pair_iterations(diff->pair),
	        .is_noise = is_within_noise(diff->compared->noise),
	        .is_always_detailed = pair->is_always_detailed,
	        .changed = diff->changed,
	        .is_slight = is_slight(suite, pair->report),
	        .outcome = verdict->outcome,
	        .doubts.reason = verdict->doubts.codes.len > 0
	                                 ? arena_copy(arena, verdict->doubts.reason)
	                                 : STR(""),
	        .is_report_only = verdict->rules.is_report_only,
	        .accepted = verdict->accepted.len,
	        .first_violation = copy_of_first(arena, &verdict->violations),
	        .first_accepted = copy_of_first(arena, &verdict->accepted),
	        .headline = copy_of_block(arena, &pair->headline),
	};
	suite->judged_in_part += verdict->outcome != OUTCOME_NONE && diff->ignored.count > 0;
	suite->has_listings |= event_omits_rows(diff->compared);
	codes_add(arena, &benchmark.doubts.codes, verdict->doubts.codes);
	codes_add(arena, &benchmark.waived, verdict->waived);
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

static void count_benchmark(struct suite *suite, const struct benchmark *benchmark)
{
	struct arena *arena = suite->diag->arena;
	int64_t delta = benchmark->is_noise || benchmark->is_slight ? 0 : benchmark->total.delta;
	suite->worse += delta > 0;
	suite->better += delta < 0 && delta != UNKNOWN;
	suite->slight += benchmark->is_slight;
	suite->failed += benchmark->outcome == OUTCOME_FAIL;
	suite->in_doubt += benchmark->outcome == OUTCOME_INCONCLUSIVE;
	suite->passed += benchmark->outcome == OUTCOME_PASS && benchmark->accepted == 0;
	suite->accepted += benchmark->outcome == OUTCOME_PASS && benchmark->accepted > 0;
	suite->report_only += benchmark->is_report_only;
	suite->unlimited += benchmark->outcome == OUTCOME_NONE && !benchmark->is_report_only;
	if (benchmark->outcome == OUTCOME_INCONCLUSIVE && suite->in_doubt == 1) {
		struct buf reason = {.arena = arena};
		buf_printf(&reason, "in %.*s, ", STR_ARG(benchmark->name));
		buf_add(&reason, benchmark->doubts.reason);
		suite->doubts.reason = buf_str(&reason);
	}
	codes_add(arena, &suite->doubts.codes, benchmark->doubts.codes);
	codes_add(arena, &suite->waived, benchmark->waived);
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
	for (size_t i = 0; i < suite->benchmarks.len; i++)
		count_benchmark(suite, &suite->benchmarks.at[i]);
}

void suite_decide(struct suite *suite, size_t first_warning)
{
	struct diag *diag = suite->diag;
	if (!gate_is_on(suite->gate))
		return;
	for (size_t i = first_warning; i < diag->warnings.len; i++)
		if (diag->warnings.at[i].benchmark.len == 0)
			gate_note_doubt(diag->arena, suite->gate, &diag->warnings.at[i],
			                &suite->doubts, &suite->waived);
	suite->outcome = suite->failed > 0             ? OUTCOME_FAIL
	                 : suite->doubts.codes.len > 0 ? OUTCOME_INCONCLUSIVE
	                                               : OUTCOME_PASS;
}
