/*
 * Internal. Recording in stages, for a driver that builds more trees than the two sides.
 * A tree that does not build or run is an answer, and not an error.
 */
#ifndef CGDELTA_RECORD_SEARCH_BUILDS_H
#define CGDELTA_RECORD_SEARCH_BUILDS_H

#include "record/record.h"

/* record_make() is these four in turn. The third reports a side that could not be measured. */
bool record_begin(const struct record_options *options, struct diag *diag,
                  struct recordings *recordings);
void record_measure(struct recorder *recorder, bool is_search, bool may_lack_base);
bool record_check(struct recorder *recorder);
bool record_end(struct recorder *recorder);

struct benchmark_result {
	struct str name;
	text_list runs;  /* its recordings; none if the tree lacks it */
	uint64_t output; /* a hash of what it printed */
	size_t faults;   /* processes that died of one */
};

enum result_outcome {
	RESULT_MEASURED,
	RESULT_DOES_NOT_BUILD,
	RESULT_DOES_NOT_RUN
};

struct build_result {
	enum result_outcome outcome;
	VEC(struct benchmark_result) benchmarks; /* the same ones in every build */
	const struct diag *diag;                 /* why it failed, and its warnings */
	struct str build_output;                 /* the start of it, if the build failed */
	struct build *build;
};

enum {
	MOST_BUILDS_AT_ONCE = 2 /* at once, as there are two trees */
};

/* After record_measure(). */
struct build_result *build_of_side(struct recorder *recorder, enum side side);

/* These are still to be measured. `owner` is for messages, as in "reverted build 1's". */
struct build_result *build_of_commit(struct recorder *recorder, const char *commit);
struct build_result *build_without(struct recorder *recorder, const struct patch *patch,
                                   edit_list edits, const char *owner);

bool builds_have_same_files(const struct build_result *one, const struct build_result *other);
void search_builds_measure(struct recorder *recorder, struct build_result *const *results,
                           size_t count);

/* Before record_check(): has a commit's build stand for the base from here on. */
struct build_result *build_make_base(struct recorder *recorder, const struct build_result *result);

/* The patch lives in the diag's arena. */
bool builds_diff(struct recorder *recorder, const struct build_result *from,
                 const struct build_result *to, struct diag *diag, struct patch *patch);

/* One state on the way from the base to the candidate. */
struct commit {
	const char *id; /* or NULL for the uncommitted work */
	const char *tree;
	struct str subject;
	bool is_base_only; /* it is older than the base, and is where the first parents begin */
};

typedef VEC(struct commit) commit_history;

/* The base, and then each state along the candidate's first parents. */
bool history_list(struct recorder *recorder, commit_history *history);

/* For each commit but the first, its diff of those files, with no context. Empty if git fails. */
struct str *history_diff(struct recorder *recorder, commit_history history, str_list files,
                         struct arena *arena);

#endif
