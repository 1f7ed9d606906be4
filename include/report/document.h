/*
 * Internal. A report for people, as sentences and tables. All that is said is decided when the
 * document is built; a printer only arranges the sections, and marks up and shortens the text.
 */
#ifndef CGDELTA_REPORT_DOCUMENT_H
#define CGDELTA_REPORT_DOCUMENT_H

#include "report/table.h"

enum span_kind {
	SPAN_WORDS,     /* ours */
	SPAN_NAME,      /* a symbol, which a printer escapes and may shorten by meaning */
	SPAN_LAST_NAME, /* the same, to be fitted into what is left of the line */
	SPAN_TEXT,      /* other text from an input, which it escapes */
	SPAN_SOURCE,    /* a line of a patch or a commit, which it escapes and may cut short */
	SPAN_PADDING,   /* spaces that line figures up, where columns can be */
	SPAN_ITEM       /* text in a list that it separates with commas and may cut short */
};

struct span {
	enum span_kind kind;
	struct str text;
	struct str file; /* if the text names a place in the repository, its path; for a link */
	uint32_t line;
};

enum block_kind {
	BLOCK_TITLE,
	BLOCK_REMARK,
	BLOCK_ASIDE, /* a list that matters less */
	BLOCK_INPUT,
	BLOCK_WARNING,
	BLOCK_SUBJECT, /* of the tables that follow */
	BLOCK_TABLE,
	BLOCK_PARAGRAPH,
	BLOCK_FOOTNOTE, /* explains the mark ~ */
	BLOCK_NOTE,     /* any other remark below a table */
	BLOCK_COMMIT,
	BLOCK_CAUSE,
	BLOCK_DETAIL, /* of the commit or cause before it, as are the next two */
	BLOCK_PATH,
	BLOCK_SOURCE,
	BLOCK_FOOTER, /* closes the causes */
	BLOCK_MOVED,
	BLOCK_HINT,
	BLOCK_ACCEPTED,    /* a violation that does not fail */
	BLOCK_ACCEPT_LINE, /* to be pasted, so it is never broken or shortened */
	BLOCK_VIOLATION,
	BLOCK_VERDICT, /* any other than a pair's FAIL */
	BLOCK_KINDS
};

/* A sentence, or a table. */
struct block {
	enum block_kind kind;
	const char *label; /* a word in lower case that goes before a colon; or NULL */
	VEC(struct span) spans;
	struct table table;
};

enum section_name {
	SECTION_TITLE,
	SECTION_INPUTS,  /* what was compared */
	SECTION_CAVEATS, /* what to know before the findings */
	SECTION_SUMMARY,
	SECTION_WARNINGS,
	SECTION_COMMITS,
	SECTION_CAUSES,
	SECTION_HEADLINE, /* the findings in one line, for where there is no room for more */
	SECTION_PACKAGES,
	SECTION_ROWS,
	SECTION_NOTES, /* on the rows */
	SECTION_ADVICE,
	SECTION_ACCEPT, /* what is accepted, and how to accept the rest */
	SECTION_VERDICT,
	SECTIONS
};

struct section {
	VEC(struct block) blocks;
	size_t omitted; /* further warnings or violations, which have no block */
};

/* Start one as {.arena = arena}. */
struct document {
	struct arena *arena;
	struct str name;    /* of the benchmark; or empty */
	bool is_section;    /* of a suite's report */
	int64_t iterations; /* if over 0, costs are of that many, and are shown for one */
	enum outcome outcome;
	bool judges_a_part; /* the outcome leaves out some of the title's total */
	struct section sections[SECTIONS];
	struct block *block; /* the one that was begun last, to which words are added */
};

void doc_begin(struct document *doc, enum section_name name, enum block_kind kind,
               const char *label);
void doc_table(struct document *doc, struct table table);

/* Adds the other's blocks to the ends of this one's sections. */
void doc_append(struct document *doc, const struct document *other);

void doc_words(struct document *doc, const char *format, ...) PRINTF_LIKE(2, 3);
void doc_span(struct document *doc, enum span_kind kind, struct str text);
void doc_function(struct document *doc, struct str name, struct str owner);
void doc_event(struct document *doc, struct str name);
void doc_delta_per_call(struct document *doc, struct sums sums, int64_t calls); /* 0 for all */
/* After a space. An inferred amount is rounded, so that it looks like one. */
void doc_amount(struct document *doc, int64_t amount, bool is_exact);

/* A labelled list of names in the summary, unless there are none. */
void doc_list(struct document *doc, enum block_kind kind, const char *label, const str_list *names);

const char *plural(size_t count);

#endif
