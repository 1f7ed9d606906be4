/* The layout of a flame graph: widths add up, and no box leaves its parent. */
#include "../../src/flame/boxes.h"
#include "check.h"

#define THINNEST 300

static uint32_t add(struct stacks *stacks, uint32_t parent, int64_t base, int64_t cand)
{
	struct buf name = text_new();
	buf_printf(&name, "f%zu", stacks->nodes.len);
	VEC_PUSH(&test_arena, stacks->nodes,
	         (struct stack_node){
	                 .parent = parent, .name = buf_str(&name), .self = {base, cand}});
	return (uint32_t)stacks->nodes.len - 1;
}

static int64_t change_of(const struct box *box)
{
	return box->sums.increases + box->sums.decreases;
}

/* `change` is the sum of the sizes of all the nodes' self changes. */
static bool adds_up(struct flame flame, int64_t change)
{
	const struct box *boxes = flame.boxes.at;
	int64_t *beneath = NEW(&test_arena, int64_t, flame.boxes.len);
	bool holds = flame.boxes.len > 1 && change_of(&boxes[0]) == change;
	for (size_t i = flame.boxes.len; holds && i-- > 0;) {
		const struct box *box = &boxes[i];
		int64_t width = change_of(box) * FLAME_WIDTH / change;
		int64_t rest = change_of(box) - beneath[i] - count_abs(box->self_delta);
		/* Each row may round an edge once. */
		holds = count_abs((int64_t)box->right - box->left - width) <= box->row + 1 &&
		        (box->kind == BOX_ALL || box->kind == BOX_FRAME ? rest == 0 : rest >= 0);
		if (i > 0 && box->kind != BOX_SELF)
			beneath[box->parent] += change_of(box);
	}
	return holds;
}

static bool is_nested(struct flame flame)
{
	bool holds = flame.boxes.len > 1 && flame.rows <= FLAME_MAX_ROWS;
	for (size_t i = 1; holds && i < flame.boxes.len; i++) {
		const struct box *box = &flame.boxes.at[i];
		const struct box *parent = &flame.boxes.at[box->parent];
		const struct box *before = box - 1;
		holds = box->left ==
		                (before->parent == box->parent ? before->right : parent->left) &&
		        box->left <= box->right && box->right <= parent->right &&
		        box->row == parent->row + 1 && box->row < flame.rows &&
		        (box->is_estimate || !parent->is_estimate);
	}
	return holds;
}

static uint32_t next_random(uint32_t *state)
{
	*state = *state * 1664525 + 1013904223;
	return *state >> 8;
}

/* A node's parent is among the `reach` before it, so a short reach makes a deep tree. */
static void test_random_tree(uint32_t count, uint32_t reach)
{
	struct stacks stacks = {0};
	uint32_t state = count + reach;
	int64_t change = 0;
	for (uint32_t i = 0; i < count; i++) {
		uint32_t back = 1 + next_random(&state) % reach;
		int64_t base = next_random(&state) % 1000;
		int64_t cand =
		        i % 3 == 0 ? base : next_random(&state) % (i % 97 == 1 ? 900000 : 1000);
		add(&stacks, back > i ? NONE : i - back, base, cand);
		stacks.nodes.at[i].is_estimate = i % 11 == 10;
		change += count_abs(cand - base);
	}
	struct flame flame = flame_lay_out(&test_arena, &stacks, THINNEST);
	check(adds_up(flame, change), "widths add up, for %u frames of reach %u", count, reach);
	check(is_nested(flame), "boxes nest, for %u frames of reach %u", count, reach);
}

static void test_opposite_changes(void)
{
	struct stacks stacks = {0};
	uint32_t top = add(&stacks, NONE, 5, 5);
	add(&stacks, top, 700, 700);
	check(flame_lay_out(&test_arena, &stacks, THINNEST).boxes.len == 0, "no change has no box");
	add(&stacks, top, 0, 100);
	add(&stacks, top, 300, 0);
	struct flame flame = flame_lay_out(&test_arena, &stacks, THINNEST);
	const struct box *boxes = flame.boxes.at;
	check(flame.boxes.len == 4 && str_is(boxes[2].name, "f3") &&
	              boxes[2].right == FLAME_WIDTH / 4 * 3 && boxes[3].right == FLAME_WIDTH,
	      "-300 and +100 share the width as 3 to 1, the wider first");
}

static void test_contrary_self_change(void)
{
	struct stacks stacks = {0};
	add(&stacks, add(&stacks, NONE, 100, 0), 0, 300);
	struct flame flame = flame_lay_out(&test_arena, &stacks, THINNEST);
	const struct box *last = &flame.boxes.at[flame.boxes.len - 1];
	check(last->kind == BOX_SELF && last->sums.decreases == 100 &&
	              last->left == FLAME_WIDTH / 4 * 3,
	      "a saving in a function whose calls got costlier has its own box");
}

static void test_long_chain(void)
{
	struct stacks stacks = {0};
	uint32_t last = NONE;
	for (int i = 1; i < 100000; i++)
		last = add(&stacks, last, 1, 1);
	add(&stacks, last, 0, 9);
	struct flame flame = flame_lay_out(&test_arena, &stacks, THINNEST);
	check(flame.rows == 4 && flame.boxes.at[1].count == 99998 &&
	              flame.boxes.at[3].self_delta == 9,
	      "a chain of 100,000 frames leaves the one that changed in sight");
}

static void test_largest_counts(void)
{
	struct stacks stacks = {0};
	uint32_t top = add(&stacks, NONE, INT64_MAX, -INT64_MAX);
	add(&stacks, top, -INT64_MAX, INT64_MAX);
	add(&stacks, top, 0, INT64_MAX);
	add(&stacks, top, INT64_MAX, 0);
	check(is_nested(flame_lay_out(&test_arena, &stacks, THINNEST)),
	      "boxes nest when their sums overflow");
}

void test_flames(void)
{
	static const uint32_t reaches[] = {1, 2, 5, 40, 3000};
	for (size_t i = 0; i < LENGTH(reaches); i++) {
		test_random_tree(60, reaches[i]);
		test_random_tree(5000, reaches[i]);
	}
	test_opposite_changes();
	test_contrary_self_change();
	test_long_chain();
	test_largest_counts();
}
