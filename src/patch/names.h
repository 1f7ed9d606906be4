/* The paths in a patch's headers. */
#ifndef CGDELTA_PATCH_NAMES_H
#define CGDELTA_PATCH_NAMES_H

#include "patch/patch.h"

/* A copy of the path that `text` begins with, unquoted, and without the date after a tab. */
struct str header_path(struct arena *arena, struct str text);

/*
 * Copies of the two paths that follow "diff --git ". Both are empty if they cannot be told apart.
 */
void header_git_paths(struct arena *arena, struct str text, struct str paths[SIDES]);

/* Takes off what only tells the sides apart, such as a/ and b/. A path may be empty. */
void header_drop_prefixes(struct str paths[SIDES]);

#endif
