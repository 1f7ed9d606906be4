/* Each option is declared once: parsing, hints and --help all walk this table. */
#ifndef CGDELTA_CLI_OPTION_TABLE_H
#define CGDELTA_CLI_OPTION_TABLE_H

#include "cli.h"

struct setting {
	struct options *options;
	const struct option_spec *spec;
	const char *value;
	size_t choice; /* the value's place among the choices */
	struct diag *diag;
};

struct option_spec {
	const char *name;
	char letter;          /* or 0 */
	const char *argument; /* NULL for a flag */
	const char *choices;  /* separated by |, or NULL */
	bool (*set)(const struct setting *setting);
	const char *help;
};

/* Ends with one that has no name. */
extern const struct option_spec option_specs[];

#endif
