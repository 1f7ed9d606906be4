/* Internal. Shortens names to a width, so that the function's own name is the last to go. */
#ifndef CGDELTA_PROFILE_SHORTEN_H
#define CGDELTA_PROFILE_SHORTEN_H

#include "base/buf.h"

/* The name, or a shorter one in the arena. A width of 0 is no limit. */
struct str shorten_name(struct arena *arena, struct str name, size_t width);

/*
 * Fits each name to its width, and marks those that would then look alike with what differs, as in
 * "f<..> [int]". Returns each name's mark, which is empty if it needs none.
 */
const struct str *shorten_names(struct arena *arena, struct str *names, const size_t *widths,
                                size_t count);

/* Whether the name is shortened to this text at some width. */
bool shortens_to(struct str name, struct str text);

/* Whether shorten_names() could give `name` this mark, to tell it from `other`. */
bool shorten_mark_fits(struct str name, struct str other, struct str mark);

#endif
