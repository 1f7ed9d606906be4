/*
 * Owns the directories and the children of one recording, so that none of them outlives cgdelta,
 * however it ends. There is one workspace at a time, as a signal handler must find it.
 */
#ifndef CGDELTA_RECORD_WORKSPACE_WORKSPACE_H
#define CGDELTA_RECORD_WORKSPACE_WORKSPACE_H

#include <time.h>

#include "base/diag.h"

/* Paths are absolute, with links resolved. */
struct workspace {
	const char *scratch;
	const char *trees; /* the directory for source trees; or NULL until it is claimed */
	struct timespec opened;
	/* Descriptors, which each child's supervisor holds too. */
	int scratch_lock, trees_lock;
	int lifeline; /* reaches its end when we close the workspace, or die */
	void (*progress)(const char *text); /* says what is going on */
};

/* Call it before any thread or child is started. */
bool workspace_open(struct workspace *workspace, void (*progress)(const char *), struct diag *diag);

/*
 * Takes the directory for one repository's trees, which is the same from run to run and outside its
 * working tree. It is empty, unless the last comparison kept its trees and had the same `purpose`:
 * a text that stands for how they are built, or NULL to reuse nothing.
 */
bool workspace_claim_trees(struct workspace *workspace, const char *git_directory,
                           const char *work_tree, const char *purpose, struct diag *diag);

/* Has the trees stay, for as long as that repository exists. */
bool workspace_keep_trees(const struct workspace *workspace, const char *git_directory,
                          struct diag *diag);

/* Ends the children, and returns once the directories are gone. It need not have been opened. */
void workspace_close(void);

#endif
