/* Keeps a tree of ours from reaching the user's through a symbolic link. */
#ifndef CGDELTA_RECORD_GIT_LINKS_H
#define CGDELTA_RECORD_GIT_LINKS_H

#include "base/diag.h"

/* What the link holds; or NULL if it is no link. */
const char *link_target(struct arena *arena, const char *path);

/*
 * If the link at `path` below `root` names a place in the user's tree by an absolute path, points
 * it at the same place below `root`. A build would otherwise read the user's files, or overwrite
 * them.
 */
bool link_confine(const char *root, const char *path, const char *users_root, struct diag *diag);

#endif
