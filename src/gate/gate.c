/*
 * Holds each total and function against its limits. A listing's threshold and noise make a change
 * a range. If all of the range is over the limit, that is a violation; if only part of it is, the
 * limit is undecided.
 */
#include "gate/gate.h"

/* One limit at work. */
struct judge {
	struct arena *arena;
	const struct diff *diff;
	struct diag *diag;
	struct verdict *verdict;
	size_t rank;
	const struct gate_limit *limit;
	const struct event_diff *event;
};

static const char *option_name(const struct gate_limit *limit)
{
	return limit->is_per_function ? "--fail-function-above" : "--fail-above";
}

static bool cannot_judge(const struct judge *judge, enum side side, const char *reason)
{
	return fail(judge->diag, "%s %s cannot be judged: %s %s", option_name(judge->limit),
	            judge->limit->limit.text, judge->diff->paths[side], reason);
}

static int64_t allowance(const struct judge *judge, int64_t base)
{
	struct limit limit = limit_times(&judge->limit->limit, pair_iterations(judge->diff->pair));
	return limit_allowance(&limit, base).whole;
}

/* A violation must exceed what the largest base allows; a pass must suit the smallest. */
static struct limit_result weigh(const struct judge *judge, const struct row *row,
                                 enum judged_part part)
{
	bool is_base_exact = row->cost[BASE] == row->most[BASE];
	bool is_over =
	        row->delta_min != UNKNOWN && row->delta_min > allowance(judge, row->most[BASE]);
	int64_t base = is_over ? row->most[BASE] : row->cost[BASE];
	return (struct limit_result){
	        .limit = judge->limit,
	        .rank = judge->rank,
	        .event = judge->event->metric.name,
	        .name = row->name,
	        .owner = row->owner,
	        .delta_min = row->delta_min,
	        .delta_max = row->delta_max,
	        .base = is_base_exact ? row->cost[BASE] : UNKNOWN,
	        .allowed = allowance(judge, base != UNKNOWN ? base : 0),
	        .iterations = pair_iterations(judge->diff->pair),
	        .part = part,
	        .is_over = is_over,
	        .has_open_base = !is_base_exact && event_omits_rows(judge->event),
	};
}

struct limit_result gate_weigh_total(const struct diff *diff, const struct event_diff *event,
                                     const struct gate_limit *limit)
{
	struct judge judge = {.diff = diff, .limit = limit, .event = event};
	struct row total = row_across_runs(&event->chosen);
	enum judged_part part = !diff_is_filtered(diff)       ? JUDGED_TOTAL
	                        : !event_omits_rows(event)    ? JUDGED_SELECTION
	                        : diff->options->only.len > 0 ? JUDGED_LISTED_SELECTION
	                                                      : JUDGED_ALL_BUT_IGNORED;
	struct limit_result result = weigh(&judge, &total, part);
	if (diff_is_filtered(diff) && !diff->has_sides)
		result.base = UNKNOWN; /* --base-total is the whole program's */
	return result;
}

static bool could_be_over(const struct judge *judge, const struct row *row)
{
	return row->delta_max == UNKNOWN ||
	       (row->delta_max > 0 && row->delta_max > allowance(judge, row->cost[BASE]));
}

/*
 * Every sampled profile has functions with too few samples to judge. One matters if it may be over
 * by 1% of the total, or if the table shows it as over and not as noise.
 */
static bool is_worth_a_doubt(const struct judge *judge, const struct row *row)
{
	if (!diff_is_sampled(judge->diff))
		return true;
	int64_t allowed = allowance(judge, row->cost[BASE]);
	return row->delta_max - allowed > judge->event->total.cost[BASE] / 100 ||
	       (row->delta > allowed && !is_within_noise(row->noise));
}

static bool judge_total(const struct judge *judge)
{
	struct sums sums = judge->event->total;
	if (sums.delta == UNKNOWN)
		return cannot_judge(
		        judge, sums.cost[BASE] == UNKNOWN ? BASE : CAND,
		        "has no PROGRAM TOTALS for that event, so its total is unknown");
	if (judge->limit->limit.has_percentage && sums.cost[BASE] == UNKNOWN)
		return cannot_judge(judge, CAND,
		                    "is a cg_diff, so a percentage has no base; give a count, "
		                    "or --base-total for the compared event");
	struct limit_result result = gate_weigh_total(judge->diff, judge->event, judge->limit);
	result.rank = judge->rank;
	if (!result.is_over && !result_holds(&result))
		VEC_PUSH(judge->arena, judge->verdict->undecided, result);
	result_list *list =
	        result.is_over ? &judge->verdict->violations : &judge->verdict->passed_totals;
	VEC_PUSH(judge->arena, *list, result);
	return true;
}

