/* Runs the user's build command. */
#ifndef CGDELTA_RECORD_MEASURE_BUILD_H
#define CGDELTA_RECORD_MEASURE_BUILD_H

#include "trial.h"

/* For each trial that has not failed, several at once. Stops if a required one fails. */
void builds_run(struct trial *trials, size_t count, const struct recipe *recipe,
                const struct workspace *workspace);

#endif
