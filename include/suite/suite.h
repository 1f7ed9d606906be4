/*
 * Internal. Many benchmarks at once: pairs the files of two directories, has each pair compared,
 * and sums the results up. A pair's profiles are freed once its section of the report is written.
 */
#ifndef CGDELTA_SUITE_SUITE_H
#define CGDELTA_SUITE_SUITE_H

#include "read/files.h"
#include "read/named_diffs.h"
#include "report/formats.h"
#include "suite/spool.h"

enum {
	PAGES = 2 /* one for standard output, and one for the summary of a GitHub job */
};

/* What the caller makes of one pair. It all lives in that pair's arena. */
struct compared_pair {
	const struct report *report;
	struct block headline; /* what is most to blame, in a few words; it may have no spans */
	annotation_list annotations;
	bool is_always_detailed;
	struct buf sections[PAGES];
};

struct suite_request {
	struct operands directories;
	const char
	        *baseline; /* which earlier results a single directory is held against; or NULL */
	struct read_options read;
	const struct diff_options *diff;
	const struct gate_options *gate;
	const struct view_options *view;
	/* Called from several threads at once. */
	bool (*compare)(const void *context, struct pair *pair, struct str name, struct diag *diag,
	                struct compared_pair *result);
	const void *context;
	struct named_diffs diffs; /* if there are any, they stand in for the directories */
};

/* What is kept of a pair. */
struct benchmark {
	struct str name, event;
	struct sums total;
	int64_t measured_calls;
	int64_t iterations; /* the same, for a harness's benchmark; or 0 */
	bool is_noise, is_always_detailed;
	size_t changed; /* functions */
	bool is_slight; /* it moved too little to get a line, and no limit is troubled */
	enum outcome outcome;
	bool is_report_only;
	size_t accepted;
	struct limit_result first_violation, first_accepted;
	str_list accept_lines;
	struct doubts doubts;
	str_list waived;
	struct block headline;
	struct {
		uint64_t at; /* in the spool */
		size_t bytes;
	} sections[PAGES];
};

struct suite {
	VEC(struct benchmark) benchmarks; /* the worst first */
	str_list added, removed, skipped;
	annotation_list annotations;
	struct spool spool;
	const struct gate_options *gate;
	const struct view_options *view;
	struct diag *diag;

	enum outcome outcome;
	struct doubts doubts;
	str_list waived; /* as in a pair's verdict */
	size_t worse, better, slight;
	size_t passed, failed, in_doubt, accepted; /* the accepted ones are not among the passed */
	size_t report_only, unlimited; /* not judged: by choice, and for want of a limit */
	size_t judged_in_part;         /* --only or --ignore set some of their functions aside */
	size_t unreadable;             /* skipped files that may be benchmarks */
	size_t without_diff;           /* only a table names them */
	bool has_listings;             /* which omit their smallest rows */
	bool has_mixed_events;         /* then there is no mean */
	bool has_geomean;
	double geomean_percent;
};

/* Close its spool afterwards, whatever this returns. */
bool suite_compare(const struct suite_request *request, struct diag *diag, struct suite *suite);

/* A suite's report is a head, the sections of the benchmarks that are detailed, and a tail. */
struct page {
	struct suite *suite;
	size_t index; /* below PAGES: which of each benchmark's sections it takes */
	const struct style *style;
	struct document additions; /* the extras' blocks */
	struct buf fields;         /* and their JSON */
	const char *csv_header;

	struct buf head, tail;
	const char *separator;
	VEC(const struct benchmark *) detailed;
	size_t undetailed_failures; /* there was no room for their sections */
	size_t pieces_taken;
};

/* Each fills in a page, from `head` on, in one format. */
void page_as_text(struct page *page);
void page_as_comment(struct page *page);
void page_as_json(struct page *page);
void page_as_csv(struct page *page);

/* Takes the next piece of the text to write. False at the end, or after an error. */
bool page_next(struct page *page, struct str *piece);

/* Rows past `most_rows` are summed up in one line, as are slight changes unless `lists_all`. */
struct document describe_suite(struct arena *arena, const struct suite *suite,
                               const struct document *additions, size_t most_rows, bool lists_all);

#endif
