/* What is said of a suite as a whole: its order, its mean, and which benchmarks are detailed. */
#include "report/report.h"

#include <float.h>

/* log and expm1 are written out: libm is a second library, and rounds differently by system. */

static const double log_of_two = 0.6931471805599453;

static double logarithm(double x)
{
	int twos = 0;
	while (x > 1.5 || x < 0.75) {
		twos += x > 1 ? 1 : -1;
		x *= x > 1 ? 0.5 : 2;
	}
	double ratio = (x - 1) / (x + 1);
	double sum = 0;
	for (int n = 27; n > 0; n -= 2)
		sum = sum * ratio * ratio + 1.0 / n;
	return 2 * ratio * sum + twos * log_of_two;
}

static double exp_minus_one(double x)
{
	enum {
		HALVINGS = 10
	};
	double small = x / (1 << HALVINGS);
	double result = 0;
	for (int n = 12; n > 0; n--)
		result = small / n * (1 + result);
	for (int i = 0; i < HALVINGS; i++)
		result *= result + 2;
	return result;
}

static void take_geomean(struct suite *suite)
{
	double sum = 0;
	double count = 0;
	for (size_t i = 0; i < suite->benchmarks.len; i++) {
		const int64_t *cost = suite->benchmarks.at[i].total.cost;
		if (cost[BASE] > 0 && cost[CAND] > 0) {
			sum += logarithm((double)cost[CAND] / (double)cost[BASE]);
			count++;
		}
	}
	suite->has_geomean = count > 0;
	/* Changes that cancel leave rounding errors, which are no change. */
	if (suite->has_geomean && magnitude(sum) > count * 4 * DBL_EPSILON)
		suite->geomean_percent = 100 * exp_minus_one(sum / count);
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

static void keep_findings(struct arena *arena, const struct report *report,
                          struct benchmark *benchmark)
{
	const struct finding *headline[2] = {NULL, NULL};
	blame_headline(&report->blame, report->diff.compared->total.delta, headline);
	finding_list findings = blame_findings(&report->blame);
	for (size_t i = 0; i < findings.len; i++) {
		const struct finding *finding = &findings.at[i];
		struct brief_finding brief = {finding->edit,
		                              STR(""),
		                              finding->amount,
		                              finding->is_exact,
		                              finding->reverted != NULL,
		                              finding == headline[0] || finding == headline[1]};
		if (brief.edit.file.len > 0)
			brief.edit.file = arena_copy(arena, brief.edit.file);
		if (finding->function != NULL)
			brief.function = arena_copy(arena, finding->function->name);
		VEC_PUSH(arena, benchmark->findings, brief);
	}
}

struct benchmark benchmark_of(struct arena *arena, const struct report *report)
{
	struct benchmark benchmark = {.name = arena_copy(arena, report->name),
	                              .event =
	                                      arena_copy(arena, report->diff.compared->metric.name),
	                              .is_in_suite = report->is_in_suite,
	                              .total = report->diff.compared->total,
	                              .measured_calls = report->diff.pair->measured_calls,
	                              .since_last = report->since_last,
	                              .is_noise = is_within_noise(report->diff.compared->noise),
	                              .changed = report->diff.changed,
	                              .violations = report->verdict.violations.len};
	const struct verdict *verdict = &report->verdict;
	benchmark.has_found_commits = report->searched != NULL && report->searched->commits.len > 0;
	benchmark.has_limits = verdict->rules.limits.len > 0;
	benchmark.is_report_only = verdict->rules.is_report_only;
	benchmark.accepted = verdict->accepted.len;
	keep_findings(arena, report, &benchmark);
	benchmark.first_violation = copy_of_first(arena, &verdict->violations);
	benchmark.first_accepted = copy_of_first(arena, &verdict->accepted);
	for (size_t i = 0; i < verdict->accept_lines.len; i++)
		VEC_PUSH(arena, benchmark.accept_lines,
		         arena_copy(arena, verdict->accept_lines.at[i]));
	return benchmark;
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

void suite_choose_details(struct suite *suite, const struct format *format)
{
	enum {
		WORST_FEW = 3
	};
	size_t detailed = 0;
	size_t bytes = 0;
	suite->undetailed_failures = 0;
	for (size_t i = 0; i < suite->benchmarks.len; i++) {
		struct benchmark *benchmark = &suite->benchmarks.at[i];
		bool is_wanted =
		        !format->is_for_people || benchmark->has_found_commits ||
		        (suite->failed > 0 ? benchmark->violations > 0
		                           : benchmark->changed > 0 && !benchmark->is_noise &&
		                                     detailed < WORST_FEW);
		bool fits = format->section_budget == 0 ||
		            bytes + benchmark->section_bytes <= format->section_budget;
		benchmark->is_detailed = is_wanted && fits;
		suite->undetailed_failures += !fits && benchmark->violations > 0;
		detailed += benchmark->is_detailed;
		bytes += benchmark->is_detailed ? benchmark->section_bytes : 0;
	}
}
