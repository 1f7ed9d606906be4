/* Internal. Writes the stacks of one pair, as a flame graph or as folded text. */
#ifndef CGDELTA_FLAME_FLAME_H
#define CGDELTA_FLAME_FLAME_H

#include "flame/stacks.h"

/* `finding` is a line for the heading, or empty. */
void flame_write_svg(struct buf *out, const struct diff *diff, const struct stacks *stacks,
                     struct str finding);

/* Warns of estimates, which a line of text cannot mark, and fails if the text would be too long. */
bool flame_check_folded(const struct stacks *stacks, struct diag *diag);
void flame_write_folded(struct buf *out, const struct stacks *stacks);

#endif
