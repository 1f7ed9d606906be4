/* Builds the document: which sentences and tables a report has. */
#include "writer.h"

enum {
	LISTED = 10 /* warnings */
};

static void add_table(struct writer *writer, struct table table)
{
	say_begin(writer, SECTION_ROWS, BLOCK_TABLE, NULL);
	writer->block->table = table;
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
			say_begin(writer, SECTION_SUMMARY, BLOCK_REMARK, NULL);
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

static void add_runs(struct writer *writer, const struct diff *diff)
{
	const struct noise_range *noise = diff->compared->noise;
	if (diff->other_runs.len == 0 || noise == NULL)
		return;
	say_begin(writer, SECTION_SUMMARY, BLOCK_REMARK, NULL);
	say(writer, "runs: medians of %zu and %zu", diff->pair->runs[BASE].len,
	    diff->pair->runs[CAND].len);
	if (diff_is_sampled(diff))
		say(writer, ", with ranges no narrower than chance");
	if (noise_width(noise) == 0)
		say(writer, ", whose totals do not vary");
	for (enum side side = BASE; side < SIDES && noise_width(noise) > 0; side++)
		say(writer, "; %s %s to %s", side == BASE ? "base" : "cand",
		    count_text(noise->low[side]).text, count_text(noise->high[side]).text);
}

/* The period is inferred, so the reader must be able to check it. */
static void add_sampling(struct writer *writer, const struct diff *diff)
{
	if (!diff_is_sampled(diff))
		return;
	say_begin(writer, SECTION_SUMMARY, BLOCK_REMARK, NULL);
	say(writer, "noise: %.0f standard deviations, taking a count of %s for one sample",
	    diff->sampling.deviations, count_text(diff->sampling.period).text);
	if (diff->other_runs.len == 0 && diff->surely_changed > 0)
		say(writer,
		    "; a busy machine varies by more, so confirm with several runs and --vs");
}

/* So that the user can go and fix a seed. */
static void add_varying_functions(struct writer *writer, const struct diff *diff)
{
	enum {
		MOST = 3
	};
	const row_list *rows = &diff->compared->functions;
	const struct row *widest[MOST + 1] = {NULL};
	for (size_t i = 0; i < rows->len && diff->other_runs.len > 0; i++) {
		size_t at = MOST;
		for (; at > 0 &&
		       noise_width(rows->at[i].noise) >
		               (widest[at - 1] != NULL ? noise_width(widest[at - 1]->noise) : 0);
		     at--)
			widest[at] = widest[at - 1];
		widest[at] = &rows->at[i];
	}
	for (size_t i = 0; i < MOST && widest[i] != NULL; i++) {
		if (i == 0)
			say_begin(writer, SECTION_SUMMARY, BLOCK_REMARK, NULL);
		say(writer, i == 0 ? "varies most: " : "; ");
		say_function(writer, widest[i]->name, widest[i]->owner);
		say(writer, " by %s", count_text(noise_width(widest[i]->noise)).text);
	}
}

static void add_summary(struct writer *writer, const struct diff *diff)
{
	static const char *const subjects[] = {
	        [BY_FUNCTION] = "function", [BY_LOCATION] = "function", [BY_FILE] = "file",
	        [BY_OBJECT] = "object",     [BY_LINE] = "line",         [BY_PACKAGE] = "package"};
	say_other_events(writer, diff, false, say_other_events(writer, diff, true, 0));
	add_sampling(writer, diff);
	add_runs(writer, diff);
	add_varying_functions(writer, diff);
	if (diff->surely_changed > 0)
		return;
	const struct event *const *events = diff->compared->metric.events;
	bool is_cut = events[BASE]->row_bound != 0 || events[CAND]->row_bound != 0;
	say_begin(writer, SECTION_SUMMARY, BLOCK_REMARK, NULL);
	say(writer, "No %s%s %s%s.", is_cut ? "listed " : "", subjects[diff->options->by],
	    diff->changed > 0 ? "is sure to have changed" : "changed",
	    diff->ignored.count > 0 ? ", apart from any that are ignored" : "");
}

static void add_provenance(struct writer *writer, const struct provenance *provenance)
{
	say_builds(writer, &provenance->searched);
	if (!provenance->is_incremental)
		return;
	say_begin(writer, SECTION_SUMMARY, BLOCK_REMARK, NULL);
	say(writer, "The builds were incremental, so this holds only if they noticed each change.");
}

static void add_warnings(struct writer *writer, const struct diag *diag)
{
	for (size_t i = 0; i < diag->warnings.len && i < LISTED; i++) {
		say_begin(writer, SECTION_WARNINGS, BLOCK_WARNING, "warning");
		say_span(writer, SPAN_TEXT, diag->warnings.at[i].message);
	}
	struct section *section = &writer->document.sections[SECTION_WARNINGS];
	section->omitted = diag->warnings.len - section->blocks.len;
}

static void add_rows(struct writer *writer, const struct report *report, size_t most_rows)
{
	struct arena *arena = writer->document.arena;
	const struct diff *diff = &report->diff;
	struct view head = view_head(report->view, most_rows);
	struct table table = table_of_view(arena, diff, &head);
	add_table(writer, table);
	if (!diff->has_sides && diff->changed > 0 &&
	    writer->document.sections[SECTION_CAVEATS].blocks.len == 0) {
		say_begin(writer, SECTION_ROWS, BLOCK_PARAGRAPH, NULL);
		say(writer, "Increases add up to %s, and decreases to %s.",
		    delta_text(diff->increases).text, delta_text(diff->decreases).text);
	}
	if (table.has_ranges) {
		say_begin(writer, SECTION_ROWS, BLOCK_FOOTNOTE, NULL);
		say(writer, "One listing cuts this off. Raw profiles, or callgrind_annotate "
		            "--threshold=100, have every row.");
	}
}

static void add_explanation(struct writer *writer, const struct explanation *explanation)
{
	say_begin(writer, SECTION_ROWS, BLOCK_SUBJECT, NULL);
	say_function(writer, explanation->function->name, explanation->function->owner);
	say(writer, " %s with its callees", delta_text(explanation->delta).text);
	add_table(writer, table_of_callers(writer->document.arena, explanation));
	add_table(writer, table_of_callees(writer->document.arena, explanation));
}

/* Then a table would hold only the total again. */
static bool is_unchanged(const struct report *report)
{
	const struct diff *diff = &report->diff;
	return diff->compared->total.delta == 0 && diff->changed == 0 && diff->ignored.delta == 0 &&
	       report->view.rows.len == 0;
}

/* Each commit has its own edits, which are surer than any that are inferred across them all. */
static void add_findings(struct writer *writer, const struct report *report)
{
	if (report_has_commits(report) && report->searched->commits.len > 0 &&
	    !report_has_reverts(report))
		return;
	if (report->blame.names_edits || report_has_reverts(report))
		say_edits(writer, report);
	else
		say_causes(writer, &report->blame);
	say_headline(writer, report);
}

struct document document_of_pair(struct arena *arena, const struct report *report, size_t most_rows)
{
	bool is_benchmark = report->is_in_suite;
	struct writer writer = {
	        .document = {.arena = arena, .benchmark = is_benchmark ? report->name : STR("")}};
	say_opening(&writer, report);
	add_summary(&writer, &report->diff);
	if (!is_benchmark) {
		add_provenance(&writer, &report->diff.options->provenance);
		add_warnings(&writer, report->diag);
	}
	if (report->explanation.function != NULL) {
		add_explanation(&writer, &report->explanation);
	} else if (!is_unchanged(report)) {
		say_packages(&writer, report);
		add_rows(&writer, report, most_rows);
		add_findings(&writer, report);
	}
	if (report_has_commits(report))
		say_commits(&writer, report);
	say_verdict(&writer, report);
	return writer.document;
}

static void add_list(struct writer *writer, enum block_kind kind, const char *label,
                     const str_list *names)
{
	if (names->len > 0)
		say_begin(writer, SECTION_SUMMARY, kind, label);
	for (size_t i = 0; i < names->len; i++)
		say_span(writer, SPAN_ITEM, names->at[i]);
}

static void add_moves_since_last(struct writer *writer, const struct suite *suite)
{
	enum {
		MOST = 10
	};
	size_t moved = 0;
	for (size_t i = 0; i < suite->benchmarks.len; i++) {
		const struct benchmark *each = &suite->benchmarks.at[i];
		if (each->since_last == UNKNOWN || each->since_last == 0 || moved++ >= MOST)
			continue;
		if (moved == 1)
			say_begin(writer, SECTION_CAVEATS, BLOCK_REMARK,
			          "since the last comparison");
		say(writer, "%s", moved > 1 ? "; " : "");
		say_span(writer, SPAN_TEXT, each->name);
		say(writer, " ");
		int64_t now = each->total.cost[CAND];
		say_delta_per_call(
		        writer, (struct sums){1, {now - each->since_last, now}, each->since_last},
		        each->measured_calls);
	}
	if (moved > MOST)
		say(writer, "; and %zu more", moved - MOST);
}

struct document document_of_suite(struct arena *arena, const struct suite *suite, size_t most_rows)
{
	struct writer writer = {.document.arena = arena};
	size_t count = suite->benchmarks.len;
	say_begin(&writer, SECTION_TITLE, BLOCK_TITLE, NULL);
	if (!suite->has_mixed_events) {
		say_event(&writer, suite->benchmarks.at[0].event);
		say(&writer, ": ");
	}
	say(&writer, "%zu benchmark%s, %zu worse and %zu better", count, plural(count),
	    suite->worse, suite->better);
	if (suite->has_geomean)
		say(&writer, "; geometric mean %s", percent_text(suite->geomean_percent).text);
	say_revisions(&writer, suite->provenance);
	add_provenance(&writer, suite->provenance);
	add_warnings(&writer, suite->diag);
	add_moves_since_last(&writer, suite);
	if (suite->benchmarks.at[0].measured_calls > 0) {
		say_begin(&writer, SECTION_CAVEATS, BLOCK_REMARK, NULL);
		say(&writer, "Each cost is for as many calls as the side with fewer made.");
	} else {
		add_list(&writer, BLOCK_ASIDE, "printed different output",
		         &suite->provenance->other_outputs);
	}
	add_list(&writer, BLOCK_LIST, "added", &suite->added);
	add_list(&writer, BLOCK_LIST, "removed", &suite->removed);
	add_list(&writer, BLOCK_ASIDE, "not profiles", &suite->skipped);
	add_table(&writer, table_of_suite(arena, suite, most_rows));
	if (gate_is_on(suite->gate))
		say_suite_verdict(&writer, suite);
	return writer.document;
}
