/* The commands to measure: checked, split into words, and each with a name for its file. */
#ifndef CGDELTA_RECORD_PLAN_H
#define CGDELTA_RECORD_PLAN_H

#include "record.h"

struct benchmark {
	const char *file_name; /* NAME.out */
	const char *commands[SIDES];
	text_list words[SIDES];
};

struct plan {
	VEC(struct benchmark) benchmarks;
	size_t sides; /* 1 for --record, which has only a base */
};

bool plan_make(const struct record_options *options, struct diag *diag, struct plan *plan);

#endif
