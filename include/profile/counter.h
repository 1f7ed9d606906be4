/*
 * Internal. Compilers number what has no name of its own, and profilers of scripts put a source
 * position into a name. An unrelated edit changes both. match/families.c pairs such names.
 */
#ifndef CGDELTA_PROFILE_COUNTER_H
#define CGDELTA_PROFILE_COUNTER_H

#include "base/intern.h"

struct counter {
	size_t from, to;  /* the part of the name that varies, with any path or optional prefix */
	size_t digits;    /* where its number begins; `to` if it is only a path */
	bool is_optional; /* one function of the family may be named without it */
	bool is_position;
	int64_t line, length; /* of a position: 3 and 2 for 3-5; 0 where it does not say */
	struct str path;      /* of a position; or empty */
};

struct counter_finder {
	bool is_nim, is_ocaml; /* the program's names tell its language if a spelling does not */
	/* By each of the two bytes before a number: a bit for each spelling that may fit. */
	uint64_t by_last[UINT8_MAX + 1], by_second_last[UINT8_MAX + 1];
};

struct counter_finder counter_finder_new(const struct names *names);

/* Finds the next counter after *counter, which is all zero at first. A NUL must follow the name. */
bool counter_next(const struct counter_finder *finder, struct str name, struct counter *counter);

#endif
