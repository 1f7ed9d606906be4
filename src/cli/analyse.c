/* The one pipeline, which a pair, a suite, the tests and the fuzzer all go through. */
#include "cli/analyse.h"

#include "diff/measured.h"

static bool explain(const char *wanted, struct diag *diag, struct report *report)
{
	if (!diff_require_graph(&report->diff, "--explain", diag))
		return false;
	uint32_t function = explain_find(report->diff.graph, wanted, diag);
	if (function != NONE)
		report->explanation = explain_function(diag->arena, report->diff.graph, function);
	return function != NONE;
}

/* A limits file's --only must match in each benchmark; the command line's, in any. */
static bool check_only(const struct diff *diff, size_t first, struct diag *diag)
{
	const pattern_list *only = &diff->options->only;
	return first == only->len ||
	       gate_check_only(&(pattern_list){.at = only->at + first, .len = only->len - first},
	                       diff->only_matched + first, diag);
}

static bool join_stacks(const struct format *format, struct diag *diag, struct report *report)
{
	if (!stacks_join(&report->diff, diag, &report->stacks))
		return false;
	/* A picture can show what is an estimate, but a line of text cannot. */
	bool has_estimates = false;
	for (size_t i = 0; i < report->stacks.nodes.len; i++)
		has_estimates |= report->stacks.nodes.at[i].is_estimate;
	if (format == &format_folded && has_estimates)
		warning_add(
		        diag, WARN_STACKS_ESTIMATED,
		        "some counts are estimates, as %s; for the real stacks, give raw profiles "
		        "that were recorded with --separate-callers=32",
		        report->stacks.source == STACKS_GRAPH
		                ? "a call graph does not say what each caller's share was spent on"
		                : "a listing is cut off");
	return true;
}

/* A pair by itself goes by its candidate's file name. */
static struct str name_for_limits(const struct pair *pair, struct str benchmark)
{
	if (benchmark.len > 0)
		return benchmark;
	struct str name = str_basename(str_from(pair->profiles[CAND].path));
	str_chop(&name, ".gz");
	return name;
}

/* What the recording knows of this benchmark. */
static void recall(struct report *report)
{
	const struct diff *diff = &report->diff;
	const struct provenance *provenance = &diff->options->provenance;
	for (size_t i = 0; i < provenance->other_outputs.len; i++)
		report->output_differs |= str_equal(provenance->other_outputs.at[i], report->name);
	for (size_t i = 0; i < provenance->searched.benchmarks.len; i++) {
		const struct searched_benchmark *each = &provenance->searched.benchmarks.at[i];
		if (str_equal(each->name, report->name) &&
		    str_equal(each->event, diff->compared->metric.name))
			report->searched = each;
	}
	report->since_last = UNKNOWN;
	for (size_t i = 0; i < provenance->earlier.len; i++) {
		const struct total *then = &provenance->earlier.at[i];
		if (!str_equal(then->benchmark, report->name) ||
		    !str_equal(then->event, diff->compared->metric.name))
			continue;
		int64_t cost = then->calls > 0 ? count_scale(then->cost, diff->pair->measured_calls,
		                                             then->calls)
		                                         .whole
		                               : then->cost;
		report->since_last = count_minus(diff->compared->total.cost[CAND], cost);
	}
}

bool analyse(const struct analysis *analysis, struct pair *pair, struct str benchmark,
             struct diag *diag, struct report *report)
{
	struct arena *arena = diag->arena;
	struct diff *diff = &report->diff;
	struct verdict *verdict = &report->verdict;
	*report = (struct report){.name = name_for_limits(pair, benchmark),
	                          .is_in_suite = benchmark.len > 0,
	                          .diag = diag};
	verdict->rules = gate_rules(arena, analysis->gate, analysis->diff, report->name);
	struct diff_options *own = NEW(arena, struct diff_options, 1);
	*own = *analysis->diff;
	own->ignore = verdict->rules.ignore;
	own->only = verdict->rules.only;
	if (!measured_equalise(pair, diag) || !diff_make(arena, pair, own, diag, diff) ||
	    (analysis->explain != NULL && !explain(analysis->explain, diag, report)) ||
	    !check_only(diff, analysis->diff->only.len, diag) ||
	    !gate_judge(diff, analysis->gate, diag, verdict))
		return false;
	gate_waive(arena, &analysis->gate->policy, report->name, diff, verdict);
	report->blame = blame_find(arena, diff);
	recall(report);
	if (report->searched != NULL)
		blame_take_prices(arena, diff, report->searched->reverted_builds, &report->blame);
	report->packages = diff_packages(arena, diff);
	if (analysis->format->draws_stacks && !join_stacks(analysis->format, diag, report))
		return false;
	for (size_t i = 0; i < diag->warnings.len; i++)
		diag->warnings.at[i].is_of_ungated = verdict->rules.is_report_only;
	return view_make(arena, diff, analysis->view, diag, &report->view);
}

void analysis_keep(const struct analysis *analysis, const struct report *report,
                   struct suite *suite)
{
	struct arena *arena = suite->diag->arena;
	if (suite->only_matched == NULL)
		suite->only_matched = NEW(arena, bool, analysis->diff->only.len);
	for (size_t i = 0; i < analysis->diff->only.len; i++)
		suite->only_matched[i] |= report->diff.only_matched[i];
	struct benchmark benchmark = benchmark_of(arena, report);
	benchmark.id = suite->benchmarks.len;
	VEC_PUSH(arena, suite->benchmarks, benchmark);
}

bool analysis_conclude(const struct analysis *analysis, struct suite *suite)
{
	const struct gate_options *gate = analysis->gate;
	suite_summarise(suite);
	if (!gate_check_only(&analysis->diff->only, suite->only_matched, suite->diag))
		return false;
	size_t count = suite->benchmarks.len;
	if (gate_is_on(gate) && suite->unlimited > 0 &&
	    suite->unlimited + suite->report_only == count)
		return fail(suite->diag, "%s has no limit for '%.*s'%s, so nothing would be judged",
		            gate->policy.limits_path, STR_ARG(suite->benchmarks.at[0].name),
		            count > 1 ? " or any other benchmark" : "");
	return gate_check_warnings(gate, suite->diag);
}
