/* Internal. Which function is which: what ties the entries of the two sides together. */
#ifndef CGDELTA_MATCH_MATCH_H
#define CGDELTA_MATCH_MATCH_H

#include "base/pattern.h"
#include "patch/patch.h"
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
	/* Its rows with no partner, which the other side's cut-off may hide. See partners.c. */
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

/* One line of source, on both sides or on one. */
struct source_line {
	name_id file;           /* as in matched_entry */
	uint32_t number[SIDES]; /* NONE on the side that lacks it; 0 stands for code with no line */
	/* Its number in the candidate; for a removed line, that of its edit's first. */
	uint32_t position;
	uint32_t patch_file; /* or NONE */
	uint32_t edit;       /* that added or removed it; or NONE, also if it only moved */
};

struct matched_site {
	uint32_t line;
	uint32_t inlined_at; /* a line too, or NONE */
};

/* Which line is which, of those that either side has a site or a host for. */
struct line_matching {
	VEC(struct source_line) lines;
	struct matched_site *sites[SIDES]; /* beside each profile's */
	bool fits; /* false after a warning that the patch, or the lack of one, does not */
};

/* With no `patch`, lines pair by number. `why_no_lines` is as in struct provenance. */
struct line_matching match_lines(struct arena *arena, const struct matching *matching,
                                 const struct metric *metric, const struct patch *patch,
                                 const char *const why_no_lines[SIDES], struct diag *diag);

#endif
