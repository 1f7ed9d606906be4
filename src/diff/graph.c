/*
 * Joins the two sides' call graphs into one, over matched functions: each node and each edge has
 * both sides' figures. Then it finds the cycles, and each function's inclusive cost.
 */
#include "diff/graph.h"

/* Calls from or to an inner activation stay apart, as their costs overlap. */
static inline struct edge *find_edge(struct arena *arena, struct graph *graph, struct tuples *index,
                                     struct edge fresh)
{
	const uint32_t key[] = {fresh.caller * 2 + fresh.from_nested,
	                        fresh.callee * 2 + fresh.to_nested};
	uint32_t id = tuples_add(index, key);
	if (id >= graph->edges.len)
		VEC_PUSH(arena, graph->edges, fresh);
	return &graph->edges.at[id];
}

static void add_calls(struct arena *arena, struct graph *graph, struct tuples *index,
                      enum side side)
{
	const struct profile *profile = &graph->matching->pair->profiles[side];
	const struct matched_entry *matched = graph->matching->entries[side];
	const struct event *event = graph->metric->events[side];
	for (size_t i = 0; i < profile->calls.len; i++) {
		const struct call *call = &profile->calls.at[i];
		struct edge fresh = {.caller = matched[call->caller].function,
		                     .callee = matched[call->callee].function,
		                     .from_nested = profile->entries.at[call->caller].is_nested,
		                     .to_nested = profile->entries.at[call->callee].is_nested};
		struct edge *edge = find_edge(arena, graph, index, fresh);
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

/* Whether each frame's function is also among its callers. One walk, depth first, tells. */
static bool *find_nested_frames(struct arena *arena, const struct graph *graph, enum side side)
{
	const struct profile *profile = &graph->matching->pair->profiles[side];
	const struct matched_entry *matched = graph->matching->entries[side];
	const struct frame *frames = profile->frames.at;
	uint32_t *next_child = ids_new(arena, profile->frames.len);
	uint32_t *sibling = NEW(arena, uint32_t, profile->frames.len);
	uint32_t first_root = NONE;
	for (uint32_t i = (uint32_t)profile->frames.len; i-- > 0;) {
		uint32_t *first =
		        frames[i].parent != NONE ? &next_child[frames[i].parent] : &first_root;
		sibling[i] = *first;
		*first = i;
	}
	bool *is_nested = NEW(arena, bool, profile->frames.len);
	uint32_t *activations = NEW(arena, uint32_t, graph->node_count);
	for (uint32_t at = NONE; at != NONE || first_root != NONE;) {
		uint32_t *next = at != NONE ? &next_child[at] : &first_root;
		if (*next == NONE) {
			activations[matched[frames[at].entry].function]--;
			at = frames[at].parent;
		} else {
			at = *next;
			*next = sibling[at];
			is_nested[at] = activations[matched[frames[at].entry].function]++ > 0;
		}
	}
	return is_nested;
}

/*
 * Stacks show every inner activation, but only once names are matched: two clones, or two
 * instances of a template, may have become one function. So their edges come from the frames.
 */
static void add_frames(struct arena *arena, struct graph *graph, struct tuples *index,
                       enum side side)
{
	const struct profile *profile = &graph->matching->pair->profiles[side];
	const struct matched_entry *matched = graph->matching->entries[side];
	const int64_t *own = graph->metric->events[side]->frame_costs;
	const struct frame *frames = profile->frames.at;
	struct arena scratch = {0};
	const bool *is_nested = find_nested_frames(&scratch, graph, side);
	int64_t *beneath = NEW(&scratch, int64_t, profile->frames.len);
	for (size_t i = profile->frames.len; i-- > 0;) {
		uint32_t parent = frames[i].parent;
		uint32_t function = matched[frames[i].entry].function;
		if (is_nested[i]) /* the call from the outermost activation holds it */
			graph->nodes[function].inclusive[side] -= own[i];
		if (parent == NONE)
			continue;
		beneath[parent] += beneath[i] + own[i];
		struct edge *edge =
		        find_edge(arena, graph, index,
		                  (struct edge){.caller = matched[frames[parent].entry].function,
		                                .callee = function,
		                                .from_nested = is_nested[parent],
		                                .to_nested = is_nested[i]});
		edge->cost[side] = count_add_clamped(edge->cost[side], beneath[i] + own[i]);
	}
	arena_free(&scratch);
}

static void add_side(struct arena *arena, struct graph *graph, struct tuples *index, enum side side)
{
	const struct profile *profile = &graph->matching->pair->profiles[side];
	const struct matched_entry *matched = graph->matching->entries[side];
	const struct event *event = graph->metric->events[side];
	for (size_t i = 0; i < profile->entries.len; i++) {
		struct node *node = &graph->nodes[matched[i].function];
		node->self[side] += event->costs[i];
		node->inclusive[side] += profile->entries.at[i].is_nested ? 0 : event->costs[i];
	}
	if (profile->frames.len > 0)
		add_frames(arena, graph, index, side);
	else
		add_calls(arena, graph, index, side);
}

/* Backwards, so that each list is in the order of the edges. */
static void link_edges(struct graph *graph)
{
	for (size_t i = graph->edges.len; i-- > 0;) {
		struct edge *edge = &graph->edges.at[i];
		struct node *caller = &graph->nodes[edge->caller],
		            *callee = &graph->nodes[edge->callee];
		edge->next = (struct edge_links){caller->first.out, callee->first.in};
		caller->first.out = callee->first.in = edge;
	}
}

/* Tarjan's search for cycles, with a stack of its own: a call chain can outgrow the C stack. */
struct visit {
	uint32_t number; /* in order of discovery, from 1 */
	uint32_t lowest;
	uint32_t parent;
	bool is_open;
	const struct edge *next_edge;
};

struct search {
	struct graph *graph;
	struct visit *visits;
	uint32_t *open;
	size_t open_count;
	size_t ordered;
	uint32_t discovered;
};

static void discover(struct search *search, uint32_t node, uint32_t parent)
{
	search->discovered++;
	search->visits[node] = (struct visit){search->discovered, search->discovered, parent, true,
	                                      search->graph->nodes[node].first.out};
	search->open[search->open_count++] = node;
}

static void close_component(struct search *search, uint32_t root)
{
	for (uint32_t member = NONE; member != root;) {
		member = search->open[--search->open_count];
		search->visits[member].is_open = false;
		search->graph->nodes[member].component = root;
		search->graph->callees_first[search->ordered++] = member;
	}
}

static void search_from(struct search *search, uint32_t start)
{
	discover(search, start, NONE);
	for (uint32_t node = start; node != NONE;) {
		struct visit *visit = &search->visits[node];
		if (visit->next_edge == NULL) {
			if (visit->lowest == visit->number)
				close_component(search, node);
			node = visit->parent;
			if (node != NONE && visit->lowest < search->visits[node].lowest)
				search->visits[node].lowest = visit->lowest;
			continue;
		}
		uint32_t callee = visit->next_edge->callee;
		visit->next_edge = visit->next_edge->next.out;
		const struct visit *seen = &search->visits[callee];
		if (seen->number == 0) {
			discover(search, callee, node);
			node = callee;
		} else if (seen->is_open && seen->number < visit->lowest) {
			visit->lowest = seen->number;
		}
	}
}

/* Sets each node's component, and orders the nodes with callees before their callers. */
static void find_components(struct arena *arena, struct graph *graph)
{
	struct search search = {.graph = graph,
	                        .visits = NEW(arena, struct visit, graph->node_count),
	                        .open = NEW(arena, uint32_t, graph->node_count)};
	graph->callees_first = NEW(arena, uint32_t, graph->node_count);
	for (uint32_t node = 0; node < graph->node_count; node++)
		if (search.visits[node].number == 0)
			search_from(&search, node);
	arena_release(arena, search.visits);
	arena_release(arena, search.open);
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
	for (struct node *node = graph->nodes; node < graph->nodes + graph->node_count; node++)
		ceilings[node->component] += node->self[side];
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

/*
 * No header says that collection was toggled. But a call takes an instruction, so start-up code
 * that made a call and ran no instruction did so while collection was off.
 */
static bool has_uncollected_calls(const struct graph *graph, enum side side)
{
	const struct pair *pair = graph->matching->pair;
	const struct profile *profile = &pair->profiles[side];
	const struct matched_entry *matched = graph->matching->entries[side];
	const struct event *event = profile->events.at;
	if (profile->calls.len == 0 || !profile->has_call_counts ||
	    event->subject != SUBJECT_INSTRUCTIONS) /* Callgrind always writes them first */
		return false;
	struct arena arena = {0};
	bool *is_settled = NEW(&arena, bool, graph->node_count);
	for (size_t i = 0; i < profile->entries.len; i++)
		is_settled[matched[i].function] |= event->costs[i] != 0;
	bool found = false;
	for (size_t i = 0; i < profile->calls.len && !found; i++) {
		const struct matched_entry *caller = &matched[profile->calls.at[i].caller];
		if (is_settled[caller->function] || profile->calls.at[i].count == 0)
			continue;
		is_settled[caller->function] = true;
		enum role role = matching_role(graph->matching, caller->function);
		found = role == ROLE_STARTUP || role == ROLE_RUNTIME; /* which starts a thread */
	}
	arena_free(&arena);
	return found;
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
	struct tuples index = {.arena = arena, .width = 2, .ends_in_an_index = true};
	add_side(arena, graph, &index, BASE);
	add_side(arena, graph, &index, CAND);
	tuples_release(&index);
	graph->counts_uncollected_calls =
	        has_uncollected_calls(graph, BASE) || has_uncollected_calls(graph, CAND);
	link_edges(graph);
	find_components(arena, graph);
	add_inclusive_costs(graph, BASE);
	add_inclusive_costs(graph, CAND);
	return graph;
}
