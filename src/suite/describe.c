/* The sentences and the table that sum a suite up. */
#include "report/describe.h"
#include "summary.h"

struct table table_of_benchmarks(struct arena *arena)
{
	return (struct table){.arena = arena,
	                      .headings = {"delta", "change", NULL, "base", "cand"},
	                      .name_heading = "benchmark",
	                      .keeps_names_whole = true};
}

void table_add_benchmark(struct table *table, const struct suite *suite,
                         const struct benchmark *benchmark)
{
	struct line line = table_line_of(benchmark->total);
	for (enum column column = 0; column < COLUMNS; column++)
		line.cells[column].among = benchmark->iterations;
	if (suite->has_mixed_events)
		line.owner = benchmark->event;
	line.is_alarming = benchmark->outcome > OUTCOME_PASS;
	line.remark = benchmark->outcome == OUTCOME_FAIL           ? "FAIL"
	              : benchmark->outcome == OUTCOME_INCONCLUSIVE ? "in doubt"
	              : benchmark->accepted > 0                    ? "accepted"
	              : benchmark->is_report_only                  ? "report-only"
	                                                           : NULL;
	line.doubtful = benchmark->is_noise || benchmark->is_slight;
	if (benchmark->is_noise)
		line.cells[COLUMN_CHANGE] = (struct cell){.words = "noise"};
	count_percent(benchmark->total.delta, benchmark->total.cost[BASE], &line.size);
	table_add_line(table, LINE_ROW, benchmark->name, line);
}

/* As in "moved by under 0.1%". */
static const char *slight_words(struct arena *arena, const struct suite *suite)
{
	bool has_moved = false;
	for (size_t i = 0; i < suite->benchmarks.len; i++)
		has_moved |= suite->benchmarks.at[i].is_slight &&
		             suite->benchmarks.at[i].total.delta != 0;
	if (!has_moved)
		return "unchanged";
	return text_printf(arena, "moved by under %s",
	                   suite->view->min_delta.text != NULL ? suite->view->min_delta.text
	                                                       : "0.1%");
}

static struct table table_of_suite(struct arena *arena, const struct suite *suite, size_t most,
                                   bool lists_all)
{
	struct table table = table_of_benchmarks(arena);
	size_t slight = lists_all || suite->slight == 1 ? 0 : suite->slight;
	for (size_t i = 0; i < suite->benchmarks.len && table.lines.len < most; i++)
		if (slight == 0 || !suite->benchmarks.at[i].is_slight)
			table_add_benchmark(&table, suite, &suite->benchmarks.at[i]);
	size_t more = suite->benchmarks.len - slight - table.lines.len;
	if (more > 0)
		table_add_line(&table, LINE_SUM, table_counted_label(&table, more, "more"),
		               (struct line){0});
	if (slight > 0)
		table_add_line(&table, LINE_SUM,
		               table_counted_label(&table, slight, slight_words(arena, suite)),
		               (struct line){0});
	if (suite->has_geomean)
		table_add_line(
		        &table, LINE_TOTAL, STR("geometric mean"),
		        (struct line){.cells[COLUMN_CHANGE] = {CELL_PERCENT,
		                                               .percent = suite->geomean_percent}});
	return table;
}

static void describe_suite_pass(struct document *doc, const struct suite *suite)
{
	const struct gate_options *gate = suite->gate;
	if (suite->passed == 0)
		doc_words(doc, "no benchmark fails ");
	else
		doc_words(doc, "%zu benchmark%s %s ", suite->passed,
		          suite->passed == 1 ? " is" : "s are",
		          suite->waived.len > 0 ? "not shown to be over" : "within");
	if (gate->policy.limits_path != NULL) {
		doc_words(doc, "the limits of ");
		doc_span(doc, SPAN_TEXT, str_from(gate->policy.limits_path));
	}
	for (size_t i = 0; i < gate->limits.len; i++) {
		doc_words(doc, i > 0                              ? " and "
		               : gate->policy.limits_path != NULL ? ", or else "
		                                                  : "the limit of ");
		doc_span(doc, SPAN_TEXT, str_from(gate->limits.at[i].limit.text));
		if (gate->limits.at[i].is_per_function)
			doc_words(doc, " for each %sfunction",
			          suite->has_listings ? "listed " : "");
		else if (gate->limits.len > 1)
			doc_words(doc, " for the total");
	}
	if (suite->judged_in_part > 0)
		doc_words(doc, "; in %zu, only the selected functions are judged",
		          suite->judged_in_part);
	if (suite->accepted > 0)
		doc_words(doc, "; a Cgdelta-Accept line allows the change in %zu", suite->accepted);
	describe_waived(doc, &suite->waived);
}

