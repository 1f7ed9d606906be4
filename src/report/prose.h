/* The sentences of a report, which the table and Markdown share. */
#ifndef CGDELTA_REPORT_PROSE_H
#define CGDELTA_REPORT_PROSE_H

#include "report.h"

/* Each function writes one line without its newline, or returns false if it has nothing to say. */
struct prose {
	struct buf *out;
	/* How the format writes a profile's text: shortened by meaning, or whole. */
	void (*name)(const struct prose *prose, struct str name);
	void (*text)(const struct prose *prose, struct str text);
	const struct style *style;
};

void say_total(const struct prose *prose, const struct comparison *comparison);
bool say_other_events(const struct prose *prose, const struct comparison *comparison);
bool say_no_change(const struct prose *prose, const struct comparison *comparison);
bool say_movement(const struct prose *prose, const struct comparison *comparison);
void say_side(const struct prose *prose, const struct comparison *comparison, enum side side);
void say_ranges(const struct prose *prose);

void say_cause(const struct prose *prose, const struct cause *cause);
bool say_cause_detail(const struct prose *prose, const struct cause *cause);
bool say_cause_path(const struct prose *prose, const struct cause *cause);
bool say_move(const struct prose *prose, const struct causes *causes, size_t index);
bool say_no_cause(const struct prose *prose, const struct comparison *comparison);
void say_explained(const struct prose *prose, const struct explanation *explanation);

bool say_other_event_failed(const struct prose *prose, const struct report *report);
void say_violation(const struct prose *prose, const struct finding *finding);
void say_pass(const struct prose *prose, const struct verdict *verdict);

void say_suite(const struct prose *prose, const struct suite *suite);
bool say_list(const struct prose *prose, const char *label, const str_list *names, size_t most);
void say_suite_outcome(const struct prose *prose, const struct suite *suite);

#endif
