#include "gate.h"

struct judge {
	struct arena *arena;
	const struct comparison *comparison;
	const struct compare_options *selection;
	struct diag *diag;
	struct verdict *verdict;
	const struct gate_limit *limit;
	const struct metric *metric;
};

static bool cannot_judge(const struct judge *judge, enum side side, const char *reason)
{
	const struct pair *pair = judge->comparison->pair;
	return fail(judge->diag, "%s %s cannot be judged: %s %s", gate_option_name(judge->limit),
	            judge->limit->limit.text,
	            pair->profiles[pair->is_difference ? CAND : side].path, reason);
}

/* A cut-off gets the benefit of the doubt: the low end of the range, against the largest base. */
static struct finding weigh(const struct judge *judge, const struct row *row)
{
	bool is_unbounded = row->delta_min == UNKNOWN;
	return (struct finding){
	        .limit = judge->limit,
	        .event = judge->metric->name,
	        .name = row->name,
	        .owner = row->owner,
	        .delta = is_unbounded ? -INT64_MAX : row->delta_min,
	        .allowed = is_unbounded
	                           ? 0
	                           : limit_allowance(&judge->limit->limit, row->most[BASE]).whole,
	        .is_lower_bound = row->delta_min != row->delta_max,
	};
}

static bool could_be_over(const struct judge *judge, const struct row *row)
{
	return row->delta_max == UNKNOWN ||
	       (row->delta_max > 0 &&
	        row->delta_max > limit_allowance(&judge->limit->limit, row->cost[BASE]).whole);
}

static void warn_cannot_tell(const struct judge *judge, const char *subject)
{
	warning_add(
	        judge->diag, WARN_CANNOT_TELL,
	        "%s %s: a listing's cut-off could hide %s over the limit, so the gate cannot tell; "
	        "give raw profiles, or listings of every row",
	        gate_option_name(judge->limit), judge->limit->limit.text, subject);
}

/* With --only, the sum of what is kept; with --ignore alone, the total less what is not. */
static struct row total_left(const struct judge *judge, struct row total)
{
	const struct comparison *comparison = judge->comparison;
	bool sums_kept = judge->selection->only.len > 0;
	row_list rows = tally_functions(judge->arena, comparison, judge->metric);
	struct row sum = {0};
	for (size_t i = 0; i < rows.len; i++) {
		if (comparison->is_ignored[i] == sums_kept)
			continue;
		sum.cost[BASE] = count_plus(sum.cost[BASE], rows.at[i].cost[BASE]);
		sum.most[BASE] = count_plus(sum.most[BASE], rows.at[i].most[BASE]);
		sum.delta_min = count_plus(sum.delta_min, rows.at[i].delta_min);
		sum.delta_max = count_plus(sum.delta_max, rows.at[i].delta_max);
	}
	if (sums_kept) /* a function that neither side lists may be one of them */
		sum.delta_max = count_plus(sum.delta_max, judge->metric->events[CAND]->rest_bound);
	else
		sum = (struct row){.cost[BASE] = count_minus(total.cost[BASE], sum.most[BASE]),
		                   .most[BASE] = count_minus(total.cost[BASE], sum.cost[BASE]),
		                   .delta_min = count_minus(total.delta, sum.delta_max),
		                   .delta_max = count_minus(total.delta, sum.delta_min)};
	/* A difference does not say what the functions set aside cost, so the whole base stands. */
	if (comparison->pair->is_difference)
		sum.cost[BASE] = sum.most[BASE] = total.cost[BASE];
	else
		sum.cost[BASE] = count_max(sum.cost[BASE], 0);
	return sum;
}

static bool judge_total(const struct judge *judge)
{
	struct sums sums = metric_total(judge->comparison, judge->metric);
	bool is_filtered = judge->selection->only.len + judge->selection->ignore.len > 0;
	if (sums.delta == UNKNOWN)
		return cannot_judge(
		        judge, sums.cost[BASE] == UNKNOWN ? BASE : CAND,
		        "has no PROGRAM TOTALS for that event, so its total is unknown");
	if (judge->limit->limit.has_percentage && sums.cost[BASE] == UNKNOWN)
		return cannot_judge(
		        judge, CAND,
		        "is a ready-made diff, so a percentage has no base; give a count, "
		        "or --base-total for the compared event");
	struct row total = {.cost[BASE] = sums.cost[BASE],
	                    .most[BASE] = sums.cost[BASE],
	                    .delta = sums.delta,
	                    .delta_min = sums.delta,
	                    .delta_max = sums.delta};
	if (is_filtered)
		total = total_left(judge, total);
	struct finding finding = weigh(judge, &total);
	finding.is_filtered = is_filtered;
	bool is_over = finding.delta > finding.allowed;
	if (!is_over && could_be_over(judge, &total))
		warn_cannot_tell(judge, "a total");
	finding_list *list = is_over ? &judge->verdict->violations : &judge->verdict->passed_totals;
	VEC_PUSH(judge->arena, *list, finding);
	return true;
}

