/* Checks that each run's processes were counted once, and did their work. */
#ifndef CGDELTA_RECORD_MEASURE_CHECKS_H
#define CGDELTA_RECORD_MEASURE_CHECKS_H

#include "build.h"
#include "log.h"

struct checked_task {
	const struct build *build;
	size_t task;
	struct diag *diag;
};

/* In a suite, the warning names that benchmark, and casts doubt on no other. */
void task_warn(const struct checked_task *checked, const char *code, const char *format, ...)
        PRINTF_LIKE(3, 4);

struct finished_run {
	const char *label;
	const struct log_summary *log;
	const char *replaced; /* from its trace */
	bool has_doubled;     /* from dumps_choose() */
	bool is_for_heap, avoids_patterns;
};

void check_run(const struct checked_task *checked, const struct finished_run *run);

/* How the processes ended, against another build of the same tasks. That may be NULL. */
void check_endings(const struct build *build, const struct build *other, struct diag *diag);

/* Why a build's profiles might have no lines of the program's own, and what to do about it. */
const char *check_why_no_lines(const struct build *build);

#endif
