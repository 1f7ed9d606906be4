/* Internal. Which function is which: what ties the entries of the two sides together. */
#ifndef CGDELTA_MATCH_MATCH_H
#define CGDELTA_MATCH_MATCH_H

#include "base/pattern.h"
#include "profile/package.h"
#include "profile/profile.h"

struct match_options {
	bool exact_names;
	bool no_renames;
	pattern_list function_rewrites, file_rewrites;
};

/* What a report compares. Each text is followed by a NUL; `owner` and `was` are empty when there is
 * none. */
struct function {
	struct str name;
	struct str owner; /* the file or object that tells functions of one name apart */
	struct str was;   /* its name in the base, if it was renamed */
	bool is_listed[SIDES];
};

/* Any number of rows. Together they cost at most what the other side leaves unlisted. */
#define ROWS_UNKNOWN UINT32_MAX

struct matched_entry {
	uint32_t function;
	name_id file, object; /* the same on both sides, if they are the same thing */
	/* Its rows with no partner, which the other side's threshold may hide. See partners.c. */
	uint32_t rows_alone;
	/* The other side lists the function's whole cost, so for the function nothing is hidden. */
	bool is_covered;
};

struct matching {
	const struct pair *pair;
	VEC(struct function) functions;
	struct matched_entry *entries[SIDES]; /* beside each profile's */
	struct packages *packages;
};

/* The costs in `metric` serve only to confirm renames. Adds the stable names to the pair's set. */
struct matching match_pair(struct arena *arena, const struct pair *pair,
                           const struct metric *metric, const struct match_options *options,
                           struct diag *diag);

/* Whose code a function is, with all that was inlined into it. */
const struct package *matching_package(const struct matching *matching, uint32_t function);

static inline enum role matching_role(const struct matching *matching, uint32_t function)
{
	return matching_package(matching, function)->role;
}

/* Whether an entry's lines are the program's own, wherever they were inlined. */
bool matching_is_own_code(const struct matching *matching, enum side side, size_t entry);

#endif
