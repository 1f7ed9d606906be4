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

static bool tally_limited_events(const struct gate_options *gate, struct diff *diff,
                                 struct diag *diag)
{
	for (size_t i = 0; i < gate->limits.len; i++) {
		struct event_diff *event = gate_event(diff, &gate->limits.at[i], diag);
		if (event == NULL)
			return false;
		if (!diff_tally(diag->arena, diff, event, diag))
			return false;
		diff_check_heap_event(diff, event, diag);
	}
	if (gate->limits.len == 0 || diff->options->event != NULL)
		diff_check_heap_event(diff, diff->compared, diag);
	return true;
}

bool analyse(const struct options *options, const struct pair *pair, struct str benchmark,
             struct diag *diag, struct report *report)
{
	struct arena *arena = diag->arena;
	struct diff *diff = &report->diff;
	*report = (struct report){.benchmark = benchmark, .diag = diag};
	if (!diff_make(arena, pair, &options->diff, diag, diff) ||
	    !tally_limited_events(&options->gate, diff, diag) ||
	    (options->explain != NULL && !explain(options->explain, diag, report)))
		return false;
	if (diff->graph != NULL)
		report->causes = causes_find(arena, diff);
	if (options->diff.patch != NULL)
		report->prices = edits_price(arena, diff);
	bool is_alone = benchmark.len == 0;
	return (!is_alone || gate_check_only(&options->diff.only, diff->only_matched, diag)) &&
	       gate_judge(arena, diff, &options->gate, diag, &report->verdict) &&
	       (!is_alone || gate_check_warnings(&options->gate, diag)) &&
	       view_make(arena, diff, &options->view, diag, &report->view);
}
