/* For the files that fill a tree of stacks. */
#ifndef CGDELTA_FLAME_TREE_H
#define CGDELTA_FLAME_TREE_H

#include "flame/flame.h"

struct tree {
	struct arena *arena;
	const struct diff *diff;
	struct stacks *stacks;
	struct names names;
	name_id *function_names; /* by function; NONE until it is needed */
	struct tuples children;  /* by parent and name, numbered as the nodes are */
};

/* tree.c. Each finds or adds a child of `parent`, which is NONE at the top. */
uint32_t tree_child(struct tree *tree, uint32_t parent, struct str name);
uint32_t tree_child_function(struct tree *tree, uint32_t parent, uint32_t function);

/* recorded.c */
void tree_add_frames(struct tree *tree, enum side side);
bool has_recorded_callers(const struct pair *pair, enum side side);
void tree_add_callers(struct tree *tree, enum side side);

/* estimated.c */
void tree_add_graph(struct tree *tree);

#endif
