/* A table or a sentence, laid out in a terminal's columns. */
#ifndef CGDELTA_REPORT_LAYOUT_H
#define CGDELTA_REPORT_LAYOUT_H

#include "report/table.h"

#define PLAIN ""
#define BOLD "1"
#define DIM "2"
#define RED "31"
#define GREEN "32"
#define YELLOW "33"

/* A profile's text, made safe for this output, in the arena. */
struct str layout_printable(struct arena *arena, const struct style *style, struct str text);

void layout_table(struct buf *out, const struct table *table, const struct style *style);

/* Breaks the line at spaces if the style has a width, and ends it. */
void layout_sentence(struct buf *out, const struct style *style, const char *colour,
                     struct str text);

#endif
