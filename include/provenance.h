/* Internal. What recording knows of a comparison that its profiles do not say. */
#ifndef CGDELTA_PROVENANCE_H
#define CGDELTA_PROVENANCE_H

#include "profile.h"

/* All zero for profiles that were given as files. */
struct provenance {
	struct str revisions[SIDES]; /* as in "main (9f3c2e1)" or "the working tree" */
	bool is_incremental;         /* the builds began from what the last comparison left */
	/* Should a side have no lines of its own: why, or NULL if it was built without them. */
	const char *why_no_lines[SIDES];
};

#endif
