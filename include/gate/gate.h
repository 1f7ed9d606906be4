/* Internal. Limits, and the verdict. A gate never passes for want of data: that is an error. */
#ifndef CGDELTA_GATE_GATE_H
#define CGDELTA_GATE_GATE_H

#include "diff/diff.h"
#include "gate/policy.h"

struct gate_options {
	limit_list limits; /* the command line's */
	struct policy policy;
	bool strict;
	bool allow_incomplete;
};

static inline bool gate_is_on(const struct gate_options *options)
{
	return options->limits.len > 0 || options->policy.rules.len > 0;
}

/* One total or one function, against one limit. */
struct limit_result {
	const struct gate_limit *limit;
	size_t rank;                         /* of the limit, among the benchmark's */
	const struct acceptance *acceptance; /* or NULL */
	struct str event;
	struct str name, owner; /* empty for the total */
	int64_t delta;          /* the low end of its range, or UNKNOWN if it has none */
	int64_t allowed;
	bool is_lower_bound; /* a threshold or noise gave it the benefit of the doubt */
	bool is_filtered;    /* a total without the ignored functions */
};

typedef VEC(struct limit_result) result_list;

struct verdict {
	struct benchmark_rules rules; /* without the limits that later ones replace */
	result_list violations;       /* totals first, then by excess */
	result_list accepted, passed_totals;
	str_list accept_lines; /* which would accept the violations */
};

/* What is asked of a benchmark. `options` gives the command line's --ignore and --only. */
struct benchmark_rules gate_rules(struct arena *arena, const struct gate_options *gate,
                                  const struct diff_options *options, struct str benchmark);

/* Tallies the events that `verdict->terms` limit, and fills in the rest of the verdict. */
bool gate_judge(struct diff *diff, const struct gate_options *options, struct diag *diag,
                struct verdict *verdict);

/* waive.c */
void gate_waive(struct arena *arena, const struct policy *policy, struct str benchmark,
                const struct diff *diff, struct verdict *verdict);
bool gate_accepts_removal(const struct policy *policy, struct str benchmark);

/* Fails if an --only matched no function, as `matched` tells for each. */
bool gate_check_only(const pattern_list *only, const bool *matched, struct diag *diag);

/* The error for a limits file that has a limit for none of the `count` benchmarks. */
bool gate_fail_for_no_limit(const struct gate_options *options, struct str benchmark, size_t count,
                            struct diag *diag);

/* A run that broke looks like an improvement, so such a warning must not pass a limit. */
bool gate_means_broken_run(const char *code);

/* Once every benchmark has been seen. Turns into an error the first warning that the options do not
 * let through. */
bool gate_check_warnings(const struct gate_options *options, struct diag *diag);

/* The events that must be recorded for the limits, and for `compared` unless that is NULL. */
str_list gate_list_events(struct arena *arena, const struct gate_options *options,
                          const char *compared);

/* The event that a limit is for, or NULL after an error. */
struct event_diff *gate_event(const struct diff *diff, const struct limit *limit,
                              struct diag *diag);

static inline const char *gate_option_name(const struct gate_limit *limit)
{
	return limit->is_per_function ? "--fail-function-above" : "--fail-above";
}

#endif
