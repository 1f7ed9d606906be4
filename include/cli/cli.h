/* Internal. The program's edge: arguments, files, the terminal, and writing. */
#ifndef CGDELTA_CLI_CLI_H
#define CGDELTA_CLI_CLI_H

#include "cli/analyse.h"
#include "read/read.h"
#include "record/search.h"

#define CGDELTA_VERSION "1.2.0"

enum status {
	STATUS_OK,
	STATUS_OVER_LIMIT,
	STATUS_ERROR
};

enum action {
	ACTION_COMPARE,
	ACTION_HELP,
	ACTION_VERSION
};
enum colouring {
	COLOUR_AUTO,
	COLOUR_ALWAYS,
	COLOUR_NEVER
};

enum format_name {
	FORMAT_TABLE,
	FORMAT_MARKDOWN,
	FORMAT_JSON,
	FORMAT_CSV,
	FORMAT_GITHUB,
	FORMAT_FOLDED,
	FORMAT_SVG
};

struct options {
	enum action action;
	/* Each side's runs: files, or directories. An input that holds both sides is the base's. */
	text_list operands[SIDES];
	bool has_runs; /* they were given with --vs */
	struct record_options record;
	struct search_options search;
	bool wants_last;
	struct read_options read; /* follows from the others */
	struct diff_options diff;
	const char *patch_path;                /* or NULL */
	const char *limits_path, *accept_path; /* or NULL */
	const char *baseline;                  /* as in struct suite_roots */
	const char *link;                      /* a URL with {file} and {line}; or NULL */
	const char *explain;                   /* or NULL */
	struct gate_options gate;
	struct view_options view; /* its `top` is worked out from the one below */
	enum format_name format_name;
	const struct format *format;
	enum colouring colouring;
	int64_t top, width; /* as given, or UNKNOWN */
};

/* Call options_free afterwards, whatever this returns. */
bool options_parse(struct options *options, int argc, char *const *argv, struct diag *diag);
void options_choose_top(struct options *options, bool is_suite);
void options_free(struct options *options);
void options_help(struct buf *out);

/* The part of the options that the pipeline needs. It points into them. */
struct analysis options_analysis(const struct options *options);

/* Compares the operands, and writes the report. On STATUS_ERROR, the cause is in `diag`.
 * Adds what each candidate cost to `totals`. */
enum status compare(struct options *options, struct diag *diag, total_list *totals);

/* What suits standard output, as far as the options leave it open. */
struct style terminal_style(const struct options *options);

/* "-" is standard input. With NO_SIDE, the one input holds the whole pair. */
enum read_result input_read(struct reader *reader, const char *path, enum side side);

/* Several raw files of one run, as one side. */
enum read_result input_read_sum(struct reader *reader, const text_list *paths, enum side side);

/* Reads the patch, if there is one, into options->diff. It lives in the diag's arena. */
bool input_read_patch(struct options *options, struct diag *diag);

/* Reads the limits file and the acceptances, if there are any, into options->gate. */
bool input_read_policy(struct options *options, struct diag *diag);

bool input_read_operands(struct reader *reader, const struct options *options);
/* Runs `work(argument)` on up to `count` threads, this one among them, and waits for them. */
void workers_run(size_t count, void *(*work)(void *), void *argument);
size_t workers_available(void);

bool input_is_directory(const char *path);

/* Writes to standard output. A reader that has gone away is no error. */
bool output_write(struct str text, struct diag *diag);

/* Both go to standard error, escaped. */
void output_warnings(const struct diag *diag);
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
