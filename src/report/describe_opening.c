/*
 * What a busy reader takes in first: the total, what was compared, whether the rows can explain the
 * total at all, and the packages that it lies in.
 */
#include <ctype.h>

#include "report/describe.h"

static void add_title(struct document *doc, const struct report *report)
{
	struct sums total = report->diff.compared->total;
	doc_begin(doc, SECTION_TITLE, BLOCK_TITLE, NULL);
	doc_event(doc, report->diff.compared->metric.name);
	doc_words(doc, ": ");
	if (total.delta == UNKNOWN) {
		doc_words(doc, "the total is unknown, as the text has no PROGRAM TOTALS");
		return;
	}
	int64_t calls = report->diff.pair->measured_calls;
	if (calls > 0)
		doc_words(doc, "%s -> %s per %s  ", count_each_text(total.cost[BASE], calls).text,
		          count_each_text(total.cost[CAND], calls).text,
		          pair_iterations(report->diff.pair) > 0 ? "iteration" : "call");
	else if (total.cost[BASE] != UNKNOWN)
		doc_words(doc, "%s -> %s  ", count_text(total.cost[BASE]).text,
		          count_text(total.cost[CAND]).text);
	if (total.delta == 0)
		doc_words(doc, "no change");
	else
		doc_delta_per_call(doc, total, calls);
	if (is_within_noise(report->diff.compared->noise))
		doc_words(doc, ", within noise");
}

void describe_sides(struct document *doc, const struct str side_names[SIDES])
{
	doc_span(doc, SPAN_TEXT, side_names[BASE]);
	doc_words(doc, " to ");
	doc_span(doc, SPAN_TEXT, side_names[CAND]);
}

void describe_event(struct document *doc, struct str event)
{
	const char *words = event_in_words(event);
	if (words != NULL)
		doc_words(doc, "%c%s", toupper((unsigned char)words[0]), words + 1);
	else
		doc_event(doc, event);
}

/* Says what the event counts, and in what. */
static void add_subject(struct document *doc, const struct report *report)
{
	const struct event_diff *event = report->diff.compared;
	struct str name = pair_name(report->diff.pair);
	bool has_sides = report->side_names[BASE].len > 0;
	double percent = 0;
	bool is_slight = event->total.delta != 0 &&
	                 count_percent(event->total.delta, event->total.cost[BASE], &percent) &&
	                 magnitude(percent) < SLIGHT_PERCENT && !is_within_noise(event->noise);
	if (is_slight) {
		doc_begin(doc, SECTION_CAVEATS, BLOCK_REMARK, NULL);
		doc_words(doc, "The total changed by under %g%%.", SLIGHT_PERCENT);
	}
	if (name.len == 0 && !has_sides && event_in_words(event->metric.name) == NULL)
		return;
	doc_begin(doc, SECTION_INPUTS, BLOCK_REMARK, NULL);
	describe_event(doc, event->metric.name);
	doc_words(doc, name.len > 0 ? " in " : " in the base and the candidate");
	if (name.len > 0)
		doc_span(doc, SPAN_TEXT, name);
	if (has_sides) {
		doc_words(doc, ", from ");
		describe_sides(doc, report->side_names);
	}
	doc_words(doc, ".");
}

/* The commands get a line each only if they differ. */
static void add_inputs(struct document *doc, const struct report *report)
{
	const struct diff *diff = &report->diff;
	struct str commands[SIDES];
	for (enum side side = BASE; side < SIDES; side++) {
		commands[side] = pair_command(diff->pair, side);
		if (commands[side].len == 0 && diff->has_sides)
			commands[side] = str_from(diff->paths[side]);
	}
	add_subject(doc, report);
	for (enum side side = BASE; side < SIDES && !str_equal(commands[BASE], commands[CAND]);
	     side++) {
		doc_begin(doc, SECTION_INPUTS, BLOCK_INPUT, NULL);
		doc_words(doc, side == BASE ? "base: " : "cand: ");
		doc_span(doc, SPAN_TEXT, commands[side]);
	}
	if (!diff->has_sides && diff->compared->total.cost[BASE] == UNKNOWN) {
		doc_begin(doc, SECTION_INPUTS, BLOCK_REMARK, NULL);
		doc_words(doc, "A cg_diff has no base total; for percentages, add --base-total N.");
	}
}

