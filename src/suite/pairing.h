/* Which files below two directories, or one, are the two sides of which benchmark. */
#ifndef CGDELTA_SUITE_PAIRING_H
#define CGDELTA_SUITE_PAIRING_H

#include "base/diag.h"
#include "profile/profile.h"

struct file {
	const char *path;
	struct str relative; /* to its directory, and without the ending of an earlier result */
	struct str name;     /* of its benchmark */
	/* Another file that differs only in a process id or ".gz", so that both keep theirs; or
	 * NULL. */
	const char *same_name;
	enum side side;
	size_t run;         /* which of that side's directories it is in */
	bool is_regular;    /* a pipe or a device could block for ever, so it is never opened */
	bool is_left_empty; /* by Callgrind, beside the files of its threads */
	bool is_replaced;   /* by those, so it belongs to no benchmark */
};

typedef VEC(struct file) file_list;

/* The files of one benchmark. */
struct file_pair {
	struct str name;
	file_list *runs[SIDES];          /* by directory: the files that add up; or none */
	const struct file *first[SIDES]; /* of all those; one may be NULL */
};

/* Start one with its first two fields. */
struct pairing {
	/* By side: a directory for each run. With none for the candidate, the base's holds both. */
	const text_list *roots;
	const char *baseline; /* which earlier results such a single one is held against; or NULL */
	VEC(struct file_pair) pairs; /* sorted by name */
	str_list other_baselines;    /* in a single directory, once for each file */
};

bool pair_files(struct pairing *pairing, struct diag *diag);

/* A side's directories. A single one serves both. */
const text_list *roots_of(const struct pairing *pairing, enum side side);

/* The error of a first run. Scripts look for its first words. */
bool fail_for_no_base(struct pairing *pairing, struct diag *diag);

bool fail_for_same_names(const char *path, const char *same_name, struct diag *diag);

/* Whether a file that holds no profile was meant to. */
bool is_named_like_a_profile(const struct file *file);

#endif
