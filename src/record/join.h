/* Makes one profile of the many files that the processes of one run wrote. */
#ifndef CGDELTA_RECORD_JOIN_H
#define CGDELTA_RECORD_JOIN_H

#include "trees.h"

/* `trees` is NULL unless the program was built in them. */
bool join_profiles(text_list parts, const char *command, const struct trees *trees,
                   const char *path, struct diag *diag);

#endif
