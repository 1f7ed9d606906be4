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
			doc_delta_per_call(doc, event->total, doc->iterations);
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
		          count_each_text(noise->low[side], doc->iterations).text,
		          count_each_text(noise->high[side], doc->iterations).text);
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
		doc_words(doc, " by %s",
		          count_each_text(noise_width(widest[i]->noise), doc->iterations).text);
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
	          diff->changed == 0 && sums_are_exact(diff->listed) ? "changed"
	          : diff->compared->noise != NULL                    ? "changed by more than noise"
	                                          : "can be shown to have changed",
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

static void add_note(struct document *doc, enum block_kind kind, const char *words)
{
	doc_begin(doc, SECTION_NOTES, kind, NULL);
	doc_words(doc, "%s", words);
}

static bool shows_a_damaged_name(const struct diff *diff, const struct view *view)
{
	const struct profile *profiles = diff->pair->profiles;
	for (size_t i = 0; i < view->rows.len; i++)
		if (str_starts(view->rows.at[i]->name, ">") ||
		    str_starts(view->rows.at[i]->name, "::"))
			return profiles[BASE].may_lack_generics || profiles[CAND].may_lack_generics;
	return false;
}

/* Each mark that the table has is explained below it. */
static void add_notes(struct document *doc, const struct diff *diff, const struct view *view,
                      const struct table *table)
{
	if (table->has_ranges)
		add_note(doc, BLOCK_FOOTNOTE,
		         "One input omits some or all of this row, so its change is a range.");
	if (event_omits_rows(diff->compared) && diff->has_sides)
		add_note(
		        doc, BLOCK_NOTE,
		        "A row counts only what the inputs list, and both may omit small parts of "
		        "a function. For exact figures, compare the raw profiles (callgrind.out).");
	if (event_omits_rows(diff->compared) && !diff->has_sides)
		add_note(doc, BLOCK_NOTE,
		         "A row counts only what the cg_diff lists, which may omit small parts of "
		         "a function.");
	if (!diff->has_sides && diff->changed > 0) {
		doc_begin(doc, SECTION_NOTES, BLOCK_NOTE, NULL);
		doc_words(doc,
		          "A share is a row's part of all the listed increases (%s) and decreases "
		          "(%s) together.",
		          delta_each_text(diff->increases, doc->iterations).text,
		          delta_each_text(diff->decreases, doc->iterations).text);
	}
	if (table->has_startup)
		add_note(doc, BLOCK_NOTE,
		         "Start-up code runs outside main, and its cost varies with paths and the "
		         "environment.");
	if (shows_a_damaged_name(diff, view))
		add_note(doc, BLOCK_NOTE,
		         "A name that begins with '>' or '::' lost a part in angle brackets when "
		         "it was pasted.");
}

/* With no finding to show, a comment still names a function before its details. */
static void add_top_rows(struct document *doc, const struct view *view)
{
	enum {
		MOST = 3
	};
	for (size_t i = 0; i < view->rows.len && i < MOST; i++) {
		const struct row *row = view->rows.at[i];
		if (row->delta == 0 || is_within_noise(row->noise))
			break;
		if (i == 0)
			doc_begin(doc, SECTION_HEADLINE, BLOCK_REMARK, "top rows");
		doc_words(doc, "%s", i > 0 ? "; " : "");
		doc_function(doc, row->name, row->owner);
		struct cell change = table_change_cell(row);
		change.among = doc->iterations;
		doc_words(doc, " %s", cell_text(change).text);
	}
}

struct document describe_pair(struct arena *arena, const struct report *report,
                              const struct document *additions, size_t most_rows)
{
	struct document doc = {.arena = arena,
	                       .name = report->is_in_suite ? report->name
	                                                   : pair_title(report->diff.pair),
	                       .is_section = report->is_in_suite,
	                       .iterations = pair_iterations(report->diff.pair)};
	describe_opening(&doc, report);
	add_summary(&doc, &report->diff);
	if (!report->is_in_suite)
		describe_warnings(&doc, report->diag);
	if (additions->sections[SECTION_ROWS].blocks.len == 0 && !report_is_unchanged(report)) {
		describe_packages(&doc, report);
		struct view head = view_head(report->view, most_rows);
		struct table table = table_of_view(arena, &report->diff, &head);
		doc_table(&doc, table);
		add_notes(&doc, &report->diff, &head, &table);
	}
	doc_append(&doc, additions);
	if (doc.sections[SECTION_HEADLINE].blocks.len == 0)
		add_top_rows(&doc, &report->view);
	describe_verdict(&doc, report);
	return doc;
}
