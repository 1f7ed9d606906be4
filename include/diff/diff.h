/*
 * Internal. The whole join of two profiles: every row, range and total. Nothing has been ranked or
 * left out yet, and the gate and the reports add nothing up again.
 */
#ifndef CGDELTA_DIFF_DIFF_H
#define CGDELTA_DIFF_DIFF_H

#include "diff/graph.h"
#include "match/lines.h"

enum grouping {
	BY_FUNCTION,
	BY_LOCATION,
	BY_FILE,
	BY_OBJECT,
	BY_LINE,
	BY_PACKAGE
};

struct diff_options {
	const char *event; /* or NULL for the default */
	struct match_options match;
	pattern_list only, ignore;
	int64_t base_total;   /* or UNKNOWN */
	bool has_same_result; /* both runs are known to have done their work, however cheaply */
	/* What a row is. Limits are for functions and self costs, whatever these say. */
	enum grouping by;
	bool inclusive;
};

enum row_status {
	ROW_CHANGED,
	ROW_UNCHANGED,
	ROW_NEW,
	ROW_GONE
};

/* Why a row's self cost moved, as far as its calls tell. */
enum call_trend {
	TREND_NONE,
	TREND_CALLS,
	TREND_PER_CALL,
	TREND_BOTH
};

/* The least and the most that each side cost, over its runs or by the chance of sampling. */
struct noise_range {
	int64_t low[SIDES], high[SIDES];
};

/*
 * Each side's true cost lies between `cost` and `most`, which differ only where a listing's
 * threshold may hide some. Any count may be UNKNOWN: a cg_diff has no sides, and an excerpt may
 * have no bounds.
 */
struct row {
	struct str name, owner, was; /* as in struct function */
	uint32_t function;           /* in the matching, if it is one */
	enum row_status status;
	enum call_trend trend;
	bool is_listed[SIDES];
	bool is_ignored;
	bool doubtful; /* the true change may be under half of the delta */
	int64_t cost[SIDES];
	int64_t most[SIDES];
	int64_t delta, delta_min, delta_max;
	int64_t calls[SIDES];
	const struct noise_range *noise; /* or NULL, if nothing is known of its noise */
};

typedef VEC(struct row) row_list;

struct sums {
	size_t count; /* of rows */
	int64_t cost[SIDES];
	int64_t delta;
	int64_t below,
	        above; /* how far the true change may lie from `delta`; either may be UNKNOWN */
};

static inline bool sums_are_exact(struct sums sums)
{
	return sums.below == 0 && sums.above == 0;
}

/*
 * One event that both sides have. The rows and ranges are set once diff_tally() has been called.
 */
struct event_diff {
	struct metric metric;
	struct sums total;
	const struct noise_range *noise; /* of the total; or NULL */
	row_list functions;              /* self costs */
	struct row chosen;               /* the total, as far as --only and --ignore leave it */
};

/* The change in one package's functions. */
struct package_change {
	struct package package;
	int64_t delta;
	bool is_uncertain; /* one of its rows has a range */
	size_t changed;    /* functions */
};

/* The largest change first, and none of 0. */
typedef VEC(struct package_change) package_list;

/* A run that is not its side's median, against the other side's median. */
struct other_run {
	enum side side;
	struct diff *diff;
};

/* What chance alone does to the counts of folded stacks. All 0 for any other input. */
struct sampling {
	int64_t period;            /* what one sample is taken to weigh */
	double deviations;         /* a change within this many standard deviations is noise */
	double deviations_for_any; /* the same, where any one of the functions may be picked out */
};

struct diff {
	const struct pair *pair;
	const struct diff_options *options;
	struct matching matching;
	const struct line_map *lines; /* or NULL; BY_LINE needs it */
	const struct graph *graph;    /* or NULL, unless both sides have one */
	bool *is_ignored;             /* by function */
	bool *only_matched;           /* for each --only, whether any function has its name */

