/* The findings, in a report and where only a line fits: in a headline or an annotation. */
#include "profile/shorten.h"
#include "sentences.h"

/* With its figure, as it may be only a part of the change. */
static void describe_briefly(struct document *doc, const struct finding *finding)
{
	doc_words(doc, "%s", doc->block->spans.len > 0 ? "; " : "");
	if (finding->is_measured)
		describe_place(doc, finding->edit);
	else
		doc_span(doc, SPAN_NAME, finding->function->name);
	doc_amount(doc, finding->amount, finding->is_exact);
	if (finding->is_measured) {
		doc_words(doc, " measured");
	} else if (finding->edits.len > 0) {
		doc_words(doc, ", edit at ");
		describe_place(doc, finding->edit);
	}
	if (finding->edits.len > 1)
		doc_words(doc, " %s %s more", finding->is_measured ? "with" : "and",
		          count_text((int64_t)finding->edits.len - 1).text);
}

/* The first finding, and if that goes against the total, also the first that goes with it. */
struct block blame_describe_briefly(struct arena *arena, const struct blame *blame,
                                    const struct report *report)
{
	const finding_list *findings = &blame->findings;
	int64_t total = report->diff.compared->total.delta;
	struct block block = {BLOCK_REMARK,
	                      findings->len > 0 && findings->at[0].is_measured ? "edit" : "cause"};
	struct document doc = {
	        .arena = arena, .iterations = pair_iterations(report->diff.pair), .block = &block};
	bool goes_with_total = false;
	for (size_t i = 0; i < findings->len && !goes_with_total; i++) {
		goes_with_total = total == 0 || (findings->at[i].amount > 0) == (total > 0);
		if (i == 0 || goes_with_total)
			describe_briefly(&doc, &findings->at[i]);
	}
	return block;
}

void blame_describe(struct document *doc, const struct blame *blame, const struct report *report)
{
	if (report_is_unchanged(report))
		return;
	describe_findings(doc, blame);
	if (blame->names_edits || blame->was_verified)
		describe_what_is_open(doc, blame, report);
	struct block headline = blame_describe_briefly(doc->arena, blame, report);
	if (headline.spans.len > 0)
		VEC_PUSH(doc->arena, doc->sections[SECTION_HEADLINE].blocks, headline);
}

static void add_amount(struct buf *text, const struct finding *finding, const struct report *report)
{
	const struct event_diff *event = report->diff.compared;
	double percent = 0;
	buf_printf(text, "%s%s %.*s", finding->is_exact ? "" : "about ",
	           (finding->is_exact ? delta_each_text : estimate_each_text)(
	                   finding->amount, pair_iterations(report->diff.pair))
	                   .text,
	           STR_ARG(event->metric.name));
	if (count_percent(finding->amount, event->total.cost[BASE], &percent))
		buf_printf(text, " (%+.*f%%)", percent >= 10 ? 0 : percent >= 0.1 ? 1 : 3, percent);
	if (report->is_in_suite)
		buf_printf(text, " in %.*s", STR_ARG(report->name));
}

static struct str annotation_text(struct arena *arena, const struct finding *finding,
                                  const struct report *report)
{
	enum {
		NAME_COLUMNS = 80
	};
	struct buf text = {.arena = arena};
	struct str name = finding->function != NULL
	                          ? shorten_name(arena, finding->function->name, NAME_COLUMNS)
	                          : STR("");
	size_t others = finding->edits.len - 1;
	if (finding->is_measured) {
		buf_add_text(&text, "This edit was measured at ");
		add_amount(&text, finding, report);
		buf_printf(&text, "%s%.*s", name.len > 0 ? ", in " : "", STR_ARG(name));
	} else {
		buf_printf(&text, "%.*s changed by ", STR_ARG(name));
		add_amount(&text, finding, report);
		buf_printf(&text, ", and the edit here %s that function",
		           finding->has_only_callers ? "calls" : "ran in");
	}
	if (others > 0)
		buf_printf(&text, ", together with %s other edit%s",
		           count_text((int64_t)others).text, plural(others));
	return buf_str(&text);
}

annotation_list blame_annotate(struct arena *arena, const struct blame *blame,
                               const struct report *report)
{
	annotation_list list = {0};
	bool is_error = report->verdict.violations.len > 0;
	if (!blame->names_edits || (!is_error && report->diff.compared->total.delta <= 0))
		return list;
	/* An edit that is in no finding may be at fault in place of those that are. */
	bool is_certain = is_error && !blame_has_other_edits(arena, blame);
	for (const struct finding *each = blame->edits.at; each != VEC_END(blame->edits); each++)
		if (each->amount > 0)
			VEC_PUSH(arena, list,
			         (struct annotation){each->is_measured ? is_error : is_certain,
			                             each->edit.file, each->edit.line,
			                             each->edit.last_line, each->amount,
			                             annotation_text(arena, each, report)});
	return list;
}
