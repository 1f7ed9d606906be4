/* Perl's regular expressions, as far as POSIX can express them. */
#ifndef CGDELTA_BASE_PATTERN_SYNTAX_H
#define CGDELTA_BASE_PATTERN_SYNTAX_H

#include "base/buf.h"

/* Appends the POSIX form. Returns what cannot be translated, or NULL. */
const char *pattern_translate(struct buf *out, struct str source);

/* Takes one character, escape, [...] or {...} off a POSIX expression that is not empty. */
struct str pattern_take_item(struct str *posix);

bool pattern_refers_back(struct str posix);

/* Whether a POSIX expression means the same inside a group of parentheses. */
bool pattern_can_be_grouped(struct str posix);

#endif
