/* Merges stacks into a trie, and then derives a profile's entries, calls and frames from it. */
#include "trie.h"

#include "profile/definition.h"

void trie_start(struct trie *trie, struct arena *arena, size_t sides)
{
	*trie = (struct trie){
	        .arena = arena,
	        .places = {.arena = arena, .width = 3, .ends_in_an_index = true},
	        .sides = sides,
	        .later_children = {.arena = arena, .width = 2, .ends_in_an_index = true}};
}

static uint32_t add_node(struct trie *trie, uint32_t parent, uint32_t place)
{
	VEC_PUSH(trie->arena, trie->nodes, (struct trie_node){parent, place, NONE, NONE});
	for (size_t i = 0; i < trie->sides; i++)
		VEC_PUSH(trie->arena, trie->costs[i], 0);
	return (uint32_t)trie->nodes.len - 1;
}

/*
 * Most nodes have few children, and in sorted input those were made lately and are still in the
 * cache. So the first few are kept in a list: a table of all would miss the cache at every look.
 */
uint32_t trie_child(struct trie *trie, uint32_t parent, uint32_t place)
{
	enum {
		LISTED_CHILDREN = 8 /* bounds the search in a node with thousands */
	};
	uint32_t *link = parent != NONE ? &trie->nodes.at[parent].first_child : NULL;
	for (size_t i = 0; link != NULL && i < LISTED_CHILDREN; i++) {
		if (*link == NONE) {
			*link = (uint32_t)trie->nodes.len;
			return add_node(trie, parent, place);
		}
		if (trie->nodes.at[*link].place == place)
			return *link;
		link = &trie->nodes.at[*link].next_sibling;
	}
	uint32_t at = tuples_add(&trie->later_children, (const uint32_t[]){parent, place});
	if (at == trie->later_nodes.len)
		VEC_PUSH(trie->arena, trie->later_nodes, add_node(trie, parent, place));
	return trie->later_nodes.at[at];
}

static int64_t *inclusive_costs(struct arena *arena, const struct trie *trie, size_t column)
{
	int64_t *sums = NEW(arena, int64_t, trie->nodes.len);
	for (size_t i = trie->nodes.len; i-- > 0;) {
		sums[i] += trie->costs[column].at[i];
		if (trie->nodes.at[i].parent != NONE)
			sums[trie->nodes.at[i].parent] += sums[i];
	}
	return sums;
}

static uint32_t add_entry(const struct trie *trie, uint32_t place, struct builder *builder)
{
	const uint32_t *key = tuples_key(&trie->places, place);
	uint32_t entry = builder_entry(builder, (struct place){.object = key[0],
	                                                       .defining_file = key[1],
	                                                       .file = key[1],
	                                                       .function = key[2]});
	if (entry == NONE)
		return NONE;
	struct entry *added = &builder->profile.entries.at[entry];
	added->rows = 1;
	if (key[1] != NAME_UNKNOWN)
		added->name_length =
		        (uint32_t)definition_split(names_text(builder->names, key[2])).function.len;
	return entry;
}

static bool add_frame(struct builder *builder, struct frame frame, int64_t self, int64_t inclusive)
{
	struct profile *profile = &builder->profile;
	struct event *event = profile->events.at;
	if (frame.entry == NONE || !builder_add_cost(builder, frame.entry, 0, self))
		return false;
	event->frame_costs[profile->frames.len] = self;
	profile->frames.at[profile->frames.len++] = frame;
	if (frame.parent == NONE)
		return true;
	uint32_t call = builder_call(builder, profile->frames.at[frame.parent].entry, frame.entry);
	if (call != NONE)
		event->call_costs[call] = count_add_clamped(event->call_costs[call], inclusive);
	return call != NONE;
}

void trie_build(const struct trie *trie, size_t column, struct builder *builder)
{
	struct profile *profile = &builder->profile;
	builder->has_no_contexts = true;
	builder_event(builder, STR("samples"));
	profile->has_graph = profile->knows_inlined_defining_files = true;
	profile->frames.cap = trie->nodes.len;
	profile->frames.at = NEW(builder->arena, struct frame, trie->nodes.len);
	profile->events.at->frame_costs = NEW(builder->arena, int64_t, trie->nodes.len);

	struct arena scratch = {0};
	const int64_t *inclusive = inclusive_costs(&scratch, trie, column);
	uint32_t *entries = ids_new(&scratch, trie->places.len);
	uint32_t *frames = NEW(&scratch, uint32_t, trie->nodes.len);
	bool is_sound = true;
	for (size_t i = 0; i < trie->nodes.len && is_sound; i++) {
		const struct trie_node *node = &trie->nodes.at[i];
		if (inclusive[i] == 0)
			continue;
		if (entries[node->place] == NONE)
			entries[node->place] = add_entry(trie, node->place, builder);
		frames[i] = (uint32_t)profile->frames.len;
		struct frame frame = {node->parent != NONE ? frames[node->parent] : NONE,
		                      entries[node->place]};
		is_sound = add_frame(builder, frame, trie->costs[column].at[i], inclusive[i]);
	}
	profile->events.at->total = profile->events.at->listed;
	arena_free(&scratch);
}
