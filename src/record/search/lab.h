/*
 * What both searches work with.
 *
 *   search.c     plans, measures the two sides, and runs the searches
 *   lab.c        measures probes, and counts the builds
 *   contrast.c   compares two probes
 *   commits.c    --commits: which commit to measure next; weights.c says which are suspect
 *   variants.c   --verify: which edits to leave out next; rescue.c says what else they need
 */
#ifndef CGDELTA_RECORD_SEARCH_LAB_H
#define CGDELTA_RECORD_SEARCH_LAB_H

#include "../probe.h"
#include "record/search.h"

/* One benchmark, between two probes. For a region, counts are for as many calls as the sides'. */
struct change {
	bool is_compared; /* both have the benchmark */
	struct str event;
	int64_t base, delta, calls;
	int64_t sure_delta;   /* without what is ignored, and as near to 0 as the runs allow */
	int64_t gross_change; /* the larger of the rows' sure rises and their sure falls */
	int64_t skipped;      /* what its base saves by leaving undone what both sides do alike */
	struct names steady;  /* for the two sides: the functions that cost them the same */
	bool output_differs;
	VEC(struct commit_edit) edits;
};

/* What the profiles say of one edit. */
struct lead {
	double suspicion; /* only the ratios mean anything */
	bool has_run;
	bool joins_next; /* blame takes the two for one */
};

struct contrast {
	struct arena arena;
	struct diag diag;
	struct change *changes; /* by benchmark */
	struct patch patch;     /* this and the leads are there only if they were asked for */
	struct lead *leads;     /* by edit */
};

struct lab {
	const struct search_options *options;
	struct recorder *recorder;
	struct diag *diag;
	struct provenance *provenance;
	size_t places;      /* for probes at once */
	size_t most_builds; /* for the search in hand */
	size_t benchmark_count;
	struct probe *sides[SIDES];
	struct contrast *whole; /* of the two sides */
};

/* lab.c */
size_t lab_room(const struct lab *lab); /* how many probes may be measured next */
void lab_measure(struct lab *lab, struct probe *const *probes, size_t count);
void lab_announce(const struct lab *lab, const char *format, ...) PRINTF_LIKE(2, 3);
struct probe *lab_probe_of_step(const struct lab *lab, const struct step *step);

/* It ran all that the sides ran, and shows no new sign of breaking. It is that side of the
 * contrast. */
bool lab_trusts(const struct lab *lab, const struct probe *probe, const struct contrast *contrast,
                enum side side);

/* contrast.c. Any error is in the result's own diag. Free its arena once it is of no more use. */
struct contrast *contrast_make(const struct lab *lab, const struct probe *from,
                               const struct probe *to, bool wants_edits);

/* weights.c. By step: how likely it is to have made the contrast of the first and the last. */
double *weigh_steps(const struct lab *lab, step_list steps, struct contrast *contrast);

/* rescue.c. The edits, of those not yet left out, that hold the names in a build's errors. */
edit_list find_needed_edits(struct arena *arena, const struct patch *patch, struct str errors,
                            edit_list left_out);

void search_commits(struct lab *lab, step_list steps);
void search_reverts(struct lab *lab);

#endif
