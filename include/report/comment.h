/* Internal. A report as a pull-request comment, and the parts that a suite's comment shares. */
#ifndef CGDELTA_REPORT_COMMENT_H
#define CGDELTA_REPORT_COMMENT_H

#include "report/markdown.h"

enum {
	COMMENT_BYTES = 58000,
	OPEN_ITEMS = 3 /* violations, warnings, or benchmarks' sections that need no click */
};

/* A job finds its earlier comment by this. */
#define COMMENT_MARKER "<!-- cgdelta -->"

/* `additions` is as for describe_pair. */
void comment_of_pair(struct buf *out, const struct report *report, const struct document *additions,
                     const struct style *style);

/* A comment in the making. */
struct comment {
	struct markdown markdown;
	size_t rows; /* of the collapsed table */
};

struct comment comment_begin(struct arena *arena, const struct style *style, size_t rows);

/* If the comment is over its budget, empties it to be printed again with less, and returns true. */
bool comment_shrink(struct comment *comment, size_t budget);

/* Copies finished text to the output. */
void comment_copy(struct buf *out, struct str text);

void comment_open_details(struct buf *out, const char *summary);
void comment_close_details(struct buf *out);
struct section comment_accepted(const struct document *document);

void comment_section(struct markdown *markdown, const struct document *document,
                     enum section_name name);
void comment_opening(struct markdown *markdown, const struct document *document);
void comment_open_warnings(struct markdown *markdown, const struct document *document);
void comment_long_lists(struct markdown *markdown, const struct document *document);
void comment_accept_lines(struct markdown *markdown, const struct document *document);

#endif
