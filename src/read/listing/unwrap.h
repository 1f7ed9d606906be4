/*
 * Which line breaks are the listing's own, and which were made by wrapping. One break says little,
 * so a batch of lines is surveyed first, and each listing in a file is surveyed by itself.
 */
#ifndef CGDELTA_READ_UNWRAP_H
#define CGDELTA_READ_UNWRAP_H

#include "../paste/lines.h"

enum line_break {
	BREAK_REAL,     /* the listing's own */
	BREAK_AT_SPACE, /* re-flowed: the break stands for a space */
	BREAK_CUT,      /* cut: the break stands for nothing */
};

struct wrapping {
	bool packed;       /* the listing's own newlines were gone before it was wrapped */
	bool cut;          /* lines were cut at `width`, wherever that fell */
	bool splits_words; /* lines were re-flowed, but words longer than `width` were cut */
	bool double_spaced;
	enum measure measure;
	size_t width;
};

/* What is known of the record that the last line belongs to. */
struct record {
	bool is_row, has_name;
	int64_t open_brackets;
};

struct unwrap {
	struct lines *lines;
	struct arena *arena;
	VEC(struct piece) batch;
	struct buf storage;
	size_t next;
	struct wrapping wrapping;
	struct record record;
	struct piece previous; /* the last one with any text */
	struct buf previous_text;
	size_t blank_lines;
	bool has_guessed_a_space;
};

/* Gives the next piece that has text, and how it joins the one before. */
bool unwrap_next(struct unwrap *unwrap, struct piece *piece, enum line_break *before);

#endif
