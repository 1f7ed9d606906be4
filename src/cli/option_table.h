/* Each option is declared once: parsing, hints and --help all walk this table. */
#ifndef CGDELTA_CLI_OPTION_TABLE_H
#define CGDELTA_CLI_OPTION_TABLE_H

#include "cli/cli.h"

/* How an option's value is read, and so the type of the field that it goes to. */
enum option_kind {
	OPTION_FLAG,           /* bool */
	OPTION_COUNT,          /* int64_t */
	OPTION_NAME,           /* const char * */
	OPTION_LIST,           /* text_list */
	OPTION_RUN,            /* struct record_options */
	OPTION_RUN_NAME,       /* none: it is kept for the next --run */
	OPTION_CHOICE,         /* an enum, in the order of the choices */
	OPTION_SEARCH,         /* pattern_list */
	OPTION_REWRITE,        /* pattern_list */
	OPTION_MIN_DELTA,      /* struct limit */
	OPTION_TOTAL_LIMIT,    /* struct gate_options */
	OPTION_FUNCTION_LIMIT, /* struct gate_options */
	OPTION_WAIVER,         /* struct gate_options; its value is optional, and follows = */
	OPTION_HELP,           /* enum action */
	OPTION_VERSION         /* enum action */
};

struct option_spec {
	const char *name;
	int letter; /* or 0 */
	enum option_kind kind;
	const char *argument; /* NULL if it takes none */
	size_t field;         /* its offset in struct options */
	const char *help;
	const char *choices; /* separated by | */
	const char *heading; /* of the group that it begins, in --help; or NULL */
};

/* Ends with one that has no name. */
extern const struct option_spec option_specs[];

#endif
