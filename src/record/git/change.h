/* The patch between two sources. */
#ifndef CGDELTA_RECORD_GIT_CHANGE_H
#define CGDELTA_RECORD_GIT_CHANGE_H

#include "source.h"

/* Whatever the files hold, patch_read() accepts the result. */
bool change_write(const struct repository *repository, const struct source *from,
                  const struct source *to, const char *path);

#endif
