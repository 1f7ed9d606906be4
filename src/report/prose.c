#include "prose.h"

static const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

static void say_function(const struct prose *prose, struct str name, struct str owner)
{
	prose->name(prose, name);
	if (owner.len > 0) {
		buf_add_text(prose->out, " (");
		prose->name(prose, owner);
		buf_add_text(prose->out, ")");
	}
}

/* Most events have a plain name, which needs no marking as a profile's text. */
static void say_event(const struct prose *prose, struct str name)
{
	if (str_all(name, is_alnum) && name.len < 32)
		buf_add(prose->out, name);
	else
		prose->text(prose, name);
}

static void say_delta(const struct prose *prose, const struct sums *sums)
{
	double percent = 0;
	buf_add_text(prose->out, delta_text(sums->delta).text);
	if (sums->delta != 0 && count_percent(sums->delta, sums->cost[BASE], &percent))
		buf_printf(prose->out, " (%s)", percent_text(percent).text);
}

void say_total(const struct prose *prose, const struct comparison *comparison)
{
	const struct sums *total = &comparison->total;
	say_event(prose, comparison->metric->name);
	buf_add_text(prose->out, ": ");
	if (total->delta == UNKNOWN) {
		buf_add_text(prose->out, "the total is unknown, as the text has no PROGRAM TOTALS");
		return;
	}
	if (total->cost[BASE] != UNKNOWN)
		buf_printf(prose->out, "%s -> %s  ", count_text(total->cost[BASE]).text,
		           count_text(total->cost[CAND]).text);
	if (total->delta == 0)
		buf_add_text(prose->out, "no change");
	else
		say_delta(prose, total);
	if (total->cost[BASE] == UNKNOWN)
		buf_add_text(prose->out, " (a ready-made diff, so there is no base total)");
}

bool say_other_events(const struct prose *prose, const struct comparison *comparison)
{
	enum {
		MOST = 20
	};
	size_t changed = 0;
	size_t unchanged = 0;
	for (int wants_changed = 1; wants_changed >= 0; wants_changed--) {
		for (size_t i = 0; i < comparison->metrics.len; i++) {
			const struct metric *metric = &comparison->metrics.at[i];
			struct sums total = metric_total(comparison, metric);
			if (metric == comparison->metric || total.delta == UNKNOWN ||
			    (total.delta != 0) != wants_changed || changed + unchanged == MOST)
				continue;
			if (changed + unchanged == 0)
				buf_add_text(prose->out, "also: ");
			if (wants_changed)
				buf_add_text(prose->out, changed++ > 0 ? ", " : "");
			else
				buf_add_text(prose->out, unchanged++ > 0 ? " "
				                         : changed > 0   ? "; no change in "
				                                         : "no change in ");
			say_event(prose, metric->name);
			if (wants_changed) {
				buf_add_text(prose->out, " ");
				say_delta(prose, &total);
			}
		}
	}
	return changed + unchanged > 0;
}

bool say_no_change(const struct prose *prose, const struct comparison *comparison)
{
	static const char *const subjects[] = {[BY_FUNCTION] = "function",
	                                       [BY_LOCATION] = "function",
	                                       [BY_FILE] = "file",
	                                       [BY_OBJECT] = "object"};
	const struct event *const *events = comparison->metric->events;
	bool is_cut = events[BASE]->row_bound != 0 || events[CAND]->row_bound != 0;
	if (comparison->surely_changed > 0)
		return false;
	buf_printf(prose->out, "No %s%s %s%s.", is_cut ? "listed " : "", subjects[comparison->by],
	           comparison->changed > 0 ? "is sure to have changed" : "changed",
	           comparison->ignored.count > 0 ? ", apart from any that are ignored" : "");
	return true;
}

bool say_movement(const struct prose *prose, const struct comparison *comparison)
{
	if (!comparison->pair->is_difference || comparison->changed == 0)
		return false;
	buf_printf(prose->out, "Increases add up to %s, and decreases to %s.",
	           delta_text(comparison->increases).text, delta_text(comparison->decreases).text);
	return true;
}

