/* Ends our children and removes the scratch directory, however we ourselves end. */
#ifndef CGDELTA_RECORD_WATCHDOG_H
#define CGDELTA_RECORD_WATCHDOG_H

#include <sys/types.h>

#include "diag.h"

/* Call it before any thread or child is started. */
bool watchdog_start(const char *scratch, struct diag *diag);

/* These name a process group, and do nothing unless the watchdog is running. */
void watchdog_add(pid_t group);
void watchdog_forget(pid_t group);

/* Returns once it has cleaned up. */
void watchdog_finish(void);

/* Asks the groups to end, and kills those that have not within a second. */
void groups_end(const pid_t *groups, size_t count);

#endif
