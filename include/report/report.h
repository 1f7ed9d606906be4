/*
 * Internal. What is shown of a diff. A view ranks the rows and picks some. For people, one document
 * is built from that (describe.h), which is printed as text or as Markdown; JSON and CSV read the
 * view directly (formats.h).
 */
#ifndef CGDELTA_REPORT_REPORT_H
#define CGDELTA_REPORT_REPORT_H

#include "base/escape.h"
#include "gate/gate.h"

enum ranking {
	SORT_MAGNITUDE,
	SORT_INCREASE,
	SORT_DECREASE
};

/* None of these can change a verdict. */
struct view_options {
	enum ranking sort;
	size_t top; /* 0 for all */
	bool all;   /* unchanged rows too */
	struct limit min_delta;
};

/* With the diff's `ignored` and `unlisted`, these add up to the total. */
struct view {
	VEC(const struct row *) rows;
	struct sums more, renamed, unchanged; /* the rows that are not shown */
};

bool view_make(struct arena *arena, const struct diff *diff, const struct view_options *options,
               struct diag *diag, struct view *view);

/* The same view, with no more than `count` rows. */
struct view view_head(struct view view, size_t count);

/* What a row is ranked and drawn by: a doubtful one counts only for its least change. */
int64_t row_weight(const struct row *row);

/* All that the core knows of one pair. */
struct report {
	struct str name;              /* that limits go by */
	bool is_in_suite;             /* so this is a section of a larger report */
	bool advises_accepting;       /* as --accept is in use */
	struct str side_names[SIDES]; /* as in "main (9f3c2e1)"; or empty */
	struct diff diff;
	package_list packages;
	struct verdict verdict;
	struct view view;
	const struct diag *diag; /* for the warnings */
};

/* Then a table would hold only the total again. */
static inline bool report_is_unchanged(const struct report *report)
{
	const struct diff *diff = &report->diff;
	return diff->compared->total.delta == 0 && diff->changed == 0 && diff->ignored.delta == 0 &&
	       report->view.rows.len == 0;
}

/* Whether the total varies between runs. */
static inline bool report_is_noisy(const struct report *report)
{
	struct row total = row_across_runs(&report->diff.compared->chosen);
	return total.delta_min != total.delta_max;
}

struct style {
	size_t width; /* 0 never shortens a name */
	bool colour;
	bool is_terminal; /* it gets bars */
	bool unicode;     /* our own marks may be more than ASCII */
	bool ascii_names; /* the terminal cannot show more, so the rest is escaped */

	size_t comment_width;     /* of a name in Markdown; 0 never shortens one */
	const char *step_summary; /* the file that also gets the comment; or NULL */
	const char *link; /* a URL with {file} and {line}, for places in Markdown; or NULL */
};

#endif
