/* Internal. Exact counts. A double is only ever used to show or to weigh one. */
#ifndef CGDELTA_BASE_COUNT_H
#define CGDELTA_BASE_COUNT_H

#include "base/str.h"

/* No count takes this value, so each can be negated. */
#define UNKNOWN INT64_MIN

/* False, with *sum untouched, if the result would not fit. */
static inline bool count_add(int64_t *sum, int64_t n)
{
	if (n > 0 ? *sum > INT64_MAX - n : *sum < -INT64_MAX - n)
		return false;
	*sum += n;
	return true;
}

/* For bounds and estimates, where the largest count is as good as a larger one. */
static inline int64_t count_add_clamped(int64_t a, int64_t b)
{
	return count_add(&a, b) ? a : b > 0 ? INT64_MAX : -INT64_MAX;
}

/* Clamped likewise, and UNKNOWN if either is. */
static inline int64_t count_plus(int64_t a, int64_t b)
{
	return a == UNKNOWN || b == UNKNOWN ? UNKNOWN : count_add_clamped(a, b);
}

static inline int64_t count_minus(int64_t a, int64_t b)
{
	return b == UNKNOWN ? UNKNOWN : count_plus(a, -b);
}

static inline int64_t count_abs(int64_t n)
{
	return n < 0 ? -n : n;
}

static inline int64_t count_min(int64_t a, int64_t b)
{
	return a < b ? a : b;
}

static inline int64_t count_max(int64_t a, int64_t b)
{
	return a > b ? a : b;
}

static inline double magnitude(double x)
{
	return x < 0 ? -x : x;
}

/* To the nearest count, or the largest. */
static inline int64_t count_round(double x)
{
	int64_t size = magnitude(x) < 9e18 ? (int64_t)(magnitude(x) + 0.5) : INT64_MAX;
	return x < 0 ? -size : size;
}

struct quotient {
	int64_t whole; /* rounded down, and clamped to INT64_MAX */
	bool exact;
};

/* n * numerator / denominator, with no rounding on the way. None may be negative. */
struct quotient count_scale(int64_t n, int64_t numerator, int64_t denominator);

enum count_syntax {
	COUNT_OK,
	COUNT_MALFORMED,
	COUNT_TOO_LARGE
};

/* Decimal digits, after an optional minus, with commas between all thousands or none. */
enum count_syntax count_parse(struct str text, int64_t *count);

/* Text by value, so that several can stand in one printf. */
struct figure {
	char text[32];
};

struct figure count_text(int64_t n); /* 1,234 */
struct figure delta_text(int64_t n); /* +1,234 */

/* The average of that many, if they are more than 0, with any fraction that matters: 12.5 */
struct figure count_each_text(int64_t n, int64_t among);
struct figure delta_each_text(int64_t n, int64_t among);

/* The place of the second digit, as 10,000 for 365,731: an inferred figure is good to that. */
int64_t count_precision(int64_t n);
int64_t count_each_precision(int64_t n, int64_t among); /* that of their average, times `among` */

/* To the nearest multiple of the unit. */
int64_t count_to_nearest(int64_t n, int64_t unit);

struct figure estimate_each_text(int64_t n, int64_t among); /* +370,000 */

/* delta as a percentage of |base|. False if either is unknown, or nothing grew into something. */
bool count_percent(int64_t delta, int64_t base, double *percent);

/* +12.34%, with the digits it takes not to read as 0% or -100% when it is not. */
struct figure percent_text(double percent);

#endif
