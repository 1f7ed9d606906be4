/* What logs and replies put in front of every line. */
#ifndef CGDELTA_TEXT_MARGIN_H
#define CGDELTA_TEXT_MARGIN_H

#include "str.h"

/*
 * "> " may be a quotation, or the start of a cg_annotate row. So all but timestamps are learnt
 * from a line whose true start is known, such as a rule, and last while the lines repeat them.
 * All zero is no margin.
 */
struct margin {
	char text[160];
	size_t len;
};

struct str margin_remove(struct margin *margin, struct str line);

/* A log that was collapsed has its timestamps between its words. */
bool is_timestamp(struct str word);

#endif
