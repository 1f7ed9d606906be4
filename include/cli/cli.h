/* Internal. The program's edge: the drivers, the terminal, and writing. */
#ifndef CGDELTA_CLI_CLI_H
#define CGDELTA_CLI_CLI_H

#include "cli/analysis.h"

#define CGDELTA_VERSION "2.0.0"

enum status {
	STATUS_OK,
	STATUS_OVER_LIMIT,
	STATUS_ERROR /* or an inconclusive verdict */
};

static inline enum status status_of(enum outcome outcome)
{
	return outcome == OUTCOME_FAIL           ? STATUS_OVER_LIMIT
	       : outcome == OUTCOME_INCONCLUSIVE ? STATUS_ERROR
	                                         : STATUS_OK;
}

/* Each compares and writes the report. On STATUS_ERROR, the cause is in `diag`. */
enum status compare(struct comparison *comparison, const char *patch_path, struct diag *diag);
enum status compare_suite(struct comparison *comparison, struct diag *diag);
enum status record_and_compare(const struct options *options, struct diag *diag);

/* A comparison of the files that the options name. */
struct comparison comparison_of(const struct options *options);

/* Checks the options of recording, and fills in their defaults. */
bool recording_settle_options(struct options *options, struct diag *diag);

bool is_directory(const char *path);

/* What suits standard output, as far as the options leave it open. */
struct style terminal_style(const struct options *options);

/* Writes to standard output. A reader that has gone away is no error. */
bool output_write(struct str text, struct diag *diag);

/* Appends to the summary of a GitHub job. */
bool output_step_summary(const char *path, struct str text, struct diag *diag);

/* Both go to standard error, escaped. */
void output_warnings(const struct diag *diag);
/* Follows the warnings, if they make the verdict inconclusive. */
void output_doubts(struct arena *arena, enum outcome outcome, const struct doubts *doubts);
void output_error(const struct diag *diag);

/* Text that is ours, or escaped already. */
void output_stderr(struct str text);

/* Makes a closed pipe and a full quota errors of write(), not deaths by signal. */
void output_prepare(void);

/* A line on a terminal's standard error, once reading has taken a second. */
void progress_start(uint64_t expected_bytes); /* 0 if that is not known */
void progress_add(uint64_t bytes);            /* from any thread */
void progress_say(const char *text);          /* at once, and in a log too */
void progress_announce(const char *text);     /* the same, but it stays on a terminal too */
void progress_wipe(void);

#endif
