/* What Valgrind's log says of the processes that it ran. */
#ifndef CGDELTA_RECORD_MEASURE_LOG_H
#define CGDELTA_RECORD_MEASURE_LOG_H

#include "base/buf.h"

/* One file of costs. */
struct dump {
	struct str name;
	uint32_t process; /* numbered in order of appearance */
	int64_t block;    /* how many basic blocks that process had run */
	bool is_ours;     /* we asked for it, just before a fork or an exec */
	bool precedes_fork;
	bool follows_fork; /* a child's first, so it holds whatever the child inherited */
	bool is_discarded; /* the program zeroed its counts later, and would never have written it
	                    */
};

/* Each text is empty if there is nothing to tell. */
struct log_summary {
	VEC(struct dump) dumps;
	str_list commands;    /* each that was executed, the first one first */
	bool lost_a_process;  /* one ended without writing its costs */
	bool has_plain_forks; /* under Massif, a child ran to its end without exec */
	bool has_unread_lines;
	struct str
	        unmarked_exec; /* a command that replaced a program whose costs were not dumped */
	size_t faults;         /* processes that died of one */
	struct str death;      /* the first signal to end a process; or the first fault, if any */
	struct str error;      /* what Valgrind could not do, in its words */
	const char *cure;      /* for that; or NULL */
	bool has_given_up;     /* so some costs are missing */
};

/* `counts_from_start` is false if programs turn Callgrind on themselves. */
struct log_summary log_summarise(struct arena *arena, struct str log, bool counts_from_start);

#endif
