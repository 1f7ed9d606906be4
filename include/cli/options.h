/* Internal. What the command line asks for. */
#ifndef CGDELTA_CLI_OPTIONS_H
#define CGDELTA_CLI_OPTIONS_H

#include "read/files.h"
#include "record/search.h"
#include "report/report.h"

enum action {
	ACTION_COMPARE,
	ACTION_HELP,
	ACTION_SHORT_HELP,
	ACTION_VERSION
};
enum colouring {
	COLOUR_AUTO,
	COLOUR_ALWAYS,
	COLOUR_NEVER
};

#define FORMAT_NAMES "table|markdown|json|csv|github|folded|svg"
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
	struct operands operands;
	struct record_options record;
	const char *record_option; /* the name of one that was given for `record`; or NULL */
	struct search_options search;
	bool wants_last;
	struct read_options read; /* follows from the others */
	struct diff_options diff;
	const char *patch_path;                /* or NULL */
	const char *limits_path, *accept_path; /* or NULL */
	const char *baseline;                  /* as in struct suite_request */
	const char *link;                      /* a URL with {file} and {line}; or NULL */
	const char *explain;                   /* or NULL */
	struct gate_options gate;
	struct view_options view; /* its `top` is worked out from the one below */
	enum format_name format_name;
	const struct format *format; /* follows from that */
	enum colouring colouring;
	int64_t top, width; /* as given, or UNKNOWN */
};

/* Call options_free afterwards, whatever this returns. */
bool options_parse(struct options *options, int argc, char *const *argv, struct diag *diag);

/* Reads the limits file and the acceptances, if there are any. Nothing changes the options after
 * this. */
bool options_read_policy(struct options *options, struct diag *diag);

void options_free(struct options *options);
void options_help(struct buf *out, bool has_every_option);

#endif
