/* The Callgrind format, of which raw Cachegrind and cg_diff files are a subset. */
#ifndef CGDELTA_READ_RAW_H
#define CGDELTA_READ_RAW_H

#include "builder.h"
#include "capacity.h"

bool raw_recognise(struct str preview);
bool raw_read(struct reader *reader, struct text *text, const char *path, struct profile *profile);

/* The rest is shared by raw.c (the body), raw_names.c, raw_header.c and raw_ending.c. */

enum name_table {
	FUNCTIONS,
	FILES,
	OBJECTS,
	NAME_TABLES
};

struct raw_name {
	name_id id;
	bool lost_callers;
};

typedef VEC(struct raw_name) raw_name_list;

/* Name compression: "(7) main" defines a number, and "(7)" uses it. */
struct raw_names {
	raw_name_list dense[NAME_TABLES];
	raw_name_list sparse;
	struct tuples sparse_numbers;
	struct buf expanded;
	bool keeps_callers;
};

bool raw_name_read(struct raw_names *names, struct builder *builder, enum name_table table,
                   struct str value, struct raw_name *name);

/* Who wrote a file decides how it must end. */
enum writer {
	WRITER_CACHEGRIND,
	WRITER_CALLGRIND,
	WRITER_XDEBUG,
	WRITER_OTHER
};

/* The header of the current part, and what all headers so far say about the run. */
struct raw_header {
	enum writer writer;
	bool is_open; /* a part has begun and not been closed by its total */
	bool in_body; /* its events are known */
	bool has_command;
	size_t positions;
	size_t columns;
	uint32_t column_events[MAX_EVENTS];
	int64_t listed_before[MAX_EVENTS]; /* by column, as the part began */
	struct buf descriptions;           /* "event:" lines, which may precede "events:" */

	uint32_t pid, part, thread;
	struct tuples slices; /* of those three */
	bool has_trigger, has_termination, repeats_a_slice;
	size_t runs, summaries;
	int64_t summary; /* its first count */
};

/* Sets *known to whether the line is a header's or a total. */
bool raw_header_line(struct raw_header *header, struct builder *builder, struct str line,
                     bool *known);

/* raw_ending.c. The key of the line that must close a part, or NULL if this writer has none. */
const char *raw_closing_key(const struct raw_header *header);
bool raw_cut_short(const struct raw_header *header, struct builder *builder);
bool raw_finish(const struct raw_header *header, struct builder *builder, bool ends_mid_line);

/* Decimal or 0x hexadecimal, signed; or "." for zero. */
bool raw_count(struct builder *builder, struct str field, int64_t *count);

#endif
