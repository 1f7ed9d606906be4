/* Stacks that the input really holds: a sampler's, and the callers that Callgrind puts in names. */
#include "profile/context.h"
#include "tree.h"

void tree_add_frames(struct tree *tree, enum side side)
{
	const struct diff *diff = tree->diff;
	const struct profile *profile = &diff->pair->profiles[side];
	const int64_t *costs = diff->compared->metric.events[side]->frame_costs;
	uint32_t *nodes = NEW(tree->arena, uint32_t, profile->frames.len);
	for (size_t i = 0; i < profile->frames.len; i++) {
		struct frame frame = profile->frames.at[i];
		uint32_t function = diff->matching.entries[side][frame.entry].function;
		nodes[i] = tree_child_function(
		        tree, frame.parent != NONE ? nodes[frame.parent] : NONE, function);
		if (!diff->is_ignored[function])
			tree->stacks->nodes.at[nodes[i]].self[side] += costs[i];
	}
	arena_release(tree->arena, nodes);
}

static struct context context_of(const struct pair *pair, const struct entry *entry)
{
	struct str name = names_text(pair->names, entry->place.function);
	return entry->name_length < name.len ? context_split(name)
	                                     : (struct context){.function = name};
}

bool has_recorded_callers(const struct pair *pair, enum side side)
{
	const struct profile *profile = &pair->profiles[side];
	for (size_t i = 0; i < profile->entries.len; i++)
		if (context_of(pair, &profile->entries.at[i]).callers.len > 0)
			return true;
	return false;
}

/* A caller is only a name as it was written, which these tie to a matched function. */
struct written {
	struct names names;
	VEC(uint32_t) functions;
	bool *has_callers; /* by function */
};

static struct written list_written_names(struct arena *arena, const struct diff *diff,
                                         enum side side)
{
	const struct profile *profile = &diff->pair->profiles[side];
	struct written written = {.names.arena = arena,
	                          .has_callers = NEW(arena, bool, diff->matching.functions.len)};
	for (size_t i = 0; i < profile->entries.len; i++) {
		struct context context = context_of(diff->pair, &profile->entries.at[i]);
		uint32_t function = diff->matching.entries[side][i].function;
		if (names_add(&written.names, context.function) == written.functions.len)
			VEC_PUSH(arena, written.functions, function);
		written.has_callers[function] |= context.callers.len > 0;
	}
	return written;
}

/* `callers` runs from the innermost outwards. Returns the innermost's node. */
static uint32_t add_path(struct tree *tree, const struct written *written, const str_list *callers)
{
	uint32_t node = NONE;
	for (size_t i = callers->len; i-- > 0;) {
		name_id name = names_find(&written->names, callers->at[i]);
		uint32_t function = name != NONE ? written->functions.at[name] : NONE;
		if (node == NONE && function != NONE && written->has_callers[function])
			node = tree_child(tree, NONE, STR("(further callers not recorded)"));
		node = function != NONE ? tree_child_function(tree, node, function)
		                        : tree_child(tree, node, callers->at[i]);
	}
	return node;
}

void tree_add_callers(struct tree *tree, enum side side)
{
	const struct diff *diff = tree->diff;
	const struct profile *profile = &diff->pair->profiles[side];
	const int64_t *costs = diff->compared->metric.events[side]->costs;
	struct arena scratch = {0};
	struct written written = list_written_names(&scratch, diff, side);
	str_list callers = {0};
	for (size_t i = 0; i < profile->entries.len; i++, callers.len = 0) {
		uint32_t function = diff->matching.entries[side][i].function;
		if (costs[i] == 0 || diff->is_ignored[function])
			continue;
		struct context context = context_of(diff->pair, &profile->entries.at[i]);
		while (context.callers.len > 0) {
			context = context_split(str_skip(context.callers, 1));
			VEC_PUSH(&scratch, callers, context.function);
		}
		uint32_t node =
		        tree_child_function(tree, add_path(tree, &written, &callers), function);
		tree->stacks->nodes.at[node].self[side] += costs[i];
	}
	arena_free(&scratch);
}
