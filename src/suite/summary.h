/* What is said of a suite as a whole. */
#ifndef CGDELTA_SUITE_SUMMARY_H
#define CGDELTA_SUITE_SUMMARY_H

#include "report.h"

/* Ranks the benchmarks, takes their mean, and chooses which to detail. */
void suite_summarise(struct suite *suite, const struct format *format);

#endif
