/*
 * Picks the functions to name as causes: those with the most blame, if it stands clear of noise
 * and together they explain most of what moved. A wrong cause is worse than none.
 *
 * "Movement" is the sum of all blame without its sign, so that a gain and a loss do not cancel. The
 * shares below were tuned on the regressions that `make bench-causes` plants, and on builds with no
 * change, which must get no cause.
 */
#include "split.h"

enum {
	MAX_CAUSES = 5
};

/* A cause's blame must reach each of these shares. */
static const double least_of_all_movement = 0.05;
static const double least_of_counted_total = 0.0001; /* start-up code varies by about this much */
static const double least_of_timed_total = 0.02;     /* clocks and samplers vary by far more */
static const double least_of_its_cost = 0.005;       /* waived at ten times the noise floor */

/*
 * A function whose own code runs as before can still cost more, because strlen or malloc took
 * longer for it. Up to this share of those calls' cost, or this many instructions a call, that is
 * taken for a change of alignment or of the heap's state ("jitter"), and blamed on nobody.
 */
static const double most_jitter = 0.25;
static const double most_jitter_instructions = 32; /* near a page's end, strcmp costs double */

/* Even beyond that, such a function is named only if it holds this share of all movement. */
static const double least_if_only_indirect = 1.0 / 3;

/* Unless the causes together hold this share of all movement, none is named. */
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
	/* The reader must be able to check it: its inclusive cost moved by half of that or more. */
	bool shows = (double)change(node->inclusive) * own >= size * size / 2;
	return shows && is_on_both_sides(graph, n) &&
	       (size >= least_of_its_cost * (double)node->inclusive[BASE] || size >= 10 * floor);
}

/* The function runs just as before, and most of its blame is time spent in the C library. */
static bool is_indirect(const struct graph *graph, const struct blame *blame, uint32_t node)
{
	return magnitude(blame->from_code[node]) < magnitude(blame->amount[node]) / 2 &&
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
		    (best == NONE || magnitude(blame->amount[n]) > magnitude(blame->amount[best])))
			best = n;
	return best;
}

/*
 * Where a function is inlined on one side only, what that gained or lost shows in its callers. They
 * were not edited, so that net moves to the inlined function. Returns which functions got some.
 */
