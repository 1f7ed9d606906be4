/*
 * Nine lines in ten of a raw profile are costs in their plainest form: single spaces, and decimal
 * counts. This is the fast way through those; any other line is left to the careful way.
 */
#ifndef CGDELTA_READ_CALLGRIND_PLAIN_COSTS_H
#define CGDELTA_READ_CALLGRIND_PLAIN_COSTS_H

#include "base/capacity.h"
#include "base/str.h"

enum {
	MEMO_BITS = 11
};

/* A profile by instruction repeats a few short lines, such as "+3 0 12", millions of times. */
struct memo {
	uint64_t text;
	uint32_t count;
	int16_t keep, add; /* the source line becomes (line & keep) + add */
};

/* What the fields of a cost line are. */
struct cost_layout {
	size_t positions, columns;
	size_t line_position; /* from 1; or 0 */
	/*
	 * A position is relative to the cost line before it. But Callgrind itself counts only lines
	 * of self cost: not a call's, nor the bare position after a jump.
	 */
	bool only_self_costs_move;
};

/* Start one as all zero, and reset it before use. */
struct plain_costs {
	struct cost_layout layout;
	uint64_t line;             /* in the source; what the next position is relative to */
	uint64_t sums[MAX_EVENTS]; /* each fits an int64_t */
	struct memo memo[1 << MEMO_BITS];
};

void plain_costs_reset(struct plain_costs *costs, struct cost_layout layout);

/* Lines must end in a newline, and a NUL must follow the last. */

/* Reads one line. Returns where the next begins, or NULL if it is not plain. */
const char *plain_costs_line(const struct plain_costs *costs, const char *text, uint64_t *line,
                             uint64_t *counts);

/* Reads only the source line, from the positions that the text begins with, if they are plain. */
bool plain_costs_position(const struct plain_costs *costs, const char *text, uint64_t *line);

/* Adds a run of lines to the sums, moves *text past them, and returns how many there were. */
uint64_t plain_costs_run(struct plain_costs *costs, struct str *text);

/* The same, but the run ends where the source line changes. */
uint64_t plain_costs_run_of_a_line(struct plain_costs *costs, struct str *text);

static inline bool starts_position(char c)
{
	return is_digit(c) || c == '+' || c == '-' || c == '*';
}

#endif
