/* The text of a --run, as a program, its arguments and its input. */
#ifndef CGDELTA_RECORD_MEASURE_COMMAND_H
#define CGDELTA_RECORD_MEASURE_COMMAND_H

#include "base/diag.h"

struct command_line {
	const char *text; /* as given */
	text_list words;
	bool has_pattern;  /* in the program's path */
	const char *input; /* the file after "<"; or NULL */
};

/* Warns if the text looks meant for a shell. */
bool command_parse(const char *text, struct diag *diag, struct command_line *command);

/*
 * The words to run in a directory, or in ours if that is NULL. None if the program's path is
 * relative and leads to nothing. A pattern that fits several programs is an error.
 */
text_list command_expand(const struct command_line *command, const char *directory,
                         struct diag *diag);

#endif
