/* What a line of a listing looks like: just enough to tell one from the tail of a wrapped one. */
#ifndef CGDELTA_READ_LISTING_SHAPE_H
#define CGDELTA_READ_LISTING_SHAPE_H

#include "base/str.h"

/* Where the first long run of dashes begins, or NOT_FOUND. */
size_t shape_find_rule(struct str line);
bool shape_is_dashes(struct str line);

/* A code fence, a closing tag, or the line between two listings. */
bool shape_ends_block(struct str text);

/* Whether it starts as a listed row does: with a count, after any "<" or ">" mark. */
bool shape_starts_row(struct str line);

/* A record is one line as the script printed it: a listed row, a rule or a header field. */
bool shape_starts_record(struct str line);

/* Counts and percentages, or parts of them, with no name. */
bool shape_is_only_counts(struct str line);

/*
 * Whether the break falls inside an amount, as in "( 3.|0%)", or before a comma or a blank. Only a
 * cut at a fixed width does that.
 */
bool shape_is_cut_between(struct str line, struct str next);

/*
 * Whether the line ends with a whole amount and the next starts with the following one, or the
 * name. The blanks between them are gone, so the text was re-flowed: a cut keeps them.
 */
bool shape_is_flowed_between(struct str line, struct str next);

/* The line without the counts and percentages that it starts with. */
struct str shape_after_amounts(struct str line);

/* What stands before the counts of the first PROGRAM TOTALS, such as a margin; or nothing. */
struct str shape_before_totals(struct str line);

/* Whether the text starts with what a writer puts in place of lines, such as "...". */
bool shape_is_ellipsis(struct str text);

/* A sentence, a shell prompt or an ellipsis. */
bool shape_is_prose(struct str line);

/* Whether a name whose brackets are all closed could go on with this. */
bool shape_goes_on_a_name(struct str line);

/* The same, where a line of a log is the likelier thing to follow. */
bool shape_surely_goes_on_a_name(struct str line);

/* Whether several records share the line. `starts_row` is shape_starts_row(line). */
bool shape_is_packed(struct str line, bool starts_row);

#endif
