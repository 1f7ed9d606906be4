/* The text of a --run, as a program, its arguments and its input. */
#ifndef CGDELTA_RECORD_COMMAND_H
#define CGDELTA_RECORD_COMMAND_H

#include "diag.h"

struct command_line {
	const char *text; /* as given */
	text_list words;
	const char *input; /* the file after "<"; or NULL */
};

/* Warns if the text looks meant for a shell. */
bool command_parse(const char *text, struct diag *diag, struct command_line *command);

#endif
