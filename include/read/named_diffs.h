/* Internal. A text, such as a bot's comment, that holds a diff for each of several benchmarks. */
#ifndef CGDELTA_READ_NAMED_DIFFS_H
#define CGDELTA_READ_NAMED_DIFFS_H

#include "read/read.h"

struct named_diff {
	struct str name;
	struct str text;       /* what stands under its heading */
	uint64_t line;         /* of that heading; 0 if only a table names the benchmark */
	int64_t totals[SIDES]; /* from its row in a table; or 0 */
	bool is_announced;     /* that row stands before the diffs, so one was to follow */
};

struct named_diffs {
	const char *path;
	VEC(struct named_diff) all; /* none for any other text, and just one for a pair */
};

/* What this reads of the input is left in its `ahead`, so any other text can still be read whole.
 */
bool named_diffs_find(struct input *input, struct diag *diag, struct named_diffs *diffs);

enum read_result named_diff_read(struct reader *reader, const char *path,
                                 const struct named_diff *diff);

#endif
