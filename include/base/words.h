/* Internal. Command lines, as text. */
#ifndef CGDELTA_BASE_WORDS_H
#define CGDELTA_BASE_WORDS_H

#include "base/buf.h"

/*
 * Appends the words, and a NULL past the list's end. False if a quotation is not closed. Unless it
 * is NULL, `masked` gets each word again, with '_' for every character that was quoted.
 */
bool words_split(struct arena *arena, struct str text, bool has_comments, text_list *words,
                 text_list *masked);

#endif
