/* What suite.c needs besides the pipeline: the files to pair, and a place for the sections. */
#ifndef CGDELTA_CLI_SUITE_H
#define CGDELTA_CLI_SUITE_H

#include <stdio.h>

#include "cli.h"

struct file {
	const char *path;
	struct str relative; /* to its directory, and without the ending of an earlier result */
	struct str name;     /* of its benchmark */
	/* Another file that differs only in a process id or ".gz", so that both keep theirs; or
	 * NULL. */
	const char *namesake;
	enum side side;
	size_t run;         /* which of that side's directories it is in */
	bool is_regular;    /* a pipe or a device could block for ever, so it is never opened */
	bool is_left_empty; /* by Callgrind, beside the files of its threads */
	bool is_replaced;   /* by those, so it belongs to no benchmark */
};

typedef VEC(struct file) file_list;

/* The files of one benchmark. */
struct file_pair {
	struct str name;
	file_list *runs[SIDES];          /* by directory: the files that add up; or none */
	const struct file *first[SIDES]; /* of all those; one may be NULL */
};

struct pairing {
	VEC(struct file_pair) pairs; /* sorted by name */
	str_list other_baselines;    /* in a single directory, once for each file */
};

/* pairing.c */
bool pair_files(const struct options *options, struct pairing *pairing, struct diag *diag);

/* A side's directories. A single one serves both. */
const text_list *roots_of(const struct options *options, enum side side);

/* The error of a first run. Scripts look for its first words. */
bool fail_for_no_base(const struct options *options, struct pairing *pairing, struct diag *diag);

/* walk.c: the files below a directory, in no order, and still without names. */
bool walk_directory(const char *root, file_list *files, struct diag *diag);

/* slices.c: gives one name to the files of one run. */
bool join_slices(file_list *files, struct diag *diag);

bool fail_for_namesakes(const char *path, const char *namesake, struct diag *diag);

/* file_names.c: whether a file that holds no profile was meant to. */
bool is_named_like_a_profile(const struct file *file);

struct str without_gz(struct str path);

/* Stores the id in `pid`, if there is one and that is not NULL. */
struct str without_process_id(struct arena *arena, struct str path, int64_t *pid);

/* ".old", ".base@NAME", or nothing. */
struct str earlier_ending(struct str path);

/* What a name would mean if its file were a slice of a run. */
struct numbered_name {
	struct str stem;           /* without the numbers */
	struct str process;        /* the stem, but with Valgrind's process id */
	int64_t pid, dump, thread; /* or 0 */
	bool is_gungrauns;
	bool is_in_own_directory; /* one named after the benchmark, as gungraun makes */
};

struct numbered_name numbered_name_of(struct arena *arena, struct str path);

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
