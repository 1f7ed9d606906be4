/*
 * Lays out a flame graph of the change, with callers above what they call.
 *
 * A box is as wide as the increases plus the decreases beneath it. Its net change would not do, as
 * a parent could then be narrower than its children, and neither would one side's cost, which hides
 * what only the other side has. The part of a box with nothing under it is its change in self cost.
 *
 * Stacks may be of any number and depth, so three things are merged: neighbours too thin to see,
 * chains of calls that only pass a change on, and whatever is still beneath the last row. The list
 * of boxes is its own queue, so nothing recurses.
 */
#include "boxes.h"

/* A chain's last frames stay apart, as they are the one that changed and its caller. */
#define CHAIN_KEPT 2
#define CHAIN_SHORTEST 2
#define CHAIN_LEAST_SHARE 0.9 /* of its first frame's width */

/* Chains may narrow by more and more, up to the limit, until the picture fits on a screen. */
#define SCREEN_ROWS 28
#define NARROWING_LIMIT (FLAME_WIDTH / 25)

/* A node of the stacks. One more, after the last of them, is the parent of those that have none. */
struct branch {
	struct flame_sums sums;
	uint32_t first_child, next_sibling, widest_child; /* among those with a change, or NONE */
};

struct child {
	double change;
	struct str name;
	uint32_t node;
};

struct layout {
	struct arena *arena, *scratch;
	const struct stacks *stacks;
	struct branch *branches;
	double scale; /* width for each unit of change */
	uint32_t thinnest, narrowing;
	struct flame flame;
	VEC(uint32_t) last_nodes; /* for each box, the node whose children go under it, or NONE */
	VEC(struct child) children;
};

static double change_of(struct flame_sums sums)
{
	return (double)sums.increases + (double)sums.decreases;
}

static double width_of(const struct layout *layout, uint32_t node)
{
	return change_of(layout->branches[node].sums) * layout->scale;
}

static int64_t self_delta(const struct stack_node *node)
{
	return count_minus(node->self[CAND], node->self[BASE]);
}

static struct flame_sums self_sums(const struct stack_node *node)
{
	return (struct flame_sums){.cost = {node->self[BASE], node->self[CAND]},
	                           .increases = count_max(self_delta(node), 0),
	                           .decreases = count_max(-self_delta(node), 0),
	                           .has_range = node->has_range};
}

static void add_sums(struct flame_sums *sums, struct flame_sums more)
{
	sums->cost[BASE] = count_add_clamped(sums->cost[BASE], more.cost[BASE]);
	sums->cost[CAND] = count_add_clamped(sums->cost[CAND], more.cost[CAND]);
	sums->increases = count_add_clamped(sums->increases, more.increases);
	sums->decreases = count_add_clamped(sums->decreases, more.decreases);
	sums->has_range |= more.has_range;
}

/* Children come after their parents, so one pass backwards adds everything up. */
static struct branch *sum_branches(struct arena *arena, const struct stacks *stacks)
{
	uint32_t root = (uint32_t)stacks->nodes.len;
	struct branch *branches = NEW(arena, struct branch, stacks->nodes.len + 1);
	for (size_t i = 0; i <= root; i++)
		branches[i].first_child = branches[i].widest_child = NONE;
	for (uint32_t i = root; i-- > 0;) {
		const struct stack_node *node = &stacks->nodes.at[i];
		struct branch *branch = &branches[i];
		struct branch *parent = &branches[node->parent == NONE ? root : node->parent];
		add_sums(&branch->sums, self_sums(node));
		add_sums(&parent->sums, branch->sums);
		if (change_of(branch->sums) == 0)
			continue;
		branch->next_sibling = parent->first_child;
		parent->first_child = i;
		if (parent->widest_child == NONE ||
		    change_of(branch->sums) > change_of(branches[parent->widest_child].sums))
			parent->widest_child = i;
	}
	return branches;
}

static int widest_first(const void *left, const void *right)
{
	const struct child *a = left;
	const struct child *b = right;
	return a->change != b->change ? ORDER(b->change, a->change) : str_compare(a->name, b->name);
}

/* How many frames, from this one down, are as wide as it is and as much of an estimate. */
static uint32_t chain_length(const struct layout *layout, uint32_t first, bool is_estimate)
{
	double least = width_of(layout, first) - layout->narrowing;
	least = least > layout->thinnest ? least : layout->thinnest;
	uint32_t length = 1;
	for (uint32_t node = layout->branches[first].widest_child;
	     node != NONE && width_of(layout, node) >= least &&
	     width_of(layout, node) > CHAIN_LEAST_SHARE * width_of(layout, first) &&
	     (is_estimate || !layout->stacks->nodes.at[node].is_estimate);
	     node = layout->branches[node].widest_child)
		length++;
	return length;
}

