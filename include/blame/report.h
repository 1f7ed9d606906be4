/* Internal. What a report says of the findings, and of --explain. */
#ifndef CGDELTA_BLAME_REPORT_H
#define CGDELTA_BLAME_REPORT_H

#include "blame/blame.h"
#include "blame/explain.h"
#include "report/formats.h"

void blame_describe(struct document *doc, const struct blame *blame, const struct report *report);

/* The findings in a few words, for a cell of a suite's table. It has no spans if there are none. */
struct block blame_describe_briefly(struct arena *arena, const struct blame *blame,
                                    const struct report *report);

/* A note at the first edit of each finding that made a benchmark costlier. */
annotation_list blame_annotate(struct arena *arena, const struct blame *blame,
                               const struct report *report);

void blame_json(struct buf *out, const struct blame *blame, const struct diff *diff);

void explanation_describe(struct document *doc, const struct explanation *explanation);
void explanation_json(struct buf *out, const struct explanation *explanation);

/* For record/, whose searches name edits too. */
void describe_place(struct document *doc, struct edit_place place);
void json_add_place(struct buf *out, struct edit_place place);
/* The list `with`: those of the edits that are not at the place. */
void json_add_companions(struct buf *out, const struct patch *patch, struct edit_place place,
                         edit_list edits);

#endif
