/* What the files that describe findings share. */
#ifndef CGDELTA_BLAME_REPORT_SENTENCES_H
#define CGDELTA_BLAME_REPORT_SENTENCES_H

#include "blame/report.h"
#include "report/describe.h"

void describe_causes(struct document *doc, const struct blame *blame);
void describe_edits(struct document *doc, const struct blame *blame, const struct report *report);

/* Only the largest inlinings, whose rows would otherwise seem to contradict the edits. */
void describe_moves(struct document *doc, const struct blame *blame);
void describe_parts(struct document *doc, const struct finding *finding);

#endif
