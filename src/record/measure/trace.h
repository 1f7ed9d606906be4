/* Follows the processes of one run through their system calls. */
#ifndef CGDELTA_RECORD_MEASURE_TRACE_H
#define CGDELTA_RECORD_MEASURE_TRACE_H

#include "channel.h"
#include "syscall.h"

/* How many processes of one program ended with one status. */
struct exit_count {
	const char *program; /* its file's name, or a script's */
	int32_t status;      /* 128 more than a signal, as a shell has it */
	int64_t processes;
};

typedef VEC(struct exit_count) exit_list;

/* Or NULL. */
struct exit_count *exits_find(exit_list exits, struct str program, int32_t status);

/* Start one with its first three fields. */
struct trace {
	struct arena *arena;
	const char *directory; /* where the run starts */
	struct watch *watch;   /* which is told of each path; or NULL */

	int64_t calls;    /* less reads of the clock, which need no call outside Valgrind */
	bool has_threads; /* in any process */
	bool reads_clock;
	exit_list exits;
	const char *replaced; /* a program that may have allocated, and then called exec; or NULL */

	bool has_begun;
	bool has_forked; /* so a child may have entries that waited for that */
	VEC(struct followed_process *) processes; /* that may still live */
	struct buf path;
};

void trace_read_syscall(struct trace *trace, struct str text);

/* A line of the log, which has lost its prefix. */
void trace_read_message(struct trace *trace, uint32_t pid, struct str line);

/* Whether a process still lives under Valgrind. One in the middle of exec does not count. */
bool trace_is_going(const struct trace *trace, const struct channel *channel);

/* Frees what the processes hold. The results stay. */
void trace_end(struct trace *trace);

#endif