void say_side(const struct prose *prose, const struct comparison *comparison, enum side side)
{
	const struct pair *pair = comparison->pair;
	const struct profile *profile = &pair->profiles[pair->is_difference ? CAND : side];
	struct str command = profile->command;
	size_t joint = pair->is_difference ? str_find(command, "; ") : NOT_FOUND;
	if (joint != NOT_FOUND)
		command = side == BASE ? str_head(command, joint) : str_skip(command, joint + 2);
	/* Where a build happened to be made says nothing about it. */
	if (str_starts(command, "/")) {
		struct str program = str_head(command, str_find_byte(command, ' '));
		command = str_skip(command, program.len - str_basename(program).len);
	}
	buf_add_text(prose->out, side == BASE ? "base: " : "cand: ");
	prose->text(prose, command.len > 0 ? command : str_from(profile->path));
}

void say_ranges(const struct prose *prose)
{
	buf_add_text(prose->out, "One listing cuts this off. Raw profiles, or callgrind_annotate "
	                         "--threshold=100, have every row.");
}

static void say_inlining(const struct prose *prose, const struct inlining *inlining)
{
	say_function(prose, inlining->callee->name, inlining->callee->owner);
	buf_printf(prose->out, " is %s inlined into ", inlining->is_inlined ? "now" : "no longer");
	say_function(prose, inlining->caller->name, inlining->caller->owner);
	if (inlining->callers > 1)
		buf_printf(prose->out, " and %zu more", inlining->callers - 1);
	buf_printf(prose->out, ", for a net of %s", delta_text(inlining->net).text);
}

void say_cause(const struct prose *prose, const struct cause *cause)
{
	if (cause->inlining != NULL) {
		say_inlining(prose, cause->inlining);
		return;
	}
	say_function(prose, cause->function->name, cause->function->owner);
	buf_printf(prose->out, " %s%s", delta_text(cause->delta).text,
	           cause->self == cause->delta ? " in its own code" : " with its callees");
}

static void say_callee(const struct prose *prose, const struct share *callee)
{
	int64_t calls = change(callee->calls);
	if (calls == 0)
		buf_printf(prose->out, "; %s work for ", callee->delta > 0 ? "more" : "less");
	else if (callee->calls[BASE] == 0 || callee->calls[CAND] == 0)
		buf_printf(prose->out, "; %s calls ", calls > 0 ? "now" : "no longer");
	else
		buf_printf(prose->out, "; %s %s call%s to ", count_text(count_abs(calls)).text,
		           calls > 0 ? "more" : "fewer", count_abs(calls) == 1 ? "" : "s");
	say_function(prose, callee->function->name, callee->function->owner);
	buf_printf(prose->out, " %s", delta_text(callee->delta).text);
}

bool say_cause_detail(const struct prose *prose, const struct cause *cause)
{
	if (cause->self == cause->delta || cause->inlining != NULL)
		return false;
	buf_printf(prose->out, "own code %s", delta_text(cause->self).text);
	for (size_t i = 0; i < cause->callees.len; i++)
		say_callee(prose, &cause->callees.at[i]);
	return true;
}

static bool is_main(struct str name)
{
	return str_is(name, "main") || str_ends(name, "::main") || str_is(name, "{main}");
}

bool say_cause_path(const struct prose *prose, const struct cause *cause)
{
	enum {
		NEAREST = 3
	};
	/* What comes before main is the same in every program. */
	size_t first = 0;
	size_t end = cause->path.len - 1;
	for (size_t i = 0; i <= end; i++)
		first = is_main(cause->path.at[i]->name) ? i : first;
	for (size_t i = first; i < end; i++) {
		buf_add_text(prose->out, i == first ? "via " : " > ");
		if (i > first && end - i > NEAREST + 1) {
			buf_printf(prose->out, "(%s more) > ",
			           count_text((int64_t)(end - i - NEAREST)).text);
			i = end - NEAREST;
		}
		prose->name(prose, cause->path.at[i]->name);
	}
	buf_add_text(prose->out, cause->has_other_paths ? ", among others" : "");
	return first < end;
}

bool say_move(const struct prose *prose, const struct causes *causes, size_t index)
{
	enum {
		MOST = 5
	};
	for (size_t i = 0; i < causes->list.len; i++)
		if (causes->list.at[i].inlining == &causes->inlinings.at[index])
			return false;
	if (index < MOST)
		say_inlining(prose, &causes->inlinings.at[index]);
	return index < MOST;
}

bool say_no_cause(const struct prose *prose, const struct comparison *comparison)
{
	const struct sums *total = &comparison->total;
	bool is_wanted = comparison->has_graph && comparison->causes.list.len == 0 &&
	                 !comparison->rows_overlap &&
	                 count_abs(total->delta) > count_abs(total->cost[BASE]) / 100;
	buf_add_text(prose->out, is_wanted ? "No one function is behind this change; --inclusive "
	                                     "shows how it is spread."
	                                   : "");
	return is_wanted;
}

