/* A window on an input, as UTF-8 with plain newlines. */
#ifndef CGDELTA_TEXT_SOURCE_H
#define CGDELTA_TEXT_SOURCE_H

#include "text.h"

enum {
	SOURCE_CHUNK = 64 << 10
};

enum encoding {
	ENCODING_BYTES,
	ENCODING_UTF16_LE,
	ENCODING_UTF16_BE
};

struct source {
	const struct input *input;
	struct diag *diag;
	struct buf window; /* bytes before `start` are used up */
	size_t start;
	struct buf undecoded;

	bool at_end;
	enum encoding encoding;
	bool lone_returns_end_lines;
	bool after_return;
	enum content content;
	const struct compression *compression;
};

/* Reads the first chunk, and decides from it what the input is. */
void source_open(struct source *source, struct arena *arena, const struct input *input,
                 struct diag *diag);

/* Adds a chunk to what is unused. False once there is no more. */
bool source_refill(struct source *source);

static inline struct str source_unused(const struct source *source)
{
	return str_skip(buf_str(&source->window), source->start);
}

#endif
