/* A name is data everywhere: these keep it so, in each kind of output. */
#ifndef CGDELTA_REPORT_ESCAPE_H
#define CGDELTA_REPORT_ESCAPE_H

#include "report.h"

void escape_to_ascii(struct buf *out, struct str text);

/* With the quotes. */
void escape_json(struct buf *out, struct str text);
void escape_csv(struct buf *out, struct str text);

/* As a code span. */
void escape_markdown(struct buf *out, struct str text, bool in_table);

#endif
