/* The sentences and the table that sum a suite up. */
#include "report/describe.h"
#include "summary.h"

struct table table_of_benchmarks(struct arena *arena, const struct suite *suite, size_t from,
                                 size_t to)
{
	struct table table = {.arena = arena,
	                      .headings = {"delta", "change", NULL, "base", "cand"},
	                      .name_heading = "benchmark"};
	for (size_t i = from; i < to && i < suite->benchmarks.len; i++) {
		const struct benchmark *benchmark = &suite->benchmarks.at[i];
		struct line line = table_line_of(benchmark->total);
		if (suite->has_mixed_events)
			line.owner = benchmark->event;
		line.remark = benchmark->violations > 0   ? "FAIL"
		              : benchmark->accepted > 0   ? "accepted"
		              : benchmark->is_report_only ? "report-only"
		                                          : NULL;
		line.doubtful = benchmark->is_noise;
		if (benchmark->is_noise)
			line.cells[COLUMN_CHANGE] = (struct cell){.words = "noise"};
		count_percent(benchmark->total.delta, benchmark->total.cost[BASE], &line.size);
		table_add_line(&table, LINE_ROW, benchmark->name, line);
	}
	return table;
}

static struct table table_of_suite(struct arena *arena, const struct suite *suite, size_t most)
{
	struct table table = table_of_benchmarks(arena, suite, 0, most);
	if (most < suite->benchmarks.len)
		table_add_line(&table, LINE_SUM,
		               table_counted_label(&table, suite->benchmarks.len - most, "more"),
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
	size_t count =
	        suite->benchmarks.len - suite->accepted - suite->report_only - suite->unlimited;
	if (count == 0)
		doc_words(doc, "no benchmark fails ");
	else
		doc_words(doc, "%zu benchmark%s within ", count, count == 1 ? " is" : "s are");
	if (gate->policy.limits_path != NULL) {
		doc_words(doc, "the limits of ");
		doc_span(doc, SPAN_TEXT, str_from(gate->policy.limits_path));
	}
	for (size_t i = 0; i < gate->limits.len; i++) {
		doc_words(doc, "%s",
		          i > 0                              ? " and "
		          : gate->policy.limits_path != NULL ? ", or else "
		                                             : "");
		describe_limit(doc, &gate->limits.at[i]);
	}
	if (suite->accepted > 0)
		doc_words(doc, "; %zu accepted", suite->accepted);
	if (suite->report_only > 0)
		doc_words(doc, "; %zu report-only", suite->report_only);
	if (suite->unlimited > 0)
		doc_words(doc, "; %zu with no limit", suite->unlimited);
}

static void describe_suite_verdict(struct document *doc, const struct suite *suite)
{
	size_t count = suite->benchmarks.len;
	const struct benchmark *benchmarks = suite->benchmarks.at;
	for (size_t i = 0; i < count; i++)
		describe_accepted(doc, benchmarks[i].name, &benchmarks[i].first_accepted,
		                  benchmarks[i].accepted);
	for (size_t i = 0; i < count; i++)
		describe_accept_lines(doc, &benchmarks[i].accept_lines);
	doc->outcome = suite->failed > 0 ? "FAIL" : "PASS";
	doc_begin(doc, SECTION_VERDICT, suite->failed > 0 ? BLOCK_FAIL : BLOCK_PASS, NULL);
	if (suite->failed == 0) {
		describe_suite_pass(doc, suite);
		return;
	}
	const struct benchmark *worst = benchmarks;
	while (worst->violations == 0)
		worst++;
	doc_words(doc, "%zu of %zu benchmark%s; in ", suite->failed, count, plural(count));
	doc_span(doc, SPAN_TEXT, worst->name);
	doc_words(doc, ", ");
	describe_result(doc, &worst->first_violation);
}

struct document describe_suite(struct arena *arena, const struct suite *suite,
                               const struct document *additions, size_t most_rows)
{
	struct document doc = {.arena = arena};
	size_t count = suite->benchmarks.len;
	doc_begin(&doc, SECTION_TITLE, BLOCK_TITLE, NULL);
	if (!suite->has_mixed_events) {
		doc_event(&doc, suite->benchmarks.at[0].event);
		doc_words(&doc, ": ");
	}
	doc_words(&doc, "%zu benchmark%s, %zu worse and %zu better", count, plural(count),
	          suite->worse, suite->better);
	if (suite->has_geomean)
		doc_words(&doc, "; geometric mean %s", percent_text(suite->geomean_percent).text);
	doc_append(&doc, additions);
	describe_warnings(&doc, suite->diag);
	if (suite->benchmarks.at[0].measured_calls > 0) {
		doc_begin(&doc, SECTION_CAVEATS, BLOCK_REMARK, NULL);
		doc_words(&doc, "Each cost is for as many calls as the side with fewer made.");
	}
	doc_list(&doc, BLOCK_LIST, "added", &suite->added);
	doc_list(&doc, BLOCK_LIST, "removed", &suite->removed);
	doc_list(&doc, BLOCK_ASIDE, "not profiles", &suite->skipped);
	doc_table(&doc, table_of_suite(arena, suite, most_rows));
	if (gate_is_on(suite->gate))
		describe_suite_verdict(&doc, suite);
	return doc;
}
