/* The one pipeline, which a pair, a suite, the tests and the fuzzer all go through. */
#include "cli.h"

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

static bool join_stacks(const struct options *options, struct diag *diag, struct report *report)
{
	if (!stacks_join(&report->diff, diag, &report->stacks))
		return false;
	/* A picture can show what is an estimate, but a line of text cannot. */
	bool has_estimates = false;
	for (size_t i = 0; i < report->stacks.nodes.len; i++)
		has_estimates |= report->stacks.nodes.at[i].is_estimate;
	if (options->format_name == FORMAT_FOLDED && has_estimates)
		warning_add(
		        diag, WARN_STACKS_ESTIMATED,
		        "some counts are estimates, as %s; for the real stacks, give raw profiles "
		        "that were recorded with --separate-callers=32",
		        report->stacks.source == STACKS_GRAPH
		                ? "a call graph does not say what each caller's share was spent on"
		                : "a listing is cut off");
	return true;
}

bool analyse(const struct options *options, const struct pair *pair, struct str benchmark,
             struct diag *diag, struct report *report)
{
	struct arena *arena = diag->arena;
	struct diff *diff = &report->diff;
	struct verdict *verdict = &report->verdict;
	bool is_alone = benchmark.len == 0;
	struct str name = benchmark;
	if (is_alone) {
		name = str_basename(str_from(pair->profiles[CAND].path));
		str_chop(&name, ".gz");
	}
	*report = (struct report){.benchmark = benchmark, .diag = diag};
	verdict->terms = gate_terms(arena, &options->gate, &options->diff, name);
	struct diff_options *own = NEW(arena, struct diff_options, 1);
	*own = options->diff;
	own->ignore = verdict->terms.ignore;
	own->only = verdict->terms.only;
	if (!diff_make(arena, pair, own, diag, diff) ||
	    (options->explain != NULL && !explain(options->explain, diag, report)) ||
	    !check_only(diff, is_alone ? 0 : options->diff.only.len, diag) ||
	    !gate_judge(diff, &options->gate, diag, verdict))
		return false;
	gate_waive(arena, &options->gate.policy, name, diff, verdict);
	if (diff->graph != NULL)
		report->causes = causes_find(arena, diff);
	if (options->diff.patch != NULL)
		report->prices = edits_price(arena, diff);
	if (options->format->draws_stacks && !join_stacks(options, diag, report))
		return false;
	for (size_t i = 0; i < diag->warnings.len; i++)
		diag->warnings.at[i].is_of_ungated = verdict->terms.is_report_only;
	if (is_alone && gate_is_on(&options->gate) && verdict->terms.limits.len == 0 &&
	    !verdict->terms.is_report_only)
		return fail(diag, "%s has no limit for '%.*s', so nothing would be judged",
		            options->gate.policy.limits_path, STR_ARG(name));
	return (!is_alone || gate_check_warnings(&options->gate, diag)) &&
	       view_make(arena, diff, &options->view, diag, &report->view);
}
