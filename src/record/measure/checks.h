/* Checks that each run measured what it was meant to. */
#ifndef CGDELTA_RECORD_MEASURE_CHECKS_H
#define CGDELTA_RECORD_MEASURE_CHECKS_H

#include "build.h"
#include "log.h"

/* What one run's log shows. `has_doubled` is from dumps_choose(). */
void check_run_log(const char *label, const struct log_summary *log, bool has_doubled,
                   const struct valgrind *valgrind, struct diag *diag);

/* Whether what ran is what this build made. The builds ran between the two times. */
void check_build_origins(struct build *build, struct timespec from, struct timespec to);

/* What shows only against another build of the same tasks. That may be NULL. */
void check_against_other(const struct build *build, const struct build *other, struct diag *diag);

/* Why a build's profiles might have no lines of the program's own, and what to do about it. */
const char *check_why_no_lines(const struct build *build);

#endif
