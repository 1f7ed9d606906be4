/* The files that the processes of one run write, held against what the log says of them. */
#ifndef CGDELTA_RECORD_MEASURE_DUMPS_H
#define CGDELTA_RECORD_MEASURE_DUMPS_H

#include "base/diag.h"
#include "log.h"

struct collected_file {
	const char *name; /* that Valgrind gave it */
	const char *path; /* or NULL, once it is matched with the log */
};

typedef VEC(struct collected_file) collected_list;

/* Moves each file of `from` into `to`. */
void dumps_collect(struct arena *arena, const char *from, const char *to, collected_list *files);

struct chosen_dumps {
	text_list paths;         /* of those that make the profile */
	VEC(struct dump) logged; /* by path */
	size_t missing;          /* the log names them, but they are not there */
	bool has_doubled;        /* a child repeats costs of its parent's */
};

struct chosen_dumps dumps_choose(struct arena *arena, const struct log *log, collected_list files);

#endif
