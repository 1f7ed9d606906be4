/* The files below a directory, under the names by which two suites are paired. */
#ifndef CGDELTA_SUITE_WALK_H
#define CGDELTA_SUITE_WALK_H

#include "diag.h"

struct file {
	struct str name; /* the relative path, without a process id */
	const char *path;
	const char
	        *namesake; /* or NULL: another that differs only in that id, so both keep theirs */
	bool is_regular;   /* a pipe or a device could block for ever, so it is never opened */
};

typedef VEC(struct file) file_list;

/* Sorted by name. */
bool walk(const char *root, file_list *files, struct diag *diag);

#endif
