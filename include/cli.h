/* Internal. The program's edge: arguments, files, the terminal, and writing. */
#ifndef CGDELTA_CLI_H
#define CGDELTA_CLI_H

#include "read.h"
#include "report.h"

#define CGDELTA_VERSION "1.0.0"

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

struct options {
	enum action action;
	const char *operands[SIDES];
	size_t operand_count;
	bool is_suite;
	struct compare_options compare;
	struct gate_options gate;
	const struct format *format;
	enum colouring colouring;
	int64_t top, width; /* as given, or UNKNOWN */
};

/* Call options_free afterwards, whatever this returns. */
bool options_parse(struct options *options, int argc, char *const *argv, struct diag *diag);
void options_free(struct options *options);
void options_help(struct buf *out);

/* What suits standard output, as far as the options leave it open. */
struct style terminal_style(const struct options *options);

/* "-" is standard input. With SIDES, the one input holds the whole pair. */
enum read_result input_read(struct reader *reader, const char *path, enum side side);

bool input_read_pair(struct reader *reader, const char *const paths[SIDES]);
bool input_is_directory(const char *path);

/* Writes to standard output. A reader that has gone away is no error. */
bool output_write(struct str text, struct diag *diag);

/* Both go to standard error, escaped. */
void output_warnings(const struct diag *diag);
void output_error(const struct diag *diag);

/* Text that is ours, or escaped already. */
void output_aside(struct str text);

/* Makes a closed pipe and a full quota errors of write(), not deaths by signal. */
void output_prepare(void);

#endif
