/* Makes one profile of the many files that the processes of one run wrote. */
#ifndef CGDELTA_RECORD_MEASURE_JOIN_H
#define CGDELTA_RECORD_MEASURE_JOIN_H

#include "../git/paths.h"

/* A program or library whose code ran. */
struct object {
	const char *path;
	bool is_built;        /* it is in one of our trees */
	bool ran_with_built;  /* in one process with such a one */
	bool ran_with_edited; /* in one process with the working tree's lines of an edited file */
	const char *product;  /* of the build, which should have run in its place; or NULL */
};

typedef VEC(struct object) object_list;

struct join {
	const char *command;
	const char *description; /* "desc:" lines to add; or NULL */
	const char *trees;       /* both NULL unless the program was built in a tree */
	const struct project_paths *paths;
	object_list *objects; /* to add to, each once */
};

bool join_profiles(text_list parts, const struct join *join, const char *path, struct diag *diag);

#endif
