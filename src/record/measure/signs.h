/* Looks in the evidence for signs that a run measured something else than was meant. */
#ifndef CGDELTA_RECORD_MEASURE_SIGNS_H
#define CGDELTA_RECORD_MEASURE_SIGNS_H

#include "log.h"
#include "trial.h"

/* What one run's log shows. `has_doubled` is from dumps_choose(). */
void signs_check_run(const char *label, const struct log_summary *log, bool has_doubled,
                     const struct valgrind *valgrind, struct diag *diag);

/* Whether what ran is what the trial built. The builds ran between the two times. */
void signs_check_origins(struct trial *trial, struct timespec from, struct timespec to);

/* What shows only against another trial of the same tasks. That may be NULL. */
void signs_compare(const struct trial *trial, const struct trial *other, struct diag *diag);

/* Why a trial's profiles might have no lines of the program's own, and what to do about it. */
const char *signs_why_no_lines(const struct trial *trial);

#endif