static bool *blame_inlined_callees(struct arena *arena, const struct graph *graph, move_list moves,
                                   struct blame *blame)
{
	bool *is_inlined = NEW(arena, bool, graph->node_count);
	for (size_t i = 0; i < moves.len; i++) {
		const struct move *move = &moves.at[i];
		const struct edge *call = &graph->edges.at[move->edge];
		if (blame->roles[call->callee] != ROLE_PROGRAM ||
		    find_role(graph, call->caller) != ROLE_PROGRAM ||
		    is_on_both_sides(graph, call->callee))
			continue;
		blame->on_callee[move->edge] -= move->net;
		blame->amount[call->caller] -= move->net;
		blame->amount[call->callee] += move->net;
		is_inlined[call->callee] = true;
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
static bool misses_the_point(const struct causes *causes, int64_t total)
{
	for (size_t i = 0; i < causes->list.len; i++) {
		int64_t blame = causes->list.at[i].blame;
		if ((blame > 0) == (total > 0) || count_abs(blame) > count_abs(total))
			return false;
	}
	return true;
}

/* Clears the blame of ignored functions, of start-up code and of jitter. Returns the movement. */
static double clear_noise(const struct graph *graph, const bool *is_ignored, struct blame *blame)
{
	double movement = 0;
	for (uint32_t n = 0; n < graph->node_count; n++) {
		if (is_ignored[n] || blame->roles[n] == ROLE_STARTUP ||
		    (blame->roles[n] == ROLE_PROGRAM && is_indirect(graph, blame, n) &&
		     is_jitter(graph, n)))
			blame->amount[n] = 0;
		movement += magnitude(blame->amount[n]);
	}
	return movement;
}

static bool *find_candidates(struct arena *arena, const struct graph *graph,
                             const struct blame *blame, const bool *is_inlined, double movement)
{
	double floor = noise_floor(graph);
	bool *is_candidate = NEW(arena, bool, graph->node_count);
	for (uint32_t n = 0; n < graph->node_count; n++) {
		double size = magnitude(blame->amount[n]);
		if (size < 1 || size < floor || size < least_of_all_movement * movement ||
		    blame->roles[n] != ROLE_PROGRAM)
			continue;
		bool is_weak =
		        is_indirect(graph, blame, n) && size < least_if_only_indirect * movement;
		is_candidate[n] = is_inlined[n] ||
		                  (stands_out(graph, n, blame->amount[n], floor) && !is_weak);
	}
	return is_candidate;
}

/* Whether over 1% of the total is left to explain, without the ignored functions' part. */
static bool has_moved_much(const struct diff *diff, const struct blame *blame)
{
	struct sums total = diff->compared->total;
	double ignored_blame = 0;
	for (uint32_t n = 0; n < diff->graph->node_count; n++)
		ignored_blame += diff->is_ignored[n] ? blame->amount[n] : 0;
	int64_t least = count_abs(total.cost[BASE]) / 100;
	return count_abs(total.delta) > least &&
	       count_abs(count_minus(total.delta, diff->ignored.delta)) > least &&
	       count_abs(count_minus(total.delta, count_round(ignored_blame))) > least;
}

/*
 * A busy machine slows all of a sampled program alike. This is how much of a function's change
 * only keeps pace with the other functions, if they hold enough of the total to set a pace.
 */
static double shared_drift(const struct diff *diff, const struct row *row)
{
	struct sums total = diff->compared->total;
	double rest = (double)total.cost[BASE] - (double)row->cost[BASE];
	if (!diff_is_sampled(diff) || rest <= (double)total.cost[BASE] / 4)
		return 0;
	return (double)row->cost[BASE] * ((double)total.delta - (double)row->delta) / rest;
}

/*
 * Clears the blame that the total's spread could account for, unless the function's own cost
 * changed and never varies.
 */
static void clear_chance(struct arena *arena, const struct diff *diff, struct blame *blame)
{
	const struct event_diff *event = diff->compared;
	if (spread_width(event->spread) == 0)
		return;
	bool *is_sure = NEW(arena, bool, diff->graph->node_count);
	double *drift = NEW(arena, double, diff->graph->node_count);
	for (size_t i = 0; i < event->functions.len; i++) {
		const struct row *row = &event->functions.at[i];
		drift[row->function] = shared_drift(diff, row);
		is_sure[row->function] = row->delta != 0 && spread_width(row->spread) == 0;
	}
	double width = (double)spread_width(event->spread);
	for (uint32_t n = 0; n < diff->graph->node_count; n++)
		if (!is_sure[n] &&
		    (spread_is_noise(event->spread) || magnitude(blame->amount[n]) <= width ||
		     magnitude(blame->amount[n] - drift[n]) <= width))
			blame->amount[n] = 0;
}

/* With few samples, the blame that chance clears can be most of the change. */
static bool is_clear_of_chance(const struct diff *diff)
{
	const struct event_diff *event = diff->compared;
	return diff_is_sampled(diff)
	               ? count_abs(event->total.delta) / 2 > spread_width(event->spread)
	               : !spread_is_noise(event->spread);
}

struct causes causes_find(struct arena *arena, const struct diff *diff)
{
	const struct graph *graph = diff->graph;
	const bool *is_ignored = diff->is_ignored;
	struct arena scratch = {0};
	struct causes causes = {0};
	struct blame blame = blame_assign(&scratch, graph);
	move_list moves = find_inlinings(arena, graph, blame.roles, noise_floor(graph), &causes);
	const bool *is_inlined = blame_inlined_callees(&scratch, graph, moves, &blame);
	clear_chance(&scratch, diff, &blame);
	bool needs_a_cause = has_moved_much(diff, &blame) && is_clear_of_chance(diff);
	double movement = clear_noise(graph, is_ignored, &blame);
	bool *is_candidate = find_candidates(&scratch, graph, &blame, is_inlined, movement);
	double covered = 0;
	for (uint32_t n; causes.list.len < MAX_CAUSES &&
	                 (n = next_largest(graph, &blame, is_candidate)) != NONE;) {
		is_candidate[n] = false;
		covered += magnitude(blame.amount[n]);
		VEC_PUSH(arena, causes.list, cause_describe(arena, graph, &blame, n));
		if (is_inlined[n])
			tie_to_inlining(&causes.list.at[causes.list.len - 1], &causes);
	}
	if (spread_is_noise(diff->compared->spread) && causes.list.len == 0)
		causes.inlinings.len = 0;
	/* With functions ignored, the total is no longer what the causes should explain. */
	bool has_ignored = memchr(is_ignored, true, graph->node_count) != NULL;
	if (covered < least_coverage * movement ||
	    (!has_ignored && misses_the_point(&causes, diff->compared->total.delta)))
		causes.list.len = 0;
	causes.is_diffuse = causes.list.len == 0 && !diff->rows_overlap && needs_a_cause;
	arena_free(&scratch);
	return causes;
}
