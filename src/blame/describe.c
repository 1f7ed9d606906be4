/* What is said about a cause: the callees that hold most of its blame, and the path that leads to
 * it. */
#include "split.h"

enum {
	MAX_CALLEES = 3
};

/* A callee is named if it holds this share of the cause's blame, in either direction. */
static const double least_of_blame = 0.15;

/* Climbs by the callers that carry most of the change, never visiting one twice. */
static void trace_path(struct arena *arena, const struct graph *graph, uint32_t node,
                       struct cause *cause)
{
	bool *visited = NEW(arena, bool, graph->node_count);
	double direction = cause->delta < 0 ? -1 : 1;
	while (node != NONE) {
		visited[node] = true;
		VEC_PUSH(arena, cause->path, &graph->matching->functions.at[node]);
		const struct edge *best = NULL;
		FOR_EDGES (graph->in, node, i) {
			const struct edge *edge = &graph->edges.at[graph->in.edges[i]];
			if (!visited[edge->caller] && !edge->to_nested &&
			    (best == NULL || direction * (double)change(edge->cost) >
			                             direction * (double)change(best->cost)))
				best = edge;
		}
		if (best != NULL && cause->path.len == 1)
			cause->has_other_paths = direction * (double)change(best->cost) <
			                         direction * (double)cause->delta / 2;
		node = best != NULL ? best->caller : NONE;
	}
	arena_release(arena, visited);
	for (size_t i = 0; i < cause->path.len / 2; i++) {
		size_t j = cause->path.len - 1 - i;
		const struct function *step = cause->path.at[i];
		cause->path.at[i] = cause->path.at[j];
		cause->path.at[j] = step;
	}
}

static void name_callees(struct arena *arena, const struct graph *graph, const struct blame *blame,
                         uint32_t node, struct cause *cause)
{
	bool *is_named = NEW(arena, bool, graph->node_count);
	while (cause->callees.len < MAX_CALLEES) {
		const struct edge *best = NULL;
		double largest = least_of_blame * magnitude(blame->amount[node]);
		FOR_EDGES (graph->out, node, i) {
			const struct edge *edge = &graph->edges.at[graph->out.edges[i]];
			double size = magnitude(blame->on_callee[graph->out.edges[i]]);
			if (size > largest && !is_named[edge->callee] && !edge->to_nested) {
				largest = size;
				best = edge;
			}
		}
		if (best == NULL)
			break;
		is_named[best->callee] = true;
		VEC_PUSH(arena, cause->callees,
		         (struct share){&graph->matching->functions.at[best->callee],
		                        change(best->cost),
		                        {best->count[BASE], best->count[CAND]}});
	}
	arena_release(arena, is_named);
}

struct cause cause_describe(struct arena *arena, const struct graph *graph,
                            const struct blame *blame, uint32_t node)
{
	struct cause cause = {.function = &graph->matching->functions.at[node],
	                      .delta = change(graph->nodes[node].inclusive),
	                      .self = change(graph->nodes[node].self)};
	name_callees(arena, graph, blame, node, &cause);
	trace_path(arena, graph, node, &cause);
	return cause;
}
