/* For each format, what the core writes and what the extras add, for a pair and a suite. */
#include "cli/analysis.h"
#include "report/comment.h"
#include "report/describe.h"

static void pair_as_text(struct buf *out, const struct analysis *analysis)
{
	struct document additions = analysis_additions(out->arena, analysis);
	struct document doc = describe_pair(out->arena, &analysis->report, &additions, SIZE_MAX);
	text_body(out, &doc, &analysis->comparison->style);
	text_ending(out, &doc, &analysis->comparison->style);
}

static void pair_as_comment(struct buf *out, const struct analysis *analysis)
{
	struct document additions = analysis_additions(out->arena, analysis);
	comment_of_pair(out, &analysis->report, &additions, &analysis->comparison->style);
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

const char *csv_header(const struct comparison *comparison)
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

const struct format formats[] = {
        [FORMAT_TABLE] = {.is_for_people = true, .write_pair = pair_as_text, page_as_text},
        [FORMAT_MARKDOWN] = {.is_for_people = true, .write_pair = pair_as_comment, page_as_comment},
        [FORMAT_JSON] = {.write_pair = pair_as_json, page_as_json},
        [FORMAT_CSV] = {.lacks_verdict = true, .write_pair = pair_as_csv, page_as_csv},
        [FORMAT_GITHUB] = {.is_for_people = true,
                           .is_for_github = true,
                           .write_pair = pair_as_text,
                           page_as_text},
        [FORMAT_FOLDED] = {.lacks_verdict = true,
                           .draws_stacks = true,
                           .write_pair = pair_as_folded},
        [FORMAT_SVG] = {.lacks_verdict = true, .draws_stacks = true, .write_pair = pair_as_svg},
};
