/* A listing's header is a series of labels, such as "Events shown:", each followed by a value. */
#ifndef CGDELTA_READ_LISTING_LABELS_H
#define CGDELTA_READ_LISTING_LABELS_H

#include "base/str.h"

/* The values that we keep. */
enum field {
	FIELD_NONE,
	FIELD_DATA_FILE,
	FIELD_FILE,
	FIELD_FILES_COMPARED,
	FIELD_INVOCATION,
	FIELD_COMMAND,
	FIELD_SECOND_COMMAND,
	FIELD_TRIGGER,
	FIELD_I1_CACHE,
	FIELD_D1_CACHE,
	FIELD_LL_CACHE,
	FIELD_RECORDED,
	FIELD_SHOWN,
	FIELD_SORT_ORDER,
	FIELD_THRESHOLDS,
	FIELDS,
};

/* What printed the listing: callgrind_annotate, or cg_annotate before or since Valgrind 3.21. */
enum script {
	SCRIPT_UNKNOWN,
	SCRIPT_CALLGRIND,
	SCRIPT_PERL_CACHEGRIND,
	SCRIPT_PYTHON
};

struct label {
	const char *phrase;
	enum field field;
	enum script script; /* if only one prints it */
	bool is_first;      /* a listing can be recognised as starting here */
	bool is_telltale;   /* text that holds it anywhere is no raw profile */
	const char *stem;   /* the part that labels_count() looks for, or NULL */
};

/* Ends with a NULL phrase. */
extern const struct label labels[];

bool labels_start_listing(struct str line);

/* Whether a raw profile can begin with this line. */
bool labels_start_profile(struct str line);

/* Whether the line holds a telltale label, or the heading of the listed rows. */
bool labels_reveal_listing(struct str line);

/* How many of the labels that close a header share this line. */
size_t labels_count(struct str line);

#endif
