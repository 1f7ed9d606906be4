/* Wires suite/ to the pipeline and the formats. */
#include "cli/cli.h"

static bool compare_benchmark(const void *context, struct pair *pair, struct str name,
                              struct diag *diag, struct compared_pair *result)
{
	const struct comparison *comparison = context;
	const struct format *format = comparison->options->format;
	struct analysis *analysis = NEW(diag->arena, struct analysis, 1);
	if (!analyse(comparison, pair, name, diag, analysis))
		return false;
	result->report = &analysis->report;
	result->headline = blame_describe_briefly(diag->arena, &analysis->blame, result->report);
	result->is_always_detailed = recorded_found_commits(&analysis->recorded);
	if (format->is_for_github)
		result->annotations = analysis_annotations(diag->arena, analysis);
	format->write_pair(&result->sections[0], analysis);
	if (comparison->style.step_summary != NULL)
		formats[FORMAT_MARKDOWN].write_pair(&result->sections[1], analysis);
	return true;
}

static struct page make_page(struct suite *suite, size_t index, const struct comparison *comparison,
                             const struct format *format)
{
	struct arena *arena = suite->diag->arena;
	struct page page = {suite,
	                    index,
	                    &comparison->style,
	                    .additions.arena = arena,
	                    .fields.arena = arena,
	                    .csv_header = csv_header(comparison),
	                    .head.arena = arena,
	                    .tail.arena = arena,
	                    .separator = ""};
	provenance_describe_suite(&page.additions, &comparison->provenance, comparison->totals);
	provenance_json(&page.fields, &comparison->provenance);
	format->write_suite(&page);
	return page;
}

static bool write_step_summary(struct suite *suite, const struct comparison *comparison)
{
	struct page page = make_page(suite, 1, comparison, &formats[FORMAT_MARKDOWN]);
	struct buf text = {.arena = suite->diag->arena};
	for (struct str piece; page_next(&page, &piece);)
		buf_add(&text, piece);
	return !suite->diag->failed &&
	       output_step_summary(comparison->style.step_summary, buf_str(&text), suite->diag);
}

static bool write_suite(struct suite *suite, const struct comparison *comparison)
{
	const struct format *format = comparison->options->format;
	struct diag *diag = suite->diag;
	if (comparison->style.step_summary != NULL && !write_step_summary(suite, comparison))
		return false;
	struct page page = make_page(suite, 0, comparison, format);
	struct document brief = describe_suite(diag->arena, suite, &(struct document){0}, 0, false);
	if (suite->outcome == OUTCOME_INCONCLUSIVE && suite->in_doubt == 0)
		github_annotate_verdict(&brief, 0, &suite->annotations);
	if (format->is_for_github)
		github_write(&page.tail, suite->annotations);
	struct buf verdict = {.arena = diag->arena};
	if (format->lacks_verdict && suite->outcome == OUTCOME_FAIL)
		text_verdict(&verdict, &brief, &(struct style){0});
	output_warnings(diag);
	output_doubts(diag->arena, suite->outcome, &suite->doubts);
	for (struct str piece; !diag->failed && page_next(&page, &piece);)
		output_write(piece, diag);
	if (!diag->failed)
		output_stderr(buf_str(&verdict));
	return !diag->failed;
}

enum status compare_suite(struct comparison *comparison, struct diag *diag)
{
	const struct options *options = comparison->options;
	struct suite_request request = {comparison->operands, options->baseline, comparison->read,
	                                &options->diff,       &options->gate,    &options->view,
	                                compare_benchmark,    comparison,        comparison->diffs};
	struct suite suite;
	comparison->earlier = diag; /* the suite adds no warning to it while its threads run */
	progress_start(0);
	bool is_done = suite_compare(&request, diag, &suite);
	progress_wipe();
	for (const struct benchmark *each = suite.benchmarks.at; each != VEC_END(suite.benchmarks);
	     each++)
		VEC_PUSH(diag->arena, comparison->totals,
		         (struct total){each->name, each->event, each->total.cost[CAND],
		                        each->measured_calls});
	is_done = is_done && write_suite(&suite, comparison);
	spool_close(&suite.spool);
	return !is_done ? STATUS_ERROR : status_of(suite.outcome);
}
