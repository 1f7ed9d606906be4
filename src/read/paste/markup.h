/* What terminals and web pages leave inside a line. */
#ifndef CGDELTA_READ_PASTE_MARKUP_H
#define CGDELTA_READ_PASTE_MARKUP_H

#include "base/buf.h"

/*
 * Returns the text without colour codes and invisible characters, and with HTML entities and
 * typographic spaces made plain. The result is `text` itself, or a view of `scratch`.
 */
struct str markup_remove(struct str text, struct buf *scratch);

/* Drops the tags that open, close or break a preformatted block at the ends of a line. */
struct str markup_trim_tags(struct str line);

#endif
