/* What each format provides for the list in read.c. */
#ifndef CGDELTA_READ_FORMAT_H
#define CGDELTA_READ_FORMAT_H

#include "paste/text.h"
#include "read/read.h"

/* The profiles of one input, in its order, and what the text before each says of its side. */
struct found {
	struct profile profiles[SIDES];
	enum side labels[SIDES];  /* from "Base output:" or "Candidate output:"; or NO_SIDE */
	enum side hints[SIDES];   /* from "Before:" and the like; they count as a pair */
	bool is_hint_sure[SIDES]; /* so that even alone, it must not be contradicted */
	size_t count;
	bool is_alone; /* for the format to go by: no other input holds a side */
};

struct input_format {
	const char *name; /* as it reads in "not NAME, nor NAME" */
	/* Whether the input's first lines are in this format. It uses up none. NULL accepts all. */
	bool (*sniff)(struct text *text);
	/* Adds to `found`, or finds nothing. False after an error, which is in the diag. */
	bool (*read)(struct reader *reader, struct text *text, struct found *found);
};

bool callgrind_sniff(struct text *text);
bool callgrind_read(struct reader *reader, struct text *text, struct found *found);

/* The same in steps, for a run in several files. `path` is what to call them all. */
struct raw *callgrind_start(struct reader *reader, struct arena *scratch, const char *path);
bool callgrind_add(struct raw *raw, struct text *text);
struct profile callgrind_finish(struct raw *raw, const char *path);

bool folded_sniff(struct text *text);
bool folded_read(struct reader *reader, struct text *text, struct found *found);

bool listing_read(struct reader *reader, struct text *text, struct found *found);

#endif
