/* Runs the whole pipeline in this process, on texts in memory. */
#ifndef CGDELTA_TESTS_TRIAL_H
#define CGDELTA_TESTS_TRIAL_H

#include "cli/cli.h"

struct trial {
	struct arena arena;
	struct diag diag;
	struct options options;
	struct patch patch;
	bool has_report;
	struct comparison comparison;
	struct analysis analysis;
	struct buf report; /* as the format wrote it */
};

/* With no `cand.ptr`, the base holds both sides. `arguments` are separated by spaces. */
struct trial *trial_run(struct str base, struct str cand, const char *arguments);
struct trial *trial_run_patched(struct str base, struct str cand, struct str patch,
                                const char *arguments);
/* `commits` is what --accept would read. */
struct trial *trial_run_accepting(struct str base, struct str cand, struct str commits,
                                  const char *arguments);
void trial_free(struct trial *trial);

/* The row with that name, or NULL. */
const struct row *trial_row(const struct trial *trial, const char *name);

/* The contract's invariants: every column adds up, and every delta is inside its range. */
bool trial_adds_up(const struct trial *trial);

#endif
