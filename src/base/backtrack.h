/*
 * Matches an expression that has back-references, as in (\w+)::\1. libc cannot be asked to: POSIX
 * has them only in its basic syntax, and even there musl finds no match of (.*)::\1 in "a::b".
 */
#ifndef CGDELTA_BASE_BACKTRACK_H
#define CGDELTA_BASE_BACKTRACK_H

#include <regex.h>

#include "base/arena.h"

enum {
	PATTERN_GROUPS = 10 /* the whole match, and \1 to \9 */
};

/* regcomp() must have accepted the expression. NULL if it refers to no group, or is too large. */
struct backtracker *backtrack_compile(struct arena *arena, struct str posix, int flags);

/* Finds the leftmost match, and of those the longest, as regexec() does. */
bool backtrack_search(struct backtracker *matcher, struct str text,
                      regmatch_t groups[PATTERN_GROUPS], int flags);

#endif
