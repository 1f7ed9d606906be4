/*
 * An input as every format's reader gets it: lines without the margins and markup that a log, a
 * mail or a web page has added. Lookahead is bounded, so pipes work.
 */
#ifndef CGDELTA_READ_PASTE_TEXT_H
#define CGDELTA_READ_PASTE_TEXT_H

#include "base/stream.h"
#include "margin.h"

/* A terminal counts the characters that it shows; a tool like fold, the bytes that it is given. */
enum measure {
	AS_SHOWN,
	AS_WRITTEN,
	MEASURES
};

/* A line, or part of one: a collapsed listing is a single line of any length. */
struct piece {
	struct str text;
	uint64_t line;
	bool starts_line, ends_line;
	size_t width[MEASURES];
};

struct lines {
	struct stream *stream;
	struct margin margin;
	struct buf scratch;
	uint64_t line; /* lines ended so far */
	bool mid_line;
	uint64_t idle_bytes, idle_lines; /* since the parser last found something */
};

/* Takes the next piece off the stream, and cleans it. It lasts until the next call. */
bool lines_next(struct lines *lines, struct piece *piece);

/* A reader either calls text_lines(), or takes pieces from `lines` itself. */
struct text {
	struct arena *arena; /* freed once the input is read */
	struct stream stream;
	struct lines lines;
	struct buf preview;       /* the first lines, cleaned, to recognise the format by */
	bool is_damaged;          /* the preview needed cleaning, so all the rest is cleaned too */
	bool lacks_final_newline; /* known once text_lines() has reached the end */

	struct buf out;   /* the last cleaned line */
	char *covered_at; /* or where the NUL after the last lines stands, in the stream's window */
	char covered;     /* and the byte that it replaced */
};

void text_open(struct text *text, struct arena *arena, const struct input *input,
               struct diag *diag);

/* Many lines at once, until the next call. Each ends in a newline; a NUL follows the last. */
bool text_lines(struct text *text, struct str *lines);

/* An endless stream must end somewhere: too much text since the last call of this is an error. */
void text_note_progress(struct text *text);

/* Fails because a "line" or a "word" is longer than MAX_NAME_BYTES. */
bool text_too_long(const struct text *text, const char *what);

#endif
