/* Internal. The one place that wires the extras to the core: for one pair, and for each format. */
#ifndef CGDELTA_CLI_ANALYSIS_H
#define CGDELTA_CLI_ANALYSIS_H

#include "blame/report.h"
#include "cli/options.h"
#include "flame/flame.h"
#include "record/report.h"
#include "suite/suite.h"

/* What is to be compared: the options, and the files that they name or that a recording made. */
struct comparison {
	const struct options *options;
	struct operands operands;
	struct read_options read;
	struct style style;
	const struct diag *earlier; /* has the warnings from before a suite was read */
	const struct patch *patch;  /* or NULL */
	struct provenance provenance;
	struct named_diffs diffs; /* those of a single input */
	total_list totals;        /* what each candidate cost, once it has been compared */
};

/* All that the core and the extras know of one pair. */
struct analysis {
	const struct comparison *comparison;
	struct report report;
	struct blame blame;
	struct explanation explanation; /* of no function, without --explain */
	struct recorded recorded;
	struct stacks stacks; /* if the format draws them */
};

/* `benchmark` names the pair within a suite, or is empty for a lone pair. Uses the diag's arena. */
bool analyse(const struct comparison *comparison, struct pair *pair, struct str benchmark,
             struct diag *diag, struct analysis *analysis);

/* The extras' sentences, and the notes for a pull request. */
struct document analysis_additions(struct arena *arena, const struct analysis *analysis);
annotation_list analysis_annotations(struct arena *arena, const struct analysis *analysis);

struct format {
	bool is_for_people; /* it shows the top rows, not all */
	bool lacks_verdict; /* so that goes to standard error */
	bool is_for_github; /* annotations follow it, and the job's summary gets the comment */
	bool draws_stacks;
	void (*write_pair)(struct buf *out, const struct analysis *analysis);
	void (*write_suite)(struct page *page); /* or NULL */
};

/* By enum format_name. */
extern const struct format formats[];

const char *csv_header(const struct comparison *comparison);

#endif
