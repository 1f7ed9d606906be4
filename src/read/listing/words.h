/* A listing as blank-separated words, with those that wrapping cut in two made whole again. */
#ifndef CGDELTA_READ_WORDS_H
#define CGDELTA_READ_WORDS_H

#include "../paste/text.h"
#include "unwrap.h"

struct word {
	struct str text;
	uint64_t line;
	bool starts_line; /* one of the listing's own lines, not one that wrapping made */
	bool ends_input;  /* nothing follows, not even a newline, so it may be cut short */
	bool is_rule;     /* a long run of dashes */
	bool ends_block;  /* a code fence, a closing tag or the like */
};

struct words {
	struct text *text;
	struct unwrap unwrap;
	struct piece piece; /* what is left of the one in hand */
	bool at_line_start;
	struct buf out, scratch;
	/* How much of "> Events ...:" the last words have spelt, in mid-line. */
	enum {
		NO_QUOTING,
		AFTER_MARK,
		AFTER_EVENTS
	} quoting;
};

void words_open(struct words *words, struct text *text);

/* The word lasts until the next call. */
bool words_next(struct words *words, struct word *word);

#endif
