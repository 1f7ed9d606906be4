/* Which files the two sides have, and which of them the change edits. */
#ifndef CGDELTA_RECORD_GIT_PATHS_H
#define CGDELTA_RECORD_GIT_PATHS_H

#include "base/intern.h"
#include "snapshot.h"

/* The names are paths from the root. */
struct project_paths {
	const char *users_root;
	struct names tracked; /* by either side, with their directories */
	struct names edited;  /* or added, or deleted */
	struct names edited_stems;
};

/* A file's name, up to its first dot that is not its first character. */
struct str path_stem(struct str path);

bool paths_list(const struct repository *repository, const struct snapshot *from,
                const struct snapshot *to, struct project_paths *paths);

#endif
