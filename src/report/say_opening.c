/*
 * What a busy reader takes in first: the total, what was compared, whether the rows can explain the
 * total at all, and the packages that it lies in.
 */
#include <stdio.h>

#include "writer.h"

/* With a fraction only where that is a thousandth of the figure. */
static struct figure per_call(int64_t cost, int64_t calls)
{
	double each = (double)cost / (double)calls;
	struct figure figure = count_text(count_round(each));
	if (cost % calls != 0 && each < 1000)
		snprintf(figure.text, sizeof figure.text, each < 1 ? "%.2f" : "%.1f", each);
	return figure;
}

void say_delta_per_call(struct writer *writer, struct sums sums, int64_t calls)
{
	double percent = 0;
	if (calls > 0 && count_percent(sums.delta, sums.cost[BASE], &percent))
		say(writer, "%c%s (%s)", sums.delta > 0 ? '+' : '-',
		    per_call(count_abs(sums.delta), calls).text, percent_text(percent).text);
	else
		say_delta(writer, sums);
}

static void add_title(struct writer *writer, const struct report *report)
{
	struct sums total = report->diff.compared->total;
	say_begin(writer, SECTION_TITLE, BLOCK_TITLE, NULL);
	say_event(writer, report->diff.compared->metric.name);
	say(writer, ": ");
	if (total.delta == UNKNOWN) {
		say(writer, "the total is unknown, as the text has no PROGRAM TOTALS");
		return;
	}
	int64_t calls = report->diff.pair->measured_calls;
	if (calls > 0)
		say(writer, "%s -> %s per call  ", per_call(total.cost[BASE], calls).text,
		    per_call(total.cost[CAND], calls).text);
	else if (total.cost[BASE] != UNKNOWN)
		say(writer, "%s -> %s  ", count_text(total.cost[BASE]).text,
		    count_text(total.cost[CAND]).text);
	if (total.delta == 0)
		say(writer, "no change");
	else
		say_delta_per_call(writer, total, calls);
	if (is_within_noise(report->diff.compared->noise))
		say(writer, ", within noise");
	if (total.cost[BASE] == UNKNOWN)
		say(writer, " (a ready-made diff, so there is no base total)");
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

static void say_both(struct writer *writer, struct str first, const char *between, struct str last)
{
	say_span(writer, SPAN_TEXT, first);
	say(writer, "%s", between);
	say_span(writer, SPAN_TEXT, last);
}

static void add_subject(struct writer *writer, const struct diff *diff, struct str name)
{
	const struct str *revisions = diff->options->provenance.revisions;
	const char *direction = direction_of(diff);
	say_begin(writer, SECTION_INPUTS, BLOCK_REMARK, NULL);
	say_span(writer, SPAN_TEXT, name);
	if (direction != NULL)
		say(writer, " %s", direction);
	if (revisions[BASE].len == 0)
		return;
	say(writer, direction != NULL ? " in " : ": ");
	say_both(writer, revisions[direction != NULL ? CAND : BASE],
	         direction != NULL ? " than in " : " to ",
	         revisions[direction != NULL ? BASE : CAND]);
}

/* The commands get a line each only if they differ. */
static void add_inputs(struct writer *writer, const struct diff *diff)
{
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
		add_subject(writer, diff, name);
	else
		say_revisions(writer, &diff->options->provenance);
	for (enum side side = BASE; side < SIDES && differ; side++) {
		say_begin(writer, SECTION_INPUTS, BLOCK_INPUT, NULL);
		say(writer, side == BASE ? "base: " : "cand: ");
		say_span(writer, SPAN_TEXT, commands[side]);
	}
}

void say_revisions(struct writer *writer, const struct provenance *provenance)
{
	if (provenance->revisions[BASE].len == 0)
		return;
	say_begin(writer, SECTION_INPUTS, BLOCK_REMARK, NULL);
	say_both(writer, provenance->revisions[BASE], " to ", provenance->revisions[CAND]);
}

/* Where the table's top rows would mislead, as they are not what the total is made of. */
static void add_caveat(struct writer *writer, const struct diff *diff)
{
	int64_t total = diff->compared->total.delta, unlisted = diff->unlisted.delta;
	const struct event *const *events = diff->compared->metric.events;
	if (total == UNKNOWN || diff->rows_overlap || is_within_noise(diff->compared->noise))
		return;
	if ((events[BASE]->rest_bound != 0 || events[CAND]->rest_bound != 0) && total != 0 &&
	    (double)unlisted / (double)total > 0.5) {
		say_begin(writer, SECTION_CAVEATS, BLOCK_REMARK, NULL);
		say(writer, "%s of the change (%s) is below the cut-off, where no row shows it.",
		    count_abs(unlisted) < count_abs(total) ? "Most" : "All",
		    delta_text(unlisted).text);
	} else if (diff->surely_changed > 1 && !diff_is_filtered(diff) &&
	           dwarfs((double)diff->increases - (double)diff->decreases, total)) {
		say_begin(writer, SECTION_CAVEATS, BLOCK_REMARK, NULL);
		say(writer, "The rows %scancel: they rise by %s in all, and fall by %s.",
		    total != 0 ? "nearly " : "", count_text(diff->increases).text,
		    count_text(-diff->decreases).text);
	}
}

static void add_measured_calls(struct writer *writer, const struct pair *pair)
{
	int64_t base = pair->profiles[BASE].measured.calls,
	        cand = pair->profiles[CAND].measured.calls;
	say_begin(writer, SECTION_CAVEATS, BLOCK_REMARK, NULL);
	say(writer, "The figures below are for %s call%s", count_text(pair->measured_calls).text,
	    plural((size_t)pair->measured_calls));
	if (base != cand)
		say(writer, "; the sides made %s and %s, which are taken to cost alike",
		    count_text(base).text, count_text(cand).text);
	say(writer, ".");
}

static void add_recording(struct writer *writer, const struct report *report)
{
	if (report->since_last != UNKNOWN && !report->is_in_suite) {
		int64_t now = report->diff.compared->total.cost[CAND];
		say_begin(writer, SECTION_CAVEATS, BLOCK_REMARK, "since the last comparison");
		if (report->since_last == 0)
			say(writer, "no change");
		else
			say_delta_per_call(writer,
			                   (struct sums){1,
			                                 {now - report->since_last, now},
			                                 report->since_last},
			                   report->diff.pair->measured_calls);
	}
	/* A harness prints its times, so for a region that would always be said. */
	if (report->output_differs && report->diff.pair->measured_calls == 0) {
		say_begin(writer, SECTION_SUMMARY, BLOCK_REMARK, "note");
		say(writer, "the two sides printed different output");
	}
	if (report->diff.pair->measured_calls > 0 && report->diff.changed > 0)
		add_measured_calls(writer, report->diff.pair);
}

void say_opening(struct writer *writer, const struct report *report)
{
	add_title(writer, report);
	if (!report->is_in_suite)
		add_inputs(writer, &report->diff);
	add_recording(writer, report);
	add_caveat(writer, &report->diff);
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

static void say_share(struct writer *writer, const char *name, int64_t delta)
{
	if (delta != 0 && delta != UNKNOWN)
		say(writer, "; %s %s", name, delta_text(delta).text);
}

void say_packages(struct writer *writer, const struct report *report)
{
	enum {
		MOST = 4
	};
	const package_list *packages = &report->packages;
	if (!packages_say_more(report))
		return;
	say_begin(writer, SECTION_PACKAGES, BLOCK_PARAGRAPH, "by package");
	size_t shown = packages->len > MOST + 1 ? MOST : packages->len;
	int64_t rest = 0;
	for (size_t i = 0; i < packages->len; i++) {
		const struct package_change *each = &packages->at[i];
		if (i >= shown) {
			rest = count_plus(rest, each->delta);
			continue;
		}
		say(writer, "%s", i > 0 ? "; " : "");
		say_span(writer, SPAN_NAME, each->package.name);
		say(writer, " %s%s",
		    count_abs(each->doubtful) > count_abs(each->delta) / 2 ? "~" : "",
		    delta_text(each->delta).text);
	}
	if (shown < packages->len)
		say(writer, "; %zu others %s", packages->len - shown, delta_text(rest).text);
	say_share(writer, "ignored", report->diff.ignored.delta);
	say_share(writer, "unlisted", report->diff.unlisted.delta);
}
