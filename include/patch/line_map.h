/* Internal. Pairs the lines of the two sides of a diff, by following a patch. */
#ifndef CGDELTA_PATCH_LINE_MAP_H
#define CGDELTA_PATCH_LINE_MAP_H

#include "diff/diff.h"
#include "patch/patch.h"

/*
 * Sets the `lines` of a diff that has been joined. With no `patch`, lines pair by number.
 * `why_no_lines` gives, for each side, the reason to state if it has no lines of its own; NULL
 * means that it was built without them.
 */
bool line_map_fill(struct diff *diff, const struct patch *patch,
                   const char *const why_no_lines[SIDES], struct diag *diag);

#endif
