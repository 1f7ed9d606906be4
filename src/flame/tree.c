/* Finds a node of the tree by its parent and its name. */
#include "tree.h"

static uint32_t child_named(struct tree *tree, uint32_t parent, name_id name)
{
	uint32_t node = tuples_add(&tree->children, (const uint32_t[]){parent, name});
	if (node == tree->stacks->nodes.len)
		VEC_PUSH(tree->arena, tree->stacks->nodes,
		         (struct stack_node){.parent = parent,
		                             .name = names_text(&tree->names, name)});
	return node;
}

uint32_t tree_child(struct tree *tree, uint32_t parent, struct str name)
{
	return child_named(tree, parent, names_add(&tree->names, name));
}

uint32_t tree_child_function(struct tree *tree, uint32_t parent, uint32_t function)
{
	name_id *name = &tree->function_names[function];
	if (*name == NONE)
		*name = names_add(&tree->names, tree->diff->matching.functions.at[function].name);
	return child_named(tree, parent, *name);
}
