/* What the steps of pairing share. */
#ifndef CGDELTA_SUITE_FILES_H
#define CGDELTA_SUITE_FILES_H

#include "pairing.h"

/* walk.c: the files below a directory, in no order, and still without names. */
bool walk_directory(const char *root, file_list *files, struct diag *diag);

/* parts.c: gives one name to the files of one run. */
bool join_parts(file_list *files, struct diag *diag);

/* file_names.c */
struct str without_gz(struct str path);

/* Stores the id in `pid`, if there is one and that is not NULL. */
struct str without_process_id(struct arena *arena, struct str path, int64_t *pid);

/* ".old", ".base@NAME", or nothing. */
struct str earlier_ending(struct str path);

/* What a name would mean if its file were a part of a run. */
struct numbered_name {
	struct str stem;           /* without the numbers */
	struct str process;        /* the stem, but with Valgrind's process id */
	int64_t pid, dump, thread; /* or 0 */
	bool is_gungrauns;
	bool is_in_own_directory; /* one named after the benchmark, as gungraun makes */
};

struct numbered_name numbered_name_of(struct arena *arena, struct str path);

#endif
