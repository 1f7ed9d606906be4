/* Internal. A pair's stacks, from whatever the inputs hold, as a flame graph or as folded text. */
#ifndef CGDELTA_FLAME_FLAME_H
#define CGDELTA_FLAME_FLAME_H

#include "diff/diff.h"

enum stack_source {
	STACKS_FOLDED,  /* as a sampler saw them */
	STACKS_CALLERS, /* from Callgrind's --separate-callers, so real as far up as that went */
	STACKS_GRAPH,   /* shared out along a plain call graph */
	STACKS_PLACES   /* no calls are known, so the levels are object, file and function */
};

struct stack_node {
	uint32_t parent;     /* an earlier node, or NONE */
	struct str name;     /* no two children of a node share one */
	int64_t self[SIDES]; /* a cg_diff has a decrease as BASE, and an increase as CAND */
	bool is_estimate; /* its share of a function's cost is not known, nor is its children's */
	bool has_range;   /* a threshold may hide some of its cost, and so of its parents' */
};

/* Both sides' costs on one tree. The nodes' self costs add up to each side's total. */
struct stacks {
	enum stack_source source;
	bool lacks_rows; /* a threshold may hide some */
	VEC(struct stack_node) nodes;
};

/* Of the compared event. Functions that are ignored are left out. */
bool stacks_join(const struct diff *diff, struct diag *diag, struct stacks *stacks);

/* `finding` is a line for the heading, or empty. */
void flame_write_svg(struct buf *out, const struct diff *diff, const struct stacks *stacks,
                     struct str finding);

/* Warns of estimates, which a line of text cannot mark, and fails if the text would be too long. */
bool flame_check_folded(const struct stacks *stacks, struct diag *diag);
void flame_write_folded(struct buf *out, const struct stacks *stacks);

#endif