void say_explained(const struct prose *prose, const struct explanation *explanation)
{
	say_function(prose, explanation->function->name, explanation->function->owner);
	buf_printf(prose->out, " %s with its callees", delta_text(explanation->delta).text);
}

static void say_finding(const struct prose *prose, const struct finding *finding,
                        const char *relation)
{
	say_event(prose, finding->event);
	if (finding->limit->is_per_function) {
		buf_add_text(prose->out, " of ");
		say_function(prose, finding->name, finding->owner);
	} else {
		buf_add_text(prose->out,
		             finding->is_filtered ? " of the chosen functions" : " total");
	}
	if (finding->delta != -INT64_MAX)
		buf_printf(prose->out, " %s%s", finding->is_lower_bound ? "at least " : "",
		           delta_text(finding->delta).text);
	buf_printf(prose->out, " is %s %s ", relation, gate_option_name(finding->limit));
	prose->text(prose, str_from(finding->limit->limit.text));
	buf_printf(prose->out, " (allows %s)", delta_text(finding->allowed).text);
}

bool say_other_event_failed(const struct prose *prose, const struct report *report)
{
	const finding_list *violations = &report->verdict->violations;
	if (violations->len == 0 ||
	    str_equal(violations->at[0].event, report->comparison->metric->name))
		return false;
	buf_add_text(prose->out, "For the rows of the event that failed, add --event ");
	say_event(prose, violations->at[0].event);
	return true;
}

void say_violation(const struct prose *prose, const struct finding *finding)
{
	say_finding(prose, finding, "over");
	buf_printf(prose->out, " by %s", count_text(finding->delta - finding->allowed).text);
}

void say_pass(const struct prose *prose, const struct verdict *verdict)
{
	const char *separator = "";
	for (size_t i = 0; i < verdict->passed_totals.len; i++, separator = "; ") {
		buf_add_text(prose->out, separator);
		say_finding(prose, &verdict->passed_totals.at[i], "within");
	}
	for (size_t i = 0; i < verdict->options->limits.len; i++) {
		const struct gate_limit *limit = &verdict->options->limits.at[i];
		if (limit->is_per_function) {
			buf_printf(prose->out, "%sno function is over %s ", separator,
			           gate_option_name(limit));
			prose->text(prose, str_from(limit->limit.text));
			separator = "; ";
		}
	}
}

void say_suite(const struct prose *prose, const struct suite *suite)
{
	size_t worse = 0;
	size_t better = 0;
	size_t count = suite->benchmarks.len;
	for (size_t i = 0; i < count; i++) {
		int64_t delta = suite->benchmarks.at[i].total.delta;
		worse += delta > 0;
		better += delta < 0 && delta != UNKNOWN;
	}
	say_event(prose, suite->benchmarks.at[0].event);
	buf_printf(prose->out, ": %zu benchmark%s, %zu worse and %zu better", count, plural(count),
	           worse, better);
	if (suite->has_geomean)
		buf_printf(prose->out, "; geometric mean %s",
		           percent_text(suite->geomean_percent).text);
}

bool say_list(const struct prose *prose, const char *label, const str_list *names, size_t most)
{
	for (size_t i = 0; i < names->len && i < most; i++) {
		buf_add_text(prose->out, i == 0 ? label : ", ");
		prose->text(prose, names->at[i]);
	}
	if (names->len > most)
		buf_printf(prose->out, " and %zu more", names->len - most);
	return names->len > 0;
}

void say_suite_outcome(const struct prose *prose, const struct suite *suite)
{
	size_t count = suite->benchmarks.len;
	if (suite->failed == 0) {
		buf_printf(prose->out, "%zu benchmark%s within", count,
		           count == 1 ? " is" : "s are");
		for (size_t i = 0; i < suite->gate->limits.len; i++) {
			const struct gate_limit *limit = &suite->gate->limits.at[i];
			buf_printf(prose->out, "%s %s ", i > 0 ? " and" : "",
			           gate_option_name(limit));
			prose->text(prose, str_from(limit->limit.text));
		}
		return;
	}
	const struct benchmark *worst = suite->benchmarks.at;
	while (worst->violations == 0)
		worst++;
	buf_printf(prose->out, "%zu of %zu benchmark%s; in ", suite->failed, count, plural(count));
	prose->text(prose, worst->name);
	buf_add_text(prose->out, ", ");
	say_violation(prose, &worst->first_violation);
}
