/* The sentences of a verdict: what is over which limit, what is accepted, and how to accept. */
#include "report/describe.h"

enum {
	LISTED = 10 /* violations of one pair */
};

void describe_limit(struct document *doc, const struct gate_limit *limit)
{
	doc_words(doc, "%s ", gate_option_name(limit));
	doc_span(doc, SPAN_TEXT, str_from(limit->limit.text));
	if (limit->source != NULL) {
		doc_words(doc, " from ");
		doc_span(doc, SPAN_TEXT, str_from(limit->source));
	}
}

void describe_result(struct document *doc, const struct limit_result *result)
{
	bool is_over = result->delta > result->allowed;
	doc_event(doc, result->event);
	if (result->limit->is_per_function) {
		doc_words(doc, " of ");
		doc_function(doc, result->name, result->owner);
	} else {
		doc_words(doc, result->is_filtered ? " of the chosen functions" : " total");
	}
	if (result->delta != UNKNOWN)
		doc_words(doc, " %s%s", result->is_lower_bound ? "at least " : "",
		          delta_text(result->delta).text);
	doc_words(doc, " is %s ", is_over ? "over" : "within");
	describe_limit(doc, result->limit);
	doc_words(doc, " (allows %s)", delta_text(result->allowed).text);
	if (is_over)
		doc_words(doc, " by %s", count_text(result->delta - result->allowed).text);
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
	doc_words(doc, "a total up to ");
	doc_span(doc, SPAN_TEXT, str_from(first->acceptance->limit.text));
	doc_words(doc, ", where ");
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

static void add_pass(struct document *doc, const struct verdict *verdict)
{
	doc->outcome = "PASS";
	doc_begin(doc, SECTION_VERDICT, BLOCK_PASS, NULL);
	if (verdict->rules.is_report_only || verdict->accepted.len > 0) {
		doc_words(doc, verdict->rules.is_report_only
		                       ? "report-only, so nothing is judged"
		                       : "all that is over a limit is accepted");
		return;
	}
	const char *separator = "";
	for (size_t i = 0; i < verdict->passed_totals.len; i++, separator = "; ") {
		doc_words(doc, "%s", separator);
		describe_result(doc, &verdict->passed_totals.at[i]);
	}
	for (size_t i = 0; i < verdict->rules.limits.len; i++) {
		if (verdict->rules.limits.at[i]->is_per_function) {
			doc_words(doc, "%sno function is over ", separator);
			describe_limit(doc, verdict->rules.limits.at[i]);
			separator = "; ";
		}
	}
}

static void add_violations(struct document *doc, const struct report *report)
{
	const result_list *violations = &report->verdict.violations;
	doc->outcome = "FAIL";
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
	if (verdict->violations.len > 0)
		add_violations(doc, report);
	/* A suite says the rest once, for all its benchmarks. */
	if (report->is_in_suite)
		return;
	describe_accepted(doc, STR(""), verdict->accepted.at, verdict->accepted.len);
	describe_accept_lines(doc, &verdict->accept_lines);
	if (verdict->violations.len == 0 &&
	    (verdict->rules.limits.len > 0 || verdict->rules.is_report_only))
		add_pass(doc, verdict);
}
