/* Builds the document: every sentence of a report, and which of them apply. */
#include "document.h"

enum {
	LISTED = 10 /* warnings, or violations */
};

/* Words are added to the block that was begun last. */
struct writer {
	struct document document;
	struct block *block;
};

static void begin(struct writer *writer, enum section_name name, enum block_kind kind,
                  const char *label)
{
	struct section *section = &writer->document.sections[name];
	VEC_PUSH(writer->document.arena, section->blocks,
	         (struct block){.kind = kind, .label = label});
	writer->block = &section->blocks.at[section->blocks.len - 1];
}

static void add_table(struct writer *writer, enum block_kind kind, struct table table)
{
	begin(writer, SECTION_ROWS, kind, NULL);
	writer->block->table = table;
}

static void quote(struct writer *writer, enum span_kind kind, struct str text)
{
	VEC_PUSH(writer->document.arena, writer->block->spans, (struct span){kind, text});
}

PRINTF_LIKE(2, 3) static void say(struct writer *writer, const char *format, ...)
{
	struct buf words = {.arena = writer->document.arena};
	va_list arguments;
	va_start(arguments, format);
	buf_vprintf(&words, format, arguments);
	va_end(arguments);
	quote(writer, SPAN_WORDS, buf_str(&words));
}

static const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

static void say_function(struct writer *writer, struct str name, struct str owner)
{
	quote(writer, SPAN_NAME, name);
	if (owner.len > 0) {
		say(writer, " (");
		quote(writer, SPAN_NAME, owner);
		say(writer, ")");
	}
}

/* Most events have a plain name, which needs no marking as a profile's text. */
static void say_event(struct writer *writer, struct str name)
{
	quote(writer, str_all(name, is_alnum) && name.len < 32 ? SPAN_WORDS : SPAN_TEXT, name);
}

static void say_delta(struct writer *writer, struct sums sums)
{
	double percent = 0;
	say(writer, "%s", delta_text(sums.delta).text);
	if (sums.delta != 0 && count_percent(sums.delta, sums.cost[BASE], &percent))
		say(writer, " (%s)", percent_text(percent).text);
}

static void add_title(struct writer *writer, const struct report *report)
{
	struct sums total = report->diff.compared->total;
	begin(writer, SECTION_TITLE, BLOCK_TITLE, NULL);
	say_event(writer, report->diff.compared->metric.name);
	say(writer, ": ");
	if (total.delta == UNKNOWN) {
		say(writer, "the total is unknown, as the text has no PROGRAM TOTALS");
		return;
	}
	if (total.cost[BASE] != UNKNOWN)
		say(writer, "%s -> %s  ", count_text(total.cost[BASE]).text,
		    count_text(total.cost[CAND]).text);
	if (total.delta == 0)
		say(writer, "no change");
	else
		say_delta(writer, total);
	if (total.cost[BASE] == UNKNOWN)
		say(writer, " (a ready-made diff, so there is no base total)");
}

/* Names the other events that changed, or those that did not. Returns how many are named by now. */
static size_t say_other_events(struct writer *writer, const struct diff *diff, bool changed,
                               size_t named)
{
	enum {
		MOST = 20
	};
	const char *separator = changed ? "" : named > 0 ? "; no change in " : "no change in ";
	for (size_t i = 0; i < diff->events.len && named < MOST; i++) {
		const struct event_diff *event = &diff->events.at[i];
		if (event == diff->compared || event->total.delta == UNKNOWN ||
		    (event->total.delta != 0) != changed)
			continue;
		if (named++ == 0) {
			begin(writer, SECTION_SUMMARY, BLOCK_REMARK, NULL);
			say(writer, "also: ");
		}
		say(writer, "%s", separator);
		separator = changed ? ", " : " ";
		say_event(writer, event->metric.name);
		if (changed) {
			say(writer, " ");
			say_delta(writer, event->total);
		}
	}
	return named;
}

static void add_summary(struct writer *writer, const struct diff *diff)
{
	static const char *const subjects[] = {[BY_FUNCTION] = "function",
	                                       [BY_LOCATION] = "function",
	                                       [BY_FILE] = "file",
	                                       [BY_OBJECT] = "object"};
	say_other_events(writer, diff, false, say_other_events(writer, diff, true, 0));
	if (diff->surely_changed > 0)
		return;
	const struct event *const *events = diff->compared->metric.events;
	bool is_cut = events[BASE]->row_bound != 0 || events[CAND]->row_bound != 0;
	begin(writer, SECTION_SUMMARY, BLOCK_REMARK, NULL);
	say(writer, "No %s%s %s%s.", is_cut ? "listed " : "", subjects[diff->options->by],
	    diff->changed > 0 ? "is sure to have changed" : "changed",
	    diff->ignored.count > 0 ? ", apart from any that are ignored" : "");
}

