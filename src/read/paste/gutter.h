/* The line numbers that cat -n, grep -n, a pager or a web page puts before every line. */
#ifndef CGDELTA_READ_PASTE_GUTTER_H
#define CGDELTA_READ_PASTE_GUTTER_H

#include "base/str.h"

/* The numbering learnt so far. All zero is none, at the start of an input. */
struct gutter {
	uint64_t number; /* of the last numbered line, or 0 if the lines are not numbered */
	char separator;  /* after each number; '\n' if numbers have lines to themselves */
	size_t gap;      /* the blanks after that */
	bool is_confirmed, has_seen_text;
};

struct str gutter_remove(struct gutter *gutter, struct str line);

#endif
