/* A commit and the working tree, each as one git tree that holds its submodules' files too. */
#ifndef CGDELTA_RECORD_GIT_SNAPSHOT_H
#define CGDELTA_RECORD_GIT_SNAPSHOT_H

#include "git.h"
#include "profile.h"

/* Gives `git` an object directory in its scratch directory, through which both can be read. */
bool git_snapshot(struct git *git, struct str commit, struct str tree_ids[SIDES]);

#endif
