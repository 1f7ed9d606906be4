/* Other programs, each in a process group of its own, so that an interrupt can end all of it. */
#ifndef CGDELTA_RECORD_PROCESS_H
#define CGDELTA_RECORD_PROCESS_H

#include <sys/types.h>

#include "diag.h"

struct process {
	const char *const *argv;        /* the program is looked for on our own PATH */
	const char *const *environment; /* or NULL for ours */
	const char *directory;          /* or NULL for ours */
	const char *input;              /* a file; or NULL for nothing */
	const char *output;             /* a file, made anew */
	const char *errors;             /* likewise; or NULL for the same as `output` */
	bool has_fixed_addresses;       /* where the system allows */

	pid_t pid;  /* 0 unless it is running */
	int status; /* as waitpid gave it */
};

/* Where our PATH has the program, unless its name has a slash; or NULL. */
const char *process_find(struct arena *arena, const char *program);

/* False, after an error, if the program could not be started. */
bool process_start(struct process *process, struct diag *diag);

/* Waits for one of those that are running, and returns it; or NULL if none is. */
struct process *process_wait(struct process *processes, size_t count);

/* The same for one that is running, without waiting. */
bool process_has_ended(struct process *process);

/* Ends those that are running, with all that they started. */
void process_stop(struct process *processes, size_t count);

bool process_succeeded(const struct process *process);

/* Fails with `what`, how the process ended, and the end of its output. */
bool process_fail(const struct process *process, const char *what, struct diag *diag);

#endif
