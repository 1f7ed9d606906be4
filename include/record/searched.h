/* Internal. What --commits and --verify found by building more trees than the two sides. */
#ifndef CGDELTA_RECORD_SEARCHED_H
#define CGDELTA_RECORD_SEARCHED_H

#include "patch/patch.h"

/* An edit of one commit, with its inferred price. Its lines are as that commit left them. */
struct commit_edit {
	struct str file, function; /* the latter may be empty */
	uint32_t line, last_line;
	int64_t delta;
};

enum commit_kind {
	COMMITS_ONE,
	COMMITS_SKIPPED,  /* all but the last do not build or run */
	COMMITS_UNSPLIT,  /* the limit on builds was reached */
	COMMITS_BASE_ONLY /* the way back from the base to where the first parents begin */
};

static inline const char *commit_kind_name(enum commit_kind kind)
{
	return (const char *const[]){"commit", "skipped", "unsplit", "base-only"}[kind];
}

/* The steps between two neighbouring trees that were measured. */
struct found_commit {
	enum commit_kind kind;
	struct str from, id; /* full; the latter is empty for uncommitted work */
	struct str subject;  /* of the last step */
	size_t count;
	int64_t delta;
	bool output_differs;
	VEC(struct commit_edit) edits;
};

typedef VEC(struct found_commit) commit_list;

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
	int64_t price; /* the candidate's total less the variant's, if it is measured */
};

typedef VEC(struct reverted_build) reverted_list;

struct searched_benchmark {
	struct str name, event;
	commit_list commits; /* the largest change first */
	reverted_list reverted_builds;
};

/* All zero if there was no search. */
struct searched {
	bool has_commits, has_reverts;
	size_t builds;       /* with the two sides' */
	size_t commit_count; /* in the range; uncommitted work counts as one */
	bool has_uncommitted;
	VEC(struct searched_benchmark) benchmarks;
};

#endif
