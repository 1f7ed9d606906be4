/* Internal. What recording knows of a comparison that its profiles do not say. */
#ifndef CGDELTA_RECORD_PROVENANCE_H
#define CGDELTA_RECORD_PROVENANCE_H

#include "record/searched.h"

/* What a candidate cost. */
struct total {
	struct str benchmark, event;
	int64_t cost;
	int64_t calls; /* that the cost is of, for a measured function; otherwise 0 */
};

typedef VEC(struct total) total_list;

/* How many a benchmark's processes made. */
struct system_calls {
	struct str benchmark;
	int64_t count[SIDES];
};

/* All zero for profiles that were given as files. */
struct provenance {
	bool is_recorded;
	struct str revisions[SIDES]; /* as in "main (9f3c2e1)" or "the working tree" */
	bool is_incremental;         /* the builds began from what the last comparison left */
	/* Should a side have no lines of its own: why, or NULL if it was built without them. */
	const char *why_no_lines[SIDES];
	str_list other_outputs; /* the benchmarks whose two sides printed different things */
	str_list same_results;  /* those whose base repeats, and whose sides printed the same */
	str_list steady;        /* those whose base cost the same in its control */
	total_list earlier;     /* from the last comparison, if it had the same base and commands */
	VEC(struct system_calls) system_calls;
	struct searched searched;
};

#endif
