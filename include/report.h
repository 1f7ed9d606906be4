/* Internal. Layout and escaping only: every number has been settled by now. */
#ifndef CGDELTA_REPORT_H
#define CGDELTA_REPORT_H

#include "gate.h"

struct style {
	size_t width; /* 0 never shortens a name */
	bool colour;
	bool is_terminal; /* it gets bars */
	bool unicode;     /* our own marks may be more than ASCII */
	bool ascii_names; /* the terminal cannot show more, so the rest is escaped */
};

struct report {
	const struct comparison *comparison;
	const struct verdict *verdict;
	const struct diag *diag; /* for the warnings */
	struct str benchmark;    /* its name in a suite; otherwise empty */
};

struct benchmark {
	struct str name, event;
	struct sums total;
	size_t changed; /* functions */
	size_t violations;
	struct finding first_violation;
	bool is_detailed; /* its section follows the summary */
	uint64_t section_at;
	size_t section_bytes;
};

typedef VEC(struct str) str_list;

struct suite {
	VEC(struct benchmark) benchmarks; /* worst first */
	str_list added, removed, skipped;
	bool has_geomean;
	double geomean_percent;
	size_t failed;
	size_t undetailed_failures; /* the format had no room for their sections */
	const struct gate_options *gate;
	const struct diag *diag;
};

/*
 * A suite's report is its head, the sections of the benchmarks that are detailed, and its tail.
 * Sections are written one by one, before their order is known.
 */
struct format {
	bool is_for_people; /* it shows the top rows and the worst benchmarks, not all */
	bool lacks_verdict;
	size_t section_budget; /* bytes for all sections together, or 0 for no limit */
	const char *section_separator;
	void (*pair)(struct buf *out, const struct report *report, const struct style *style);
	void (*suite_head)(struct buf *out, const struct suite *suite, const struct style *style);
	/* Optional. */
	void (*suite_tail)(struct buf *out, const struct suite *suite, const struct style *style);
};

extern const struct format format_table, format_markdown, format_json, format_csv;

/* The last lines of a table, for a format that has no place for them. */
void report_verdict(struct buf *out, const struct verdict *verdict, const struct style *style);
void report_suite_verdict(struct buf *out, const struct suite *suite, const struct style *style);

/* Appends text so that neither a terminal nor a CI log can take any of it for a command. */
void escape_text(struct buf *out, struct str text);

#endif
