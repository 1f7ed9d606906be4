/* Directories that one process uses at a time, and that anyone may remove once it is gone. */
#ifndef CGDELTA_RECORD_WORKSPACE_CLAIM_H
#define CGDELTA_RECORD_WORKSPACE_CLAIM_H

#include "base/diag.h"

/* A directory with this file stays while the path that the file holds exists. */
#define CLAIM_KEPT "kept"

/*
 * Makes the directory, for this user alone, and locks it. Returns the lock's descriptor, or -1
 * after an error. `on_wait` is told if another process has it.
 */
int claim_take(const char *directory, void (*on_wait)(const char *), struct diag *diag);

/* Removes all but the lock. */
bool claim_empty(const char *directory, struct diag *diag);

/* Removes the directory, unless it is kept. False if it is in use, and `waits` is not set. */
bool claim_sweep(struct arena *arena, const char *directory, bool waits);

/* The same for each directory in `parent` whose name has the prefix. */
void claim_sweep_all(struct arena *arena, const char *parent, const char *prefix);

#endif
