/* Turns a raw profile's costs, in the order written, into sites with their inlined-at lines. */
#ifndef CGDELTA_READ_CALLGRIND_SITES_H
#define CGDELTA_READ_CALLGRIND_SITES_H

#include "raw.h"

struct sites {
	struct builder *builder;
	const struct raw_header *header; /* for its columns, which change only between blocks */
	VEC(uint8_t) file_owners;        /* by name, so that each path is judged once */
	name_id inlined_at_file;
	uint32_t inlined_at_line; /* 0 until the block has had a line of the program's own */

	/* The sites before that line: by entry, line and callee, their calls and then costs. */
	struct tuples waiting;
	VEC(int64_t) waiting_counts;
};

/* Whether a line is the program's own, and so can be an inlined-at line. */
bool sites_is_own_line(struct sites *sites, name_id file, uint32_t line);

/* The site's inlined-at line is not set yet. Both return false after an error. */
bool sites_add(struct sites *sites, struct site site, const int64_t *costs);
bool sites_end_block(struct sites *sites);

#endif