/*
 * All that the listings omit may be one function's, so it must not rise by more than one may. A
 * row that only the candidate lists may have left the base's omitted cost, and made room there.
 */
static void judge_unlisted(const struct judge *judge)
{
	struct sums rest = event_unlisted(judge->diff, judge->event), rows = {0};
	for (size_t i = 0; i < judge->event->functions.len; i++)
		sums_add(&rows, row_sums(&judge->event->functions.at[i]));
	int64_t room = rest.cost[BASE] > 0 && rest.delta != UNKNOWN ? rest.cost[BASE] : 0;
	room = rows.below == UNKNOWN ? room : count_min(rows.below, room);
	struct row row = {.cost[BASE] = rest.cost[BASE] - room,
	                  .most[BASE] = rest.cost[BASE],
	                  .delta_min = rest.delta,
	                  .delta_max = rest.delta + room};
	if (!event_omits_rows(judge->event) || !could_be_over(judge, &row))
		return;
	struct limit_result result = weigh(judge, &row, JUDGED_UNLISTED);
	result.is_over = false; /* it may as well be many functions' */
	VEC_PUSH(judge->arena, judge->verdict->undecided, result);
}

static bool judge_functions(const struct judge *judge)
{
	if (judge->limit->limit.has_percentage && !judge->diff->has_sides)
		return cannot_judge(judge, CAND,
		                    "is a cg_diff, so its functions have no base; give a count");
	enum judged_part part =
	        event_omits_rows(judge->event) ? JUDGED_LISTED_FUNCTION : JUDGED_FUNCTION;
	struct row worst = {.delta_max = 0}; /* of the ranges that cross the limit */
	row_list rows = judge->event->functions;
	for (size_t i = 0; i < rows.len; i++) {
		struct row row = row_among_functions(judge->diff, &rows.at[i]);
		if (row.is_ignored || !could_be_over(judge, &row))
			continue;
		struct limit_result result = weigh(judge, &row, part);
		if (result.is_over)
			VEC_PUSH(judge->arena, judge->verdict->violations, result);
		else if (is_worth_a_doubt(judge, &row) && worst.delta_max != UNKNOWN &&
		         (row.delta_max == UNKNOWN || row.delta_max > worst.delta_max))
			worst = row;
	}
	if (worst.delta_max != 0)
		VEC_PUSH(judge->arena, judge->verdict->undecided, weigh(judge, &worst, part));
	judge_unlisted(judge);
	return true;
}

static int compare_results(const void *left, const void *right)
{
	const struct limit_result *a = left;
	const struct limit_result *b = right;
	if (a->limit->is_per_function != b->limit->is_per_function)
		return a->limit->is_per_function ? 1 : -1;
	if (a->rank != b->rank)
		return ORDER(a->rank, b->rank);
	if (a->delta_min - a->allowed != b->delta_min - b->allowed)
		return ORDER(b->delta_min - b->allowed, a->delta_min - a->allowed);
	int order = str_compare(a->name, b->name);
	return order != 0 ? order : str_compare(a->owner, b->owner);
}

struct event_diff *gate_event(const struct diff *diff, const struct limit *limit, struct diag *diag)
{
	struct str name = limit->event;
	return name.len > 0 ? diff_find_event(diff, name, diag) : diff->compared;
}

str_list gate_list_events(struct arena *arena, const struct gate_options *options,
                          const char *compared)
{
	str_list events = {0};
	if (compared != NULL)
		VEC_PUSH(arena, events, str_from(compared));
	for (size_t r = 0; r <= options->policy.rules.len; r++) {
		const limit_list *limits =
		        r == 0 ? &options->limits : &options->policy.rules.at[r - 1].limits;
		for (size_t i = 0; i < limits->len; i++) {
			struct str event = limits->at[i].limit.event;
			/*
			 * Naming Ir keeps a heap limit beside this one from changing its meaning.
			 */
			if (event.len > 0 || compared == NULL)
				VEC_PUSH(arena, events, event.len > 0 ? event : STR("Ir"));
		}
	}
	return events;
}

/*
 * If a gated function is renamed or inlined, its cost goes where no limit looks. Under a broad
 * pattern small ones come and go, so it must be named outright, or be a tenth of what is judged.
 */
