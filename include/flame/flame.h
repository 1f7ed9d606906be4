/* Internal. Writes the stacks of one pair, as a flame graph or as folded text. */
#ifndef CGDELTA_FLAME_FLAME_H
#define CGDELTA_FLAME_FLAME_H

#include "flame/stacks.h"

/* `finding` is a line for the heading, or empty. */
void flame_write_svg(struct buf *out, const struct diff *diff, const struct stacks *stacks,
                     struct str finding);

/* A picture can show what is an estimate, but a line of text cannot. So folded text needs this. */
void flame_warn_of_estimates(const struct stacks *stacks, struct diag *diag);
void flame_write_folded(struct buf *out, const struct stacks *stacks);

#endif
