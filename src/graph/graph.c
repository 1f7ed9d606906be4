#include "graph.h"

#include "components.h"

static void add_side(struct arena *arena, struct graph *graph, struct tuples *index, enum side side)
{
	const struct profile *profile = &graph->matching->pair->profiles[side];
	const struct matched_entry *matched = graph->matching->entries[side];
	const struct event *event = graph->metric->events[side];
	for (size_t i = 0; i < profile->entries.len; i++) {
		struct node *node = &graph->nodes[matched[i].function];
		node->self[side] += event->costs[i];
		node->inclusive[side] += profile->entries.at[i].is_nested ? 0 : event->costs[i];
		if (profile->entries.at[i].rows > 0)
			node->object = matched[i].object;
	}
	for (size_t i = 0; i < profile->calls.len; i++) {
		const struct call *call = &profile->calls.at[i];
		struct edge fresh = {.caller = matched[call->caller].function,
		                     .callee = matched[call->callee].function,
		                     .from_nested = profile->entries.at[call->caller].is_nested,
		                     .to_nested = profile->entries.at[call->callee].is_nested};
		const uint32_t key[] = {fresh.caller * 2 + fresh.from_nested,
		                        fresh.callee * 2 + fresh.to_nested};
		uint32_t id = tuples_add(index, key);
		if (id >= graph->edges.len)
			VEC_PUSH(arena, graph->edges, fresh);
		struct edge *edge = &graph->edges.at[id];
		edge->count[side] = count_add_clamped(edge->count[side], call->count);
		edge->cost[side] = count_add_clamped(edge->cost[side], event->call_costs[i]);
		/* Going on from f into f.part.0 is no second call of f. */
		if (edge->caller == edge->callee && !edge->to_nested &&
		    profile->entries.at[call->caller].place.function !=
		            profile->entries.at[call->callee].place.function)
			continue;
		int64_t *calls = &graph->nodes[edge->callee].calls[side];
		*calls = count_add_clamped(*calls, call->count);
	}
}

static struct adjacency index_edges(struct arena *arena, const struct graph *graph, bool by_caller)
{
	struct adjacency index = {NEW(arena, uint32_t, graph->node_count + 2),
	                          NEW(arena, uint32_t, graph->edges.len)};
	const struct edge *edges = graph->edges.at;
	for (size_t i = 0; i < graph->edges.len; i++)
		index.first[(by_caller ? edges[i].caller : edges[i].callee) + 2]++;
	for (size_t n = 2; n < graph->node_count + 2; n++)
		index.first[n] += index.first[n - 1];
	for (uint32_t i = 0; i < graph->edges.len; i++)
		index.edges[index.first[(by_caller ? edges[i].caller : edges[i].callee) + 1]++] = i;
	return index;
}

/*
 * Callgrind marks every inner activation, so a function's outermost ones hold each instruction
 * once, even in a cycle. Where nothing marks them, or one clone of a function leads to another, the
 * cost of the whole cycle is a ceiling.
 */
static void add_inclusive_costs(struct graph *graph, enum side side)
{
	struct arena arena = {0};
	int64_t *ceilings = NEW(&arena, int64_t, graph->node_count);
	for (struct node *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {

		ceilings[node->component] += node->self[side];
	}
	for (size_t i = 0; i < graph->edges.len; i++) {
		const struct edge *edge = &graph->edges.at[i];
		struct node *caller = &graph->nodes[edge->caller];
		if (!edge->from_nested && (edge->callee != edge->caller || edge->to_nested))
			caller->inclusive[side] =
			        count_add_clamped(caller->inclusive[side], edge->cost[side]);
		if (caller->component != graph->nodes[edge->callee].component)
			ceilings[caller->component] =
			        count_add_clamped(ceilings[caller->component], edge->cost[side]);
	}
	const struct event *event = graph->metric->events[side];
	/* Where costs can be negative, as memory can, a part may exceed the whole. */
	for (struct node *node = graph->nodes;
	     event->gross == event->listed && node < graph->nodes + graph->node_count; node++)
		node->inclusive[side] =
		        count_min(count_max(node->inclusive[side], node->self[side]),
		                  count_min(ceilings[node->component], event->total));
	arena_free(&arena);
}

struct graph *graph_build(struct arena *arena, const struct matching *matching,
                          const struct metric *metric)
{
	const struct profile *profiles = matching->pair->profiles;
	struct graph *graph = NEW(arena, struct graph, 1);
	*graph = (struct graph){
	        .matching = matching,
	        .metric = metric,
	        .has_call_counts =
	                (profiles[BASE].has_call_counts || profiles[BASE].calls.len == 0) &&
	                (profiles[CAND].has_call_counts || profiles[CAND].calls.len == 0),
	        .node_count = matching->functions.len,
	        .nodes = NEW(arena, struct node, matching->functions.len),
	};
	struct tuples index = {.arena = arena, .width = 2};
	add_side(arena, graph, &index, BASE);
	add_side(arena, graph, &index, CAND);
	tuples_release(&index);
	graph->out = index_edges(arena, graph, true);
	graph->in = index_edges(arena, graph, false);
	graph->callees_first = find_components(arena, graph);
	add_inclusive_costs(graph, BASE);
	add_inclusive_costs(graph, CAND);
	return graph;
}
