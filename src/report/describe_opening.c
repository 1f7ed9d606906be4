/*
 * What a busy reader takes in first: the total, what was compared, whether the rows can explain the
 * total at all, and the packages that it lies in.
 */
#include <stdio.h>

#include "report/describe.h"

/* With a fraction only where that is a thousandth of the figure. */
static struct figure per_call(int64_t cost, int64_t calls)
{
	double each = (double)cost / (double)calls;
	struct figure figure = count_text(count_round(each));
	if (cost % calls != 0 && each < 1000)
		snprintf(figure.text, sizeof figure.text, each < 1 ? "%.2f" : "%.1f", each);
	return figure;
}

void doc_delta_per_call(struct document *doc, struct sums sums, int64_t calls)
{
	double percent = 0;
	if (calls > 0 && count_percent(sums.delta, sums.cost[BASE], &percent))
		doc_words(doc, "%c%s (%s)", sums.delta > 0 ? '+' : '-',
		          per_call(count_abs(sums.delta), calls).text, percent_text(percent).text);
	else
		doc_delta(doc, sums);
}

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
		doc_words(doc, "%s -> %s per call  ", per_call(total.cost[BASE], calls).text,
		          per_call(total.cost[CAND], calls).text);
	else if (total.cost[BASE] != UNKNOWN)
		doc_words(doc, "%s -> %s  ", count_text(total.cost[BASE]).text,
		          count_text(total.cost[CAND]).text);
	if (total.delta == 0)
		doc_words(doc, "no change");
	else
		doc_delta_per_call(doc, total, calls);
	if (is_within_noise(report->diff.compared->noise))
		doc_words(doc, ", within noise");
	if (total.cost[BASE] == UNKNOWN)
		doc_words(doc, " (a cg_diff, so there is no base total)");
}

/* Where a build happened to be made says nothing about it. */
static struct str short_command(struct str command)
{
	struct str program = str_head(command, str_find_byte(command, ' '));
	return str_starts(command, "/") ? str_skip(command, program.len - str_basename(program).len)
	                                : command;
}

/* In words, for a reader who does not know which sign is the good one. NULL if it is neither. */
static const char *direction_of(const struct diff *diff)
{
	int64_t delta = diff->compared->total.delta;
	if (delta == 0 || delta == UNKNOWN || is_within_noise(diff->compared->noise))
		return NULL;
	return delta > 0 ? "costs more" : "costs less";
}

static void describe_both(struct document *doc, struct str first, const char *between,
                          struct str last)
{
	doc_span(doc, SPAN_TEXT, first);
	doc_words(doc, "%s", between);
	doc_span(doc, SPAN_TEXT, last);
}

static void add_subject(struct document *doc, const struct report *report, struct str name)
{
	const struct str *revisions = report->side_names;
	const char *direction = direction_of(&report->diff);
	doc_begin(doc, SECTION_INPUTS, BLOCK_REMARK, NULL);
	doc_span(doc, SPAN_TEXT, name);
	if (direction != NULL)
		doc_words(doc, " %s", direction);
	if (revisions[BASE].len == 0)
		return;
	doc_words(doc, direction != NULL ? " in " : ": ");
	describe_both(doc, revisions[direction != NULL ? CAND : BASE],
	              direction != NULL ? " than in " : " to ",
	              revisions[direction != NULL ? BASE : CAND]);
}

/* The commands get a line each only if they differ. */
static void add_inputs(struct document *doc, const struct report *report)
{
	const struct diff *diff = &report->diff;
	struct str commands[SIDES];
	for (enum side side = BASE; side < SIDES; side++)
		commands[side] = diff->commands[side].len > 0 ? short_command(diff->commands[side])
		                 : diff->has_sides            ? str_from(diff->paths[side])
		                                              : STR("");
	bool differ = !str_equal(commands[BASE], commands[CAND]);
	struct str name = diff->title.len > 0 ? diff->title : differ ? STR("") : commands[CAND];
	if (diff->pair->measured_calls > 0)
		name = diff->pair->profiles[CAND].measured.function;
	if (name.len > 0)
		add_subject(doc, report, name);
	else
		describe_sides(doc, report->side_names);
	for (enum side side = BASE; side < SIDES && differ; side++) {
		doc_begin(doc, SECTION_INPUTS, BLOCK_INPUT, NULL);
		doc_words(doc, side == BASE ? "base: " : "cand: ");
		doc_span(doc, SPAN_TEXT, commands[side]);
	}
}

void describe_sides(struct document *doc, const struct str side_names[SIDES])
{
	if (side_names[BASE].len == 0)
		return;
	doc_begin(doc, SECTION_INPUTS, BLOCK_REMARK, NULL);
	describe_both(doc, side_names[BASE], " to ", side_names[CAND]);
}

/* Where the table's top rows would mislead, as they are not what the total is made of. */
static void add_caveat(struct document *doc, const struct diff *diff)
{
	int64_t total = diff->compared->total.delta, unlisted = diff->unlisted.delta;
	const struct event *const *events = diff->compared->metric.events;
	if (total == UNKNOWN || diff->rows_overlap || is_within_noise(diff->compared->noise))
		return;
	if ((events[BASE]->rest_bound != 0 || events[CAND]->rest_bound != 0) && total != 0 &&
	    (double)unlisted / (double)total > 0.5) {
		doc_begin(doc, SECTION_CAVEATS, BLOCK_REMARK, NULL);
		doc_words(doc,
		          "%s of the change (%s) is below the threshold, where no row shows it.",
		          count_abs(unlisted) < count_abs(total) ? "Most" : "All",
		          delta_text(unlisted).text);
	} else if (diff->surely_changed > 1 && !diff_is_filtered(diff) &&
	           dwarfs((double)diff->increases - (double)diff->decreases, total)) {
		doc_begin(doc, SECTION_CAVEATS, BLOCK_REMARK, NULL);
		doc_words(doc, "The rows %scancel: they rise by %s in all, and fall by %s.",
		          total != 0 ? "nearly " : "", count_text(diff->increases).text,
		          count_text(-diff->decreases).text);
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
		doc_words(doc, "; the sides made %s and %s, which are taken to cost alike",
		          count_text(base).text, count_text(cand).text);
	doc_words(doc, ".");
}

void describe_opening(struct document *doc, const struct report *report)
{
	add_title(doc, report);
	if (!report->is_in_suite)
		add_inputs(doc, report);
	if (report->diff.pair->measured_calls > 0 && report->diff.changed > 0)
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

static void describe_share(struct document *doc, const char *name, int64_t delta)
{
	if (delta != 0 && delta != UNKNOWN)
		doc_words(doc, "; %s %s", name, delta_text(delta).text);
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
	for (size_t i = 0; i < packages->len; i++) {
		const struct package_change *each = &packages->at[i];
		if (i >= shown) {
			rest = count_plus(rest, each->delta);
			continue;
		}
		doc_words(doc, "%s", i > 0 ? "; " : "");
		doc_span(doc, SPAN_NAME, each->package.name);
		doc_words(doc, " %s%s",
		          count_abs(each->doubtful) > count_abs(each->delta) / 2 ? "~" : "",
		          delta_text(each->delta).text);
	}
	if (shown < packages->len)
		doc_words(doc, "; %zu others %s", packages->len - shown, delta_text(rest).text);
	describe_share(doc, "ignored", report->diff.ignored.delta);
	describe_share(doc, "unlisted", report->diff.unlisted.delta);
}
