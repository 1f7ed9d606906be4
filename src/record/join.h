/* Makes one profile of the many files that the processes of one run wrote. */
#ifndef CGDELTA_RECORD_JOIN_H
#define CGDELTA_RECORD_JOIN_H

#include "diag.h"

bool join_profiles(text_list parts, const char *command, const char *path, struct diag *diag);

#endif
