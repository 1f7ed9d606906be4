/* Internal. What a report says of how its profiles were recorded, and of what a search found. */
#ifndef CGDELTA_RECORD_REPORT_H
#define CGDELTA_RECORD_REPORT_H

#include "blame/report.h"
#include "record/provenance.h"

/* What the recording knows of one benchmark. */
struct recorded {
	const struct provenance *provenance;
	const struct searched_benchmark *searched; /* or NULL, unless this event was searched */
	const struct system_calls *system_calls;   /* or NULL */
	bool output_differs;
	bool is_steady;     /* its control showed that its cost repeats */
	int64_t since_last; /* how the candidate moved since the last comparison; or UNKNOWN */
};

/* What a candidate cost, for the next comparison to look back on. */
struct total total_of(const struct report *report);

struct recorded recorded_find(const struct provenance *provenance, const struct report *report);

static inline bool recorded_has_commits(const struct recorded *recorded)
{
	return recorded->searched != NULL && recorded->provenance->searched.has_commits;
}

static inline bool recorded_has_reverts(const struct recorded *recorded)
{
	return recorded->searched != NULL && recorded->provenance->searched.has_reverts;
}

static inline bool recorded_found_commits(const struct recorded *recorded)
{
	return recorded->searched != NULL && recorded->searched->commits.len > 0;
}

void recorded_describe(struct document *doc, const struct recorded *recorded,
                       const struct report *report);
void recorded_json(struct buf *out, const struct recorded *recorded, const struct report *report,
                   const struct patch *patch);

/* After a search, CSV has a record for each thing that was found, and none for the rows. */
#define SEARCH_CSV_HEADER                                                                          \
	"kind,commit,subject,count,file,line,last_line,function,delta,measured\r\n"
void recorded_csv(struct buf *out, const struct recorded *recorded, const struct report *report,
                  const struct blame *blame);

/* For a suite, whose candidates cost `totals`. */
void provenance_describe_suite(struct document *doc, const struct provenance *provenance,
                               total_list totals);
void provenance_json(struct buf *out, const struct provenance *provenance);

#endif
