/*
 * Internal. Errors and warnings are recorded where they arise and printed by cli/. A message
 * may hold text from a profile, so whoever prints one escapes it.
 */
#ifndef CGDELTA_BASE_DIAG_H
#define CGDELTA_BASE_DIAG_H

#include "base/buf.h"

struct warning {
	const char *code;
	struct str message;
	struct str benchmark; /* the one of a suite that it is about; or empty, for all */
};

/* Start one as {.arena = arena}. */
struct diag {
	struct arena *arena;
	bool failed;
	struct str error;      /* the first one: later ones are its consequences */
	str_list quoted_lines; /* to show below the error: what a program that failed wrote */
	struct str advice;     /* to show below those; or empty */
	VEC(struct warning) warnings;
};

/* These return false, so that a caller can `return fail(...)`. */
bool fail(struct diag *diag, const char *format, ...) PRINTF_LIKE(2, 3);
bool fail_at(struct diag *diag, const char *path, uint64_t line, const char *format, ...)
        PRINTF_LIKE(4, 5);

void warning_add(struct diag *diag, const char *code, const char *format, ...) PRINTF_LIKE(3, 4);

/* Marks the warnings from `first` on as being about one benchmark of a suite. */
void diag_assign_warnings(struct diag *diag, size_t first, struct str benchmark);

/* Copies the other's error and warnings, each after the prefix. Quoted lines are shared. */
void diag_append(struct diag *diag, const struct diag *other, struct str prefix);

#endif
