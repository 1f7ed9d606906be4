/* The candidate's snapshot, with some edits of the patch left out. */
#ifndef CGDELTA_RECORD_GIT_REVERT_H
#define CGDELTA_RECORD_GIT_REVERT_H

#include "record/searched.h"
#include "snapshot.h"

/* `edits` are in order. The new objects go to the store. */
bool revert_edits(const struct repository *repository, const struct snapshot sides[SIDES],
                  const struct patch *patch, edit_list edits, struct snapshot *reverted);

#endif