static bool judge_functions(const struct judge *judge)
{
	const struct comparison *comparison = judge->comparison;
	if (judge->limit->limit.has_percentage && comparison->pair->is_difference)
		return cannot_judge(
		        judge, CAND,
		        "is a ready-made diff, so its functions have no base; give a count");
	/* A function that the candidate does not list may be new, and cost as much as a hidden row.
	 */
	int64_t hidden = judge->metric->events[CAND]->row_bound;
	bool could_hide = hidden == UNKNOWN || hidden > judge->limit->limit.count;
	row_list rows = tally_functions(judge->arena, comparison, judge->metric);
	for (size_t i = 0; i < rows.len; i++) {
		if (comparison->is_ignored[i] || !could_be_over(judge, &rows.at[i]))
			continue;
		struct finding finding = weigh(judge, &rows.at[i]);
		if (finding.delta > finding.allowed)
			VEC_PUSH(judge->arena, judge->verdict->violations, finding);
		else
			could_hide = true;
	}
	arena_release(judge->arena, rows.at);
	if (could_hide)
		warn_cannot_tell(judge, "a function");
	return true;
}

static int compare_findings(const void *left, const void *right)
{
	const struct finding *a = left;
	const struct finding *b = right;
	if (a->limit->is_per_function != b->limit->is_per_function)
		return a->limit->is_per_function ? 1 : -1;
	if (a->limit != b->limit)
		return ORDER(a->limit, b->limit);
	if (a->delta - a->allowed != b->delta - b->allowed)
		return ORDER(b->delta - b->allowed, a->delta - a->allowed);
	int order = str_compare(a->name, b->name);
	return order != 0 ? order : str_compare(a->owner, b->owner);
}

static bool ignores_everything(const struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->matching.functions.len; i++)
		if (!comparison->is_ignored[i])
			return false;
	return true;
}

bool gate_judge(struct arena *arena, const struct comparison *comparison,
                const struct compare_options *selection, const struct gate_options *options,
                struct diag *diag, struct verdict *verdict)
{
	*verdict = (struct verdict){.options = options};
	if (options->limits.len > 0 && selection->ignore.len > 0 && ignores_everything(comparison))
		warning_add(
		        diag, WARN_CANNOT_TELL,
		        "--ignore sets every function of %s aside, so the gate has none to judge",
		        comparison->pair->profiles[CAND].path);
	const struct metric **judged = NEW(arena, const struct metric *, options->limits.len);
	for (size_t i = 0; i < options->limits.len; i++) {
		const struct gate_limit *limit = &options->limits.at[i];
		judged[i] = limit->limit.event.len > 0
		                    ? metric_find(comparison, limit->limit.event, diag)
		                    : comparison->metric;
		if (judged[i] == NULL)
			return false;
		for (size_t earlier = 0; earlier < i; earlier++)
			if (judged[earlier] == judged[i] &&
			    options->limits.at[earlier].is_per_function == limit->is_per_function)
				return fail(diag,
				            "%s is given twice for %.*s; to allow a percentage "
				            "plus a count, write 2%%+1000",
				            gate_option_name(limit), STR_ARG(judged[i]->name));
		struct judge judge = {arena,   comparison, selection, diag,
		                      verdict, limit,      judged[i]};
		bool needs_own_costs =
		        limit->is_per_function || selection->only.len + selection->ignore.len > 0;
		if (needs_own_costs && comparison->pair->profiles[CAND].kind == PROFILE_INCLUSIVE)
			return cannot_judge(&judge, CAND,
			                    "lists inclusive costs, not each function's own");
		if (!(limit->is_per_function ? judge_functions(&judge) : judge_total(&judge)))
			return false;
	}
	sort(verdict->violations.at, verdict->violations.len, sizeof *verdict->violations.at,
	     compare_findings);
	return true;
}

bool gate_check_selection(const pattern_list *only, const bool *matched, struct diag *diag)
{
	for (size_t i = 0; i < only->len; i++)
		if (!matched[i])
			return fail(diag, "--only '%s' matches no function", only->at[i].source);
	return true;
}

bool gate_check_warnings(const struct gate_options *options, struct diag *diag)
{
	static const char *const broken_runs[] = {
	        WARN_CANDIDATE_TINY,    WARN_NOTHING_MEASURED,  WARN_PERCENT_MISMATCH,
	        WARN_PARTIAL_RUN,       WARN_NO_SUMMARY,        WARN_SEVERAL_RUNS,
	        WARN_BENCHMARK_REMOVED, WARN_BENCHMARK_SKIPPED, NULL};
	for (size_t i = 0; i < diag->warnings.len; i++) {
		const struct warning *warning = &diag->warnings.at[i];
		int size = (int)warning->message.len;
		if (options->strict)
			return fail(diag, "%.*s (an error under --strict)", size,
			            warning->message.ptr);
		if (options->limits.len > 0 && !options->allow_incomplete &&
		    str_is_any(str_from(warning->code), broken_runs))
			return fail(diag, "%.*s (--allow-incomplete judges it anyway)", size,
			            warning->message.ptr);
	}
	return true;
}
