/* Internal. Shortens names to a width, so that the function's own name is the last to go. */
#ifndef CGDELTA_SHORTEN_H
#define CGDELTA_SHORTEN_H

#include "buf.h"

/* The name, or a shorter one in the arena. A width of 0 is no limit. */
struct str shorten_name(struct arena *arena, struct str name, size_t width);

/* Fits each name to its width, and marks those that would then look alike with what differs. */
void shorten_names(struct arena *arena, struct str *names, const size_t *widths, size_t count);

#endif
