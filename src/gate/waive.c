/* Sets aside the violations that are accepted, and writes the lines that would accept the rest. */
#include <inttypes.h>

#include "gate/gate.h"

/* The total is judged as a limit on it would be. Without `surely`, its least change will do. */
static bool covers(const struct acceptance *acceptance, const struct diff *diff,
                   const struct event_diff *event, bool surely)
{
	if (event->total.delta == UNKNOWN ||
	    (acceptance->up_to.limit.has_percentage && event->total.cost[BASE] == UNKNOWN))
		return false;
	struct limit_result result = gate_weigh_total(diff, event, &acceptance->up_to);
	return surely ? result_holds(&result) : result.delta_min != UNKNOWN && !result.is_over;
}

/* One that surely covers the change, or else one that may; or NULL. */
static const struct acceptance *find_acceptance(const struct policy *policy,
                                                struct benchmark_name name, const struct diff *diff,
                                                const struct event_diff *event, struct arena *arena)
{
	const struct acceptance *found = NULL;
	for (const struct acceptance *each = policy->acceptances.at;
	     each != VEC_END(policy->acceptances); each++)
		if (acceptance_is_for(each, name) && !each->is_removal &&
		    gate_event(diff, &each->up_to.limit, &(struct diag){.arena = arena}) == event &&
		    covers(each, diff, event, found != NULL) &&
		    (found == NULL || !covers(found, diff, event, true)))
			found = each;
	return found;
}

/* Rounded up from the high end of a range, so that it still holds when noise falls otherwise. */
static void add_size(struct buf *out, const struct diff *diff, const struct event_diff *event)
{
	enum {
		MOST_PERCENT = 100000 /* beyond this, a count reads better */
	};
	struct row total = row_across_runs(&event->chosen);
	int64_t delta =
	        count_max(total.delta_max != UNKNOWN ? total.delta_max : total.delta_min, 0);
	/* A cost per call varies by up to 0.5% with the number of calls that a harness chose. */
	const struct profile *profiles = diff->pair->profiles;
	if (profiles[BASE].measured.calls != profiles[CAND].measured.calls)
		delta = count_plus(delta, total.cost[BASE] / 200);
	double percent = 0;
	if (total.cost[BASE] <= 0 || !count_percent(delta, total.cost[BASE], &percent) ||
	    percent > (double)MOST_PERCENT) {
		int64_t iterations = count_max(pair_iterations(diff->pair), 1);
		buf_printf(out, "%" PRId64, delta / iterations + (delta % iterations > 0));
		return;
	}
	int64_t step = percent >= 100 ? 100
	               : percent >= 1 ? 10
	                              : 1; /* in hundredths of a percent */
	struct limit limit = {.has_percentage = true,
	                      .numerator = (int64_t)(percent * 100) / step * step,
	                      .denominator = 10000};
	while (limit_allowance(&limit, total.cost[BASE]).whole < delta)
		limit.numerator += step;
	buf_printf(out, "%.10g%%", (double)limit.numerator / 100);
}

static void propose(struct arena *arena, struct str benchmark, const struct diff *diff,
                    const struct event_diff *event, struct verdict *verdict)
{
	if (event->total.delta == UNKNOWN || event->chosen.delta_min == UNKNOWN)
		return;
	struct buf size = {.arena = arena};
	if (event != diff->compared)
		buf_printf(&size, "%.*s=", (int)event->metric.name.len, event->metric.name.ptr);
	add_size(&size, diff, event);
	VEC_PUSH(arena, verdict->accept_lines, acceptance_line(arena, benchmark, buf_str(&size)));
}

static bool has_event(const result_list *results, struct str event)
{
	for (size_t i = 0; i < results->len; i++)
		if (str_equal(results->at[i].event, event))
			return true;
	return false;
}

static void move_to_accepted(struct arena *arena, result_list *results, struct str event,
                             const struct acceptance *acceptance, struct verdict *verdict)
{
	size_t kept = 0;
	for (size_t i = 0; i < results->len; i++) {
		struct limit_result result = results->at[i];
		if (str_equal(result.event, event)) {
			result.acceptance = acceptance;
			VEC_PUSH(arena, verdict->accepted, result);
		} else {
			results->at[kept++] = result;
		}
	}
	results->len = kept;
}

void gate_waive(struct arena *arena, const struct policy *policy, const struct diff *diff,
                struct verdict *verdict)
{
	struct benchmark_name name = verdict->rules.name;
	for (const struct event_diff *event = diff->events.at; event != VEC_END(diff->events);
	     event++) {
		bool is_over = has_event(&verdict->violations, event->metric.name);
		if (!is_over && !has_event(&verdict->undecided, event->metric.name))
			continue;
		const struct acceptance *acceptance =
		        find_acceptance(policy, name, diff, event, arena);
		if (acceptance == NULL) {
			if (is_over)
				propose(arena, name.has_title ? name.printed : name.file, diff,
				        event, verdict);
			continue;
		}
		move_to_accepted(arena, &verdict->violations, event->metric.name, acceptance,
		                 verdict);
		if (covers(acceptance, diff, event, true))
			move_to_accepted(arena, &verdict->undecided, event->metric.name, acceptance,
			                 verdict);
		else if (is_over) /* the accepted size is then the limit that the range crosses */
			VEC_PUSH(arena, verdict->undecided,
			         gate_weigh_total(diff, event, &acceptance->up_to));
	}
}
