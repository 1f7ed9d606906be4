/* What the files that sum a suite up, and report on it, share. */
#ifndef CGDELTA_SUITE_SUMMARY_H
#define CGDELTA_SUITE_SUMMARY_H

#include "suite/suite.h"

/* summary.c: copies what the summary needs, and spools the sections. */
void suite_keep(struct suite *suite, const struct compared_pair *pair, struct diag *diag);

/* Ranks the benchmarks, counts them, and takes their mean. */
void suite_summarise(struct suite *suite);

/* describe.c: a table of the benchmarks from `from` up to `to`. */
struct table table_of_benchmarks(struct arena *arena, const struct suite *suite, size_t from,
                                 size_t to);

/* page.c: details the failures, or else the worst few, as far as `budget` bytes allow. */
void page_choose_details(struct page *page, size_t budget);

#endif
