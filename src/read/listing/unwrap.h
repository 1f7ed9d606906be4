/* Tells the listing's own line breaks from those that wrapping made. unwrap.c has the method. */
#ifndef CGDELTA_READ_LISTING_UNWRAP_H
#define CGDELTA_READ_LISTING_UNWRAP_H

#include "text_diff.h"

enum line_break {
	BREAK_REAL,     /* the listing's own */
	BREAK_AT_SPACE, /* re-flowed: the break stands for a space */
	BREAK_CUT,      /* cut: the break stands for nothing */
};

/* What was done to a batch of lines. */
struct wrapping {
	bool packed;        /* the listing's own newlines were gone before it was wrapped */
	bool cut;           /* lines were cut at `width`, wherever that fell */
	bool splits_words;  /* lines were re-flowed, but words longer than `width` were cut */
	bool wraps_rows;    /* some listed row plainly goes on in the next line */
	bool double_spaced; /* a blank line was put after each line */
	enum measure measure;
	size_t width; /* of the widest line */
};

/* What is known of the record, the line as the script printed it, that is being put together. */
struct record {
	bool is_row;
	size_t name_pieces;   /* how many of its lines hold some of its name */
	size_t open_brackets; /* before `uncounted` */
	struct str uncounted; /* the name's last piece: most are whole, and are never counted */
};

struct batched {
	struct piece piece;
	bool is_blank, starts_row;
};

struct unwrap {
	struct lines *lines;
	struct arena *arena;
	VEC(struct batched) batch;
	struct buf storage; /* the text of the batch */
	size_t next;        /* in the batch */
	struct wrapping wrapping;
	struct record record;
	struct text_diff text_diff;
	struct piece previous; /* the last one with any text */
	struct buf previous_text;
	size_t blank_lines;       /* since then */
	bool has_guessed_a_space; /* a break was taken for a space, which it may not have been */
};

/* Gives the next piece that has text, and how it joins the one before. */
bool unwrap_next(struct unwrap *unwrap, struct piece *piece, enum line_break *before);

#endif
