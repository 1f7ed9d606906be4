/* Internal. What --commits and --verify found by building more trees than the two sides. */
#ifndef CGDELTA_RECORD_SEARCHED_H
#define CGDELTA_RECORD_SEARCHED_H

#include "blame/reverted.h"

/* A finding of one commit, at its first edit. The lines are as that commit left them. */
struct commit_edit {
	struct str file, function; /* the latter may be empty */
	uint32_t line, last_line;
	int64_t delta;                 /* the function's, which is inferred */
	VEC(struct edit_place) others; /* the other edits that ran in it */
};

typedef VEC(struct commit_edit) commit_edit_list;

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

/* The commits between two neighbouring trees that were measured. */
struct found_commit {
	enum commit_kind kind;
	struct str from, id; /* full; the latter is empty for uncommitted work */
	struct str subject;  /* of the last commit */
	size_t count;
	int64_t delta;
	bool output_differs;
	commit_edit_list edits;
};

typedef VEC(struct found_commit) commit_list;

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
