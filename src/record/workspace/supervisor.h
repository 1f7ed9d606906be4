/* The process that stands between cgdelta and a program that it starts. */
#ifndef CGDELTA_RECORD_WORKSPACE_SUPERVISOR_H
#define CGDELTA_RECORD_WORKSPACE_SUPERVISOR_H

#include "process.h"

/* The supervisor writes two: when the program has started or cannot, and when it has ended. */
struct supervisor_report {
	const char *path_at_fault; /* the path at fault; valid in cgdelta, of which the supervisor
	                              is a copy */
	int error;
	int status;
	bool has_descendants; /* so the supervisor stays */
};

/*
 * Call it in a new child, with every signal blocked. It ends when the program and all that it
 * started have; it ends them first on SIGTERM, or when the workspace is closed.
 */
_Noreturn void supervisor_run(const struct process *process, const char *program,
                              const struct workspace *workspace, int reports);

#endif
