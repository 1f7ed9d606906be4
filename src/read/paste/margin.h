/* What logs and replies put in front of every line. */
#ifndef CGDELTA_READ_MARGIN_H
#define CGDELTA_READ_MARGIN_H

#include "str.h"

/*
 * "> " may be a quotation, or the start of a cg_annotate row. So all but timestamps are learnt
 * from a line whose true start is known, such as a rule, and last while the lines repeat them.
 * All zero is no margin.
 */
struct margin {
	char text[160];
	size_t len;
	bool lacked_stream;      /* the last timestamp had no stream mark after it */
	bool in_row;             /* the line before was a row, or the tail of one */
	bool has_unmarked_tails; /* it was quoted first, and wrapped afterwards */
};

struct str margin_remove(struct margin *margin, struct str line);

/* A log that was collapsed has its timestamps between its words. */
bool is_timestamp(struct str word);

/* What GitLab puts after a timestamp: 01O for output, 01E for errors. */
bool is_stream_mark(struct str word);

#endif
