/* Internal. An allowance as the user writes it: [EVENT=]N%, [EVENT=]N, or both, as in 2%+1000. */
#ifndef CGDELTA_GATE_LIMIT_H
#define CGDELTA_GATE_LIMIT_H

#include "base/count.h"
#include "base/diag.h"

/* All zero allows nothing. */
struct limit {
	const char *text;
	struct str event; /* empty for the compared one */
	bool has_percentage;
	int64_t numerator, denominator; /* the percentage, as an exact fraction of the base */
	int64_t count;
};

/* `option` names the source in an error. */
bool limit_parse(const char *text, const char *option, struct limit *limit, struct diag *diag);

/* As it was written, without the event. */
const char *limit_size(const struct limit *limit);

/* A count is for one iteration of a benchmark. This is the limit for that many, unless they are 0.
 */
struct limit limit_times(const struct limit *limit, int64_t iterations);

/* `base` may be UNKNOWN only if the limit has no percentage. */
struct quotient limit_allowance(const struct limit *limit, int64_t base);
bool limit_is_above(const struct limit *limit, int64_t base, int64_t size);

#endif
