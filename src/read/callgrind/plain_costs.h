/*
 * Nine lines in ten of a raw profile are costs in their plainest form: single spaces, and decimal
 * counts. This is the fast way through those; any other line is left to the careful way.
 */
#ifndef CGDELTA_READ_PLAIN_COSTS_H
#define CGDELTA_READ_PLAIN_COSTS_H

#include "capacity.h"
#include "str.h"

enum {
	MEMO_BITS = 11
};

/* A profile by instruction repeats a few short lines, such as "+3 0 12", millions of times. */
struct memo {
	uint64_t text, count;
};

/* Start one as all zero, and reset it before use. */
struct plain_costs {
	size_t positions, columns;
	uint64_t sums[MAX_EVENTS]; /* each fits an int64_t */
	struct memo memo[1 << MEMO_BITS];
};

void plain_costs_reset(struct plain_costs *costs, size_t positions, size_t columns);

/* Lines must end in a newline, and a NUL must follow the last. */

/* Reads one line into `counts`. Returns where the next begins, or NULL if it is not plain. */
const char *plain_costs_line(const struct plain_costs *costs, const char *line, uint64_t *counts);

/* Adds a run of lines to the sums, moves *text past them, and returns how many there were. */
uint64_t plain_costs_run(struct plain_costs *costs, struct str *text);

static inline bool starts_position(char c)
{
	return is_digit(c) || c == '+' || c == '-' || c == '*';
}

#endif
