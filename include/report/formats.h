/* Internal. Writes a report as text, JSON, CSV or GitHub's annotations. For Markdown, see
 * comment.h. */
#ifndef CGDELTA_REPORT_FORMATS_H
#define CGDELTA_REPORT_FORMATS_H

#include "report/document.h"

/* text.c. The body ends before what is accepted and the verdict, which are the ending. */
void text_body(struct buf *out, const struct document *doc, const struct style *style);
void text_ending(struct buf *out, const struct document *doc, const struct style *style);

/* Parts of that, for standard error beside a format that has no place for them. */
void text_section(struct buf *out, const struct document *doc, enum section_name name,
                  const struct style *style);
void text_verdict(struct buf *out, const struct document *doc, const struct style *style);

/* A sentence on one line, with nothing marked up. */
void text_block(struct buf *line, const struct block *block, const struct style *style);

/* json.c. The extras write their fields between these two. */
void json_begin_pair(struct buf *out, const struct report *report);
void json_end_pair(struct buf *out, const struct report *report);

/* The fields that every document begins with, and ends with. */
void json_begin(struct buf *out, const char *kind, enum outcome outcome,
                const struct doubts *doubts, const str_list *waived);
void json_end(struct buf *out, const struct diag *diag);

void json_add_function(struct buf *out, struct str name, struct str owner);
void json_add_calls(struct buf *out, const int64_t calls[SIDES]);
void json_put_names(struct buf *out, const str_list *names);

/* csv.c. In a suite, each record begins with the benchmark's name. */
#define CSV_HEADER "name,owner,was,status,base,cand,delta,delta_min,delta_max,doubtful\r\n"
void csv_rows(struct buf *out, const struct report *report);

/* A field, and the comma after it. */
void csv_add_text(struct buf *out, struct str text);
void csv_add_count(struct buf *out, int64_t count);

/* github.c. A note on the lines of a pull request. */
struct annotation {
	bool is_error;
	struct str file; /* or empty, for the pull request as a whole */
	uint32_t line, last_line;
	int64_t delta;
	struct str message;
	size_t other_benchmarks;
};

typedef VEC(struct annotation) annotation_list;

/* Adds one for a pair that is in doubt, or that failed while the list has nothing to show for it.
 */
void github_annotate_failure(struct arena *arena, const struct report *report,
                             annotation_list *list);
/* Adds one that has a document's verdict. */
void github_annotate_verdict(const struct document *doc, int64_t delta, annotation_list *list);
void github_write(struct buf *out, annotation_list list);

#endif
