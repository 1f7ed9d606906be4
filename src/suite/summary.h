/* What the files that sum a suite up, and report on it, share. */
#ifndef CGDELTA_SUITE_SUMMARY_H
#define CGDELTA_SUITE_SUMMARY_H

#include "suite/suite.h"

/* summary.c: copies what the summary needs, and spools the sections. */
void suite_keep(struct suite *suite, const struct compared_pair *pair, struct diag *diag);

/* Ranks the benchmarks, counts them, and takes their mean. */
void suite_summarise(struct suite *suite);

/* Sets the outcome. The warnings from `first_warning` on arose while the suite was read. */
void suite_decide(struct suite *suite, size_t first_warning);

/* describe.c: a table with no lines yet, and a line for it. */
struct table table_of_benchmarks(struct arena *arena);
void table_add_benchmark(struct table *table, const struct suite *suite,
                         const struct benchmark *benchmark);

/* page.c: details the failures, or else the worst few, as far as `budget` bytes allow. */
void page_choose_details(struct page *page, size_t budget);

#endif
