/* The formats: for each, what the core writes and what the extras add, for a pair and for a suite.
 */
#include "cli/analysis.h"
#include "report/comment.h"
#include "report/describe.h"

static void pair_as_text(struct buf *out, const struct analysis *analysis)
{
	struct arena arena = {0};
	struct document additions = analysis_additions(&arena, analysis);
	struct document doc = describe_pair(&arena, &analysis->report, &additions, SIZE_MAX);
	text_body(out, &doc, &analysis->comparison->style);
	text_ending(out, &doc, &analysis->comparison->style);
	arena_free(&arena);
}

static void pair_as_comment(struct buf *out, const struct analysis *analysis)
{
	struct arena arena = {0};
	struct document additions = analysis_additions(&arena, analysis);
	comment_of_pair(out, &analysis->report, &additions, &analysis->comparison->style);
	arena_free(&arena);
}

static void pair_as_json(struct buf *out, const struct analysis *analysis)
{
	const struct report *report = &analysis->report;
	json_begin_pair(out, report);
	blame_json(out, &analysis->blame, &report->diff);
	recorded_json(out, &analysis->recorded, report, analysis->comparison->patch);
	if (analysis->explanation.function != NULL)
		explanation_json(out, &analysis->explanation);
	json_end_pair(out, report);
}

static const char *csv_header(const struct comparison *comparison)
{
	return comparison->provenance.searched.builds > 0 ? SEARCH_CSV_HEADER : CSV_HEADER;
}

static void pair_as_csv(struct buf *out, const struct analysis *analysis)
{
	buf_add_text(out, analysis->report.is_in_suite ? "" : csv_header(analysis->comparison));
	if (analysis->comparison->provenance.searched.builds > 0)
		recorded_csv(out, &analysis->recorded, &analysis->report, &analysis->blame);
	else
		csv_rows(out, &analysis->report);
}

static bool join_stacks(struct analysis *analysis, struct diag *diag)
{
	return stacks_join(&analysis->report.diff, diag, &analysis->stacks);
}

static bool join_stacks_for_text(struct analysis *analysis, struct diag *diag)
{
	return join_stacks(analysis, diag) && flame_check_folded(&analysis->stacks, diag);
}

static void pair_as_folded(struct buf *out, const struct analysis *analysis)
{
	flame_write_folded(out, &analysis->stacks);
}

static void pair_as_svg(struct buf *out, const struct analysis *analysis)
{
	struct buf finding = {.arena = out->arena};
	struct block block =
	        blame_describe_briefly(out->arena, &analysis->blame, &analysis->report);
	if (analysis->blame.names_edits && block.spans.len > 0)
		text_block(&finding, &block, &(struct style){0});
	flame_write_svg(out, &analysis->report.diff, &analysis->stacks, buf_str(&finding));
}

static struct document suite_additions(const struct page *page, const struct comparison *comparison)
{
	struct document doc = {.arena = page->head.arena};
	provenance_describe_suite(&doc, &comparison->provenance, comparison->totals);
	return doc;
}

static void suite_as_text(struct page *page, const struct comparison *comparison)
{
	struct document additions = suite_additions(page, comparison);
	page_as_text(page, &additions, &comparison->style);
}

static void suite_as_comment(struct page *page, const struct comparison *comparison)
{
	struct document additions = suite_additions(page, comparison);
	page_as_comment(page, &additions, &comparison->style);
}

static void suite_as_json(struct page *page, const struct comparison *comparison)
{
	struct buf fields = {.arena = page->head.arena};
	provenance_json(&fields, &comparison->provenance);
	page_as_json(page, buf_str(&fields));
}

static void suite_as_csv(struct page *page, const struct comparison *comparison)
{
	page_as_csv(page, csv_header(comparison));
}

const struct format formats[] = {
        [FORMAT_TABLE] = {.is_for_people = true, .write_pair = pair_as_text, suite_as_text},
        [FORMAT_MARKDOWN] = {.is_for_people = true,
                             .write_pair = pair_as_comment,
                             suite_as_comment},
        [FORMAT_JSON] = {.write_pair = pair_as_json, suite_as_json},
        [FORMAT_CSV] = {.lacks_verdict = true, .write_pair = pair_as_csv, suite_as_csv},
        [FORMAT_GITHUB] = {.is_for_people = true,
                           .is_for_github = true,
                           .write_pair = pair_as_text,
                           suite_as_text},
        [FORMAT_FOLDED] = {.lacks_verdict = true,
                           .join_stacks = join_stacks_for_text,
                           pair_as_folded},
        [FORMAT_SVG] = {.lacks_verdict = true, .join_stacks = join_stacks, pair_as_svg},
};
