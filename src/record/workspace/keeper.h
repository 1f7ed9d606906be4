/* The process that stands between cgdelta and a program that it starts. */
#ifndef CGDELTA_RECORD_WORKSPACE_KEEPER_H
#define CGDELTA_RECORD_WORKSPACE_KEEPER_H

#include "process.h"

/* The keeper writes two: when the program has started or cannot, and when it has ended. */
struct keeper_report {
	const char
	        *obstacle; /* the path at fault; valid in cgdelta, of which the keeper is a copy */
	int error;
	int status;
	bool has_descendants; /* so the keeper stays */
};

/*
 * Call it in a new child, with every signal blocked. It ends when the program and all that it
 * started have; it ends them first on SIGTERM, or when the workspace is closed.
 */
_Noreturn void keeper_run(const struct process *process, const char *program,
                          const struct workspace *workspace, int reports);

#endif
