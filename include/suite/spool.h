/* Internal. A place for the sections of a report. */
#ifndef CGDELTA_SUITE_SPOOL_H
#define CGDELTA_SUITE_SPOOL_H

#include <stdio.h>

#include "base/diag.h"

/* Start one as {.memory.arena = arena}. */
struct spool {
	struct buf memory; /* the first sections */
	FILE *file;        /* the rest */
	uint64_t size;
};

/* The text then stands at what `size` was before. */
bool spool_add(struct spool *spool, struct str text, struct diag *diag);

/* Appends to `out`. */
bool spool_read(struct spool *spool, uint64_t at, size_t size, struct buf *out, struct diag *diag);

void spool_close(struct spool *spool);

#endif
