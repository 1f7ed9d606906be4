/* A grid or a sentence, laid out in a terminal's columns. */
#ifndef CGDELTA_REPORT_LAYOUT_H
#define CGDELTA_REPORT_LAYOUT_H

#include "grid.h"

#define PLAIN ""
#define BOLD "1"
#define DIM "2"
#define RED "31"
#define GREEN "32"

void paint(struct buf *out, const struct style *style, const char *colour, struct str text);

/* A profile's text, made safe for this output, in the arena. */
struct str printable(struct arena *arena, const struct style *style, struct str text);

void layout_grid(struct buf *out, const struct grid *grid, const struct style *style);

/* Breaks the line at spaces if the style has a width, and ends it. */
void layout_sentence(struct buf *out, const struct style *style, const char *colour,
                     struct str text);

#endif
