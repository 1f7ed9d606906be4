/* Other programs. Each has a supervisor, which can end all that the program starts. */
#ifndef CGDELTA_RECORD_WORKSPACE_PROCESS_H
#define CGDELTA_RECORD_WORKSPACE_PROCESS_H

#include <sys/types.h>

#include "workspace.h"

struct process {
	const char *const *argv;        /* the program is looked for on our own PATH */
	const char *const *environment; /* or NULL for ours */
	const char *directory;          /* or NULL for ours */
	const char *input;              /* a file, from `directory`; or NULL for nothing */
	const char *output;             /* a file, made anew */
	const char *errors;             /* likewise; or NULL for the same as `output` */
	/* A descriptor of ours that it gets too, as the highest that it may have; or 0 for none. */
	int passed, passed_as;
	bool has_fixed_addresses; /* where the system allows */
	int64_t timeout;          /* in seconds; or 0 for none */

	pid_t supervisor; /* 0 once the program, and all that it started, have ended */
	int reports;      /* a pipe from the supervisor */
	double seconds;   /* that it has had, less those for which cgdelta was stopped */
	double polled;    /* when, by the monotonic clock */
	int resumptions;  /* of cgdelta, until then */
	bool is_running;  /* the program itself */
	bool has_timed_out;
	int status; /* as waitpid gave it */
};

/* By the monotonic clock. */
double seconds_now(void);

/* Where our PATH has the program, unless its name has a slash; or NULL. */
const char *process_find(struct arena *arena, const char *program);

/* False, after an error, if the program could not be started. */
bool process_start(struct process *process, const struct workspace *workspace, struct diag *diag);

/* Takes the supervisor's news, waiting that long for some, and enforces the timeout. */
void process_poll(struct process *process, int milliseconds);

/* Waits for the program itself. What it leaves running may stay until the workspace closes. */
void process_wait(struct process *process);

/* Ends the program and all that it started, if any of that still runs. */
void process_stop(struct process *process);

bool process_succeeded(const struct process *process);

/* Fails with `what`, how the process ended, and the end of its output. */
bool process_fail(const struct process *process, const char *what, struct diag *diag);

/* The supervisor writes two: when the program has started or cannot, and when it has ended. */
struct supervisor_report {
	const char *path_at_fault; /* valid in cgdelta, of which the supervisor is a copy */
	int error;
	int status;
	bool has_descendants; /* so the supervisor stays */
};

/*
 * supervisor.c. Call it in a new child, with every signal blocked. It ends when the program and all
 * that it started have; it ends them first on SIGTERM, or when the workspace is closed.
 */
_Noreturn void supervisor_run(const struct process *process, const char *program,
                              const struct workspace *workspace, int reports);

#endif