/* Where the table's top rows would mislead, as they are not what the total is made of. */
static void add_caveat(struct document *doc, const struct diff *diff)
{
	int64_t total = diff->compared->total.delta,
	        sure = count_plus(diff->increases, diff->decreases);
	if (total == UNKNOWN || diff->rows_overlap || is_within_noise(diff->compared->noise) ||
	    diff_is_filtered(diff))
		return;
	const char *bound = sums_are_exact(diff->listed) ? "" : "at least ";
	if (diff->surely_changed > 1 &&
	    dwarfs((double)diff->increases - (double)diff->decreases, total)) {
		doc_begin(doc, SECTION_CAVEATS, BLOCK_REMARK, NULL);
		doc_words(doc,
		          "The rows move far more than the total: some rise by %s%s in all, and "
		          "others fall by %s%s.",
		          bound, count_each_text(diff->increases, doc->iterations).text, bound,
		          count_each_text(-diff->decreases, doc->iterations).text);
	} else if (event_omits_rows(diff->compared) && total != 0 &&
	           (double)sure / (double)total < 0.5) {
		doc_begin(doc, SECTION_CAVEATS, BLOCK_REMARK, NULL);
		doc_words(doc, "Most of the change cannot be pinned on a function, because the "
		               "inputs omit their smallest rows.");
	}
}

static void add_measured_calls(struct document *doc, const struct pair *pair)
{
	int64_t base = pair->profiles[BASE].measured.calls,
	        cand = pair->profiles[CAND].measured.calls;
	doc_begin(doc, SECTION_CAVEATS, BLOCK_REMARK, NULL);
	doc_words(doc, "The figures below are for %s call%s", count_text(pair->measured_calls).text,
	          plural((size_t)pair->measured_calls));
	if (base != cand)
		doc_words(doc,
		          "; the base made %s and the candidate %s, and both are scaled to that "
		          "number",
		          count_text(base).text, count_text(cand).text);
	doc_words(doc, ".");
}

void describe_opening(struct document *doc, const struct report *report)
{
	add_title(doc, report);
	if (!report->is_in_suite)
		add_inputs(doc, report);
	if (report->diff.pair->measured_calls > doc->iterations && report->diff.changed > 0)
		add_measured_calls(doc, report->diff.pair);
	add_caveat(doc, &report->diff);
}

/* They must add several rows up, and be of the size of the total. */
static bool packages_say_more(const struct report *report)
{
	const struct diff *diff = &report->diff;
	const package_list *packages = &report->packages;
	double gross_change = 0, unknown = 0;
	size_t changed = 0;
	for (size_t i = 0; i < packages->len; i++) {
		const struct package_change *each = &packages->at[i];
		gross_change += magnitude((double)each->delta);
		changed += each->changed;
		if (str_is(each->package.name, PACKAGE_UNKNOWN))
			unknown = magnitude((double)each->delta);
	}
	int64_t total = diff->compared->total.delta;
	return changed > packages->len && diff->options->by != BY_PACKAGE &&
	       (packages->len > 1 || packages->at[0].package.role != ROLE_PROGRAM) &&
	       unknown < gross_change / 2 && !is_within_noise(diff->compared->noise) &&
	       !dwarfs(gross_change, total != UNKNOWN ? total : diff->listed.delta);
}

static void describe_share(struct document *doc, const char *name, struct sums sums)
{
	if (sums.delta != 0 && sums.delta != UNKNOWN)
		doc_words(doc, "; %s %s%s", name, sums_are_exact(sums) ? "" : "~",
		          delta_each_text(sums.delta, doc->iterations).text);
}

void describe_packages(struct document *doc, const struct report *report)
{
	enum {
		MOST = 4
	};
	const package_list *packages = &report->packages;
	if (!packages_say_more(report))
		return;
	doc_begin(doc, SECTION_PACKAGES, BLOCK_PARAGRAPH, "by package");
	size_t shown = packages->len > MOST + 1 ? MOST : packages->len;
	int64_t rest = 0;
	bool is_rest_uncertain = false;
	for (size_t i = 0; i < packages->len; i++) {
		const struct package_change *each = &packages->at[i];
		if (i >= shown) {
			rest = count_plus(rest, each->delta);
			is_rest_uncertain |= each->is_uncertain;
			continue;
		}
		doc_words(doc, "%s", i > 0 ? "; " : "");
		doc_span(doc, SPAN_NAME, each->package.name);
		doc_words(doc, " %s%s", each->is_uncertain ? "~" : "",
		          delta_each_text(each->delta, doc->iterations).text);
	}
	if (shown < packages->len)
		doc_words(doc, "; %zu other packages %s%s", packages->len - shown,
		          is_rest_uncertain ? "~" : "",
		          delta_each_text(rest, doc->iterations).text);
	describe_share(doc, "ignored", report->diff.ignored);
	describe_share(doc,
	               event_omits_rows(report->diff.compared) ? "below the threshold"
	                                                       : "in no function",
	               report->diff.unlisted);
}
