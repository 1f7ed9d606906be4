/*
 * What both searches work with.
 *
 *   search.c     plans, measures the two sides, and runs the searches
 *   budget.c     measures more trees, up to the limit on builds
 *   comparison.c compares two builds
 *   commits.c    --commits: which commit to measure next; weights.c says which are suspect
 *   reverts.c    --verify: which edits to leave out next; rescue.c says what else they need
 */
#ifndef CGDELTA_RECORD_SEARCH_STATE_H
#define CGDELTA_RECORD_SEARCH_STATE_H

#include <math.h>

#include "../search_builds.h"
#include "../workspace/files.h"
#include "record/search.h"

/* One benchmark, between two builds. For a measured function, counts are for as many calls as the
 * sides'. */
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
	struct build_result *sides[SIDES];
	struct build_comparison *whole; /* of the two sides */
};

/* budget.c */
size_t search_room(const struct search_state *search); /* how many builds may be measured next */
void search_measure(struct search_state *search, struct build_result *const *builds, size_t count);
void search_announce(const struct search_state *search, const char *format, ...) PRINTF_LIKE(2, 3);
/* Says what a commit or an edit costs in a benchmark. */
void search_announce_cost(const struct search_state *search, size_t benchmark, int64_t delta,
                          const char *place);

/* It ran all that the sides ran, and shows no new symptom of a broken run. It is that side of the
 * comparison. */
bool search_trusts(const struct search_state *search, const struct build_result *build,
                   const struct build_comparison *comparison, enum side side);

/* comparison.c. Any error is in the result's own diag. Free its arena once it is of no more use. */
struct build_comparison *compare_builds(const struct search_state *search,
                                        const struct build_result *from,
                                        const struct build_result *to, bool wants_edits);

/* weights.c. By commit: how likely it is to have made the comparison of the first and the last. */
double *weigh_commits(const struct search_state *search, commit_history history,
                      struct build_comparison *comparison);

/* rescue.c. The edits, of those not yet left out, that hold the names in a build's errors. */
edit_list find_needed_edits(struct arena *arena, const struct patch *patch, struct str errors,
                            edit_list left_out);

void search_commits(struct search_state *search, commit_history history);
void search_reverts(struct search_state *search);

#endif
