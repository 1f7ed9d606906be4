/* Checks that each run's processes were counted once, did their work, and used their own tree. */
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
void check_run(const struct valgrind_job *job, bool has_doubled);

/* How the processes ended, against another build of the same tasks. That may be NULL. */
void check_endings(const struct build *build, const struct build *other, struct diag *diag);

/* Why a build's profiles might have no lines of the program's own, and what to do about it. */
const char *check_why_no_lines(const struct build *build);

/* origins.c. Call it after the runs, while the tree stands. */
void origins_note(struct build *build);

/* origins.c. Both builds have trees, and the same tasks. */
void origins_check(const struct build *build, const struct build *other,
                   const struct recipe *recipe, struct diag *diag);

#endif
