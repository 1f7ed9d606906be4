/* The one pipeline, which a pair, a suite, the tests and the fuzzers all go through. */
#include "cli/analysis.h"

#include "diff/measured.h"
#include "patch/line_map.h"

enum {
	USUAL_ROWS = 20,
	FEWER_ROWS = 10 /* for each of several benchmarks, or to leave room for the edits */
};

/* A pair by itself goes by its candidate's file name, and by the name that its report prints. */
static struct benchmark_name name_for_limits(const struct pair *pair, struct str benchmark)
{
	if (benchmark.len > 0)
		return (struct benchmark_name){benchmark, STR("")};
	struct benchmark_name name = {str_basename(str_from(pair->profiles[CAND].path)),
	                              pair_name(pair), pair_title(pair).len > 0};
	str_chop(&name.file, ".gz");
	return name;
}

static struct view_options view_options_of(const struct comparison *comparison, bool is_in_suite)
{
	const struct options *options = comparison->options;
	struct view_options view = options->view;
	if (options->top != UNKNOWN)
		view.top = (size_t)count_min(options->top, INT32_MAX);
	else if (!view.all && options->format->is_for_people)
		view.top = is_in_suite || comparison->patch != NULL ? FEWER_ROWS : USUAL_ROWS;
	return view;
}

static bool make_diff(const struct comparison *comparison, struct pair *pair,
                      const struct benchmark_rules *rules, struct diag *diag, struct diff *diff)
{
	struct diff_options *options = NEW(diag->arena, struct diff_options, 1);
	*options = comparison->options->diff;
	options->ignore = rules->ignore;
	options->only = rules->only;
	if (pair->base_total > 0 && options->base_total == UNKNOWN)
		options->base_total = pair->base_total;
	const str_list *same_results = &comparison->provenance.same_results;
	for (size_t i = 0; i < same_results->len; i++)
		options->has_same_result |= str_equal(same_results->at[i], rules->name.file);
	if (!measured_equalise(pair, diag) || !diff_join(diag->arena, pair, options, diag, diff))
		return false;
	if ((comparison->patch != NULL || options->by == BY_LINE) &&
	    !line_map_fill(diff, comparison->patch, comparison->provenance.why_no_lines, diag))
		return false;
	return diff_add_up(diag->arena, diff, diag);
}

/* Whether the sides differ by the patch alone, and a control showed that the cost repeats. */
static bool is_controlled(const struct analysis *analysis, struct arena *arena)
{
	const char *given_patch = analysis->comparison->options->patch_path;
	if (analysis->comparison->patch == NULL || report_is_noisy(&analysis->report))
		return false;
	return given_patch == NULL
	               ? analysis->recorded.is_steady
	               : record_was_kept_steady(arena, given_patch, analysis->report.diff.paths);
}

static bool add_extras(struct analysis *analysis, struct diag *diag)
{
	const struct comparison *comparison = analysis->comparison;
	const struct options *options = comparison->options;
	struct report *report = &analysis->report;
	analysis->blame = blame_find(diag->arena, &report->diff, comparison->patch);
	if (options->explain != NULL &&
	    !explain(&report->diff, options->explain, diag, &analysis->explanation))
		return false;
	analysis->recorded = recorded_find(&comparison->provenance, report);
	memcpy(report->side_names, comparison->provenance.revisions, sizeof report->side_names);
	if (recorded_has_reverts(&analysis->recorded))
		blame_take_reverts(diag->arena, &report->diff,
		                   analysis->recorded.searched->reverted_builds, &analysis->blame);
	else if (is_controlled(analysis, diag->arena))
		blame_measure_lone_edit(diag->arena, &report->diff, &analysis->blame);
	analysis->blame.can_verify = options->record.against != NULL;
	if (options->format->draws_stacks && !stacks_join(&report->diff, diag, &analysis->stacks))
		return false;
	return options->format_name != FORMAT_FOLDED || flame_check_folded(&analysis->stacks, diag);
}

/* A suite does this once, for all of its pairs. */
static bool check_lone_pair(const struct options *options, const struct report *report,
                            struct diag *diag)
{
	const struct benchmark_rules *rules = &report->verdict.rules;
	if (!gate_check_only(&options->diff.only, 0, report->diff.only_matched, diag))
		return false;
	if (gate_is_on(&options->gate) && rules->limits.len == 0 && !rules->is_report_only)
		return gate_fail_for_no_limit(
		        &options->gate, rules->name.has_title ? rules->name.printed : report->name,
		        1, diag);
	policy_warn_of_unused_lines(&options->gate.policy, diag);
	return true;
}

static bool judge(const struct comparison *comparison, struct report *report, struct diag *diag)
{
	const struct options *options = comparison->options;
	/* A limits file's --only must match in each benchmark; the command line's, in any. */
	if (!gate_check_only(&report->diff.options->only, options->diff.only.len,
	                     report->diff.only_matched, diag) ||
	    !gate_judge(&report->diff, diag, &report->verdict))
		return false;
	if (!report->is_in_suite && !check_lone_pair(options, report, diag))
		return false;
	gate_waive(diag->arena, &options->gate.policy, &report->diff, &report->verdict);
	gate_decide(&options->gate, &report->diff, diag, comparison->earlier, &report->verdict);
	return true;
}

bool analyse(const struct comparison *comparison, struct pair *pair, struct str benchmark,
             struct diag *diag, struct analysis *analysis)
{
	const struct options *options = comparison->options;
	struct benchmark_name name = name_for_limits(pair, benchmark);
	*analysis = (struct analysis){comparison};
	struct report *report = &analysis->report;
	*report = (struct report){
	        .name = name.file,
	        .is_in_suite = benchmark.len > 0,
	        .advises_accepting = options->gate.policy.reads_acceptances,
	        .verdict.rules = gate_rules(diag->arena, &options->gate, &options->diff, name),
	        .diag = diag};
	if (!make_diff(comparison, pair, &report->verdict.rules, diag, &report->diff))
		return false;
	if (!add_extras(analysis, diag) || !judge(comparison, report, diag))
		return false;
	report->packages = diff_packages(diag->arena, &report->diff);
	struct view_options view = view_options_of(comparison, report->is_in_suite);
	if (!view_make(diag->arena, &report->diff, &view, diag, &report->view))
		return false;
	return report->is_in_suite || gate_check_strictly(&options->gate, diag);
}

struct document analysis_additions(struct arena *arena, const struct analysis *analysis)
{
	struct document doc = {.arena = arena,
	                       .iterations = pair_iterations(analysis->report.diff.pair)};
	recorded_describe(&doc, &analysis->recorded, &analysis->report);
	/* Each commit has its own edits, which are surer than any that are inferred across them
	 * all. */
	if (analysis->explanation.function != NULL)
		explanation_describe(&doc, &analysis->explanation);
	else if (!recorded_found_commits(&analysis->recorded) || analysis->blame.was_verified)
		blame_describe(&doc, &analysis->blame, &analysis->report);
	return doc;
}

annotation_list analysis_annotations(struct arena *arena, const struct analysis *analysis)
{
	annotation_list list = blame_annotate(arena, &analysis->blame, &analysis->report);
	github_annotate_failure(arena, &analysis->report, &list);
	return list;
}