static void add_inputs(struct writer *writer, const struct diff *diff)
{
	if (!diff->has_sides && diff->commands[CAND].len == 0)
		return;
	for (enum side side = BASE; side < SIDES; side++) {
		struct str command = diff->commands[side];
		/* Where a build happened to be made says nothing about it. */
		if (str_starts(command, "/")) {
			struct str program = str_head(command, str_find_byte(command, ' '));
			command = str_skip(command, program.len - str_basename(program).len);
		}
		begin(writer, SECTION_INPUTS, BLOCK_INPUT, NULL);
		say(writer, side == BASE ? "base: " : "cand: ");
		quote(writer, SPAN_TEXT, command.len > 0 ? command : str_from(diff->paths[side]));
	}
}

static void add_warnings(struct writer *writer, const struct diag *diag)
{
	for (size_t i = 0; i < diag->warnings.len && i < LISTED; i++) {
		begin(writer, SECTION_WARNINGS, BLOCK_WARNING, "warning");
		quote(writer, SPAN_TEXT, diag->warnings.at[i].message);
	}
	struct section *section = &writer->document.sections[SECTION_WARNINGS];
	section->omitted = diag->warnings.len - section->blocks.len;
}

static void add_rows(struct writer *writer, const struct report *report, size_t open_rows)
{
	struct arena *arena = writer->document.arena;
	const struct diff *diff = &report->diff;
	struct view head = view_head(report->view, open_rows);
	struct table open = table_of_view(arena, diff, &head);
	struct table folded = table_of_rows(arena, diff, &report->view, head.rows.len);
	add_table(writer, BLOCK_TABLE, open);
	if (!diff->has_sides && diff->changed > 0) {
		begin(writer, SECTION_ROWS, BLOCK_PARAGRAPH, NULL);
		say(writer, "Increases add up to %s, and decreases to %s.",
		    delta_text(diff->increases).text, delta_text(diff->decreases).text);
	}
	if (open.has_ranges || folded.has_ranges) {
		begin(writer, SECTION_ROWS, BLOCK_FOOTNOTE, NULL);
		say(writer, "One listing cuts this off. Raw profiles, or callgrind_annotate "
		            "--threshold=100, have every row.");
	}
	if (folded.lines.len > 0)
		add_table(writer, BLOCK_FOLDED_TABLE, folded);
}

static void add_explanation(struct writer *writer, const struct explanation *explanation)
{
	begin(writer, SECTION_ROWS, BLOCK_SUBJECT, NULL);
	say_function(writer, explanation->function->name, explanation->function->owner);
	say(writer, " %s with its callees", delta_text(explanation->delta).text);
	add_table(writer, BLOCK_TABLE, table_of_callers(writer->document.arena, explanation));
	add_table(writer, BLOCK_TABLE, table_of_callees(writer->document.arena, explanation));
}

static void say_inlining(struct writer *writer, const struct inlining *inlining)
{
	say_function(writer, inlining->callee->name, inlining->callee->owner);
	say(writer, " is %s inlined into ", inlining->is_inlined ? "now" : "no longer");
	say_function(writer, inlining->caller->name, inlining->caller->owner);
	if (inlining->callers > 1)
		say(writer, " and %zu more", inlining->callers - 1);
	say(writer, ", for a net of %s", delta_text(inlining->net).text);
}

static void say_callee(struct writer *writer, const struct share *callee)
{
	int64_t calls = change(callee->calls);
	if (calls == 0)
		say(writer, "; %s work for ", callee->delta > 0 ? "more" : "less");
	else if (callee->calls[BASE] == 0 || callee->calls[CAND] == 0)
		say(writer, "; %s calls ", calls > 0 ? "now" : "no longer");
	else
		say(writer, "; %s %s call%s to ", count_text(count_abs(calls)).text,
		    calls > 0 ? "more" : "fewer", count_abs(calls) == 1 ? "" : "s");
	say_function(writer, callee->function->name, callee->function->owner);
	say(writer, " %s", delta_text(callee->delta).text);
}

static bool is_main(struct str name)
{
	return str_is(name, "main") || str_ends(name, "::main") || str_is(name, "{main}");
}