	/* A cg_diff states only changes, and is the one input that both sides come from. */
	bool has_sides;
	const char *paths[SIDES];
	bool has_self_costs; /* false if the inputs list inclusive costs only */

	VEC(struct other_run) other_runs;
	int64_t *run_totals[SIDES]; /* of the compared event, beside the pair's runs; or NULL */
	struct sampling sampling;

	VEC(struct event_diff) events;
	struct event_diff *compared;
	struct event_diff *primary; /* the default one, which stands for the run as a whole */

	/*
	 * Of the compared event. The rows and `unlisted` add up to its total, unless rows overlap.
	 */
	row_list rows;
	bool rows_overlap, rows_have_calls;
	struct sums listed, ignored, unlisted; /* `ignored` is part of `listed` */

	/* Over the rows that are not ignored. */
	int64_t increases, decreases; /* a row with a range counts for its least change */
	size_t changed, surely_changed;
};

/*
 * A diff is made in two steps: the first matches the two sides' functions, and the second makes the
 * rows and sums. Between them, the caller may set `lines`. Everything that the diff points to lives
 * in `arena`, as the pair does.
 */
bool diff_join(struct arena *arena, const struct pair *pair, const struct diff_options *options,
               struct diag *diag, struct diff *diff);
bool diff_add_up(struct arena *arena, struct diff *diff, struct diag *diag);

/* The event of that name in any letter case, or NULL after an error. */
struct event_diff *diff_find_event(const struct diff *diff, struct str name, struct diag *diag);

/* Joins one more event by function. The compared one has been joined already. */
bool diff_tally(struct arena *arena, const struct diff *diff, struct event_diff *event,
                struct diag *diag);

/* Of the compared event. With `ignored` and `unlisted`, they add up to its total. */
package_list diff_packages(struct arena *arena, const struct diff *diff);

/* No one event stands for a heap profile, so each that is judged is checked for a broken run. */
void diff_check_heap_event(const struct diff *diff, const struct event_diff *event,
                           struct diag *diag);

/* Fails, saying how to record one, unless there is a call graph. `option` is what needs it. */
bool diff_require_graph(const struct diff *diff, const char *option, struct diag *diag);

static inline bool diff_is_filtered(const struct diff *diff)
{
	return diff->options->only.len + diff->options->ignore.len > 0;
}

static inline bool diff_is_sampled(const struct diff *diff)
{
	return diff->sampling.period > 0;
}

/* Whether either side is a listing that stops at a threshold. */
static inline bool event_omits_rows(const struct event_diff *event)
{
	return event->metric.events[BASE]->rest_bound != 0 ||
	       event->metric.events[CAND]->rest_bound != 0;
}

/* What each side's total has beyond its own rows. */
struct sums event_unlisted(const struct diff *diff, const struct event_diff *event);

/* The benchmark's name, if the inputs give one: the file that both listings were made from. */
struct str pair_title(const struct pair *pair);

/* One side's command, without the directory of its program; or empty. */
struct str pair_command(const struct pair *pair, enum side side);

/* What a report calls the pair: its measured function, title or command; or empty. */
struct str pair_name(const struct pair *pair);

struct sums row_sums(const struct row *row);
void sums_add(struct sums *sums, struct sums more);

/* Narrows the range of a sum of rows to what the listings omit in all. */
struct sums sums_capped(const struct diff *diff, struct sums sums);

/* The change nearest to 0 that the row's range allows. */
int64_t row_least_change(const struct row *row);

/* Each takes NULL for no range. The width is the wider side's. */
int64_t noise_width(const struct noise_range *noise);
bool is_within_noise(const struct noise_range *noise);

/* The row with its base and its range widened to all of the runs: what a limit judges. */
struct row row_across_runs(const struct row *row);

/* The same for a function's own row, but wider if sampled: each function is a try for chance. */
struct row row_among_functions(const struct diff *diff, const struct row *row);

/* Whether sampling alone could make these two costs differ. False unless the diff is sampled. */
bool sampling_is_noise(const struct diff *diff, const int64_t costs[SIDES]);

#endif
