/*
 * Internal. A stream of bytes from a file or a pipe, as UTF-8 with plain newlines, whatever its
 * encoding and line ends were, and unpacked if it was gzip. It is read a chunk at a time, and knows
 * no format's grammar.
 */
#ifndef CGDELTA_BASE_STREAM_H
#define CGDELTA_BASE_STREAM_H

#include "base/diag.h"

struct input {
	int fd;           /* or -1, if `ahead` is all there is */
	const char *path; /* as messages name it */
	/* Optional. Called as reading goes on, with the bytes just read. */
	void (*progress)(uint64_t bytes);
	struct str *ahead;     /* bytes that come before the file's, used up by reading; or NULL */
	uint64_t lines_before; /* if it is a stretch of a longer text */
};

/*
 * The bytes as they are stored. Returns less than `size` only at the end, or after a failure. It
 * waits for a pipe, so that how the bytes arrive never changes the result.
 */
size_t source_read(const struct input *input, void *into, size_t size, struct diag *diag);

enum content {
	CONTENT_TEXT,
	CONTENT_EMPTY,
	CONTENT_BINARY,
	CONTENT_COMPRESSED
};

struct compression {
	const char *magic, *name, *unpacker;
};

enum encoding {
	ENCODING_BYTES,
	ENCODING_UTF16_LE,
	ENCODING_UTF16_BE
};

enum {
	STREAM_CHUNK = 64 << 10
};

struct stream {
	const struct input *input;
	struct diag *diag;
	struct buf window; /* decoded text; its reader uses it up by advancing `start` */
	size_t start;
	bool at_end; /* the window holds all that is left */

	/* Decided from the first chunk. */
	struct gzip *gzip; /* or NULL */
	enum content content;
	const struct compression *compression; /* for CONTENT_COMPRESSED */
	enum encoding encoding;
	bool lone_returns_end_lines;

	/* Carried from one chunk to the next. */
	struct buf undecoded;
	bool after_return;
	struct diag packed_diag; /* a failure to unpack, which waits for stream_finish() */
};

/* Reads the first chunk. A failure, here or later, goes to `diag` and looks like the end. */
void stream_open(struct stream *stream, struct arena *arena, const struct input *input,
                 struct diag *diag);

/* Adds a chunk to what is unused, which may move. False once there is no more. */
bool stream_refill(struct stream *stream);

/*
 * Every reader ends with this, even after an error. It verifies a gzip file to its end, and returns
 * false if that fails. Damage then replaces the error in the diag.
 */
bool stream_finish(struct stream *stream);

/*
 * lines.c. Uses up the next line, which lasts until the next call, and returns whether a newline
 * ended it. Reading stops once the line is longer than `most`, which the caller must check.
 */
bool stream_take_line(struct stream *stream, size_t most, struct str *line);

/* As stream_open, with the diag's arena; but anything other than text is an error. */
bool stream_open_text(struct stream *stream, const struct input *input, struct diag *diag);

/* The next line of a file that people write by hand. False at the end, or after an error. */
bool stream_next_line(struct stream *stream, struct str *line);

static inline struct str stream_unused(const struct stream *stream)
{
	return str_skip(buf_str(&stream->window), stream->start);
}

#endif
