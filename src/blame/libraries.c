/*
 * Nobody edited a library: if it costs more, it was given more to do. So its blame goes back to the
 * sites that call it, and from library to library until it reaches a line of the program's.
 */
#include "split.h"

/*
 * A function that runs just as before can still cost more, because strlen or malloc took longer for
 * it. Up to this share of those calls' cost, or this many instructions a call, that is taken for a
 * change of alignment or of the heap's state ("jitter"), and blamed on nobody. They were set by the
 * unchanged programs of `make bench-causes`, rebuilt in another directory.
 */
static const double most_jitter = 0.25;
static const double most_jitter_instructions = 32; /* near a page's end, strcmp costs double */

/* With the same self cost, and the same calls. */
static bool runs_as_before(const struct graph *graph, uint32_t function)
{
	if (change(graph->nodes[function].self) != 0)
		return false;
	FOR_EDGES (graph, out, function, edge)
		if (change(edge->count) != 0)
			return false;
	return true;
}

static bool is_jitter(const struct split *split, const struct site_pair *call)
{
	double size = magnitude((double)change(call->cost));
	bool counts_instructions =
	        split->graph->metric->events[CAND]->subject == SUBJECT_INSTRUCTIONS;
	return (size <= most_jitter * (double)call->cost[BASE] ||
	        (counts_instructions &&
	         size <= most_jitter_instructions * (double)call->calls[BASE])) &&
	       role_of(split, call->callee) == ROLE_RUNTIME &&
	       role_of(split, call->function) != ROLE_RUNTIME &&
	       runs_as_before(split->graph, call->function);
}

/*
 * Each caller gets back what it passed down. The function may have passed some of that on, as qsort
 * does to a comparison; that stays there, and the callers' shares shrink in proportion.
 */
static void hand_back(struct split *split, uint32_t function)
{
	double passed = 0, passed_gross = 0, changed_gross = 0;
	FOR_SITES (split, calls_to, function, site) {
		passed += site->passed;
		passed_gross += magnitude(site->passed);
		changed_gross += magnitude((double)change(site->cost));
	}
	if (passed_gross + changed_gross == 0)
		return;
	double passed_on = passed - split_blame_in(split, function);
	FOR_SITES (split, in_function, function, site)
		site->blame = 0;
	FOR_SITES (split, calls_to, function, site) {
		double share = passed_gross > 0
		                       ? magnitude(site->passed) / passed_gross
		                       : magnitude((double)change(site->cost)) / changed_gross;
		double returned = site->passed - passed_on * share;
		site->blame += returned == 0 || is_jitter(split, site) ? 0 : returned;
		site->passed = 0;
	}
}

static bool has_blame_to_return(const struct split *split, uint32_t function)
{
	FOR_SITES (split, calls_to, function, site)
		if (site->passed != 0)
			return true;
	return magnitude(split_blame_in(split, function)) >= 0.5;
}

void libraries_hand_back(struct split *split)
{
	/* Callees come first, so one pass is enough, but for cycles, as in a recursive sort. */
	enum {
		PASSES = 4
	};
	bool is_moving = split->graph != NULL;
	for (size_t pass = 0; pass < PASSES && is_moving; pass++) {
		is_moving = false;
		for (size_t n = 0; n < split->function_count; n++) {
			uint32_t function = nth_from_leaves(split, n);
			/* A template with an edited closure inlined into it keeps its blame. */
			if (!has_blame_to_return(split, function) || split->is_edited[function] ||
			    role_of(split, function) == ROLE_PROGRAM ||
			    role_of(split, function) == ROLE_STARTUP)
				continue;
			hand_back(split, function);
			is_moving = true;
		}
	}
}
