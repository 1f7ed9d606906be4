/* For the files that build a document. */
#ifndef CGDELTA_REPORT_WRITER_H
#define CGDELTA_REPORT_WRITER_H

#include "document.h"

/* Words are added to the block that was begun last. */
struct writer {
	struct document document;
	struct block *block;
};

void say_begin(struct writer *writer, enum section_name name, enum block_kind kind,
               const char *label);
void say(struct writer *writer, const char *format, ...) PRINTF_LIKE(2, 3);
void say_span(struct writer *writer, enum span_kind kind, struct str text);
void say_function(struct writer *writer, struct str name, struct str owner);
void say_event(struct writer *writer, struct str name);
void say_delta(struct writer *writer, struct sums sums);
/* After a space. An inferred amount is rounded, so that it looks like one. */
void say_amount(struct writer *writer, int64_t amount, bool is_exact);
const char *plural(size_t count);

/* Whether parts whose sizes add up to `movement` are too large to explain the whole. */
static inline bool dwarfs(double gross_change, int64_t whole)
{
	return gross_change > 10 * magnitude((double)whole);
}

/* say_opening.c */
void say_opening(struct writer *writer, const struct report *report);
void say_delta_per_call(struct writer *writer, struct sums sums, int64_t calls); /* 0 for all */
void say_revisions(struct writer *writer, const struct provenance *provenance);
void say_packages(struct writer *writer, const struct report *report);

/* say_causes.c */
void say_causes(struct writer *writer, const struct blame *blame);
/* Only the largest inlinings, whose rows would otherwise seem to contradict the edits. */
void say_moves(struct writer *writer, const struct blame *blame);
void say_parts(struct writer *writer, const struct finding *finding);

/* say_edits.c */
void say_place(struct writer *writer, struct edit_place place);
void say_edits(struct writer *writer, const struct report *report);

/* say_commits.c */
bool report_is_noisy(const struct report *report); /* its total varies between runs */
void say_builds(struct writer *writer, const struct searched *searched);
void say_commits(struct writer *writer, const struct report *report);

/* highlights.c */
void say_headline(struct writer *writer, const struct report *report);

/* say_verdict.c */
void say_result(struct writer *writer, const struct limit_result *result);
void say_verdict(struct writer *writer, const struct report *report);
void say_suite_verdict(struct writer *writer, const struct suite *suite);

#endif
