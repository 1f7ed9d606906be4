/*
 * Internal. What is shown of a diff, and how. A view ranks the rows and picks some. For people, one
 * document is built from that, which the table and Markdown formats print; JSON and CSV read the
 * view directly.
 */
#ifndef CGDELTA_REPORT_REPORT_H
#define CGDELTA_REPORT_REPORT_H

#include "base/escape.h"
#include "blame/blame.h"
#include "blame/explain.h"
#include "flame/stacks.h"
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

/* All that is known of one pair. */
struct report {
	struct str name;  /* that limits go by */
	bool is_in_suite; /* so this is a section of a larger report */
	struct diff diff;
	struct blame blame;
	package_list packages;
	const struct searched_benchmark *searched; /* or NULL, unless this event was searched */
	bool output_differs;
	int64_t since_last; /* how the candidate moved since the last comparison; or UNKNOWN */
	struct explanation explanation; /* of no function, without --explain */
	struct stacks stacks;           /* if the format draws them */
	struct verdict verdict;
	struct view view;
	const struct diag *diag; /* for the warnings */
};

static inline bool report_has_commits(const struct report *report)
{
	return report->searched != NULL && report->diff.options->provenance.searched.has_commits;
}

static inline bool report_has_reverts(const struct report *report)
{
	return report->searched != NULL && report->diff.options->provenance.searched.has_reverts;
}

/* What the commits that were found leave of the range, and of the total. */
struct sums report_other_commits(const struct report *report);

/* A finding, with texts that outlive its report. */
struct brief_finding {
	struct edit_place edit;
	struct str function; /* or empty */
	int64_t amount;
	bool is_exact, is_measured;
	bool is_headline; /* see blame_headline */
};

/* What is kept of a report for the summary: the one result of a pair, alone or in a suite. */
struct benchmark {
	size_t id; /* in the order of arrival */
	struct str name, event;
	bool is_in_suite;
	struct sums total;
	int64_t measured_calls, since_last;
	bool is_noise, has_found_commits;
	size_t changed; /* functions */
	bool has_limits, is_report_only;
	size_t violations, accepted;
	struct limit_result first_violation, first_accepted;
	str_list accept_lines;
	VEC(struct brief_finding) findings;
	/* These two are for the format in hand. */
	size_t section_bytes;
	bool is_detailed; /* its section follows the summary */
};

struct suite {
	VEC(struct benchmark) benchmarks;
	str_list added, removed, skipped;
	const struct gate_options *gate;
	const struct provenance *provenance;
	struct diag *diag;
	bool *only_matched; /* for each --only of the command line, whether any benchmark has it */

	/* Set by suite_summarise, which also puts the worst benchmark first. */
	size_t worse, better, failed, accepted;
	size_t report_only, unlimited; /* not judged: by choice, and for want of a limit */
	size_t undetailed_failures;    /* the format had no room for their sections */
	bool has_mixed_events;         /* then there is no mean */
	bool has_geomean;
	double geomean_percent;
};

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

/*
 * A suite's report is its head, the sections of the benchmarks that are detailed, and its tail.
 * Sections are written one by one, before their order is known.
 */
struct format {
	bool is_for_people; /* it shows the top rows and the worst benchmarks, not all */
	bool lacks_verdict;
	bool draws_stacks;     /* of one pair; it has no form for a suite */
	size_t section_budget; /* bytes for all sections together, or 0 for no limit */
	const char *section_separator;
	void (*pair)(struct buf *out, const struct report *report, const struct style *style);
	void (*suite)(struct buf *head, struct buf *tail, const struct suite *suite,
	              const struct style *style);
	/* Optional. What follows all that, for a lone pair too. */
	void (*close)(struct buf *out, const struct suite *suite);
};

extern const struct format format_table, format_markdown, format_json, format_csv, format_github,
        format_folded, format_svg;

/* The result's texts are copies in `arena`, so that it outlives the report. */
struct benchmark benchmark_of(struct arena *arena, const struct report *report);

/* Ranks the benchmarks, takes their mean, and chooses which to detail. */
void suite_summarise(struct suite *suite);
void suite_choose_details(struct suite *suite, const struct format *format);

/* The table format's lines on a search, and its last ones, for a format with no place for them. */
void report_search(struct buf *out, const struct report *report);
/* `lone` may be NULL. */
void report_verdict(struct buf *out, const struct report *lone, const struct suite *suite);

#endif
