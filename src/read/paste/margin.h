/* What logs and replies put in front of every line. */
#ifndef CGDELTA_READ_PASTE_MARGIN_H
#define CGDELTA_READ_PASTE_MARGIN_H

#include "gutter.h"

/* The margin learnt so far. All zero is none. */
struct margin {
	char text[160];
	size_t len;
	bool lacked_stream;      /* the last timestamp had no stream mark after it */
	bool in_row;             /* the line before was a row, or the tail of one */
	bool has_unmarked_tails; /* it was quoted first, and wrapped afterwards */
	struct gutter outer_numbers, inner_numbers; /* before the margin, and after it */
};

/* Takes the text for the margin, until a line lacks it. */
void margin_start(struct margin *margin, struct str text);

struct str margin_remove(struct margin *margin, struct str line);

/* A log that was collapsed has its timestamps between its words. */
bool is_timestamp(struct str word);

/* What GitLab puts after a timestamp: 01O for output, 01E for errors. */
bool is_stream_mark(struct str word);

#endif
