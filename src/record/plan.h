/* The commands to measure: checked, split into words, and each with a name for its file. */
#ifndef CGDELTA_RECORD_PLAN_H
#define CGDELTA_RECORD_PLAN_H

#include "measure/build.h"
#include "record/record.h"

struct record_plan {
	task_list tasks[SIDES];            /* as many on each side, under the same names */
	bench_command_list benches[SIDES]; /* if there are any, the tasks are known once built */
	size_t sides;                      /* 1 for --record, which has only a base */
};

bool plan_make(const struct record_options *options, struct diag *diag, struct record_plan *plan);

#endif
