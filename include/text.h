/*
 * Internal. Bytes to clean text. Encodings, line ends, log prefixes, markup and wrapping are all
 * undone here, so that a parser need only pass over the prose round a profile. Lookahead is
 * bounded, and pipes work.
 */
#ifndef CGDELTA_TEXT_H
#define CGDELTA_TEXT_H

#include "diag.h"

struct input {
	int fd;
	const char *path; /* as messages name it */
	/* Optional. Called as reading goes on, with the bytes just read. */
	void (*progress)(uint64_t bytes);
};

enum content {
	CONTENT_TEXT,
	CONTENT_EMPTY,
	CONTENT_BINARY,
	CONTENT_COMPRESSED
};

struct text;

/* A failure to read, here or later, goes to `diag` and looks like the end of the text. */
struct text *text_open(struct arena *arena, const struct input *input, struct diag *diag);
enum content text_content(const struct text *text);

struct compression {
	const char *name, *unpacker;
};

const struct compression *text_compression(const struct text *text);

/* The first lines, cleaned, to recognise the dialect by. */
struct str text_preview(const struct text *text);

/* An endless stream must end somewhere: too much text since the last call of this is an error. */
void text_note_progress(struct text *text);

/* A text is then read in one of two ways. Each view lasts until the next call. */

/* As whole lines, many at a time. Each ends in a newline, and a NUL follows the last. */
bool text_lines(struct text *text, struct str *lines);
bool text_lacks_final_newline(const struct text *text);

/* Or as words, with wrapped lines joined again. */
struct word {
	struct str text;
	uint64_t line;
	bool starts_line;
	bool ends_input; /* nothing follows, not even a newline, so it may be cut short */
	bool is_rule;    /* a long run of dashes */
	bool ends_block; /* a code fence, a closing tag or the like */
};

bool text_word(struct text *text, struct word *word);

/* Whether a line break was taken for a space, which it may not have been. */
bool text_was_reflowed(const struct text *text);

#endif
