/* What a line of a listing looks like: just enough to tell one from the tail of a wrapped one. */
#ifndef CGDELTA_READ_SHAPE_H
#define CGDELTA_READ_SHAPE_H

#include "str.h"

/* Where the first long run of dashes begins, or NOT_FOUND. */
size_t shape_find_rule(struct str line);
bool shape_is_dashes(struct str line);

/* A code fence, a closing tag, or the line between two listings. */
bool shape_ends_block(struct str text);

bool shape_starts_row(struct str line);

/* A row, a rule, a header field or the end of a block. */
bool shape_starts_record(struct str line);

/* Counts and percentages, or parts of them, with no name. */
bool shape_is_only_counts(struct str line);

/* Whether the break between two lines is where re-flowing at spaces would never put one. */
bool shape_is_cut_between(struct str line, struct str next);

/* Whether it parts two amounts, with none of the blanks that a cut would have left. */
bool shape_is_flowed_between(struct str line, struct str next);

bool shape_is_prose(struct str line);

/* Whether a name whose brackets are all closed could go on with this. */
bool shape_goes_on_a_name(struct str line);

/* Several records share the line: the text's own newlines are gone. */
bool shape_is_packed(struct str line);

#endif
