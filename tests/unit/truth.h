/* Random profiles whose every cost is known, and the inputs that Valgrind's scripts make of them.
 */
#ifndef CGDELTA_TESTS_TRUTH_H
#define CGDELTA_TESTS_TRUTH_H

#include "check.h"

/* Entry e is function e / FILES in file e % FILES. Function f is in package f % PACKAGES. */
enum {
	FUNCTIONS = 12,
	FILES = 3,
	ENTRIES = FUNCTIONS * FILES,
	PACKAGES = 4,
	EVERY_FUNCTION = (1 << FUNCTIONS) - 1 /* a set of functions has a bit for each */
};

struct truth {
	int64_t costs[SIDES][ENTRIES];
	bool is_listed[SIDES][ENTRIES];
	bool is_cg_diff;
	struct str inputs[SIDES]; /* a cg_diff is the first, and has no second */
};

enum scope {
	AS_PRINTED, /* each side's own rows */
	LISTED,     /* the entries that either input lists: what a report's row stands for */
	WHOLE
};

struct costs {
	int64_t base, cand, delta;
};

extern const char *const package_names[PACKAGES];

uint32_t truth_random(uint32_t limit);
struct truth truth_make(struct arena *arena);
struct costs truth_costs(const struct truth *truth, unsigned functions, enum scope scope);
unsigned truth_listed_functions(const struct truth *truth);

#endif
