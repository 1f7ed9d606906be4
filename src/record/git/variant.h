/* The candidate's source, with some edits of the patch left out. */
#ifndef CGDELTA_RECORD_GIT_VARIANT_H
#define CGDELTA_RECORD_GIT_VARIANT_H

#include "record/searched.h"
#include "source.h"

/* `edits` are in order. The new objects go to the store. */
bool revert_edits(const struct repository *repository, const struct source sides[SIDES],
                  const struct patch *patch, edit_list edits, struct source *reverted);

#endif
