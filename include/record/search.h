/*
 * Internal. The one loop: picks a commit, or the candidate less an edit, has record/ measure it,
 * and reads the diff to pick the next.
 */
#ifndef CGDELTA_RECORD_SEARCH_H
#define CGDELTA_RECORD_SEARCH_H

#include "diff/diff.h"
#include "gate/limit.h"
#include "read/read.h"
#include "record/record.h"

struct search_options {
	bool wants_commits, wants_reverts;
	int64_t most_builds; /* with the two sides'; or UNKNOWN */

	/* These follow from other options. */
	struct limit min_delta; /* its text is NULL if it was not given */
	struct read_options read;
};

/* In the place of record_make(). What it finds goes into the recordings' provenance. */
bool search_and_record(const struct search_options *options, const struct record_options *record,
                       struct diag *diag, struct recordings *recordings);

#endif
