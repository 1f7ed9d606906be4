/*
 * What both searches work with.
 *
 *   search.c     plans, measures the two sides, and runs the searches
 *   builds.c     builds and measures more trees; history.c lists the commits that have them
 *   budget.c     keeps to the limit on builds, and says which builds to believe
 *   comparison.c compares two builds
 *   commits.c    --commits: which commit to measure next; weights.c says which are suspect
 *   reverts.c    --verify: which edits to leave out next; rescue.c says what else they need
 */
#ifndef CGDELTA_RECORD_SEARCH_STATE_H
#define CGDELTA_RECORD_SEARCH_STATE_H

#include <math.h>

#include "../recorder.h"
#include "../workspace/files.h"
#include "record/search.h"

/*
 * One benchmark, between two builds. For a measured function, the counts are scaled to the number
 * of calls at which the two sides are compared.
 */
struct change {
	bool is_compared; /* both have the benchmark */
	struct str event;
	int64_t base, delta, calls;
	int64_t sure_delta;   /* the least that the runs allow, less ignored rows; 0 for jitter */
	int64_t gross_change; /* the larger of the lines' sure rises and their sure falls */
	struct names steady;  /* for the two sides: the functions that cost them the same */
	/*
	 * What the first build saves in steady functions that cost it under half as much. That is
	 * work left undone, as when a program exits early.
	 */
	int64_t skipped;
	bool output_differs;
	commit_edit_list edits;
};

/* What the profiles say of one edit, in shares of the base's cost, summed over the benchmarks. */
struct lead {
	double finding;   /* the size of the finding that holds it; or 0 */
	double suspicion; /* how much of the gross change may be its doing */
};

struct build_comparison {
	struct arena arena;
	struct diag diag;
	struct change *changes; /* by benchmark */
	struct patch patch;     /* this and the rest are there only if they were asked for */
	struct lead *leads;     /* by edit */
	bool *has_cost;         /* by file of the patch */
};

struct search_state {
	const struct search_options *options;
	const struct record_options *record;
	struct recorder *recorder;
	struct diag *diag;
	struct provenance *provenance;
	size_t most_builds; /* for the search in hand */
	size_t benchmark_count;
	size_t builds_begun;
	struct build *sides;            /* the recorder's */
	struct build_comparison *whole; /* of the two sides */
};

enum {
	MOST_BUILDS_AT_ONCE = 2 /* as there are two trees */
};

/* A tree that does not build or run is an answer, and not an error. */
static inline bool does_not_build(const struct build *build)
{
	return build->diag.failed && build->outcome != BUILD_DOES_NOT_RUN;
}

static inline bool has_benchmark(const struct build *build, size_t benchmark)
{
	return !build->diag.failed && build->run_info[benchmark].absence == ABSENT_NOTHING;
}

/* builds.c. These are still to be measured. `owner` is for messages, as in "reverted build 1's". */
struct build *build_of_commit(struct search_state *search, const char *commit);
struct build *build_without(struct search_state *search, const struct patch *patch, edit_list edits,
                            const char *owner);
void search_measure(struct search_state *search, struct build *const *builds, size_t count);

/* Before record_check(): has a commit's build stand for the base from here on. */
void build_make_base(struct recorder *recorder, const struct build *build);

/* The patch lives in the diag's arena. */
bool builds_diff(struct recorder *recorder, const struct build *from, const struct build *to,
                 struct diag *diag, struct patch *patch);

/* One state on the way from the base to the candidate. */
struct commit {
	const char *id; /* or NULL for the uncommitted work */
	const char *tree;
	struct str subject;
	bool is_base_only; /* it is older than the base, and is where the first parents begin */
};

typedef VEC(struct commit) commit_history;

/* history.c. The base, and then each state along the candidate's first parents. */
bool history_list(struct recorder *recorder, commit_history *history);

/* For each commit but the first, its diff of those files, with no context. Empty if git fails. */
struct str *history_diff(struct recorder *recorder, commit_history history, str_list files,
                         struct arena *arena);

/* budget.c */
size_t search_room(const struct search_state *search); /* how many builds may be measured next */
void search_announce(const struct search_state *search, const char *format, ...) PRINTF_LIKE(2, 3);
/* Says what a commit or an edit costs in a benchmark. */
void search_announce_cost(const struct search_state *search, size_t benchmark, int64_t delta,
                          const char *place);

/*
 * Whether the build ran every benchmark that the two sides ran, with no new symptom of a broken
 * run. `side` says which side of the comparison the build is.
 */
bool search_trusts(const struct search_state *search, const struct build *build,
                   const struct build_comparison *comparison, enum side side);

/* comparison.c. Any error is in the result's own diag. Free its arena once it is of no more use. */
struct build_comparison *compare_builds(const struct search_state *search, const struct build *from,
                                        const struct build *to, bool wants_edits);

/* weights.c. By commit: how likely it is to have made the comparison of the first and the last. */
double *weigh_commits(const struct search_state *search, commit_history history,
                      struct build_comparison *comparison);

/* rescue.c. The edits, of those not yet left out, that hold the names in a build's errors. */
edit_list find_needed_edits(struct arena *arena, const struct patch *patch, struct str errors,
                            edit_list left_out);

void search_commits(struct search_state *search, commit_history history);
void search_reverts(struct search_state *search);

#endif
