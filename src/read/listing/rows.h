/* What callgrind_annotate and both cg_annotates print, among whatever else a file holds. */
#ifndef CGDELTA_READ_ROWS_H
#define CGDELTA_READ_ROWS_H

#include "builder.h"
#include "labels.h"
#include "location.h"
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

/* A row is kept back until the next, since the last one may turn out to be broken. */
struct listed_row {
	bool is_present;
	bool is_outer;     /* Python: a function, not one of its files */
	bool is_last_word; /* the input ends inside it, or right after it */
	uint64_t line;
	struct amount amounts[MAX_EVENTS];
	struct buf text;
	struct location location; /* views of the text */
};

struct listing {
	struct builder builder;
	const struct listing_header *header;
	size_t columns;
	size_t sort_column; /* or NOT_FOUND */
	bool function_first;
	bool has_rows, has_percentages, is_collapsed;
	bool is_interrupted; /* other text has come since the last row */
	bool has_gap;        /* rows went on after that, and some may have been left out there */
	uint64_t unreadable_line;
	struct listed_row rows[2];
	struct listed_row *held, *fresh;

	int64_t last_sort_cost; /* a magnitude; UNKNOWN before the first row */
	bool is_sorted;
	bool dropped_a_row;
	bool doubts_a_percentage;

	/* Python: the function whose files are being listed, and what they have not accounted for.
	 */
	name_id function;
	int64_t unaccounted[MAX_EVENTS];
};

/* Reads a row if one starts at the next token, and says so in *was_row. */
bool rows_read(struct listing *listing, struct tokens *tokens, bool *was_row);
bool rows_finish(struct listing *listing);

/* Whether the rows so far, and the held one, stop before the listing's own threshold. */
bool cutoff_falls_short(const struct listing *listing);

/* Settles the totals, what kind of costs the rows are, and what the cut-off can hide. */
bool cutoff_settle(struct listing *listing);

#endif
