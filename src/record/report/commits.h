/* What --commits found, for the other files that report on a recording. */
#ifndef CGDELTA_RECORD_REPORT_COMMITS_H
#define CGDELTA_RECORD_REPORT_COMMITS_H

#include "record/report.h"

/* What the commits that were found leave of the range, and of the total. */
struct sums other_commits(const struct recorded *recorded, const struct report *report);

void describe_commits(struct document *doc, const struct recorded *recorded,
                      const struct report *report);

#endif
