/* What the files that describe findings share. */
#ifndef CGDELTA_BLAME_REPORT_SENTENCES_H
#define CGDELTA_BLAME_REPORT_SENTENCES_H

#include "blame/report.h"
#include "report/describe.h"

/* The comparison itself measured the patch's only edit. */
static inline bool has_lone_edit(const struct blame *blame)
{
	return !blame->was_verified && blame->edits.len > 0 && blame->edits.at[0].is_measured;
}

/* causes.c: each finding, and the cost that only moved. */
void describe_findings(struct document *doc, const struct blame *blame);

/* edits.c. The first finding has more room than the others. */
void describe_edits(struct document *doc, const struct patch *patch, const struct finding *finding,
                    bool is_first);

/* What the findings leave open, and how to measure it. */
void describe_what_is_open(struct document *doc, const struct blame *blame,
                           const struct report *report);

#endif
