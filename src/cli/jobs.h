/*
 * What compare.c and jobs.c share: the results so far, and the sections that are written of them.
 */
#ifndef CGDELTA_CLI_JOBS_H
#define CGDELTA_CLI_JOBS_H

#include "cli/cli.h"
#include "spool.h"

struct section_place {
	uint64_t at;
	size_t bytes;
};

/* One report in the making. */
struct rendering {
	const struct format *format;
	struct spool spool;
	VEC(struct section_place) sections; /* by the benchmark's id */
};

struct comparison {
	const struct options *options;
	struct analysis analysis;
	struct style style;
	struct suite suite;
	/* For standard output, and then for the page of a GitHub job if that is wanted. */
	struct rendering renderings[2];
	size_t rendering_count;
};

/* Analyses each pair of profiles below the operands, and keeps its results and its sections. */
bool jobs_run(struct comparison *comparison);

#endif
