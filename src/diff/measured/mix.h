/* Warns where a measured function's cost per call is not what it seems. */
#ifndef CGDELTA_DIFF_MEASURED_MIX_H
#define CGDELTA_DIFF_MEASURED_MIX_H

#include "diff/measured.h"

/* Before any scaling, with each side's calls counted. */
void mix_check(const struct names *names, const struct profile *const profiles[SIDES],
               struct diag *diag);

#endif