static void describe_suite_failure(struct document *doc, const struct suite *suite)
{
	const struct benchmark *worst = suite->benchmarks.at;
	while (worst->outcome != OUTCOME_FAIL)
		worst++;
	doc_words(doc, "%zu of %zu benchmark%s %s over a limit; in ", suite->failed,
	          suite->benchmarks.len, plural(suite->benchmarks.len),
	          suite->failed == 1 ? "is" : "are");
	doc_span(doc, SPAN_TEXT, worst->name);
	doc_words(doc, ", ");
	describe_result(doc, &worst->first_violation);
}

static void describe_not_judged(struct document *doc, const struct suite *suite)
{
	const struct {
		size_t count;
		const char *reason;
	} kinds[] = {{suite->in_doubt, "in doubt"},
	             {suite->report_only, "report-only"},
	             {suite->unlimited, "with no limit"},
	             {suite->added.len, "only in the candidate"},
	             {suite->removed.len, "only in the base"},
	             {suite->without_diff, "with no diff"},
	             {suite->unreadable, "unreadable"}};
	const char *separator = ". Not judged: ";
	for (size_t i = 0; i < LENGTH(kinds); i++) {
		if (kinds[i].count > 0) {
			doc_words(doc, "%s%zu %s", separator, kinds[i].count, kinds[i].reason);
			separator = ", ";
		}
	}
}

static void describe_suite_verdict(struct document *doc, const struct suite *suite)
{
	const struct benchmark *benchmarks = suite->benchmarks.at;
	for (size_t i = 0; i < suite->benchmarks.len; i++)
		describe_accepted(doc, benchmarks[i].name, &benchmarks[i].first_accepted,
		                  benchmarks[i].accepted);
	for (size_t i = 0; i < suite->benchmarks.len && suite->gate->policy.reads_acceptances; i++)
		describe_accept_lines(doc, &benchmarks[i].accept_lines);
	doc->outcome = suite->outcome;
	doc->judges_a_part = suite->judged_in_part > 0;
	doc_begin(doc, SECTION_VERDICT, BLOCK_VERDICT, NULL);
	if (suite->outcome == OUTCOME_FAIL)
		describe_suite_failure(doc, suite);
	else if (suite->outcome == OUTCOME_PASS)
		describe_suite_pass(doc, suite);
	else
		doc_span(doc, SPAN_TEXT, suite->doubts.reason);
	describe_not_judged(doc, suite);
	if (suite->outcome == OUTCOME_INCONCLUSIVE)
		doc_words(doc, ". %s", waiver_advice(doc->arena, &suite->doubts));
}

struct document describe_suite(struct arena *arena, const struct suite *suite,
                               const struct document *additions, size_t most_rows, bool lists_all)
{
	struct document doc = {.arena = arena};
	size_t count = suite->benchmarks.len;
	doc_begin(&doc, SECTION_TITLE, BLOCK_TITLE, NULL);
	if (!suite->has_mixed_events) {
		doc_event(&doc, suite->benchmarks.at[0].event);
		doc_words(&doc, suite->benchmarks.at[0].iterations > 0 ? " per iteration: " : ": ");
	}
	doc_words(&doc, "%zu benchmark%s, %zu worse and %zu better", count, plural(count),
	          suite->worse, suite->better);
	if (suite->has_geomean)
		doc_words(&doc, "; geometric mean %s", percent_text(suite->geomean_percent).text);
	if (!suite->has_mixed_events && event_in_words(suite->benchmarks.at[0].event) != NULL) {
		doc_begin(&doc, SECTION_INPUTS, BLOCK_REMARK, NULL);
		describe_event(&doc, suite->benchmarks.at[0].event);
		doc_words(&doc, suite->benchmarks.at[0].iterations > 0
		                        ? " in one iteration of each benchmark."
		                        : " in each benchmark.");
	}
	doc_append(&doc, additions);
	describe_warnings(&doc, suite->diag);
	if (suite->benchmarks.at[0].measured_calls > suite->benchmarks.at[0].iterations) {
		doc_begin(&doc, SECTION_CAVEATS, BLOCK_REMARK, NULL);
		doc_words(&doc, "Each cost is for as many calls as the side with fewer made.");
	}
	doc_list(&doc, BLOCK_REMARK, "added", &suite->added);
	doc_list(&doc, BLOCK_REMARK, "removed", &suite->removed);
	doc_list(&doc, BLOCK_ASIDE, suite->without_diff > 0 ? "no diff" : "not profiles",
	         &suite->skipped);
	doc_table(&doc, table_of_suite(arena, suite, most_rows, lists_all));
	if (gate_is_on(suite->gate))
		describe_suite_verdict(&doc, suite);
	return doc;
}
