/* The grammar of one line of folded stacks, such as "main;parse;lex 120". */
#ifndef CGDELTA_READ_FOLDED_SYNTAX_H
#define CGDELTA_READ_FOLDED_SYNTAX_H

#include "str.h"

/*
 * Takes blanks and digits off the end, and returns the digits; or returns nothing, and takes none.
 */
struct str folded_chop_count(struct str *line);

/* Whether text that runs up to a semicolon has opened something that may go on beyond it. */
bool folded_is_open(struct str piece);

/* The length of the stack's first frame, with any semicolons that are part of its name. */
size_t folded_frame_length(struct str stack);

#endif
