/* What callgrind_annotate and both cg_annotates print, among whatever else a file holds. */
#ifndef CGDELTA_READ_LISTING_H
#define CGDELTA_READ_LISTING_H

#include "builder.h"
#include "location.h"
#include "tokens.h"

/* The profiles of one input. A label, "Base output:" or "Candidate output:", names a side. */
struct found {
	struct profile profiles[SIDES];
	enum side labels[SIDES]; /* SIDES for none */
	enum side hints[SIDES];  /* from "Before:" and the like; they count only as a pair */
	size_t count;
};

bool listings_read(struct reader *reader, struct text *text, const char *path, struct found *found);

/* The rest is shared by listing.c (all round the table), table.c (its rows) and cutoff.c. */

enum field {
	FIELD_NONE,
	FIELD_DATA_FILE,
	FIELD_INVOCATION,
	FIELD_COMMAND,
	FIELD_SECOND_COMMAND,
	FIELD_TRIGGER,
	FIELD_I1_CACHE,
	FIELD_D1_CACHE,
	FIELD_LL_CACHE,
	FIELD_RECORDED,
	FIELD_SHOWN,
	FIELD_SORT_ORDER,
	FIELD_THRESHOLDS,
	FIELDS,
};

enum script {
	SCRIPT_UNKNOWN,
	SCRIPT_CALLGRIND,
	SCRIPT_PERL_CACHEGRIND,
	SCRIPT_PYTHON
};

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
struct row_text {
	bool is_present;
	bool is_outer;     /* Python: a function, not one of its files */
	bool is_last_word; /* the input ends inside it, or right after it */
	uint64_t line;
	struct cell cells[MAX_EVENTS];
	struct buf text;
	struct location location; /* views of the text */
};

struct table {
	struct builder builder;
	const struct listing_header *header;
	size_t columns;
	size_t sort_column; /* or NOT_FOUND */
	bool function_first;
	bool has_rows, has_percentages, is_collapsed;
	bool is_interrupted; /* other text has come since the last row */
	bool has_gap;        /* rows went on after that, and some may have been left out there */
	uint64_t unreadable_line;
	struct row_text rows[2];
	struct row_text *held, *fresh;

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
bool table_read_row(struct table *table, struct tokens *tokens, bool *was_row);
bool table_finish(struct table *table);

/* How many tokens make up a side's label at this point, or 0. */
size_t listing_label(struct tokens *tokens, enum side *side);

/* Whether the rows so far, and the held one, stop before the listing's own threshold. */
bool cutoff_falls_short(const struct table *table);

/* Settles the totals, what kind of costs the rows are, and what the cut-off can hide. */
bool cutoff_settle(struct table *table);

#endif
