/* Chooses between causes and edits, and gives the findings where there is room for only a line. */
#include "profile/shorten.h"
#include "sentences.h"

/* With its figure, as it may be only a part of the change. */
static void describe_briefly(struct document *doc, const struct finding *finding)
{
	doc_words(doc, "%s", doc->block->spans.len > 0 ? "; " : "");
	if (finding->edit.file.len > 0)
		describe_place(doc, finding->edit);
	else
		doc_span(doc, SPAN_NAME, finding->function->name);
	doc_amount(doc, finding->amount, finding->is_exact);
	doc_words(doc, "%s", finding->reverted != NULL ? " measured" : "");
}

struct block blame_describe_briefly(struct arena *arena, const struct blame *blame,
                                    const struct report *report)
{
	struct block block = {.kind = BLOCK_REMARK, .label = blame->names_edits ? "edit" : "cause"};
	const struct finding *headline[2];
	size_t count = blame_headline(blame, report->diff.compared->total.delta, headline);
	for (size_t i = 0; i < count; i++)
		describe_briefly(&(struct document){.arena = arena, .block = &block}, headline[i]);
	return block;
}

void blame_describe(struct document *doc, const struct blame *blame, const struct report *report)
{
	if (report_is_unchanged(report))
		return;
	if (blame->names_edits || blame->was_verified)
		describe_edits(doc, blame, report);
	else
		describe_causes(doc, blame);
	struct block headline = blame_describe_briefly(doc->arena, blame, report);
	if (headline.spans.len > 0)
		VEC_PUSH(doc->arena, doc->sections[SECTION_HEADLINE].blocks, headline);
}

static struct str annotation_text(struct arena *arena, const struct finding *edit,
                                  const struct report *report)
{
	enum {
		NAME_COLUMNS = 80
	};
	const struct event_diff *event = report->diff.compared;
	struct buf text = {.arena = arena};
	double percent = 0;
	bool is_measured = edit->reverted != NULL;
	buf_printf(&text, "This edit %s %s %.*s", is_measured ? "was measured at" : "costs about",
	           (is_measured ? delta_text : estimate_text)(edit->amount).text,
	           STR_ARG(event->metric.name));
	if (count_percent(edit->amount, event->total.cost[BASE], &percent))
		buf_printf(&text, " (%+.*f%%)",
		           percent >= 10    ? 0
		           : percent >= 0.1 ? 1
		                            : 3,
		           percent);
	if (report->is_in_suite)
		buf_printf(&text, " in %.*s", STR_ARG(report->name));
	if (edit->function != NULL) {
		struct str name = shorten_name(arena, edit->function->name, NAME_COLUMNS);
		buf_printf(&text, ", in %.*s", STR_ARG(name));
	}
	return buf_str(&text);
}

annotation_list blame_annotate(struct arena *arena, const struct blame *blame,
                               const struct report *report)
{
	annotation_list list = {0};
	bool is_error = report->verdict.violations.len > 0;
	if (!blame->names_edits || (!is_error && report->diff.compared->total.delta <= 0))
		return list;
	for (const struct finding *each = blame->edits.at; each != VEC_END(blame->edits); each++)
		if (each->amount > 0)
			VEC_PUSH(arena, list,
			         (struct annotation){is_error, each->edit.file, each->edit.line,
			                             each->edit.last_line, each->amount,
			                             annotation_text(arena, each, report)});
	return list;
}
