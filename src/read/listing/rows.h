/*
 * One listing as it is being read. listing.c finds it and reads its header, rows.c reads its listed
 * rows, and threshold.c works out what those leave out.
 */
#ifndef CGDELTA_READ_LISTING_ROWS_H
#define CGDELTA_READ_LISTING_ROWS_H

#include "labels.h"
#include "location.h"
#include "profile/builder.h"
#include "tokens.h"

struct listing_header {
	struct buf fields[FIELDS];
	enum script script;
	bool is_difference;
	int64_t totals[MAX_EVENTS];
	size_t total_count; /* 0 in an excerpt */
};

static inline struct str listing_field(const struct listing_header *header, enum field field)
{
	return str_trim(buf_str(&header->fields[field]));
}

/* A listed row is held back until the next is read, since the last may turn out to be broken. */
struct listed_row {
	bool is_present;
	bool is_outer;     /* Python: a group, not one of its parts */
	bool is_last_word; /* the input ends inside it, or right after it */
	bool may_be_cut;   /* it ends the input, or a line that holds many rows */
	bool has_gap_before_name;
	bool precedes_blank_line;
	bool follows_text; /* other text, which may stand for rows, comes just before it */
	uint64_t line;
	struct amount amounts[MAX_EVENTS];
	int64_t costs[MAX_EVENTS]; /* their counts */
	struct buf text;
	struct location location; /* views of the text */
};

/* How the listed rows are written. The heading tells the first; the rest is learnt from them. */
struct row_style {
	bool is_grouped; /* Python's tables, with a function's files listed under it */
	bool by_file;    /* the first of those, which has a file's functions under it instead */
	bool has_percentages; /* from then on, a bare count starts no listed row */
	bool names_files;     /* from then on, a name with no file is in doubt */
	bool is_collapsed;    /* listed rows share lines */
};

/* The last listed row bounds the missing ones only if the costs fall all the way. */
struct row_order {
	size_t column;     /* of the event that it is sorted by, or NOT_FOUND */
	int64_t last_cost; /* a magnitude; UNKNOWN before the first listed row */
	bool has_risen;
};

struct row_damage {
	bool has_gap;       /* listed rows went on after other text, which may stand for some */
	bool dropped_a_row; /* the listing ends in a broken one, or before its first */
	bool doubts_a_percentage;
	/* The first line with the remains of a listed row, or 0. An error if a good one follows. */
	uint64_t unreadable_line;
};

struct listing {
	struct builder builder;
	const struct listing_header *header;
	size_t columns;
	struct row_style style;
	struct row_order order;
	struct row_damage damage;

	bool has_rows;
	bool is_interrupted; /* other text has come since the heading, or the last listed row */
	struct listed_row rows[2];
	struct listed_row *held, *fresh; /* those two, in turn */

	/* Python: the function or file whose parts are being listed, and what they leave over. */
	name_id group;
	int64_t unaccounted[MAX_EVENTS];
};

/* Starts a zeroed listing, whose builder has been started, with the events that it shows. */
bool rows_start(struct listing *listing, const struct listing_header *header, struct str events);

/* Reads a listed row if one starts at the next token, and says so in *was_row. */
bool rows_read(struct listing *listing, struct tokens *tokens, bool *was_row);
bool rows_finish(struct listing *listing);

/* Whether the rows so far, and the held one, stop before the listing's own threshold. */
bool threshold_falls_short(const struct listing *listing);

/* Settles the totals, what kind of costs the rows are, and what the threshold can hide. */
bool threshold_settle(struct listing *listing);

#endif
