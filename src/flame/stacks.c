/*
 * Chooses the truest stacks that both sides have, and with none, arranges the functions by place.
 */
#include "tree.h"

static void add_sums(struct tree *tree, uint32_t node, struct sums sums)
{
	int64_t *self = tree->stacks->nodes.at[node].self;
	if (!tree->diff->has_sides) {
		int64_t net = count_add_clamped(change(self), sums.delta);
		self[BASE] = count_max(-net, 0);
		self[CAND] = count_max(net, 0);
		return;
	}
	for (enum side side = BASE; side < SIDES; side++)
		self[side] = count_add_clamped(self[side], sums.cost[side]);
}

static void add_unlisted(struct tree *tree, struct sums sums)
{
	if (sums.delta == UNKNOWN || (sums.delta == 0 && sums.cost[BASE] <= 0))
		return;
	uint32_t node = tree_child(tree, NONE, STR("(below the threshold)"));
	tree->stacks->nodes.at[node].has_range = true;
	add_sums(tree, node, sums);
}

/* A function stays whole, in the file of its costliest entry, as it does in the table. */
static void add_places(struct tree *tree)
{
	const struct diff *diff = tree->diff;
	size_t count = diff->matching.functions.len;
	struct matched_entry *defining = NEW(tree->arena, struct matched_entry, count);
	int64_t *costliest = NEW(tree->arena, int64_t, count);
	for (enum side side = first_side(diff->pair); side < SIDES; side++)
		for (size_t i = 0; i < diff->pair->profiles[side].entries.len; i++) {
			struct matched_entry entry = diff->matching.entries[side][i];
			int64_t cost = count_abs(diff->compared->metric.events[side]->costs[i]);
			if (cost > costliest[entry.function]) {
				costliest[entry.function] = cost;
				defining[entry.function] = entry;
			}
		}
	for (size_t i = 0; i < diff->compared->functions.len; i++) {
		const struct row *row = &diff->compared->functions.at[i];
		if (row->doubtful && !row->is_ignored)
			add_unlisted(tree, row_sums(row));
		if (row->doubtful || row->is_ignored)
			continue;
		const name_id levels[] = {defining[row->function].object,
		                          defining[row->function].file};
		uint32_t node = NONE;
		for (size_t level = 0; level < LENGTH(levels); level++)
			if (levels[level] != NAME_UNKNOWN && levels[level] != NONE)
				node = tree_child(tree, node,
				                  names_text(diff->pair->names, levels[level]));
		/* Any object or file may hold unlisted rows too. */
		if (node != NONE)
			tree->stacks->nodes.at[node].has_range |= tree->stacks->lacks_rows;
		node = tree_child_function(tree, node, row->function);
		tree->stacks->nodes.at[node].has_range |=
		        row->delta_min != row->delta || row->delta_max != row->delta;
		add_sums(tree, node, row_sums(row));
	}
}

static enum stack_source best_source(const struct diff *diff)
{
	bool has_frames = true;
	bool has_callers = true;
	for (enum side side = BASE; side < SIDES; side++) {
		const struct event *event = diff->compared->metric.events[side];
		/* Stacks need every row, and none that is negative. */
		if (!diff->has_sides || event->rest_bound != 0 || event->gross != event->listed)
			return STACKS_PLACES;
		has_frames = has_frames && event->frame_costs != NULL;
		has_callers = has_callers && has_recorded_callers(diff->pair, side);
	}
	if (has_frames || has_callers)
		return has_frames ? STACKS_FOLDED : STACKS_CALLERS;
	return diff->graph != NULL && diff->graph->edges.len > 0 ? STACKS_GRAPH : STACKS_PLACES;
}

bool stacks_join(const struct diff *diff, struct diag *diag, struct stacks *stacks)
{
	if (!diff->has_self_costs)
		return fail(diag,
		            "%s lists inclusive costs, which overlap, so they make no stacks; give "
		            "the raw profiles",
		            diff->paths[CAND]);
	struct arena *arena = diag->arena;
	*stacks = (struct stacks){.source = best_source(diff)};
	for (enum side side = first_side(diff->pair); side < SIDES; side++)
		stacks->lacks_rows |= diff->compared->metric.events[side]->rest_bound != 0;
	struct tree tree = {.arena = arena,
	                    .diff = diff,
	                    .stacks = stacks,
	                    .names.arena = arena,
	                    .function_names = ids_new(arena, diff->matching.functions.len),
	                    .children = {.arena = arena, .width = 2}};
	if (stacks->source == STACKS_GRAPH)
		tree_add_graph(&tree);
	else if (stacks->source == STACKS_PLACES)
		add_places(&tree);
	else
		for (enum side side = BASE; side < SIDES; side++)
			(stacks->source == STACKS_FOLDED ? tree_add_frames
			                                 : tree_add_callers)(&tree, side);
	add_unlisted(&tree, diff->unlisted);
	tuples_release(&tree.children);
	return true;
}
