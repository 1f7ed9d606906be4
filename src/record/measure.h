/* Runs programs under Valgrind, several at once, each into one profile. */
#ifndef CGDELTA_RECORD_MEASURE_H
#define CGDELTA_RECORD_MEASURE_H

#include "trees.h"
#include "valgrind.h"

struct measurement {
	const char *label; /* for messages: the side and the command */
	const char *command;
	text_list words;
	const char *directory;     /* to run in; or NULL for ours */
	const char *profile;       /* to write */
	const struct trees *trees; /* that it was built in; or NULL */
};

typedef VEC(struct measurement) measurement_list;

/* Stops at the first that fails. `scratch` is an absolute path. */
bool measure_all(measurement_list measurements, const struct valgrind *valgrind,
                 const struct record_options *options, const char *scratch, struct diag *diag);

#endif
