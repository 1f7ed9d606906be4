/*
 * The state of a raw profile's reader: raw.c sets the place in it, and costs.c adds costs there.
 */
#ifndef CGDELTA_READ_CALLGRIND_COSTS_H
#define CGDELTA_READ_CALLGRIND_COSTS_H

#include "plain_costs.h"
#include "raw.h"
#include "sites.h"

struct raw {
	struct builder builder;
	struct raw_header header;
	struct raw_names names;
	struct sites sites;
	bool keep_callers, keep_lines; /* as the reader was asked */
	bool cleans_names;             /* of markup, as their lines have not been cleaned */
	struct buf cleaned_name;
	bool lacks_lines; /* in any part */

	struct place place; /* its function is NONE where Cachegrind names only a file */
	uint32_t entry;     /* of that place, or NONE until it is needed */
	bool in_function;
	bool lost_callers;
	struct place callee; /* NONE where the call does not say */
	bool after_calls;    /* the next cost line is the callee's, not the function's own */
	uint32_t call;
	bool is_new_call;
	int64_t call_count;
	uint32_t target_line; /* of a new call */
	/* Where the function last left the program's own code; the line is 0 until it has. */
	uint32_t inlined_at, inlined_at_line;

	/* Self costs since the place last changed: most lines need only add to these. */
	struct plain_costs pending;
	bool has_pending;
	bool has_progressed; /* in the lines at hand */
};

/* Each returns false after an error. */

/* The fast way: takes as many plain cost lines off the text as it can, which may be none. */
bool costs_read_plain(struct raw *raw, struct str *lines);

/* The careful way through one cost line: it takes every form, and says what is wrong with one. */
bool costs_read_line(struct raw *raw, struct str line);

/* "calls=" has a count, and then the position at which the calls arrive. */
bool costs_read_calls(struct raw *raw, struct str value);

/* Notes the inlined-at line of the next calls, before the place changes to an inlined file. */
void costs_note_inlined_at(struct raw *raw);

bool costs_add_pending(struct raw *raw);

/* Must come before the place or the columns change. */
static inline bool costs_flush(struct raw *raw)
{
	return !raw->has_pending || costs_add_pending(raw);
}

#endif
