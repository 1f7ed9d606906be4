/* Internal. Command lines, as text. */
#ifndef CGDELTA_WORDS_H
#define CGDELTA_WORDS_H

#include "buf.h"

/* Appends the words, and a NULL past the list's end. False if a quotation is not closed. */
bool words_split(struct arena *arena, struct str text, bool has_comments, text_list *words);

#endif
