/* Perl's regular expressions, as far as POSIX can express them. */
#ifndef CGDELTA_BASE_PATTERN_SYNTAX_H
#define CGDELTA_BASE_PATTERN_SYNTAX_H

#include "base/buf.h"

/* Appends the POSIX form. Returns what cannot be translated, or NULL. */
const char *pattern_translate(struct buf *out, struct str source);

/* Whether a POSIX expression has a back-reference, such as \1. */
bool pattern_refers_back(struct str posix);

#endif
