/* Two source trees to build in, kept under the git directory. The user's own is only read. */
#ifndef CGDELTA_RECORD_TREES_H
#define CGDELTA_RECORD_TREES_H

#include "record.h"

struct trees {
	/* Absolute, and of one length: where the user's current directory is in each tree. */
	const char *directories[SIDES];
	const char *roots[SIDES];
	const char *users_root; /* of the working tree */
	int lock;               /* a descriptor, held until trees_close; or -1 */
};

/*
 * Makes the base the revision `against`, and the candidate the working tree, and writes the patch
 * between them to the file `patch`. `scratch` is a directory for any files of its own.
 */
bool trees_open(const struct record_options *options, const char *scratch, const char *patch,
                struct diag *diag, struct trees *trees);

/* Runs the build command, if there is one, in both. */
bool trees_build(const struct trees *trees, const struct record_options *options,
                 const char *scratch, struct diag *diag);

void trees_close(struct trees *trees);

#endif
