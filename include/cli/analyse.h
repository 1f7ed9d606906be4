/* Internal. The pipeline, from two profiles to all that a format needs. */
#ifndef CGDELTA_CLI_ANALYSE_H
#define CGDELTA_CLI_ANALYSE_H

#include "report/report.h"

struct analysis {
	const struct diff_options *diff;
	const struct gate_options *gate;
	const struct view_options *view;
	const char *explain; /* or NULL */
	const struct format *format;
};

/* `benchmark` names the pair within a suite, or is empty. Uses the diag's arena. */
bool analyse(const struct analysis *analysis, struct pair *pair, struct str benchmark,
             struct diag *diag, struct report *report);

/* Adds what is kept of a report to the suite, in the arena of the suite's diag. */
void analysis_keep(const struct analysis *analysis, const struct report *report,
                   struct suite *suite);

/* Once every pair is kept: sums the suite up, and fails if its verdict could not be trusted. */
bool analysis_conclude(const struct analysis *analysis, struct suite *suite);

#endif
