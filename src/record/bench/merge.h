/* Adds and subtracts Callgrind's dumps, line by line, into one that stands for a whole run. */
#ifndef CGDELTA_RECORD_BENCH_MERGE_H
#define CGDELTA_RECORD_BENCH_MERGE_H

#include "base/diag.h"

/* Callgrind must have had these. */
void merge_add_options(struct arena *arena, text_list *options);

struct merge *merge_begin(void);

/* The weight is 1 or -1. */
void merge_add(struct merge *merge, const char *path, int weight, struct diag *diag);

/* Writes the sum, and frees the merge. What only the subtracted dumps have is dropped. */
bool merge_end(struct merge *merge, const char *path, struct diag *diag);

#endif