static void add_path(struct writer *writer, const struct cause *cause)
{
	enum {
		NEAREST = 3
	};
	/* What comes before main is the same in every program. */
	size_t first = 0;
	size_t end = cause->path.len - 1;
	for (size_t i = 0; i <= end; i++)
		first = is_main(cause->path.at[i]->name) ? i : first;
	if (first == end)
		return;
	begin(writer, SECTION_CAUSES, BLOCK_PATH, NULL);
	for (size_t i = first; i < end; i++) {
		say(writer, i == first ? "via " : " > ");
		if (i > first && end - i > NEAREST + 1) {
			say(writer, "(%s more) > ", count_text((int64_t)(end - i - NEAREST)).text);
			i = end - NEAREST;
		}
		quote(writer, SPAN_NAME, cause->path.at[i]->name);
	}
	if (cause->has_other_paths)
		say(writer, ", among others");
}

static void add_cause(struct writer *writer, const struct cause *cause)
{
	bool is_own = cause->self == cause->delta;
	begin(writer, SECTION_CAUSES, BLOCK_CAUSE, "cause");
	if (cause->inlining != NULL) {
		say_inlining(writer, cause->inlining);
	} else {
		say_function(writer, cause->function->name, cause->function->owner);
		say(writer, " %s%s", delta_text(cause->delta).text,
		    is_own ? " in its own code" : " with its callees");
	}
	if (cause->inlining == NULL && !is_own) {
		begin(writer, SECTION_CAUSES, BLOCK_DETAIL, NULL);
		say(writer, "own code %s", delta_text(cause->self).text);
		for (size_t i = 0; i < cause->callees.len; i++)
			say_callee(writer, &cause->callees.at[i]);
	}
	add_path(writer, cause);
}

static bool is_a_cause(const struct causes *causes, const struct inlining *inlining)
{
	for (size_t i = 0; i < causes->list.len; i++)
		if (causes->list.at[i].inlining == inlining)
			return true;
	return false;
}

static void add_causes(struct writer *writer, const struct causes *causes)
{
	enum {
		MOST_MOVES = 5
	};
	for (size_t i = 0; i < causes->list.len; i++)
		add_cause(writer, &causes->list.at[i]);
	for (size_t i = 0; i < causes->inlinings.len && i < MOST_MOVES; i++) {
		if (!is_a_cause(causes, &causes->inlinings.at[i])) {
			begin(writer, SECTION_CAUSES, BLOCK_MOVED, "moved");
			say_inlining(writer, &causes->inlinings.at[i]);
		}
	}
	if (causes->is_diffuse) {
		begin(writer, SECTION_CAUSES, BLOCK_HINT, NULL);
		say(writer,
		    "No one function is behind this change; --inclusive shows how it is spread.");
	}
}

static void say_limit(struct writer *writer, const struct gate_limit *limit)
{
	say(writer, "%s ", gate_option_name(limit));
	quote(writer, SPAN_TEXT, str_from(limit->limit.text));
}

static void say_finding(struct writer *writer, const struct finding *finding)
{
	bool is_over = finding->delta > finding->allowed;
	say_event(writer, finding->event);
	if (finding->limit->is_per_function) {
		say(writer, " of ");
		say_function(writer, finding->name, finding->owner);
	} else {
		say(writer, finding->is_filtered ? " of the chosen functions" : " total");
	}
	if (finding->delta != UNKNOWN)
		say(writer, " %s%s", finding->is_lower_bound ? "at least " : "",
		    delta_text(finding->delta).text);
	say(writer, " is %s ", is_over ? "over" : "within");
	say_limit(writer, finding->limit);
	say(writer, " (allows %s)", delta_text(finding->allowed).text);
	if (is_over)
		say(writer, " by %s", count_text(finding->delta - finding->allowed).text);
}

static void add_pass(struct writer *writer, const struct verdict *verdict)
{
	writer->document.outcome = "PASS";
	begin(writer, SECTION_VERDICT, BLOCK_PASS, NULL);
	const char *separator = "";
	for (size_t i = 0; i < verdict->passed_totals.len; i++, separator = "; ") {
		say(writer, "%s", separator);
		say_finding(writer, &verdict->passed_totals.at[i]);
	}
	for (size_t i = 0; i < verdict->options->limits.len; i++) {
		if (verdict->options->limits.at[i].is_per_function) {
			say(writer, "%sno function is over ", separator);
			say_limit(writer, &verdict->options->limits.at[i]);
			separator = "; ";
		}
	}
}

