/*
 * Internal. V8 names a function together with the place of its definition, and many functions of
 * one file have the same name, or none. So an entry's name ends in that place, as in render:12:9,
 * and its name_length leaves it out. match/families.c then tells such functions apart.
 */
#ifndef CGDELTA_PROFILE_DEFINITION_H
#define CGDELTA_PROFILE_DEFINITION_H

#include "base/str.h"

struct definition {
	struct str function; /* all of the name, if it has no position */
	int64_t line, column;
};

struct definition definition_split(struct str name);

#endif
