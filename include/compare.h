/* Internal. The join: all the arithmetic and ranking, so that a report only lays it out. */
#ifndef CGDELTA_COMPARE_H
#define CGDELTA_COMPARE_H

#include "graph.h"
#include "limit.h"

enum grouping {
	BY_FUNCTION,
	BY_LOCATION,
	BY_FILE,
	BY_OBJECT
};
enum ranking {
	SORT_MAGNITUDE,
	SORT_INCREASE,
	SORT_DECREASE
};

struct compare_options {
	const char *event; /* or NULL */
	struct match_options match;
	pattern_list only, ignore;
	int64_t base_total; /* or UNKNOWN */

	/* The view, which never changes a verdict. */
	enum grouping by;
	enum ranking sort;
	size_t top; /* 0 for all */
	bool all;
	struct limit min_delta;
	bool inclusive;
	const char *explain; /* or NULL */
};

enum row_status {
	ROW_CHANGED,
	ROW_UNCHANGED,
	ROW_NEW,
	ROW_GONE
};

/* Why a row's own cost moved, as far as its calls tell. */
enum call_trend {
	TREND_NONE,
	TREND_CALLS,
	TREND_PER_CALL,
	TREND_BOTH
};

/* Any count may be UNKNOWN: a difference has no sides, and an excerpt may have no bounds. */
struct row {
	struct str name, owner, was;
	enum row_status status;
	enum call_trend trend;
	bool doubtful;       /* the range allows less than half of the delta */
	int64_t cost[SIDES]; /* as listed */
	int64_t most[SIDES]; /* what the cut-offs allow */
	int64_t delta, delta_min, delta_max;
	int64_t calls[SIDES];
};

typedef VEC(struct row) row_list;

struct sums {
	size_t count; /* of rows */
	int64_t cost[SIDES];
	int64_t delta;
};

struct comparison {
	const struct pair *pair;
	struct matching matching;
	VEC(struct metric) metrics;
	const struct metric *metric;  /* the compared one */
	const struct metric *primary; /* the default one, which stands for the run as a whole */
	bool *is_ignored;             /* by function */
	bool *only_matched;           /* by --only */
	int64_t base_total;           /* of a difference's compared event, or UNKNOWN */
	enum grouping by;

	/* rows + more + renamed + unchanged + ignored + unlisted = total, unless rows overlap. */
	bool rows_overlap;
	row_list rows;
	struct sums more, renamed, unchanged, ignored, unlisted, total;
	int64_t increases, decreases; /* over all rows that are not ignored */
	size_t changed, surely_changed;

	/* With a call graph on both sides. */
	bool has_graph, has_calls;
	struct causes causes;
	const struct explanation *explanation; /* or NULL */
};

/* Everything that the comparison points to lives in `arena`, as the pair does. */
bool compare_pair(struct arena *arena, const struct pair *pair,
                  const struct compare_options *options, struct diag *diag,
                  struct comparison *comparison);

/* The event of that name in any letter case, or NULL after an error. */
const struct metric *metric_find(const struct comparison *comparison, struct str name,
                                 struct diag *diag);

struct sums metric_total(const struct comparison *comparison, const struct metric *metric);

/* Own costs with their ranges: a row for each function of the matching, in its order. */
row_list tally_functions(struct arena *arena, const struct comparison *comparison,
                         const struct metric *metric);

struct sums row_sums(const struct row *row);
void sums_add(struct sums *sums, const struct sums *more);
void sums_add_row(struct sums *sums, const struct row *row);

/* The change nearest to 0 that the row's range allows. */
int64_t row_least_change(const struct row *row);

/* What it is ranked and drawn by: a doubtful row counts only for its least change. */
int64_t row_weight(const struct row *row);

#endif
