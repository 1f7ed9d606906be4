/* Turns a raw profile's costs, in the order written, into sites with their inlined-at lines. */
#ifndef CGDELTA_READ_CALLGRIND_SITES_H
#define CGDELTA_READ_CALLGRIND_SITES_H

#include "profile/builder.h"

struct sites {
	struct builder *builder;
	const uint32_t *column_events;
	size_t columns;
	VEC(uint8_t) file_owners; /* by name, so that each path is judged once */
	name_id inlined_at_file;
	uint32_t inlined_at_line; /* 0 until the block has had a line of the program's own */

	/* The sites before that line: by entry, line and callee, their calls and then costs. */
	struct tuples waiting;
	VEC(int64_t) waiting_counts;
};

void sites_start(struct sites *sites, struct builder *builder, struct arena *scratch);

/* Says which event each cost belongs to. Only between blocks. */
void sites_set_columns(struct sites *sites, const uint32_t *column_events, size_t columns);

/* Whether a line is the program's own, and so can be an inlined-at line. */
bool sites_is_own_line(struct sites *sites, name_id file, uint32_t line);

/* The site's inlined-at line is not set yet. Both return false after an error. */
bool sites_add(struct sites *sites, struct site site, const int64_t *costs);
bool sites_end_block(struct sites *sites);

#endif
