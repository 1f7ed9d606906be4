/* Internal. Text from an input stays text: these keep it so, in each kind of output. */
#ifndef CGDELTA_BASE_ESCAPE_H
#define CGDELTA_BASE_ESCAPE_H

#include "base/buf.h"

/* Appends text so that neither a terminal nor a CI log can take any of it for a command. */
void escape_text(struct buf *out, struct str text);
void escape_to_ascii(struct buf *out, struct str text);

/* With the quotes. */
void escape_json(struct buf *out, struct str text);
void escape_csv(struct buf *out, struct str text);

/* As the content of an element, not as an attribute. */
void escape_xml(struct buf *out, struct str text);

/* As a code span. */
void escape_markdown(struct buf *out, struct str text, bool in_table);

#endif