/* Puts the box under its parent, after `*used` of the parent's change. */
static void place(struct layout *layout, struct box box, uint32_t last_node, double *used)
{
	const struct box *parent = &layout->flame.boxes.at[box.parent];
	int64_t start = parent->left + count_round(*used * layout->scale);
	*used += change_of(box.sums);
	int64_t end = parent->left + count_round(*used * layout->scale);
	box.left = (uint32_t)count_min(start, parent->right);
	box.right = (uint32_t)count_min(end, parent->right);
	box.row = parent->row + 1;
	layout->flame.rows = box.row + 1;
	VEC_PUSH(layout->arena, layout->flame.boxes, box);
	VEC_PUSH(layout->scratch, layout->last_nodes, last_node);
}

static void place_frame(struct layout *layout, uint32_t parent, uint32_t node, double *used)
{
	const struct stack_node *nodes = layout->stacks->nodes.at;
	struct box box = {
	        .kind = BOX_FRAME,
	        .parent = parent,
	        .count = 1,
	        .name = nodes[node].name,
	        .sums = layout->branches[node].sums,
	        .is_estimate =
	                nodes[node].is_estimate || layout->flame.boxes.at[parent].is_estimate,
	};
	uint32_t length = chain_length(layout, node, box.is_estimate);
	if (length >= CHAIN_SHORTEST + CHAIN_KEPT) {
		box.kind = BOX_CHAIN;
		for (; box.count < length - CHAIN_KEPT; box.count++)
			node = layout->branches[node].widest_child;
		box.last_name = nodes[node].name;
	} else {
		box.self_delta = self_delta(&nodes[node]);
	}
	place(layout, box, node, used);
}

/* Left blank, a function's saving in self cost would pass for part of the increase that its box
 * shows. */
static void place_contrary_self_change(struct layout *layout, uint32_t parent, double *used)
{
	const struct box *above = &layout->flame.boxes.at[parent];
	int64_t self = above->self_delta;
	if ((double)count_abs(self) * layout->scale < layout->thinnest ||
	    ORDER(self, 0) == ORDER(above->sums.increases, above->sums.decreases))
		return;
	struct box box = {
	        .kind = BOX_SELF,
	        .parent = parent,
	        .name = above->name,
	        .sums = self_sums(&layout->stacks->nodes.at[layout->last_nodes.at[parent]]),
	        .is_estimate = above->is_estimate,
	};
	place(layout, box, NONE, used);
}

static void place_children(struct layout *layout, uint32_t parent)
{
	const struct box *above = &layout->flame.boxes.at[parent];
	bool is_last_row = above->row + 2 == FLAME_MAX_ROWS;
	struct box rest = {.kind = is_last_row ? BOX_DEEP : BOX_THIN,
	                   .parent = parent,
	                   .is_estimate = above->is_estimate};
	layout->children.len = 0;
	for (uint32_t i = layout->branches[layout->last_nodes.at[parent]].first_child; i != NONE;
	     i = layout->branches[i].next_sibling) {
		const struct stack_node *node = &layout->stacks->nodes.at[i];
		struct flame_sums sums = layout->branches[i].sums;
		if (is_last_row || width_of(layout, i) < layout->thinnest) {
			add_sums(&rest.sums, sums);
			rest.count++;
			rest.is_estimate |= node->is_estimate;
		} else {
			VEC_PUSH(layout->scratch, layout->children,
			         (struct child){change_of(sums), node->name, i});
		}
	}
	sort(layout->children.at, layout->children.len, sizeof *layout->children.at, widest_first);
	double used = 0;
	for (size_t i = 0; i < layout->children.len; i++)
		place_frame(layout, parent, layout->children.at[i].node, &used);
	if (rest.count > 0)
		place(layout, rest, NONE, &used);
	place_contrary_self_change(layout, parent, &used);
}

static void place_all(struct layout *layout)
{
	uint32_t root = (uint32_t)layout->stacks->nodes.len;
	layout->flame.boxes.len = layout->last_nodes.len = 0;
	layout->flame.rows = 1;
	VEC_PUSH(layout->arena, layout->flame.boxes,
	         (struct box){.kind = BOX_ALL,
	                      .parent = NONE,
	                      .right = FLAME_WIDTH,
	                      .sums = layout->branches[root].sums});
	VEC_PUSH(layout->scratch, layout->last_nodes, root);
	for (uint32_t i = 0; i < layout->flame.boxes.len; i++)
		if (layout->last_nodes.at[i] != NONE)
			place_children(layout, i);
}

struct flame flame_lay_out(struct arena *arena, const struct stacks *stacks, uint32_t thinnest)
{
	struct arena scratch = {0};
	struct layout layout = {
	        .arena = arena,
	        .scratch = &scratch,
	        .stacks = stacks,
	        .branches = sum_branches(&scratch, stacks),
	        .thinnest = thinnest,
	        .narrowing = NARROWING_LIMIT / 16,
	};
	double change = change_of(layout.branches[stacks->nodes.len].sums);
	if (change > 0) {
		layout.scale = FLAME_WIDTH / change;
		do {
			place_all(&layout);
			layout.narrowing *= 4;
		} while (layout.flame.rows > SCREEN_ROWS && layout.narrowing <= NARROWING_LIMIT);
	}
	arena_free(&scratch);
	return layout.flame;
}
