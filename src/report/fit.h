/* Names shortened by what they mean, so that the function's own name is the last to go. */
#ifndef CGDELTA_REPORT_FIT_H
#define CGDELTA_REPORT_FIT_H

#include "buf.h"

/* In a terminal's columns, whatever the locale. */
size_t text_columns(struct str text);

/* The name, or a shorter one in the arena. A width of 0 is no limit. */
struct str fit_name(struct arena *arena, struct str name, size_t width);

/* Fits each name to its width, and marks those that would then look alike with what differs. */
void fit_names(struct arena *arena, struct str *names, const size_t *widths, size_t count);

#endif
