/* The sentences of a verdict: what is over which limit, what is accepted, and how to accept. */
#include "report/describe.h"

enum {
	LISTED = 10 /* violations of one pair */
};

static void add_event(struct document *doc, struct str event)
{
	if (event_in_words(event) != NULL)
		doc_words(doc, "%s", event_in_words(event));
	else
		doc_event(doc, event);
}

static void add_source(struct document *doc, const struct gate_limit *limit)
{
	if (limit->source == NULL)
		return;
	doc_words(doc, " (");
	doc_span(doc, SPAN_TEXT, str_from(limit->source));
	doc_words(doc, ")");
}

void describe_result(struct document *doc, const struct limit_result *result)
{
	struct buf words = {.arena = doc->arena};
	add_event(doc, result->event);
	doc_words(doc, "%s", result_scope(result));
	if (result->name.len > 0)
		doc_function(doc, result->name, result->owner);
	result_add_words(&words, result);
	doc_span(doc, SPAN_WORDS, buf_str(&words));
	add_source(doc, result->limit);
}

static const char *waiver_option(struct arena *arena, const str_list *codes)
{
	struct buf text = {.arena = arena};
	for (size_t i = 0; i < codes->len; i++)
		buf_printf(&text, "%s%.*s",
		           i > 0 ? "," : "--allow-incomplete=", STR_ARG(codes->at[i]));
	return buf_terminated(&text);
}

const char *waiver_advice(struct arena *arena, const struct doubts *doubts)
{
	return text_printf(arena, "To judge despite this doubt, add %s",
	                   waiver_option(arena, &doubts->codes));
}

void describe_waived(struct document *doc, const str_list *codes)
{
	if (codes->len > 0)
		doc_words(doc, ". This result is uncertain, and passes only because of %s",
		          waiver_option(doc->arena, codes));
}

void describe_accepted(struct document *doc, struct str benchmark, const struct limit_result *first,
                       size_t count)
{
	if (count == 0)
		return;
	doc_begin(doc, SECTION_ACCEPT, BLOCK_ACCEPTED, "accepted");
	if (benchmark.len > 0) {
		doc_span(doc, SPAN_TEXT, benchmark);
		doc_words(doc, ", ");
	}
	doc_words(doc, "the total may rise by up to ");
	doc_span(doc, SPAN_TEXT, str_from(first->acceptance->up_to.limit.text));
	doc_words(doc, ". Here, ");
	describe_result(doc, first);
	if (count > 1)
		doc_words(doc, ", and %zu more", count - 1);
}

void describe_accept_lines(struct document *doc, const str_list *lines)
{
	for (size_t i = 0; i < lines->len; i++) {
		const struct section *section = &doc->sections[SECTION_ACCEPT];
		if (section->blocks.len == 0 ||
		    section->blocks.at[section->blocks.len - 1].kind != BLOCK_ACCEPT_LINE) {
			doc_begin(doc, SECTION_ACCEPT, BLOCK_HINT, NULL);
			doc_words(doc, "If this is meant, say so in a commit message that --accept "
			               "reads:");
		}
		doc_begin(doc, SECTION_ACCEPT, BLOCK_ACCEPT_LINE, NULL);
		doc_span(doc, SPAN_TEXT, lines->at[i]);
	}
}

/* On listings, a limit on functions covers only those that are listed, and the line says so. */
static void add_passed_function_limit(struct document *doc, const struct diff *diff,
                                      const struct gate_limit *limit, bool is_sure)
{
	const struct event_diff *event =
	        gate_event(diff, &limit->limit, &(struct diag){.arena = doc->arena});
	doc_words(doc, "no %s%sfunction's ", diff_is_filtered(diff) ? "selected " : "",
	          event_omits_rows(event) ? "listed " : "");
	add_event(doc, event->metric.name);
	doc_words(doc, " %s by more than %s",
	          is_sure && !diff_is_sampled(diff) ? "rose" : "surely rose",
	          limit_size(&limit->limit));
	add_source(doc, limit);
}

