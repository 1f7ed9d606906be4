/* Chooses the sentences and tables of a pair's report. */
#include "report/describe.h"

enum {
	LISTED = 10 /* warnings */
};

/* Names the other events that changed, or those that did not. Returns how many are named by now. */
static size_t describe_other_events(struct document *doc, const struct diff *diff, bool changed,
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
			doc_begin(doc, SECTION_SUMMARY, BLOCK_REMARK, NULL);
			doc_words(doc, "also: ");
		}
		doc_words(doc, "%s", separator);
		separator = changed ? ", " : " ";
		doc_event(doc, event->metric.name);
		if (changed) {
			doc_words(doc, " ");
			doc_delta(doc, event->total);
		}
	}
	return named;
}

static void add_runs(struct document *doc, const struct diff *diff)
{
	const struct noise_range *noise = diff->compared->noise;
	if (diff->other_runs.len == 0 || noise == NULL)
		return;
	doc_begin(doc, SECTION_SUMMARY, BLOCK_REMARK, NULL);
	doc_words(doc, "runs: medians of %zu and %zu", diff->pair->runs[BASE].len,
	          diff->pair->runs[CAND].len);
	if (diff_is_sampled(diff))
		doc_words(doc, ", with ranges no narrower than chance");
	if (noise_width(noise) == 0)
		doc_words(doc, ", whose totals do not vary");
	for (enum side side = BASE; side < SIDES && noise_width(noise) > 0; side++)
		doc_words(doc, "; %s %s to %s", side == BASE ? "base" : "cand",
		          count_text(noise->low[side]).text, count_text(noise->high[side]).text);
}

/* The period is inferred, so the reader must be able to check it. */
static void add_sampling(struct document *doc, const struct diff *diff)
{
	if (!diff_is_sampled(diff))
		return;
	doc_begin(doc, SECTION_SUMMARY, BLOCK_REMARK, NULL);
	doc_words(doc, "noise: %.0f standard deviations, taking a count of %s for one sample",
	          diff->sampling.deviations, count_text(diff->sampling.period).text);
	if (diff->other_runs.len == 0 && diff->surely_changed > 0)
		doc_words(doc,
		          "; a busy machine varies by more, so confirm with several runs and --vs");
}

/* So that the user can go and fix a seed. */
static void add_varying_functions(struct document *doc, const struct diff *diff)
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
			doc_begin(doc, SECTION_SUMMARY, BLOCK_REMARK, NULL);
		doc_words(doc, i == 0 ? "varies most: " : "; ");
		doc_function(doc, widest[i]->name, widest[i]->owner);
		doc_words(doc, " by %s", count_text(noise_width(widest[i]->noise)).text);
	}
}

static void add_summary(struct document *doc, const struct diff *diff)
{
	static const char *const subjects[] = {
	        [BY_FUNCTION] = "function", [BY_LOCATION] = "function", [BY_FILE] = "file",
	        [BY_OBJECT] = "object",     [BY_LINE] = "line",         [BY_PACKAGE] = "package"};
	describe_other_events(doc, diff, false, describe_other_events(doc, diff, true, 0));
	add_sampling(doc, diff);
	add_runs(doc, diff);
	add_varying_functions(doc, diff);
	if (diff->surely_changed > 0)
		return;
	const struct event *const *events = diff->compared->metric.events;
	bool is_cut = events[BASE]->row_bound != 0 || events[CAND]->row_bound != 0;
	doc_begin(doc, SECTION_SUMMARY, BLOCK_REMARK, NULL);
	doc_words(doc, "No %s%s %s%s.", is_cut ? "listed " : "", subjects[diff->options->by],
	          diff->changed > 0 ? "is sure to have changed" : "changed",
	          diff->ignored.count > 0 ? ", apart from any that are ignored" : "");
}

void describe_warnings(struct document *doc, const struct diag *diag)
{
	for (size_t i = 0; i < diag->warnings.len && i < LISTED; i++) {
		doc_begin(doc, SECTION_WARNINGS, BLOCK_WARNING, "warning");
		doc_span(doc, SPAN_TEXT, diag->warnings.at[i].message);
	}
	struct section *section = &doc->sections[SECTION_WARNINGS];
	section->omitted = diag->warnings.len - section->blocks.len;
}

static void add_rows(struct document *doc, const struct report *report, size_t most_rows)
{
	struct arena *arena = doc->arena;
	const struct diff *diff = &report->diff;
	struct view head = view_head(report->view, most_rows);
	struct table table = table_of_view(arena, diff, &head);
	doc_table(doc, table);
	if (!diff->has_sides && diff->changed > 0 &&
	    doc->sections[SECTION_CAVEATS].blocks.len == 0) {
		doc_begin(doc, SECTION_ROWS, BLOCK_PARAGRAPH, NULL);
		doc_words(doc, "Increases add up to %s, and decreases to %s.",
		          delta_text(diff->increases).text, delta_text(diff->decreases).text);
	}
	if (table.has_ranges) {
		doc_begin(doc, SECTION_ROWS, BLOCK_FOOTNOTE, NULL);
		doc_words(doc, "One listing cuts this off. Raw profiles, or callgrind_annotate "
		               "--threshold=100, have every row.");
	}
}

struct document describe_pair(struct arena *arena, const struct report *report,
                              const struct document *additions, size_t most_rows)
{
	struct document doc = {.arena = arena,
	                       .benchmark = report->is_in_suite ? report->name : STR("")};
	describe_opening(&doc, report);
	add_summary(&doc, &report->diff);
	if (!report->is_in_suite)
		describe_warnings(&doc, report->diag);
	if (additions->sections[SECTION_ROWS].blocks.len == 0 && !report_is_unchanged(report)) {
		describe_packages(&doc, report);
		add_rows(&doc, report, most_rows);
	}
	doc_append(&doc, additions);
	describe_verdict(&doc, report);
	return doc;
}
