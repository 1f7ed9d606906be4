/*
 * A tree as its build left it. A run may write there, as Python writes its bytecode, and the next
 * run would then do other work. So what a run wrote is undone before the next one starts.
 */
#ifndef CGDELTA_RECORD_MEASURE_BUILT_TREE_H
#define CGDELTA_RECORD_MEASURE_BUILT_TREE_H

#include "base/buf.h"
#include "base/intern.h"

/* Start one with `root` and `copies`. */
struct built_tree {
	const char *root;
	const char *copies; /* a file, for the bytes that may have to be put back */
	bool runs_write;    /* one was seen to, so they take turns */
	bool is_written;    /* since it was noted or restored */
	bool needs_build;   /* restoring it failed */

	struct arena arena;
	struct names paths;           /* each directory before what it holds */
	VEC(struct noted_file) files; /* by path */
	struct names lost_paths;      /* which a run altered, and of which there was no copy */
};

/* After each build. It copies only some small files, and those that were lost before. */
void built_tree_note(struct built_tree *tree);

/* Looks at each file and directory, and returns `is_written`. */
bool built_tree_check(struct built_tree *tree);

/* Removes what is new, and puts back what was altered. False, with `needs_build`, if it cannot. */
bool built_tree_restore(struct built_tree *tree);

void built_tree_free(struct built_tree *tree);

#endif
