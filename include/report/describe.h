/* Internal. The core's sentences and tables, and those of them that an extra's report shares. */
#ifndef CGDELTA_REPORT_DESCRIBE_H
#define CGDELTA_REPORT_DESCRIBE_H

#include "report/document.h"

/* A change under this is said to be slight. */
#define SLIGHT_PERCENT 0.1

/*
 * `additions` has the extras' blocks, which follow the core's in each section. If it has rows, they
 * take the place of the table. Rows past `most_rows` are summed up in one line.
 */
struct document describe_pair(struct arena *arena, const struct report *report,
                              const struct document *additions, size_t most_rows);
void describe_warnings(struct document *doc, const struct diag *diag);

/* describe_opening.c */
void describe_opening(struct document *doc, const struct report *report);
void describe_event(struct document *doc, struct str event); /* to begin a sentence */
void describe_sides(struct document *doc, const struct str side_names[SIDES]);
void describe_packages(struct document *doc, const struct report *report);

/* describe_verdict.c */
void describe_verdict(struct document *doc, const struct report *report);
void describe_result(struct document *doc, const struct limit_result *result);
const char *waiver_advice(struct arena *arena, const struct doubts *doubts);
void describe_waived(struct document *doc, const str_list *codes);
void describe_accepted(struct document *doc, struct str benchmark, const struct limit_result *first,
                       size_t count);
void describe_accept_lines(struct document *doc, const str_list *lines);

/* Whether parts whose sizes add up to `gross_change` are too large to explain the whole. */
static inline bool dwarfs(double gross_change, int64_t whole)
{
	return gross_change > 10 * magnitude((double)whole);
}

#endif