static void add_pass(struct document *doc, const struct report *report)
{
	const struct verdict *verdict = &report->verdict;
	bool is_over = false;
	for (size_t i = 0; i < verdict->accepted.len; i++)
		is_over |= verdict->accepted.at[i].is_over;
	if (verdict->accepted.len > 0)
		doc_words(doc, "the change %s over a limit, but a Cgdelta-Accept line allows it",
		          is_over ? "is" : "may be");
	const char *separator = "";
	for (size_t i = 0; i < verdict->passed_totals.len && verdict->accepted.len == 0;
	     i++, separator = "; ") {
		doc_words(doc, "%s", separator);
		describe_result(doc, &verdict->passed_totals.at[i]);
	}
	for (size_t i = 0; i < verdict->rules.limits.len && verdict->accepted.len == 0; i++) {
		if (verdict->rules.limits.at[i]->is_per_function) {
			doc_words(doc, "%s", separator);
			add_passed_function_limit(doc, &report->diff, verdict->rules.limits.at[i],
			                          verdict->waived.len == 0);
			separator = "; ";
		}
	}
	describe_waived(doc, &verdict->waived);
}

static void add_doubt(struct document *doc, const struct report *report)
{
	const struct verdict *verdict = &report->verdict;
	if (verdict->is_reason_undecided)
		describe_result(doc, verdict->undecided.at);
	else
		doc_span(doc, SPAN_TEXT, verdict->doubts.reason);
	if (report->is_in_suite)
		return;
	doc_words(doc, "%s %s", str_ends(verdict->doubts.reason, "?") ? "" : ".",
	          waiver_advice(doc->arena, &verdict->doubts));
}

static void add_violations(struct document *doc, const struct report *report)
{
	const result_list *violations = &report->verdict.violations;
	for (size_t i = 0; i < violations->len && i < LISTED; i++) {
		doc_begin(doc, SECTION_VERDICT, BLOCK_VIOLATION, NULL);
		describe_result(doc, &violations->at[i]);
	}
	struct section *section = &doc->sections[SECTION_VERDICT];
	section->omitted = violations->len - section->blocks.len;
	if (!str_equal(violations->at[0].event, report->diff.compared->metric.name)) {
		doc_begin(doc, SECTION_ADVICE, BLOCK_PARAGRAPH, NULL);
		doc_words(doc, "For the rows of the event that failed, add --event ");
		doc_event(doc, violations->at[0].event);
	}
}

void describe_verdict(struct document *doc, const struct report *report)
{
	const struct verdict *verdict = &report->verdict;
	/* A suite says the rest once, for all its benchmarks. */
	if (!report->is_in_suite || verdict->outcome > OUTCOME_PASS)
		doc->outcome = verdict->outcome;
	doc->judges_a_part = doc->outcome != OUTCOME_NONE && report->diff.ignored.count > 0;
	if (verdict->outcome == OUTCOME_FAIL)
		add_violations(doc, report);
	if (verdict->outcome == OUTCOME_INCONCLUSIVE) {
		doc_begin(doc, SECTION_VERDICT, BLOCK_VERDICT, NULL);
		add_doubt(doc, report);
	}
	if (report->is_in_suite)
		return;
	describe_accepted(doc, STR(""), verdict->accepted.at, verdict->accepted.len);
	if (report->advises_accepting)
		describe_accept_lines(doc, &verdict->accept_lines);
	if (verdict->outcome == OUTCOME_PASS) {
		doc_begin(doc, SECTION_VERDICT, BLOCK_VERDICT, NULL);
		add_pass(doc, report);
	} else if (verdict->rules.is_report_only) {
		doc->outcome = OUTCOME_PASS;
		doc_begin(doc, SECTION_VERDICT, BLOCK_VERDICT, NULL);
		doc_words(doc,
		          "the limits file makes this benchmark report-only, so nothing is judged");
	}
}
