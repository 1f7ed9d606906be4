/* A line on a terminal's standard error, once reading has taken a second. Any thread may add. */
#ifndef CGDELTA_CLI_PROGRESS_H
#define CGDELTA_CLI_PROGRESS_H

#include <stdint.h>

/* `bytes` is all that is to be read, or 0 if that is not known. */
void progress_expect(uint64_t bytes);
void progress_add(uint64_t bytes);
void progress_wipe(void);

#endif
