/* Internal. Two directories of profiles: pairs them, and runs the pipeline on one pair at a time.
 */
#ifndef CGDELTA_SUITE_H
#define CGDELTA_SUITE_H

#include "cli.h"

/* Writes the report. On STATUS_ERROR, the cause is in `diag`. */
enum status suite_run(const struct options *options, struct diag *diag);

#endif
