/*
 * Internal. Limits, and the verdict. PASS means that every limit was shown to hold, and FAIL that
 * one was shown not to. Anything else is INCONCLUSIVE.
 */
#ifndef CGDELTA_GATE_GATE_H
#define CGDELTA_GATE_GATE_H

#include "diff/diff.h"
#include "gate/policy.h"

struct gate_options {
	limit_list limits; /* the command line's */
	struct policy policy;
	bool strict;
	bool waives_every_doubt;
	str_list waived; /* codes of warnings */
};

static inline bool gate_is_on(const struct gate_options *options)
{
	return options->limits.len > 0 || options->policy.rules.len > 0;
}

/* What a result's figures count. With listings, that is not quite a function or a selection. */
enum judged_part {
	JUDGED_TOTAL,
	JUDGED_SELECTION,        /* the functions that --only and --ignore leave */
	JUDGED_LISTED_SELECTION, /* the listed rows of those that --only chooses */
	JUDGED_ALL_BUT_IGNORED,  /* the total, less the listed rows of the ignored functions */
	JUDGED_FUNCTION,
	JUDGED_LISTED_FUNCTION, /* its listed rows */
	JUDGED_UNLISTED         /* all that the listings omit, against a limit on functions */
};

/* One total or one function, against one limit. */
struct limit_result {
	const struct gate_limit *limit;
	size_t rank;                         /* of the limit, among the benchmark's */
	const struct acceptance *acceptance; /* or NULL */
	struct str event;
	struct str name, owner;       /* empty for the total */
	int64_t delta_min, delta_max; /* either may be UNKNOWN */
	int64_t base;                 /* or UNKNOWN */
	int64_t allowed;
	int64_t iterations; /* that these are for; or 0 */
	enum judged_part part;
	bool is_over; /* surely; then `allowed` is for the largest base, and else the smallest */
	bool has_open_base; /* a threshold may hide some of the base */
};

typedef VEC(struct limit_result) result_list;

/* Whether all of the range is within the limit. */
static inline bool result_holds(const struct limit_result *result)
{
	return !result->is_over && result->delta_max != UNKNOWN &&
	       result->delta_max <= result->allowed;
}

/* From the best to the worst. */
enum outcome {
	OUTCOME_NONE, /* there is no limit */
	OUTCOME_PASS,
	OUTCOME_INCONCLUSIVE,
	OUTCOME_FAIL
};

/* As "PASS". */
const char *outcome_name(enum outcome outcome);

/* What keeps a verdict from being PASS or FAIL. */
struct doubts {
	str_list codes;    /* of the warnings, each once */
	struct str reason; /* the first one's message */
};

struct verdict {
	enum outcome outcome;
	struct benchmark_rules rules; /* without the limits that later ones replace */
	result_list violations;       /* only of a FAIL: totals first, then by excess */
	result_list undecided; /* for each limit that a range crosses, the worst such range */
	result_list accepted, passed_totals;
	struct doubts doubts;
	bool is_reason_undecided; /* the doubts' reason is the first of `undecided` */
	str_list waived;          /* the codes that --allow-incomplete kept from being doubts */
	str_list accept_lines;    /* which would accept the violations */
};

/* rules.c: what is asked of a benchmark. `options` gives the command line's --ignore and --only. */
struct benchmark_rules gate_rules(struct arena *arena, const struct gate_options *gate,
                                  const struct diff_options *options, struct benchmark_name name);

/* Tallies the events that `verdict->rules` limit, and holds them against those limits. */
bool gate_judge(struct diff *diff, struct diag *diag, struct verdict *verdict);

/* The total, as far as --only and --ignore leave it, against one limit. */
struct limit_result gate_weigh_total(const struct diff *diff, const struct event_diff *event,
                                     const struct gate_limit *limit);

/* waive.c */
void gate_waive(struct arena *arena, const struct policy *policy, const struct diff *diff,
                struct verdict *verdict);

/*
 * doubts.c: sets the outcome, given the pair's own warnings. `earlier` has those from before a
 * suite was read, or is NULL.
 */
void gate_decide(const struct gate_options *options, const struct diff *diff, struct diag *diag,
                 const struct diag *earlier, struct verdict *verdict);

/* Adds a warning about a suite as a whole to the doubts, or to those that are waived. */
void gate_note_doubt(struct arena *arena, const struct gate_options *options,
                     const struct warning *warning, struct doubts *doubts, str_list *waived);

/* Adds the codes that the list lacks. They are constants, so they outlive any arena. */
void codes_add(struct arena *arena, str_list *codes, str_list more);

/* Reads the value of --allow-incomplete. */
bool gate_waive_codes(struct gate_options *options, const char *codes, struct diag *diag);
bool gate_waives(const struct gate_options *options, const char *code);

/* Whether a limit could not be judged with that doubt about everything. */
static inline bool gate_stops_for(const struct gate_options *options, const char *code)
{
	return gate_is_on(options) && !gate_waives(options, code);
}

/* Whether a warning means that even the total may be wrong, in either direction. */
bool gate_means_broken_run(const char *code);

/* wording.c: "instructions" for Ir. NULL for an event that we have no words for. */
const char *event_in_words(struct str name);

/*
 * A result's sentence is the event, its scope (as " in "), any function's name, and then words such
 * as " rose 28.24% (+265,022); the limit is 2%". Only the event and the name are an input's text.
 */
const char *result_scope(const struct limit_result *result);
void result_add_words(struct buf *out, const struct limit_result *result);

/* The whole sentence as plain text. */
struct str result_sentence(struct arena *arena, const struct limit_result *result);

/* Fails if an --only from `first` on matched no function, as `matched` tells for each. */
bool gate_check_only(const pattern_list *only, size_t first, const bool *matched,
                     struct diag *diag);

/* The error for a limits file that has a limit for none of the `count` benchmarks. */
bool gate_fail_for_no_limit(const struct gate_options *options, struct str benchmark, size_t count,
                            struct diag *diag);

/* Under --strict, turns the first warning into an error. */
bool gate_check_strictly(const struct gate_options *options, struct diag *diag);

/* The events that must be recorded for the limits, and for `compared` unless that is NULL. */
str_list gate_list_events(struct arena *arena, const struct gate_options *options,
                          const char *compared);

/* The event that a limit is for, or NULL after an error. */
struct event_diff *gate_event(const struct diff *diff, const struct limit *limit,
                              struct diag *diag);

#endif
