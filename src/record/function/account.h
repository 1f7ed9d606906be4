/* Holds the runs that collect a function against the run of the whole program. */
#ifndef CGDELTA_RECORD_FUNCTION_ACCOUNT_H
#define CGDELTA_RECORD_FUNCTION_ACCOUNT_H

#include "view.h"

/* A symbol that fits the name, and is counted only while another of them calls it. */
struct inner_symbol {
	struct str name;
	int64_t cost;
	bool has_other_callers;
};

/* All runs of a task on one side share one, its control too. */
struct account {
	/* From the run of the whole program. */
	struct call_totals whole;
	VEC(struct inner_symbol) inner;
	int64_t elsewhere;
	str_list channels;

	/* From the runs that collect. */
	size_t runs;
	double low, high; /* costs per call */
	bool calls_vary, may_hand_over, holds_harness_loop;
	struct str left_out; /* an inner symbol; or empty */
};

/* `fitting` are all the symbols that fit the name, and `symbols` those that are collected. */
struct account *account_open(const struct view_of_run *whole, text_list dumps, str_list fitting,
                             str_list symbols, struct arena *arena);

void account_add_run(struct account *account, const struct view_of_run *run, str_list symbols);

struct build;

/* Warns of what each measured function leaves out. `count` is 1, or 2 for a comparison. */
void accounts_check(const struct build *builds, size_t count, struct diag *diag);

#endif
