/* Internal. Threads that all run one function, which takes jobs for as long as any are left. */
#ifndef CGDELTA_BASE_WORKERS_H
#define CGDELTA_BASE_WORKERS_H

#include <stddef.h>

size_t workers_available(void);

/* Runs `work(argument)` on up to `count` threads, this one among them, and waits for them. */
void workers_run(size_t count, void *(*work)(void *), void *argument);

#endif
