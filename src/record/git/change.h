/* The patch between two snapshots. */
#ifndef CGDELTA_RECORD_GIT_CHANGE_H
#define CGDELTA_RECORD_GIT_CHANGE_H

#include "snapshot.h"

/* Whatever the files hold, patch_read() accepts the result. */
bool change_write(const struct repository *repository, const struct snapshot *from,
                  const struct snapshot *to, const char *path);

#endif
