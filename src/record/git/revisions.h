/* What --against compares. */
#ifndef CGDELTA_RECORD_GIT_REVISIONS_H
#define CGDELTA_RECORD_GIT_REVISIONS_H

#include "git.h"
#include "profile/profile.h"

/* The candidate's name is empty, and its commit NULL, if it is the working tree. */
struct range {
	struct str names[SIDES]; /* as given */
	struct str commits[SIDES];
	bool has_dots;      /* it was given as A..B or A...B */
	bool is_merge_base; /* the base is where the two parted */
};

/* Takes A, A..B or A...B. With no B, the candidate is the working tree. */
bool git_resolve(const struct git *git, const char *revision, struct range *range);

/* Whether a lone revision has changes that the working tree lacks, as far as the clone can show. */
bool range_is_base_ahead(const struct git *git, const struct range *range);

/* For people, as in "main (9f3c2e1)". */
struct str range_describe(struct arena *arena, const struct range *range, enum side side);

bool git_is_shallow(const struct git *git);

#endif
