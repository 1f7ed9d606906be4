/* The one rule on noise. It comes before causes are picked, so that none is named for noise. */
#include "split.h"

double noise_floor(const struct diff *diff)
{
	/* Start-up code varies by about this much from one environment to the next. */
	static const double least_of_counted_total = 0.0001;
	/* Clocks and samplers vary by far more: see the table in cgdelta-method(7). */
	static const double least_of_timed_total = 0.02;
	const struct event *const *events = diff->compared->metric.events;
	return (double)count_max(events[BASE]->gross, events[CAND]->gross) *
	       (events[CAND]->kind == EVENT_COUNTED ? least_of_counted_total
	                                            : least_of_timed_total);
}

/*
 * A busy machine slows all of a sampled program alike. This is how much of a function's change
 * only keeps pace with the other functions, if they hold enough of the total to set a pace.
 */
static double shared_drift(const struct diff *diff, const struct row *row)
{
	struct sums total = diff->compared->total;
	double rest = (double)total.cost[BASE] - (double)row->cost[BASE];
	if (!diff_is_sampled(diff) || rest <= (double)total.cost[BASE] / 4)
		return 0;
	return (double)row->cost[BASE] * ((double)total.delta - (double)row->delta) / rest;
}

/* The total's range could account for it, and the function's self cost proves nothing. */
static bool is_chance(const struct diff *diff, const struct row *row, double blame)
{
	double width = (double)noise_width(diff->compared->noise);
	if (width == 0 || (row->delta != 0 && noise_width(row->noise) == 0))
		return false;
	return is_within_noise(diff->compared->noise) || magnitude(blame) <= width ||
	       magnitude(blame - shared_drift(diff, row)) <= width;
}

void noise_clear(struct split *split)
{
	const row_list *rows = &split->diff->compared->functions;
	for (const struct row *row = rows->at; row != VEC_END(*rows); row++) {
		double blame = split_blame_in(split, row->function);
		/* Blame that cancels exactly is the same code, put on other lines. */
		if (magnitude(blame) >= 0.5 && !is_chance(split->diff, row, blame) &&
		    role_of(split, row->function) != ROLE_STARTUP)
			continue;
		FOR_SITES (split, in_function, row->function, site)
			site->blame = 0;
	}
}
