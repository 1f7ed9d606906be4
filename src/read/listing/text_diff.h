/* Notices what diff or git diff makes of two listings, whose marks would pass for minus signs. */
#ifndef CGDELTA_READ_LISTING_TEXT_DIFF_H
#define CGDELTA_READ_LISTING_TEXT_DIFF_H

#include "../paste/text.h"

struct text_diff {
	bool in_hunk;
	struct buf removed; /* the first names that followed a "-", one on each line */
};

/* Takes each line in turn, and tells whether this one is a listed row with a diff's mark. */
bool text_diff_shows(struct text_diff *diff, struct str line);

bool text_diff_refuse(const struct stream *stream, uint64_t line);

#endif
