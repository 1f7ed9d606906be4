/*
 * The Callgrind format, of which raw Cachegrind and cg_diff files are a subset. This is what the
 * files of this folder share.
 */
#ifndef CGDELTA_READ_CALLGRIND_RAW_H
#define CGDELTA_READ_CALLGRIND_RAW_H

#include "base/capacity.h"
#include "profile/builder.h"

enum name_kind {
	FUNCTIONS,
	FILES,
	OBJECTS,
	NAME_KINDS
};

struct raw_name {
	name_id id;
	bool lost_callers; /* its calling context was dropped */
};

typedef VEC(struct raw_name) raw_name_list;

/* What each number stands for. Small numbers index `dense`; any others are hashed. */
struct raw_names {
	raw_name_list dense[NAME_KINDS];
	raw_name_list sparse;
	struct tuples sparse_numbers;
	struct buf expanded;
	bool keeps_callers;
};

bool raw_name_read(struct raw_names *names, struct builder *builder, enum name_kind kind,
                   struct str value, struct raw_name *name);

/* Takes "(123)" off the text. Any other parenthesis, as in "(below main)", is part of a name. */
static inline bool raw_take_number(struct str *text, uint64_t *number)
{
	if (str_at(*text, 0) != '(')
		return false;
	uint64_t value = 0;
	size_t end = 1;
	for (; end < text->len && is_digit(text->ptr[end]); end++)
		value = value * 10 + (uint64_t)(text->ptr[end] - '0');
	if (end == 1 || end > 20 || str_at(*text, end) != ')')
		return false;
	*number = value;
	*text = str_skip(*text, end + 1);
	return true;
}

/* The fast way, if all that is left of the first line is a known "(7)". Takes that line off. */
static inline bool raw_name_take_known(const struct raw_names *names, enum name_kind kind,
                                       struct str *lines, struct raw_name *name)
{
	const raw_name_list *known = &names->dense[kind];
	struct str rest = *lines;
	uint64_t number = 0;
	if (!raw_take_number(&rest, &number) || !str_eat(&rest, "\n") || number >= known->len ||
	    known->at[number].id == NONE)
		return false;
	*name = known->at[number];
	*lines = rest;
	return true;
}

/* Who wrote a file decides how it must end. */
enum profiler {
	PROFILER_CACHEGRIND, /* assumed until the file has a line that Cachegrind never writes */
	PROFILER_CALLGRIND,
	PROFILER_XDEBUG,
	PROFILER_STACKPROF,
	PROFILER_MEMPROF,
	PROFILER_PPROFILE,
	PROFILER_YAPPI,
	PROFILER_OTHER
};

/* The header of the current part, and what all headers so far say about the run. */
struct raw_header {
	enum profiler profiler;
	bool is_open;       /* a part has begun and not been closed by its total */
	bool in_body;       /* its events are known */
	bool has_functions; /* in this part */
	bool has_positions; /* stated since the last function or "events:" */
	bool has_command, has_creator;
	bool awaits_call; /* a callee is named, and no "calls=" has followed */
	size_t positions;
	size_t line_position; /* which of them is the line, from 1; or 0 */
	size_t columns;
	uint32_t column_events[MAX_EVENTS];
	int64_t listed_before[MAX_EVENTS]; /* by column, as the part began */
	struct buf descriptions;           /* the values of all "event:" lines */
	int64_t stated[MAX_EVENTS];        /* by column: the part's total */
	bool has_early_total; /* the total came before the costs, and is not yet checked */

	uint32_t pid, part, thread;
	struct tuples part_ids; /* pid, part and thread, of each part so far */
	bool has_trigger, has_termination;
	uint64_t files, runs_in_earlier_files; /* of those that have been read to their end */
	uint32_t repeated_parts;
	size_t runs, summaries;
	int64_t summary;  /* the first count of the latest */
	bool has_summary; /* in this part */
	bool has_wrong_summary;
};

/* Sets *known to whether the line is a header's or a total. */
bool raw_header_line(struct raw_header *header, struct builder *builder, struct str line,
                     bool *known);

/* Closes the part, and fails unless its costs agree with the stated total. */
bool raw_check_total(struct raw_header *header, struct builder *builder);

/* Closes a part that has not ended with a total, and fails if it should have. */
bool raw_end_part(struct raw_header *header, struct builder *builder);

/* Applies "event:" lines: gives events their units, and adds those that formulas define. */
void raw_describe_events(struct builder *builder, struct str descriptions);

/* Fails or warns if the file is cut short. */
bool raw_end_file(struct raw_header *header, struct builder *builder, bool ends_mid_line);

/* Sets the totals, and warns if the run is not whole. */
bool raw_finish(struct raw_header *header, struct builder *builder);

/* Decimal or 0x hexadecimal, signed; or "." for zero. */
bool raw_count(struct builder *builder, struct str field, int64_t *count);

#endif
