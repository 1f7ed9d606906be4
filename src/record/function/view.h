/* A run's profile, with its entries gathered into symbols, and what this folder asks of one. */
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

/*
 * Marks what the symbol calls, however indirectly; or with `is_upwards`, what calls it. The walk
 * enters no symbol that is barred; `is_barred` may be NULL.
 */
void view_mark_relatives(const struct view_of_run *run, uint32_t symbol, bool is_upwards,
                         const bool *is_barred, bool *is_related);

/* Whether a symbol that begins in one of these ways has a self cost. */
bool view_has_any(const struct view_of_run *run, const char *const *beginnings);

/* patterns.c. The options that collect these symbols, and as few others of the run's as can be. */
text_list patterns_to_collect(const struct view_of_run *whole, str_list symbols,
                              struct arena *arena);

/* account.c. `fitting` are all the symbols that fit the name, and `symbols` those collected. */
struct account *account_open(const struct view_of_run *whole, text_list dumps, str_list fitting,
                             str_list symbols, struct arena *arena);
void account_add_run(struct account *account, const struct view_of_run *run, str_list symbols);

/* elsewhere.c. Valgrind's options for the run of the whole program, which the two below need. */
void elsewhere_add_options(struct arena *arena, text_list *options);

/* What threads that never call the function cost, unless they ran wholly before or after it. */
int64_t elsewhere_cost(text_list dumps, str_list symbols);

/* The symbols by which work can be handed over: with system calls, or atomic instructions. */
str_list elsewhere_channels(const struct view_of_run *whole, struct arena *arena);

/* missing.c. As in "; these did run: a, b": those with a like name, and the costliest. */
const char *missing_offers(const struct view_of_run *whole, const char *function,
                           struct arena *arena);

/* The base names of source files in which lines of a function of that name ran all the same. */
str_list missing_inlined_from(text_list dumps, const char *function, struct arena *arena);

#endif
