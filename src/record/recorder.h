/* All that one recording holds, for the files of this folder. It lasts until record_discard. */
#ifndef CGDELTA_RECORD_RECORDER_H
#define CGDELTA_RECORD_RECORDER_H

#include "git/revisions.h"
#include "measure/build.h"
#include "record/record.h"

struct stored_file {
	const char *copy_from;
	const char *path; /* below the store's directory */
	bool is_steady;   /* a recording whose cost repeated in the control */
};

struct store {
	const char *directory;
	bool has_sides; /* in base/ and cand/, with the patch beside them */
	VEC(struct stored_file) files;
};

#define STORED_PATCH "change.diff"

struct recorder {
	const struct record_options *options;
	struct diag *diag;
	struct recordings *recordings;
	struct recipe recipe;
	struct workspace workspace;
	struct repository repository;
	struct range range;
	struct snapshot snapshots[SIDES];
	struct build builds[SIDES]; /* with as many tasks each, under the same names */
	size_t sides;               /* 1 for --record, which has only a base */
	struct store store;
	bool is_search;
	int64_t run_seconds;  /* that the two sides took */
	size_t warning_count; /* those in the diag that recording gave */
};

/*
 * record.c. record_make() is these four in turn, and a search builds more trees between them.
 * The third reports a side that could not be measured.
 */
bool record_begin(const struct record_options *options, struct diag *diag,
                  struct recordings *recordings);
void record_measure(struct recorder *recorder, bool is_search, bool may_lack_base);
bool record_check(struct recorder *recorder);
bool record_end(struct recorder *recorder);

/* plan.c. Checks the options, and gives each side its build, with the commands to measure. */
bool plan_make(struct recorder *recorder);

/* sides.c. Finds the two snapshots of --against, and claims the place for their trees. */
bool sides_find(struct recorder *recorder);

/* sides.c. Warns if a command's program is the one copy that --with gave to both sides. */
void sides_check_programs(const struct recorder *recorder);

/* sides.c. Takes the files of --with out of trees that stay, once nothing more is built. */
void sides_drop_copies(const struct recorder *recorder);

/* store.c. Makes the directory, and fails if a file that is not ours is in the way. */
bool store_check(const struct store *store, struct diag *diag);

/* store.c. Writes all of the files or, failing that, leaves the earlier recording as it was. */
bool store_write(const struct store *store, struct diag *diag);

/* untracked.c. After a side has failed, says how to bring in files that it may have lacked. */
void untracked_advise(const struct recorder *recorder);

/* control/control.c. After builds_make(). It may give a task more runs than the plan had. */
void control_run_sides(struct recorder *recorder);

/* absent.c. Fails unless each benchmark is on some side, and any is on both. */
bool absent_check(const struct recorder *recorder);

/* last.c. The totals of the last comparison, if it had the same base and commands. */
total_list last_totals(const struct recorder *recorder);

/* last.c. Until this comparison replaces the last one, --last says that it is out of date. */
void last_mark_outdated(const struct recorder *recorder);

#endif
