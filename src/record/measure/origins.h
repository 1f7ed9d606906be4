/* Checks that each run took its code and its data from its own tree. */
#ifndef CGDELTA_RECORD_MEASURE_ORIGINS_H
#define CGDELTA_RECORD_MEASURE_ORIGINS_H

#include "build.h"

/* Call it after the runs, while the tree stands.   */
void origins_note(struct build *build);

/* Both builds have trees, and the same tasks. */
void origins_check(const struct build *build, const struct build *other,
                   const struct recipe *recipe, struct diag *diag);

#endif
