/* Internal. A document's tables: typed cells, and a name at the end of each line. */
#ifndef CGDELTA_REPORT_TABLE_H
#define CGDELTA_REPORT_TABLE_H

#include "report/report.h"

enum column {
	COLUMN_DELTA,
	COLUMN_CHANGE,
	COLUMN_SHARE,
	COLUMN_BASE,
	COLUMN_CAND,
	COLUMN_WHY,
	COLUMNS
};

enum cell_kind {
	CELL_WORDS, /* alone */
	CELL_COUNT,
	CELL_DELTA,
	CELL_BRACKETED_DELTA,
	CELL_RANGE, /* from `count` to `high`, either of which may be UNKNOWN */
	CELL_PERCENT,
	CELL_SHARE /* a percentage with no sign */
};

/* All zero is an empty cell. */
struct cell {
	enum cell_kind kind;
	const char *words; /* before the figure; or NULL */
	union {
		int64_t count;
		double percent;
	};
	int64_t high;
	int64_t among; /* if over 0, a count or a delta is shown as the average of so many */
};

struct cell_text {
	char text[64];
};

/* Plain ASCII. */
struct cell_text cell_text(struct cell cell);

enum line_kind {
	LINE_ROW,
	LINE_SUM,
	LINE_TOTAL
};

struct line {
	enum line_kind kind;
	struct cell cells[COLUMNS];
	struct cell brief_why; /* for where room is short */
	struct str name;       /* a profile's text in a LINE_ROW; otherwise ours */
	struct str owner, was;
	const char *remark; /* ours, or NULL */
	bool is_alarming;   /* its remark */
	double size;        /* for the bar and the colour; 0 for neither */
	bool doubtful;
};

struct table {
	struct arena *arena;
	const char *headings[COLUMNS]; /* NULL for a column that is not there */
	const char *name_heading;
	VEC(struct line) lines;
	bool has_ranges, has_startup;
	bool keeps_names_whole; /* as a benchmark's name has no part that could go */
};

/* The view's rows, and then the sums that make them add up to the total. */
struct table table_of_view(struct arena *arena, const struct diff *diff, const struct view *view);

/* A row's change: a delta, or a range. */
struct cell table_change_cell(const struct row *row);

/* For an extra's tables. */
struct line table_line_of(struct sums sums);
void table_add_line(struct table *table, enum line_kind kind, struct str name, struct line line);
struct str table_counted_label(const struct table *table, size_t count, const char *what);

/* As JSON and CSV spell it. */
const char *status_name(enum row_status status);

#endif
