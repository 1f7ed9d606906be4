/* A run's profile, with its entries gathered into symbols. */
#ifndef CGDELTA_RECORD_FUNCTION_VIEW_H
#define CGDELTA_RECORD_FUNCTION_VIEW_H

#include "diff/measured.h"

struct view_of_run {
	struct arena *arena;
	const struct names *names;
	const struct profile *profile;
	struct names symbols;
	uint32_t *symbol_of; /* by entry */
	int64_t *costs;      /* by symbol: of the calls to it, with their callees */
	int64_t *calls;
	bool *has_self_cost; /* unlike a caller of the function that is collected */
};

bool view_read(const char *path, bool keeps_lines, struct diag *diag, struct view_of_run *run);

struct call_totals {
	int64_t cost, calls;
};

struct call_totals view_totals(const struct view_of_run *run, str_list symbols);

/* Marks what the symbol calls, however indirectly; or with `is_upwards`, what calls it. */
void view_mark_relatives(const struct view_of_run *run, uint32_t symbol, bool is_upwards,
                         bool *is_related);

/* Whether a symbol that begins in one of these ways has a self cost. */
bool view_has_any(const struct view_of_run *run, const char *const *beginnings);

#endif
