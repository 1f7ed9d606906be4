/* Checks that each run's processes were counted once, and did their work. */
#ifndef CGDELTA_RECORD_MEASURE_CHECKS_H
#define CGDELTA_RECORD_MEASURE_CHECKS_H

#include "job.h"

struct checked_task {
	const struct build *build;
	size_t task;
	struct diag *diag;
};

/* In a suite, the warning names that benchmark, and casts doubt on no other. */
void task_warn(const struct checked_task *checked, const char *code, const char *format, ...)
        PRINTF_LIKE(3, 4);

/* `has_doubled` is from dumps_choose(). */
void check_run(const struct valgrind_job *job, const struct log_summary *log, bool has_doubled);

/* How the processes ended, against another build of the same tasks. That may be NULL. */
void check_endings(const struct build *build, const struct build *other, struct diag *diag);

/* Why a build's profiles might have no lines of the program's own, and what to do about it. */
const char *check_why_no_lines(const struct build *build);

#endif
