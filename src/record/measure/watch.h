/* Keeps, of all the paths that a run uses, the few that could make it no fair experiment. */
#ifndef CGDELTA_RECORD_MEASURE_WATCH_H
#define CGDELTA_RECORD_MEASURE_WATCH_H

#include "../git/paths.h"
#include "trace.h"

enum path_use {
	PATH_READ,
	PATH_NOT_FOUND,
	PATH_MADE, /* or removed, or meant to be: either way, the run needs none from outside */
	PATH_LISTED
};

struct fresh_file {
	const char *path;
	struct timespec written;
};

/* What the runs of one task were seen to do. Absolute paths have their links resolved. */
struct observed {
	int64_t system_calls; /* the fewest of any run */
	exit_list exits;      /* the most of each, in any run */
	bool read_own_tree;
	text_list namesakes;          /* files read, anywhere, that are named like an edited one */
	VEC(struct fresh_file) fresh; /* read outside the trees, and written since cgdelta began */
	const char *from_other_tree;  /* a file read there, of which its own differs; or NULL */
	text_list missing;            /* from the root: what only the working tree has */
	const char *missing_setting;  /* likewise, a hidden file such as .env; or NULL */
};

/* Start one with its fields as far as `observed`. */
struct watch {
	struct arena *arena; /* for what it adds to `observed` */
	const struct workspace *workspace;
	const struct project_paths *paths;
	const char *root;
	struct timespec started;
	struct observed *observed;

	struct arena own; /* which holds the rest, and which the caller frees */
	uint64_t *recent; /* hashes of uses that need no second look */
	/* From the root. The working tree has each, which bounds their number. */
	struct names wanted, made;
};

/* The path is absolute, and need last only for the call. */
void watch_take_path(struct watch *watch, enum path_use use, const char *path);

/* Call it once the run has ended, while its tree is as the run left it. */
void watch_conclude(struct watch *watch);

void observed_add_exits(struct observed *observed, exit_list exits, struct arena *arena);

bool time_is_earlier(struct timespec a, struct timespec b);

#endif
