/* What Valgrind's log says of the processes that it ran. */
#ifndef CGDELTA_RECORD_LOG_H
#define CGDELTA_RECORD_LOG_H

#include "buf.h"

struct log_summary {
	size_t profiles;      /* files that were written */
	bool lost_a_process;  /* one ended without writing its costs */
	bool has_plain_forks; /* a child ran to its end without exec */
	struct str complaint; /* why a program was killed, or Valgrind gave up; or empty */
};

struct log_summary log_summarise(struct arena *arena, struct str log);

#endif