static void add_violations(struct writer *writer, const struct report *report)
{
	const finding_list *violations = &report->verdict.violations;
	writer->document.outcome = "FAIL";
	for (size_t i = 0; i < violations->len && i < LISTED; i++) {
		begin(writer, SECTION_VERDICT, BLOCK_VIOLATION, NULL);
		say_finding(writer, &violations->at[i]);
	}
	struct section *section = &writer->document.sections[SECTION_VERDICT];
	section->omitted = violations->len - section->blocks.len;
	if (!str_equal(violations->at[0].event, report->diff.compared->metric.name)) {
		begin(writer, SECTION_ADVICE, BLOCK_PARAGRAPH, NULL);
		say(writer, "For the rows of the event that failed, add --event ");
		say_event(writer, violations->at[0].event);
	}
}

struct document document_of_pair(struct arena *arena, const struct report *report, size_t open_rows)
{
	bool is_benchmark = report->benchmark.len > 0;
	struct writer writer = {.document = {.arena = arena, .benchmark = report->benchmark}};
	add_title(&writer, report);
	add_summary(&writer, &report->diff);
	if (!is_benchmark) {
		add_inputs(&writer, &report->diff);
		add_warnings(&writer, report->diag);
	}
	if (report->explanation.function != NULL) {
		add_explanation(&writer, &report->explanation);
	} else {
		add_rows(&writer, report, open_rows);
		add_causes(&writer, &report->causes);
	}
	if (report->verdict.violations.len > 0)
		add_violations(&writer, report);
	else if (!is_benchmark && report->verdict.options->limits.len > 0)
		add_pass(&writer, &report->verdict);
	return writer.document;
}

static void add_list(struct writer *writer, enum block_kind kind, const char *label,
                     const str_list *names)
{
	if (names->len > 0)
		begin(writer, SECTION_SUMMARY, kind, label);
	for (size_t i = 0; i < names->len; i++)
		quote(writer, SPAN_ITEM, names->at[i]);
}

static void add_suite_verdict(struct writer *writer, const struct suite *suite)
{
	size_t count = suite->benchmarks.len;
	writer->document.outcome = suite->failed > 0 ? "FAIL" : "PASS";
	begin(writer, SECTION_VERDICT, suite->failed > 0 ? BLOCK_FAIL : BLOCK_PASS, NULL);
	if (suite->failed == 0) {
		say(writer, "%zu benchmark%s within", count, count == 1 ? " is" : "s are");
		for (size_t i = 0; i < suite->gate->limits.len; i++) {
			say(writer, i > 0 ? " and " : " ");
			say_limit(writer, &suite->gate->limits.at[i]);
		}
		return;
	}
	const struct benchmark *worst = suite->benchmarks.at;
	while (worst->violations == 0)
		worst++;
	say(writer, "%zu of %zu benchmark%s; in ", suite->failed, count, plural(count));
	quote(writer, SPAN_TEXT, worst->name);
	say(writer, ", ");
	say_finding(writer, &worst->first_violation);
}

struct document document_of_suite(struct arena *arena, const struct suite *suite, size_t open_rows)
{
	struct writer writer = {.document.arena = arena};
	size_t count = suite->benchmarks.len;
	begin(&writer, SECTION_TITLE, BLOCK_TITLE, NULL);
	say_event(&writer, suite->benchmarks.at[0].event);
	say(&writer, ": %zu benchmark%s, %zu worse and %zu better", count, plural(count),
	    suite->worse, suite->better);
	if (suite->has_geomean)
		say(&writer, "; geometric mean %s", percent_text(suite->geomean_percent).text);
	add_warnings(&writer, suite->diag);
	add_list(&writer, BLOCK_LIST, "added", &suite->added);
	add_list(&writer, BLOCK_LIST, "removed", &suite->removed);
	add_list(&writer, BLOCK_ASIDE, "not profiles", &suite->skipped);
	add_table(&writer, BLOCK_TABLE, table_of_suite(arena, suite, open_rows));
	if (count > open_rows)
		add_table(&writer, BLOCK_FOLDED_TABLE,
		          table_of_benchmarks(arena, suite, open_rows, count));
	if (suite->gate->limits.len > 0)
		add_suite_verdict(&writer, suite);
	return writer.document;
}

void block_write(struct buf *out, const struct block *block, size_t most_items,
                 void (*write)(struct buf *out, struct span span, const struct style *style),
                 const struct style *style)
{
	size_t items = 0;
	for (size_t i = 0; i < block->spans.len; i++) {
		struct span span = block->spans.at[i];
		if (span.kind == SPAN_ITEM && ++items > most_items)
			continue;
		buf_add_text(out, span.kind == SPAN_ITEM && items > 1 ? ", " : "");
		if (span.kind == SPAN_WORDS)
			buf_add(out, span.text);
		else
			write(out, span, style);
	}
	if (items > most_items)
		buf_printf(out, " and %zu more", items - most_items);
}
