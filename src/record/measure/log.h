/* What Valgrind's log says of the processes that it ran. */
#ifndef CGDELTA_RECORD_MEASURE_LOG_H
#define CGDELTA_RECORD_MEASURE_LOG_H

#include "base/buf.h"
#include "base/intern.h"

/* One file of costs. */
struct dump {
	struct str name;
	uint32_t process;   /* numbered in order of appearance */
	int64_t block;      /* how many basic blocks that process had run */
	struct str trigger; /* as "--dump-before=clone" */
	bool is_ours;       /* we asked for it, just before a fork or an exec */
	bool precedes_fork;
	bool follows_fork; /* a child's first, so it holds whatever the child inherited */
	bool is_discarded; /* the program zeroed its counts later, so would not have written it */
};

/* Start one with `arena`, `counts_from_start` and `pids`. A text with nothing to tell is empty. */
struct log {
	VEC(struct dump) dumps;
	str_list commands;    /* each that was executed, the first one first */
	bool has_plain_forks; /* under Massif, a child ran to its end without exec */
	bool has_unread_lines;
	struct str unmarked_exec; /* a command that replaced one whose costs were not dumped */
	size_t faults;            /* processes that died of one */
	struct str death;  /* the first signal to end a process; or the first fault, if any */
	struct str error;  /* what Valgrind could not do, in its words */
	const char *cure;  /* for that; or NULL */
	bool has_crashed;  /* Valgrind itself, of a signal */
	bool has_given_up; /* so some costs are missing */

	struct arena *arena;
	bool counts_from_start; /* unless programs turn Callgrind on themselves */
	size_t forks;
	size_t spawns; /* by Go, whose children do nothing but exec, and have not yet */
	struct tuples pids;
	VEC(struct traced) processes; /* as `pids` numbers them */
};

/* Takes the prefix off the line, and returns its process id; or 0 if it has none. */
uint32_t log_take_pid(struct str *line);

/* The line has lost its prefix. */
void log_read(struct log *log, uint32_t pid, struct str line);

/* Whether one ended without writing its costs. */
bool log_lost_a_process(const struct log *log);

#endif
