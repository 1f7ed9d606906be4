/* Puts recordings in the user's directory, in place of those that we put there before. */
#ifndef CGDELTA_RECORD_STORE_H
#define CGDELTA_RECORD_STORE_H

#include "base/diag.h"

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

/* Makes the directory, and fails if a file that is not ours is in the way. Reads none of the files.
 */
bool store_check(const struct store *store, struct diag *diag);

/* Writes all of the files or, if one cannot be written, leaves the earlier recording as it was. */
bool store_write(const struct store *store, struct diag *diag);

#endif
