/* The cells of a table as text, for the two formats that people read. */
#ifndef CGDELTA_REPORT_GRID_H
#define CGDELTA_REPORT_GRID_H

#include "report.h"

enum column {
	COLUMN_DELTA,
	COLUMN_CHANGE,
	COLUMN_SHARE,
	COLUMN_BASE,
	COLUMN_CAND,
	COLUMN_CALLS,
	COLUMNS
};

enum line_kind {
	LINE_ROW,
	LINE_SUM,
	LINE_TOTAL
};

struct line {
	enum line_kind kind;
	struct str cells[COLUMNS]; /* ours, and ASCII */
	struct str brief_calls;    /* for COLUMN_CALLS where room is short */
	struct str name;           /* a profile's text in a LINE_ROW; otherwise ours */
	struct str owner, was;
	const char *remark; /* ours, or NULL */
	double size;        /* for the bar and the colour; 0 for neither */
	bool doubtful;
};

struct grid {
	struct arena *arena;
	const char *headings[COLUMNS]; /* NULL for a column that is not there */
	const char *name_heading;
	VEC(struct line) lines;
	bool has_ranges;
};

/* The rows from `from` up to `to`; with `sums`, the rest is folded in, so that all adds up. */
struct grid grid_of_rows(struct arena *arena, const struct comparison *comparison, size_t from,
                         size_t to, bool sums);

struct grid grid_of_benchmarks(struct arena *arena, const struct suite *suite, size_t count);
struct grid grid_of_callers(struct arena *arena, const struct explanation *explanation);
struct grid grid_of_callees(struct arena *arena, const struct explanation *explanation);

/* As JSON and CSV spell it. */
const char *status_name(enum row_status status);

#endif
