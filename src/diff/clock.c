/*
 * A harness that runs for a set time does fewer turns when the code gets costlier, so its total
 * hardly moves. It shows as a function that reads the clock again and again, spends its time in one
 * callee, and calls that a different number of times on each side. One with a fixed count does not.
 */
#include "steps.h"

enum {
	MOST_STEPS = 5,   /* from a loop to the clock: Google Benchmark has 4 */
	FEWEST_READS = 3, /* a program that only prints how long it took has 2 */
	FEWEST_TURNS = 100
};

static bool is_clock(struct str name)
{
	static const char *const clocks[] = {"clock_gettime", "__clock_gettime",   "gettimeofday",
	                                     "getrusage",     "runtime.nanotime1", NULL};
	return name.len <= strlen("runtime.nanotime1") && str_is_any(name, clocks);
}

/*
 * The call that holds most of the function's cost, if the sides made it unequally often. It must be
 * in a loop: an allocator reads the clock too, but only some of its calls go on to the slow path.
 */
static const struct edge *find_varied_loop(const struct diff *diff, uint32_t function)
{
	const struct graph *graph = diff->graph;
	const struct node *node = &graph->nodes[function];
	const struct edge *found = NULL;
	FOR_EDGES (graph->out, function, i) {
		const struct edge *edge = &graph->edges.at[graph->out.edges[i]];
		if (edge->from_nested) /* an interpreter, whose loop is not the harness's */
			return NULL;
		/* Turns that grew with the calls to the function were chosen further up. */
		bool is_varied = change(edge->count) != 0 &&
		                 (double)edge->count[BASE] * (double)node->calls[CAND] !=
		                         (double)edge->count[CAND] * (double)node->calls[BASE];
		for (enum side side = BASE; side < SIDES; side++)
			is_varied &= edge->count[side] >= FEWEST_TURNS &&
			             edge->count[side] / 2 >= node->calls[side] &&
			             edge->cost[side] > node->inclusive[side] / 3 &&
			             edge->cost[side] > diff->compared->total.cost[side] / 100;
		found = is_varied ? edge : found;
	}
	return found;
}

void warn_of_a_timed_loop(const struct diff *diff, struct diag *diag)
{
	const struct graph *graph = diff->graph;
	const struct function *functions = diff->matching.functions.at;
	if (graph == NULL || !graph->has_call_counts || diff->pair->measured_calls > 0)
		return;
	struct arena arena = {0};
	uint8_t *steps = NEW(&arena, uint8_t, graph->node_count); /* to the clock, plus one */
	VEC(uint32_t) readers = {0};
	for (uint32_t n = 0; n < graph->node_count; n++) {
		if (is_clock(functions[n].name)) {
			steps[n] = 1;
			VEC_PUSH(&arena, readers, n);
		}
	}
	const struct edge *loop = NULL;
	for (size_t next = 0; next < readers.len && loop == NULL; next++) {
		uint32_t reader = readers.at[next];
		loop = find_varied_loop(diff, reader);
		FOR_EDGES (graph->in, reader, i) {
			const struct edge *edge = &graph->edges.at[graph->in.edges[i]];
			/* A call that only reads the clock is a small part of the run. */
			if (steps[edge->caller] != 0 || steps[reader] > MOST_STEPS ||
			    count_min(graph->nodes[reader].calls[BASE],
			              graph->nodes[reader].calls[CAND]) < FEWEST_READS ||
			    edge->cost[CAND] > diff->compared->total.cost[CAND] / 2)
				continue;
			steps[edge->caller] = steps[reader] + 1;
			VEC_PUSH(&arena, readers, edge->caller);
		}
	}
	arena_free(&arena);
	if (loop != NULL)
		warning_add(
		        diag, WARN_SELF_TIMED,
		        "%.*s reads the clock, and calls %.*s %s times in the base but %s in the "
		        "candidate; if a harness chose that, the total says nothing, so compare "
		        "per call with --measure",
		        STR_ARG(functions[loop->caller].name),
		        STR_ARG(functions[loop->callee].name), count_text(loop->count[BASE]).text,
		        count_text(loop->count[CAND]).text);
}
