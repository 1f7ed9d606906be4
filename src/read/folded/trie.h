/* The stacks of one input, merged into a trie, and the profile that it makes for each side. */
#ifndef CGDELTA_READ_FOLDED_TRIE_H
#define CGDELTA_READ_FOLDED_TRIE_H

#include "profile/builder.h"

struct trie_node {
	uint32_t parent; /* an earlier node, or NONE */
	uint32_t place;
	uint32_t first_child, next_sibling; /* or NONE; later children are in the table instead */
};

struct trie {
	struct arena *arena;
	struct tuples places; /* object, file and function */
	VEC(struct trie_node) nodes;
	VEC(int64_t) costs[SIDES];    /* self cost, by node */
	size_t sides;                 /* how many of those are in use */
	struct tuples later_children; /* parent and place */
	VEC(uint32_t) later_nodes;
};

void trie_start(struct trie *trie, struct arena *arena, size_t sides);

/* Finds or adds. */
uint32_t trie_child(struct trie *trie, uint32_t parent, uint32_t place);

/* Fills a builder with the stacks that have a cost in that column. Their sum must fit a count. */
void trie_build(const struct trie *trie, size_t column, struct builder *builder);

#endif
