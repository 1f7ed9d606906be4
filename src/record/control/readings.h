/* What the profiles of a benchmark say about how far one run of it can be trusted. */
#ifndef CGDELTA_RECORD_CONTROL_READINGS_H
#define CGDELTA_RECORD_CONTROL_READINGS_H

#include "../recorder.h"

/* How far a run is from its control. */
struct gap {
	bool is_known;  /* the control could be measured and read */
	bool is_steady; /* within a few instructions */
	double share;   /* of the run's cost */
};

/* What the first run of each side shows. */
struct first_look {
	bool is_over_a_limit;
	/* The least noise, as a share of the base, that could turn a verdict or be the change. */
	double leeway;
};

/* A recording's cost; for a measured function, per call. */
struct run_cost {
	double cost;
	int64_t calls; /* or 0 */
};

/* Whatever is wrong with a profile is left for the comparison itself to say. */
struct gap read_gap(const struct recorder *recorder, size_t task, const char *run,
                    const char *control);
struct first_look read_first_look(const struct recorder *recorder, size_t task, const char *base,
                                  const char *cand);
struct run_cost read_run_cost(const char *profile);

#endif
