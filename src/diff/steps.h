/* The steps of diff_join and diff_add_up. */
#ifndef CGDELTA_DIFF_STEPS_H
#define CGDELTA_DIFF_STEPS_H

#include "diff/diff.h"

/* events.c: finds the events that both sides have, and picks the one to compare. */
bool events_join(struct arena *arena, struct diff *diff, struct diag *diag);

/* warnings.c */
void warn_of_the_runs(const struct diff *diff, struct diag *diag);
bool warn_of_a_broken_graph(const struct diff *diff, struct diag *diag); /* if it did */

/* tally.c: the compared event's rows, as --by and --inclusive ask for them. */
row_list tally_rows(struct arena *arena, const struct diff *diff);

/* The event's rows by function, and its chosen total; once. */
void tally_event(struct arena *arena, const struct diff *diff, struct event_diff *event);

/* sampling.c: needs the compared event's rows. */
struct sampling sampling_infer(const struct diff *diff);
void sampling_widen(struct noise_range *noise, const int64_t costs[SIDES], int64_t period,
                    double deviations);

/* noise.c: the ranges, of runs or of samples. */
bool noise_of_event(struct arena *arena, const struct diff *diff, struct event_diff *event,
                    struct diag *diag);
void noise_of_rows(struct arena *arena, const struct diff *diff);

#endif