static void warn_of_gone_functions(const struct diff *diff, struct diag *diag)
{
	const pattern_list *only = &diff->options->only;
	const struct event_diff *event = diff->compared;
	for (size_t i = 0; i < event->functions.len && only->len > 0; i++) {
		const struct row *row = &event->functions.at[i];
		if (row->is_ignored || row->status != ROW_GONE)
			continue;
		bool matters = row->cost[BASE] >= event->chosen.cost[BASE] / 10;
		for (size_t p = 0; p < only->len; p++)
			matters |= strstr(only->at[p].source, row->name.ptr) != NULL;
		if (matters)
			warning_add(diag, WARN_FUNCTION_GONE,
			            "--only chooses %.*s, which %s lacks; if it was renamed or "
			            "inlined, its cost is now where no limit looks",
			            STR_ARG(row->name), diff->paths[CAND]);
	}
}

static bool judge_limit(const struct judge *judge)
{
	const struct gate_limit *limit = judge->limit;
	bool needs_rows = limit->is_per_function || diff_is_filtered(judge->diff);
	if (needs_rows && !judge->diff->has_self_costs)
		return cannot_judge(judge, CAND, "lists inclusive costs, not each function's own");
	return limit->is_per_function ? judge_functions(judge) : judge_total(judge);
}

/* Only now is it known whether "2%" and "Ir=2%" are for one event. */
static bool drop_replaced_limits(const struct diff *diff, struct benchmark_rules *rules,
                                 struct diag *diag)
{
	size_t kept = 0;
	for (size_t i = 0; i < rules->limits.len; i++) {
		const struct gate_limit *limit = rules->limits.at[i];
		const struct event_diff *event = gate_event(diff, &limit->limit, diag);
		if (event == NULL)
			return false;
		size_t at = 0;
		while (at < kept &&
		       (rules->limits.at[at]->is_per_function != limit->is_per_function ||
		        gate_event(diff, &rules->limits.at[at]->limit, diag) != event))
			at++;
		if (at < kept && rules->limits.at[at]->source == limit->source)
			return fail(diag,
			            "%s%s%s is given twice for %.*s; to allow a percentage "
			            "plus a count, write 2%%+1000",
			            limit->source != NULL ? limit->source : "",
			            limit->source != NULL ? ": " : "", option_name(limit),
			            STR_ARG(event->metric.name));
		rules->limits.at[at] = limit;
		kept += at == kept;
	}
	rules->limits.len = kept;
	return true;
}

bool gate_judge(struct diff *diff, struct diag *diag, struct verdict *verdict)
{
	const struct benchmark_rules *rules = &verdict->rules;
	if (!drop_replaced_limits(diff, &verdict->rules, diag))
		return false;
	/* What a listing leaves out is still judged, as part of the total. */
	bool has_unlisted = diff->unlisted.cost[BASE] != 0 || diff->unlisted.cost[CAND] != 0;
	if (rules->limits.len > 0 && diff->options->ignore.len > 0 &&
	    memchr(diff->is_ignored, false, diff->matching.functions.len) == NULL)
		warning_add(
		        diag, has_unlisted ? WARN_CANNOT_TELL : WARN_NOTHING_MEASURED,
		        "--ignore sets every function of %s aside, so the gate has none to judge",
		        diff->paths[CAND]);
	if (rules->limits.len > 0)
		warn_of_gone_functions(diff, diag);
	struct judge judge = {.arena = diag->arena, .diff = diff, .diag = diag, .verdict = verdict};
	for (; judge.rank < rules->limits.len; judge.rank++) {
		judge.limit = rules->limits.at[judge.rank];
		struct event_diff *event = gate_event(diff, &judge.limit->limit, diag);
		judge.event = event;
		if (!diff_tally(diag->arena, diff, event, diag))
			return false;
		diff_check_heap_event(diff, event, diag);
		if (!judge_limit(&judge))
			return false;
	}
	if (rules->limits.len == 0 || diff->options->event != NULL)
		diff_check_heap_event(diff, diff->compared, diag);
	sort(verdict->violations.at, verdict->violations.len, sizeof *verdict->violations.at,
	     compare_results);
	return true;
}

bool gate_check_only(const pattern_list *only, size_t first, const bool *matched, struct diag *diag)
{
	for (size_t i = first; i < only->len; i++)
		if (!matched[i])
			return fail(diag, "--only '%s' matches no function", only->at[i].source);
	return true;
}

bool gate_fail_for_no_limit(const struct gate_options *options, struct str benchmark, size_t count,
                            struct diag *diag)
{
	return fail(diag, "%s has no limit for '%.*s'%s, so nothing would be judged",
	            options->policy.limits_path, STR_ARG(benchmark),
	            count > 1 ? " or any other benchmark" : "");
}

bool gate_check_strictly(const struct gate_options *options, struct diag *diag)
{
	if (!options->strict || diag->warnings.len == 0)
		return true;
	struct str message = diag->warnings.at[0].message;
	return fail(diag, "%.*s (an error under --strict)", (int)message.len, message.ptr);
}
