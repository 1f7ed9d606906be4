/* The sentences of a verdict: what is over which limit, what is accepted, and how to accept. */
#include "writer.h"

enum {
	LISTED = 10 /* violations of one pair */
};

static void say_limit(struct writer *writer, const struct gate_limit *limit)
{
	say(writer, "%s ", gate_option_name(limit));
	say_span(writer, SPAN_TEXT, str_from(limit->limit.text));
	if (limit->source != NULL) {
		say(writer, " from ");
		say_span(writer, SPAN_TEXT, str_from(limit->source));
	}
}

void say_result(struct writer *writer, const struct limit_result *result)
{
	bool is_over = result->delta > result->allowed;
	say_event(writer, result->event);
	if (result->limit->is_per_function) {
		say(writer, " of ");
		say_function(writer, result->name, result->owner);
	} else {
		say(writer, result->is_filtered ? " of the chosen functions" : " total");
	}
	if (result->delta != UNKNOWN)
		say(writer, " %s%s", result->is_lower_bound ? "at least " : "",
		    delta_text(result->delta).text);
	say(writer, " is %s ", is_over ? "over" : "within");
	say_limit(writer, result->limit);
	say(writer, " (allows %s)", delta_text(result->allowed).text);
	if (is_over)
		say(writer, " by %s", count_text(result->delta - result->allowed).text);
}

static void add_accepted(struct writer *writer, struct str benchmark,
                         const struct limit_result *first, size_t count)
{
	if (count == 0)
		return;
	say_begin(writer, SECTION_ACCEPT, BLOCK_ACCEPTED, "accepted");
	if (benchmark.len > 0) {
		say_span(writer, SPAN_TEXT, benchmark);
		say(writer, ", ");
	}
	say(writer, "a total up to ");
	say_span(writer, SPAN_TEXT, str_from(first->acceptance->limit.text));
	say(writer, ", where ");
	say_result(writer, first);
	if (count > 1)
		say(writer, ", and %zu more", count - 1);
}

static void add_accept_lines(struct writer *writer, const str_list *lines)
{
	for (size_t i = 0; i < lines->len; i++) {
		const struct section *section = &writer->document.sections[SECTION_ACCEPT];
		if (section->blocks.len == 0 ||
		    section->blocks.at[section->blocks.len - 1].kind != BLOCK_ACCEPT_LINE) {
			say_begin(writer, SECTION_ACCEPT, BLOCK_HINT, NULL);
			say(writer,
			    "If this is meant, say so in a commit message that --accept reads:");
		}
		say_begin(writer, SECTION_ACCEPT, BLOCK_ACCEPT_LINE, NULL);
		say_span(writer, SPAN_TEXT, lines->at[i]);
	}
}

static void add_pass(struct writer *writer, const struct verdict *verdict)
{
	writer->document.outcome = "PASS";
	say_begin(writer, SECTION_VERDICT, BLOCK_PASS, NULL);
	if (verdict->rules.is_report_only || verdict->accepted.len > 0) {
		say(writer, verdict->rules.is_report_only ? "report-only, so nothing is judged"
		                                          : "all that is over a limit is accepted");
		return;
	}
	const char *separator = "";
	for (size_t i = 0; i < verdict->passed_totals.len; i++, separator = "; ") {
		say(writer, "%s", separator);
		say_result(writer, &verdict->passed_totals.at[i]);
	}
	for (size_t i = 0; i < verdict->rules.limits.len; i++) {
		if (verdict->rules.limits.at[i]->is_per_function) {
			say(writer, "%sno function is over ", separator);
			say_limit(writer, verdict->rules.limits.at[i]);
			separator = "; ";
		}
	}
}

static void add_violations(struct writer *writer, const struct report *report)
{
	const result_list *violations = &report->verdict.violations;
	writer->document.outcome = "FAIL";
	for (size_t i = 0; i < violations->len && i < LISTED; i++) {
		say_begin(writer, SECTION_VERDICT, BLOCK_VIOLATION, NULL);
		say_result(writer, &violations->at[i]);
	}
	struct section *section = &writer->document.sections[SECTION_VERDICT];
	section->omitted = violations->len - section->blocks.len;
	if (!str_equal(violations->at[0].event, report->diff.compared->metric.name)) {
		say_begin(writer, SECTION_ADVICE, BLOCK_PARAGRAPH, NULL);
		say(writer, "For the rows of the event that failed, add --event ");
		say_event(writer, violations->at[0].event);
	}
}

void say_verdict(struct writer *writer, const struct report *report)
{
	const struct verdict *verdict = &report->verdict;
	if (verdict->violations.len > 0)
		add_violations(writer, report);
	/* A suite says the rest once, for all its benchmarks. */
	if (report->is_in_suite)
		return;
	add_accepted(writer, STR(""), verdict->accepted.at, verdict->accepted.len);
	add_accept_lines(writer, &verdict->accept_lines);
	if (verdict->violations.len == 0 &&
	    (verdict->rules.limits.len > 0 || verdict->rules.is_report_only))
		add_pass(writer, verdict);
}

static void say_suite_pass(struct writer *writer, const struct suite *suite)
{
	const struct gate_options *gate = suite->gate;
	size_t count =
	        suite->benchmarks.len - suite->accepted - suite->report_only - suite->unlimited;
	if (count == 0)
		say(writer, "no benchmark fails ");
	else
		say(writer, "%zu benchmark%s within ", count, count == 1 ? " is" : "s are");
	if (gate->policy.limits_path != NULL) {
		say(writer, "the limits of ");
		say_span(writer, SPAN_TEXT, str_from(gate->policy.limits_path));
	}
	for (size_t i = 0; i < gate->limits.len; i++) {
		say(writer, "%s",
		    i > 0                              ? " and "
		    : gate->policy.limits_path != NULL ? ", or else "
		                                       : "");
		say_limit(writer, &gate->limits.at[i]);
	}
	if (suite->accepted > 0)
		say(writer, "; %zu accepted", suite->accepted);
	if (suite->report_only > 0)
		say(writer, "; %zu report-only", suite->report_only);
	if (suite->unlimited > 0)
		say(writer, "; %zu with no limit", suite->unlimited);
}

void say_suite_verdict(struct writer *writer, const struct suite *suite)
{
	size_t count = suite->benchmarks.len;
	const struct benchmark *benchmarks = suite->benchmarks.at;
	for (size_t i = 0; i < count; i++)
		add_accepted(writer, benchmarks[i].name, &benchmarks[i].first_accepted,
		             benchmarks[i].accepted);
	for (size_t i = 0; i < count; i++)
		add_accept_lines(writer, &benchmarks[i].accept_lines);
	writer->document.outcome = suite->failed > 0 ? "FAIL" : "PASS";
	say_begin(writer, SECTION_VERDICT, suite->failed > 0 ? BLOCK_FAIL : BLOCK_PASS, NULL);
	if (suite->failed == 0) {
		say_suite_pass(writer, suite);
		return;
	}
	const struct benchmark *worst = benchmarks;
	while (worst->violations == 0)
		worst++;
	say(writer, "%zu of %zu benchmark%s; in ", suite->failed, count, plural(count));
	say_span(writer, SPAN_TEXT, worst->name);
	say(writer, ", ");
	say_result(writer, &worst->first_violation);
}
