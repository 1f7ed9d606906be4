/* A suite as a pull-request comment: the few benchmarks that a reviewer should see come first. */
#include "report/comment.h"

#include "summary.h"

enum {
	SUITE_BYTES = 28000, /* without the benchmarks' sections */
	OPEN_BENCHMARKS = 10,
	OPEN_BENCHMARKS_OF_A_PASS = 3
};

static double size_of_change(const struct benchmark *benchmark)
{
	double percent = 100; /* of one that grew from nothing */
	count_percent(benchmark->total.delta, benchmark->total.cost[BASE], &percent);
	return magnitude(percent);
}

/* 0 for a benchmark that is not worth a line. */
static int urgency(const struct benchmark *benchmark)
{
	if (benchmark->outcome > OUTCOME_PASS)
		return benchmark->outcome == OUTCOME_FAIL ? 4 : 3;
	if (benchmark->accepted > 0)
		return 2;
	return !benchmark->is_noise && !benchmark->is_slight && benchmark->total.delta != UNKNOWN;
}

static int compare_interest(const void *left, const void *right)
{
	const struct benchmark *a = *(const struct benchmark *const *)left;
	const struct benchmark *b = *(const struct benchmark *const *)right;
	int order = ORDER(urgency(b), urgency(a));
	if (order == 0)
		order = ORDER(size_of_change(b), size_of_change(a));
	return order != 0 ? order : ORDER(a, b);
}

/* The benchmarks that failed, and then those that changed most. */
static void print_highlights(struct markdown *markdown, struct arena *arena,
                             const struct suite *suite)
{
	size_t most = OPEN_BENCHMARKS;
	if (suite->outcome == OUTCOME_PASS) /* a warning takes one of its lines */
		most = OPEN_BENCHMARKS_OF_A_PASS - (suite->diag->warnings.len > 0);
	VEC(const struct benchmark *) chosen = {0};
	for (size_t i = 0; i < suite->benchmarks.len; i++)
		if (urgency(&suite->benchmarks.at[i]) > 0)
			VEC_PUSH(arena, chosen, &suite->benchmarks.at[i]);
	sort(chosen.at, chosen.len, sizeof(const struct benchmark *), compare_interest);

	struct table table = table_of_benchmarks(arena);
	table.headings[COLUMN_BASE] = table.headings[COLUMN_CAND] = NULL;
	struct block reasons[OPEN_BENCHMARKS];
	bool has_reasons = false;
	for (size_t i = 0; i < chosen.len && i < most; i++) {
		table_add_benchmark(&table, suite, chosen.at[i]);
		reasons[i] = chosen.at[i]->headline;
		has_reasons |= reasons[i].spans.len > 0;
	}
	if (table.lines.len > 0)
		markdown_table(markdown, &table, has_reasons ? reasons : NULL);
	if (suite->failed > most)
		buf_printf(&markdown->out, "\nAnd %s more over a limit.\n",
		           count_text((int64_t)(suite->failed - most)).text);
}

/* Returns the place in the text where the benchmarks' sections go. */
static size_t print_suite(struct markdown *markdown, const struct document *document,
                          const struct page *page)
{
	const struct suite *suite = page->suite;
	struct buf *out = &markdown->out;
	struct section accepted = comment_accepted(document);
	bool is_collapsed =
	        page->detailed.len > (document->outcome == OUTCOME_PASS ? 0 : OPEN_ITEMS);

	markdown_heading(markdown, document);
	comment_section(markdown, document, SECTION_VERDICT);
	comment_open_warnings(markdown, document);
	print_highlights(markdown, document->arena, suite);
	if (is_collapsed)
		comment_open_details(out, suite->failed > 0 ? "The failures, one by one"
		                                            : "The changes, one by one");
	size_t sections_at = out->len;
	if (page->undetailed_failures > 0)
		buf_printf(out,
		           "\nThere is no room here for the functions of %zu more that are over a "
		           "limit.\n",
		           page->undetailed_failures);
	if (is_collapsed)
		comment_close_details(out);
	comment_accept_lines(markdown, document);

	comment_open_details(out, "All benchmarks");
	comment_long_lists(markdown, document);
	markdown_section(markdown, &accepted, SIZE_MAX);
	comment_opening(markdown, document);
	comment_section(markdown, document, SECTION_SUMMARY);
	comment_section(markdown, document, SECTION_ROWS);
	comment_close_details(out);
	return sections_at;
}

void page_as_comment(struct page *page)
{
	const struct suite *suite = page->suite;
	page_choose_details(page, COMMENT_BYTES - SUITE_BYTES);
	struct arena arena = {0};
	struct comment comment = comment_begin(&arena, page->style, suite->benchmarks.len);
	size_t sections_at = 0;
	do {
		struct document document =
		        describe_suite(&arena, suite, &page->additions, comment.rows, true);
		sections_at = print_suite(&comment.markdown, &document, page);
	} while (comment_shrink(&comment, SUITE_BYTES));
	struct str text = buf_str(&comment.markdown.out);
	comment_copy(&page->head, str_head(text, sections_at));
	comment_copy(&page->tail, str_skip(text, sections_at));
	buf_add_text(&page->tail, "\n" COMMENT_MARKER "\n");
	arena_free(&arena);
}
