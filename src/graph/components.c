/* Tarjan's algorithm, with a stack of its own: a call chain can be deeper than the C stack. */
#include "components.h"

struct visit {
	uint32_t number; /* in order of discovery, from 1 */
	uint32_t lowest;
	uint32_t next_edge;
	uint32_t parent;
	bool is_open;
};

struct search {
	struct graph *graph;
	struct visit *visits;
	uint32_t *open;
	size_t open_count;
	uint32_t *order;
	size_t ordered;
	uint32_t discovered;
};

static void discover(struct search *search, uint32_t node, uint32_t parent)
{
	search->discovered++;
	search->visits[node] = (struct visit){search->discovered, search->discovered,
	                                      search->graph->out.first[node], parent, true};
	search->open[search->open_count++] = node;
}

static void close_component(struct search *search, uint32_t root)
{
	for (uint32_t member = NONE; member != root;) {
		member = search->open[--search->open_count];
		search->visits[member].is_open = false;
		search->graph->nodes[member].component = root;
		search->order[search->ordered++] = member;
	}
}

static void search_from(struct search *search, uint32_t start)
{
	const struct graph *graph = search->graph;
	discover(search, start, NONE);
	for (uint32_t node = start; node != NONE;) {
		struct visit *visit = &search->visits[node];
		if (visit->next_edge == graph->out.first[node + 1]) {
			if (visit->lowest == visit->number)
				close_component(search, node);
			node = visit->parent;
			if (node != NONE && visit->lowest < search->visits[node].lowest)
				search->visits[node].lowest = visit->lowest;
			continue;
		}
		uint32_t callee = graph->edges.at[graph->out.edges[visit->next_edge++]].callee;
		const struct visit *seen = &search->visits[callee];
		if (seen->number == 0) {
			discover(search, callee, node);
			node = callee;
		} else if (seen->is_open && seen->number < visit->lowest) {
			visit->lowest = seen->number;
		}
	}
}

uint32_t *find_components(struct arena *arena, struct graph *graph)
{
	struct search search = {graph, NEW(arena, struct visit, graph->node_count),
	                        NEW(arena, uint32_t, graph->node_count),
	                        .order = NEW(arena, uint32_t, graph->node_count)};
	for (uint32_t node = 0; node < graph->node_count; node++)
		if (search.visits[node].number == 0)
			search_from(&search, node);
	arena_release(arena, search.visits);
	arena_release(arena, search.open);
	return search.order;
}
