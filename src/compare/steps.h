/* The steps of compare_pair. */
#ifndef CGDELTA_COMPARE_STEPS_H
#define CGDELTA_COMPARE_STEPS_H

#include "compare.h"

/* metrics.c: finds the events that both sides have, and picks the one to compare. */
bool metrics_choose(struct arena *arena, struct comparison *comparison, const char *wanted,
                    struct diag *diag);

/* warnings.c */
void warn_of_the_runs(const struct comparison *comparison, struct diag *diag);

/* tally.c: a row for each file, object or location that has a function not ignored. */
row_list tally_groups(struct arena *arena, const struct comparison *comparison);

/* Sets the delta, its range and the status from the row's costs. */
void row_settle(struct row *row, const bool is_listed[SIDES]);

/* rank.c: sorts the rows, and folds those that are not shown into the sums. */
void rank_rows(struct comparison *comparison, row_list rows, const struct compare_options *options);

#endif
