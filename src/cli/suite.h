/* What suite.c needs besides the pipeline: the files to pair, and a place for the sections. */
#ifndef CGDELTA_CLI_SUITE_H
#define CGDELTA_CLI_SUITE_H

#include <stdio.h>

#include "diag.h"

struct file {
	struct str name; /* the relative path, without a process id or ".gz" */
	const char *path;
	/* Another file that differs only in those, so that both keep theirs; or NULL. */
	const char *namesake;
	bool is_regular; /* a pipe or a device could block for ever, so it is never opened */
};

typedef VEC(struct file) file_list;

/* walk.c: the files below a directory, sorted by name. */
bool walk_directory(const char *root, file_list *files, struct diag *diag);

/* file_names.c: whether a file that holds no profile was meant to. */
bool is_named_like_a_profile(const struct file *file);

/* Whether `name` is that of a thread's file, from the run whose main file is `main_name`. */
bool is_thread_of(struct str name, struct str main_name);

/* spool.c. Start one as {.memory.arena = arena}. */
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
