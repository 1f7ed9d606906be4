/* Internal. What leaving an edit out of the candidate was measured to save. */
#ifndef CGDELTA_BLAME_REVERTED_H
#define CGDELTA_BLAME_REVERTED_H

#include "patch/patch.h"

enum revert_outcome {
	REVERT_MEASURED,
	REVERT_DOES_NOT_BUILD,
	REVERT_DOES_NOT_RUN,
	REVERT_OTHER_OUTPUT,
	REVERT_IMPLAUSIBLE
};

/* What follows "without this edit, ". */
static inline const char *revert_trouble(enum revert_outcome outcome)
{
	return outcome == REVERT_DOES_NOT_BUILD ? "it does not build"
	       : outcome == REVERT_DOES_NOT_RUN ? "it crashes, fails or hangs"
	       : outcome == REVERT_OTHER_OUTPUT ? "it prints something else"
	                                        : "its cost is unlike either side's";
}

typedef VEC(uint32_t) edit_list;

/* The candidate less some edits of the patch. */
struct reverted_build {
	uint32_t first_edit, last_edit; /* the neighbours that it was built to price */
	edit_list edits;                /* in order: those, and any that they need */
	enum revert_outcome outcome;
	int64_t price; /* the candidate's total less the reverted build's, if it is measured */
};

typedef VEC(struct reverted_build) reverted_list;

#endif
