/*
 * Tells chance from change in folded stacks, given only one run of each side.
 *
 * A count of n samples has a standard deviation of about the square root of n, so the difference of
 * two counts has that of their sum. Within three of those, a change is noise.
 *
 * A file does not say what one sample weighs (its period): perf's counts are nanoseconds or cycles.
 * That is inferred from the counts. Too small a period lets chance fail a gate, but too large a one
 * lets a regression pass, so without good evidence a count is taken for a number of samples.
 */
#include <math.h>

#include "steps.h"

enum {
	DEVIATIONS = 3,
	/* A stack that goes from 5,000 to 10,000 is not one sample against two. */
	LEAST_DISTINCT_COUNTS = 3,
	LEAST_SAMPLES = 100,
	/* k counts share a divisor d by accident less than once in d^(k-1) files. */
	LEAST_ODDS = 1000000,
	/* No sampler sees most of its stacks this often, so such counts are weights. */
	LEAST_VARYING_PERIOD = 10000,
	LEAST_SINGLE_SAMPLES = 8
};

typedef VEC(int64_t) count_list;

static int64_t common_divisor(count_list counts)
{
	int64_t divisor = 0;
	for (size_t i = 0; i < counts.len && divisor != 1; i++) {
		for (int64_t n = counts.at[i]; n != 0;) {
			int64_t rest = divisor % n;
			divisor = n;
			n = rest;
		}
	}
	return divisor;
}

static int compare_counts(const void *left, const void *right)
{
	return ORDER(*(const int64_t *)left, *(const int64_t *)right);
}

/* The divisor that all counts share, unless that could be an accident; or 1. */
static int64_t fixed_period(count_list counts, int64_t total)
{
	int64_t divisor = common_divisor(counts);
	if (counts.len < LEAST_DISTINCT_COUNTS || divisor <= 1)
		return 1;
	sort(counts.at, counts.len, sizeof *counts.at, compare_counts);
	size_t distinct = 1;
	size_t singles = counts.at[0] == divisor;
	double odds = 1;
	for (size_t i = 1; i < counts.len; i++) {
		singles += counts.at[i] == divisor;
		if (counts.at[i] != counts.at[i - 1]) {
			distinct++;
			odds *= odds < (double)LEAST_ODDS ? (double)divisor : 1;
		}
	}
	bool looks_sampled = total / divisor >= LEAST_SAMPLES || singles >= LEAST_SINGLE_SAMPLES;
	bool is_period =
	        looks_sampled && distinct >= LEAST_DISTINCT_COUNTS && odds >= (double)LEAST_ODDS;
	return is_period ? divisor : 1;
}

/*
 * To keep to a frequency, perf varies the period, starting from 1. Many stacks are seen just once,
 * so their counts crowd round the usual period. It is the lower quartile, if a fifth of all counts
 * lie within a quarter of that; or else 1.
 */
static int64_t varying_period(count_list counts, int64_t total)
{
	size_t small = 0;
	for (size_t i = 0; i < counts.len; i++)
		small += counts.at[i] < LEAST_VARYING_PERIOD;
	if (counts.len == 0 || small > counts.len / 4)
		return 1;
	sort(counts.at, counts.len, sizeof *counts.at, compare_counts);
	int64_t quartile = counts.at[counts.len / 4];
	size_t singles = 0;
	for (size_t i = 0; i < counts.len; i++)
		singles += count_abs(counts.at[i] - quartile) <= quartile / 4;
	bool is_crowded = singles >= LEAST_SINGLE_SAMPLES && singles >= counts.len / 5;
	return is_crowded && total / quartile >= LEAST_SAMPLES ? quartile : 1;
}

static int64_t infer_period(const struct diff *diff)
{
	const struct profile *profiles = diff->pair->profiles;
	if (profiles[BASE].sample_weight > 0 && profiles[CAND].sample_weight > 0)
		return count_max(profiles[BASE].sample_weight, profiles[CAND].sample_weight);
	struct arena arena = {0};
	count_list counts = {0};
	int64_t total = 0;
	for (enum side side = BASE; side < SIDES; side++) {
		const struct event *event = diff->compared->metric.events[side];
		for (size_t i = 0; i < diff->pair->profiles[side].frames.len; i++)
			if (event->frame_costs[i] > 0)
				VEC_PUSH(&arena, counts, event->frame_costs[i]);
		total = count_max(total, event->total);
	}
	int64_t period = fixed_period(counts, total);
	if (period == 1)
		period = varying_period(counts, total);
	arena_free(&arena);
	return period;
}

/*
 * Corrects for multiple comparisons: with m functions, noise has m chances to exceed z standard
 * deviations. The probability of each falls as exp(-z^2 / 2), so adding 2 ln m to z^2 makes a false
 * alarm in any function as unlikely as in one. Functions with too few samples to exceed z are not
 * counted.
 */
static double deviations_for_any(const struct diff *diff, int64_t period)
{
	static const double ln_2 = 0.693;
	const row_list *rows = &diff->compared->functions;
	size_t tries = 0;
	for (size_t i = 0; i < rows->len; i++) {
		int64_t sum = count_plus(rows->at[i].cost[BASE], rows->at[i].cost[CAND]);
		tries += !rows->at[i].is_ignored && sum / period / DEVIATIONS >= DEVIATIONS;
	}
	double square = DEVIATIONS * DEVIATIONS;
	for (size_t covered = 1; covered < tries; covered *= 2)
		square += 2 * ln_2;
	return sqrt(square);
}

struct sampling sampling_infer(const struct diff *diff)
{
	const struct profile *profiles = diff->pair->profiles;
	if (!diff->has_sides || profiles[BASE].frames.len + profiles[CAND].frames.len == 0)
		return (struct sampling){0};
	int64_t period = infer_period(diff);
	return (struct sampling){period, DEVIATIONS, deviations_for_any(diff, period)};
}

/* Splits the margin between the sides by cost: their ranges overlap if the change is within it. */
void sampling_widen(struct noise_range *noise, const int64_t costs[SIDES], int64_t period,
                    double deviations)
{
	double sum = (double)costs[BASE] + (double)costs[CAND];
	if (sum <= 0)
		return;
	double margin = deviations * sqrt(sum * (double)period);
	int64_t shares[SIDES] = {count_round(margin * (double)costs[BASE] / sum)};
	shares[CAND] = (int64_t)(margin < 9e18 ? margin : 9e18) - shares[BASE];
	for (enum side side = BASE; side < SIDES; side++) {
		int64_t low = count_max(count_minus(costs[side], shares[side]), 0);
		noise->low[side] = count_min(noise->low[side], low);
		noise->high[side] =
		        count_max(noise->high[side], count_plus(costs[side], shares[side]));
	}
}
