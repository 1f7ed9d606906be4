/* Internal. A document's blocks in GitHub's Markdown. An input's text is only ever written as code.
 */
#ifndef CGDELTA_REPORT_MARKDOWN_H
#define CGDELTA_REPORT_MARKDOWN_H

#include "report/document.h"

struct markdown {
	struct buf out;
	size_t name_width; /* in columns */
	size_t text_bytes; /* for any other text from an input */
	size_t items;      /* of a list */
	const char *link;  /* as in struct style */
};

void markdown_heading(struct markdown *markdown, const struct document *document);

/* A section's blocks. A list ends after `most_items`, with a count of the rest. */
void markdown_section(struct markdown *markdown, const struct section *section, size_t most_items);

/* A block as a paragraph of one line, which is left for the caller to end. */
void markdown_line(struct markdown *markdown, const struct block *block);

/* `reasons` is NULL, or has a sentence for a last cell on each line. */
void markdown_table(struct markdown *markdown, const struct table *table,
                    const struct block *reasons);

#endif
