/* Which functions to name as causes. A wrong one is worse than none. */
#include "blame.h"

enum {
	MAX_CAUSES = 5
};

/* A cause's own doing must reach these shares. */
static const double least_of_all_movement = 0.05;
static const double least_of_counted_total = 0.0001;
static const double least_of_timed_total = 0.02; /* clocks and samplers are noisy */
static const double least_of_its_cost = 0.005;   /* unless it reaches ten times the floor */

/* How far alignment and the state of the heap move a library's cost per call. */
static const double most_jitter = 0.25;
static const double most_jitter_instructions = 32; /* near a page's end, strcmp costs double */

/* Past that, blame that is only the C library's must still be this share of all movement. */
static const double least_if_only_indirect = 1.0 / 3;

/* The change is diffuse unless the causes together are this share of all movement. */
static const double least_coverage = 2.0 / 3;

static double noise_floor(const struct graph *graph)
{
	int64_t total =
	        count_max(graph->metric->events[BASE]->gross, graph->metric->events[CAND]->gross);
	return (double)total * (graph->metric->events[CAND]->kind != EVENT_COUNTED
	                                ? least_of_timed_total
	                                : least_of_counted_total);
}

static bool stands_out(const struct graph *graph, uint32_t n, double own, double floor)
{
	const struct node *node = &graph->nodes[n];
	double size = magnitude(own);
	/* Its cost must have moved that way for all to see, not only by our bookkeeping. */
	bool shows = (double)change(node->inclusive) * own >= size * size / 2;
	return shows && is_on_both_sides(graph, n) &&
	       (size >= least_of_its_cost * (double)node->inclusive[BASE] || size >= 10 * floor);
}

/* If a function runs just as before, its blame may all be the C library's, and only jitter. */
static bool is_indirect(const struct graph *graph, const struct blame *blame, uint32_t node)
{
	return magnitude(blame->firm[node]) < magnitude(blame->own[node]) / 2 &&
	       runs_as_before(graph, node);
}

static bool is_jitter(const struct graph *graph, uint32_t node)
{
	bool counts_instructions = graph->metric->events[CAND]->subject == SUBJECT_INSTRUCTIONS;
	FOR_EDGES (graph->out, node, i) {
		const struct edge *edge = &graph->edges.at[graph->out.edges[i]];
		double size = magnitude((double)change(edge->cost));
		if (size > most_jitter * (double)edge->cost[BASE] &&
		    !(counts_instructions &&
		      size <= most_jitter_instructions * (double)edge->count[BASE]))
			return false;
	}
	return true;
}

static uint32_t next_largest(const struct graph *graph, const struct blame *blame,
                             const bool *is_candidate)
{
	uint32_t best = NONE;
	for (uint32_t n = 0; n < graph->node_count; n++)
		if (is_candidate[n] &&
		    (best == NONE || magnitude(blame->own[n]) > magnitude(blame->own[best])))
			best = n;
	return best;
}

/* Where only a function's inlining changed, its callers did nothing, whatever became of them. */
static bool *blame_inlined_callees(struct arena *arena, const struct graph *graph, move_list moves,
                                   struct blame *blame)
{
	bool *is_inlined = NEW(arena, bool, graph->node_count);
	for (size_t i = 0; i < moves.len; i++) {
		const struct move *move = &moves.at[i];
		if (blame->roles[move->callee] != ROLE_PROGRAM ||
		    find_role(graph, move->caller) != ROLE_PROGRAM ||
		    is_on_both_sides(graph, move->callee))
			continue;
		blame->own[move->caller] -= move->net;
		blame->own[move->callee] += move->net;
		is_inlined[move->callee] = true;
	}
	return is_inlined;
}

static void tie_to_inlining(struct cause *cause, const struct causes *causes)
{
	for (size_t i = 0; i < causes->inlinings.len; i++) {
		if (causes->inlinings.at[i].callee == cause->function) {
			cause->inlining = &causes->inlinings.at[i];
			cause->delta = cause->inlining->net;
		}
	}
}

/* Improvements alone cannot be why the total grew by more than any of them, nor the reverse. */
static bool misses_the_point(const struct graph *graph, const struct causes *causes)
{
	int64_t total =
	        count_minus(graph->metric->events[CAND]->total, graph->metric->events[BASE]->total);
	for (size_t i = 0; i < causes->list.len; i++) {
		int64_t delta = causes->list.at[i].delta;
		if ((delta > 0) == (total > 0) || count_abs(delta) > count_abs(total))
			return false;
	}
	return true;
}

/* Clears the blame that is nobody's, and returns the sum of the rest. */
static double weigh_movement(const struct graph *graph, const bool *is_ignored, struct blame *blame)
{
	double movement = 0;
	for (uint32_t n = 0; n < graph->node_count; n++) {
		if (is_ignored[n] || blame->roles[n] == ROLE_STARTUP ||
		    (blame->roles[n] == ROLE_PROGRAM && is_indirect(graph, blame, n) &&
		     is_jitter(graph, n)))
			blame->own[n] = 0;
		movement += magnitude(blame->own[n]);
	}
	return movement;
}

static bool *find_candidates(struct arena *arena, const struct graph *graph,
                             const struct blame *blame, const bool *is_inlined, double movement)
{
	double floor = noise_floor(graph);
	bool *is_candidate = NEW(arena, bool, graph->node_count);
	for (uint32_t n = 0; n < graph->node_count; n++) {
		double size = magnitude(blame->own[n]);
		if (size < 1 || size < floor || size < least_of_all_movement * movement ||
		    blame->roles[n] != ROLE_PROGRAM)
			continue;
		bool is_weak =
		        is_indirect(graph, blame, n) && size < least_if_only_indirect * movement;
		is_candidate[n] =
		        is_inlined[n] || (stands_out(graph, n, blame->own[n], floor) && !is_weak);
	}
	return is_candidate;
}

struct causes graph_causes(struct arena *arena, const struct graph *graph, const bool *is_ignored)
{
	struct arena scratch = {0};
	struct causes causes = {0};
	struct blame blame = blame_assign(&scratch, graph);
	move_list moves = find_inlinings(arena, graph, noise_floor(graph), &causes);
	const bool *is_inlined = blame_inlined_callees(&scratch, graph, moves, &blame);
	double movement = weigh_movement(graph, is_ignored, &blame);
	bool *is_candidate = find_candidates(&scratch, graph, &blame, is_inlined, movement);
	double covered = 0;
	for (uint32_t n; causes.list.len < MAX_CAUSES &&
	                 (n = next_largest(graph, &blame, is_candidate)) != NONE;) {
		is_candidate[n] = false;
		covered += magnitude(blame.own[n]);
		VEC_PUSH(arena, causes.list, cause_describe(arena, graph, &blame, n));
		if (is_inlined[n])
			tie_to_inlining(&causes.list.at[causes.list.len - 1], &causes);
	}
	/* With functions set aside, the total is no longer what the causes should explain. */
	bool has_ignored = memchr(is_ignored, true, graph->node_count) != NULL;
	if (covered < least_coverage * movement ||
	    (!has_ignored && misses_the_point(graph, &causes)))
		causes.list.len = 0;
	arena_free(&scratch);
	return causes;
}
