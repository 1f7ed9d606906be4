/*
 * Internal. Errors and warnings are recorded where they arise and printed at the edge. A message
 * may hold text from a profile, so whoever prints one escapes it.
 */
#ifndef CGDELTA_DIAG_H
#define CGDELTA_DIAG_H

#include "buf.h"

enum status {
	STATUS_OK,
	STATUS_OVER_LIMIT,
	STATUS_ERROR
};

enum warning_kind {
	WARN_VALGRIND_DIFFERS,
	WARN_CACHES_DIFFER,
	WARN_PROCESSOR_DIFFERS,
	WARN_LISTING_CUT_SHORT,
	WARN_MAYBE_CUT_SHORT,
	WARN_EMPTY_DIFF,
	WARN_CANNOT_TELL,
	WARN_COMPRESSED_SKIPPED,
	WARN_CANDIDATE_TINY,
	WARN_NOTHING_MEASURED,
	WARN_PERCENT_MISMATCH,
	WARN_PARTIAL_RUN,
	WARN_NO_SUMMARY,
	WARN_SEVERAL_RUNS,
	WARN_BENCHMARK_REMOVED,
	WARN_BENCHMARK_SKIPPED,
};

struct warning {
	enum warning_kind kind;
	struct str message;
};

/* Start one as {.arena = arena}. */
struct diag {
	struct arena *arena;
	bool failed;
	struct str error; /* the first one: later ones are its consequences */
	VEC(struct warning) warnings;
};

/* These return false, so that a caller can `return fail(...)`. */
bool fail(struct diag *diag, const char *format, ...) PRINTF_LIKE(2, 3);
bool fail_at(struct diag *diag, const char *path, uint64_t line, const char *format, ...)
        PRINTF_LIKE(4, 5);

void warning_add(struct diag *diag, enum warning_kind kind, const char *format, ...)
        PRINTF_LIKE(3, 4);

/* Copies the other's error and warnings, each after the prefix. */
void diag_append(struct diag *diag, const struct diag *other, struct str prefix);

/* The stable name that scripts see. */
const char *warning_code(enum warning_kind kind);

/* A limit turns these into errors. */
bool warning_means_broken_run(enum warning_kind kind);

#endif
