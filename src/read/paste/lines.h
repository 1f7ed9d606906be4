/* The input's lines, each without its margin and markup. */
#ifndef CGDELTA_READ_LINES_H
#define CGDELTA_READ_LINES_H

#include "io.h"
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

/* Counts text in which the parser may find nothing, and fails once there is too much of it. */
bool lines_count_idle(struct lines *lines, size_t bytes);

/* The piece lasts until the next call. */
bool lines_next(struct lines *lines, struct piece *piece);

#endif
