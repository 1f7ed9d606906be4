/*
 * Picks the functions to name as causes: those with the most blame, if together they explain most
 * of what moved. "Gross change" is the sum of all blame without its sign, so that a gain and a loss
 * do not cancel. A wrong cause is worse than none.
 */
#include "split.h"

enum {
	MAX_CAUSES = 5
};

/* One regression shifts unrelated functions by a few hundredths of the gross change. */
static const double least_of_gross_change = 0.05;

/* Another compiler changes every function a little, and the largest five are then no cause. */
static const double least_coverage = 2.0 / 3;

/* Its callers have taken its sites, and its edits with them; see merge.c. */
static bool is_merged(const struct split *split, uint32_t function)
{
	return split->lines != NULL && split->first[function].in_function == NULL;
}

/*
 * Where a function is inlined on one side only, what that gained or lost shows in its callers. They
 * were not edited, so that net moves to the inlined function.
 */
static void blame_inlined_callees(const struct split *split, move_list moves, double *amounts,
                                  bool *is_inlined)
{
	for (size_t i = 0; i < moves.len; i++) {
		const struct edge *call = moves.at[i].call;
		if (role_of(split, call->callee) != ROLE_PROGRAM ||
		    role_of(split, call->caller) != ROLE_PROGRAM ||
		    is_on_both_sides(&split->diff->matching, call->callee) ||
		    amounts[call->caller] == 0 || is_merged(split, call->callee))
			continue;
		amounts[call->caller] -= moves.at[i].net;
		amounts[call->callee] += moves.at[i].net;
		is_inlined[call->callee] = true;
	}
}

static void tie_to_inlining(struct finding *cause, const inlining_list *inlinings)
{
	for (size_t i = 0; i < inlinings->len; i++) {
		if (inlinings->at[i].callee == cause->function) {
			cause->inlining = &inlinings->at[i];
			cause->delta = cause->inlining->net;
		}
	}
}

/* Whether over 1% of the total is left to explain, without the ignored functions' part. */
static bool needs_a_cause(const struct diff *diff, int64_t ignored_blame)
{
	struct sums total = diff->compared->total;
	const struct noise_range *noise = diff->compared->noise;
	/* With few samples, the blame that is cleared as chance can be most of the change. */
	int64_t least = count_max(
	        count_abs(total.cost[BASE]) / 100,
	        diff_is_sampled(diff) ? count_plus(noise_width(noise), noise_width(noise)) : 0);
	return !is_within_noise(noise) && count_abs(total.delta) > least &&
	       count_abs(count_minus(total.delta, diff->ignored.delta)) > least &&
	       count_abs(count_minus(total.delta, ignored_blame)) > least;
}

void causes_find(struct arena *arena, const struct split *split, struct blame *blame)
{
	const struct diff *diff = split->diff;
	const struct function *functions = diff->matching.functions.at;
	double *amounts = NEW(split->arena, double, split->function_count);
	bool *is_inlined = NEW(split->arena, bool, split->function_count);
	for (uint32_t n = 0; n < split->function_count; n++)
		amounts[n] = split_blame_in(split, n);
	double floor = noise_floor(diff), gross_change = 0, ignored = 0, covered = 0;
	if (split->graph != NULL)
		blame_inlined_callees(split,
		                      find_inlinings(arena, split->graph, floor, &blame->inlinings),
		                      amounts, is_inlined);
	for (uint32_t n = 0; n < split->function_count; n++)
		*(diff->is_ignored[n] ? &ignored : &gross_change) +=
		        diff->is_ignored[n] ? amounts[n] : magnitude(amounts[n]);
	blame->ignored = count_round(ignored);

	finding_list *causes = &blame->causes;
	for (uint32_t n = 0; n < split->function_count; n++) {
		double size = magnitude(amounts[n]);
		if (size >= 1 && size >= floor && size >= least_of_gross_change * gross_change &&
		    !diff->is_ignored[n] &&
		    (role_of(split, n) == ROLE_PROGRAM || split->is_edited[n]) &&
		    (is_inlined[n] || split->is_edited[n] || is_on_both_sides(&diff->matching, n)))
			VEC_PUSH(arena, *causes,
			         (struct finding){count_round(amounts[n]),
			                          .function = &functions[n]});
	}
	findings_rank(causes);
	causes->len = causes->len < MAX_CAUSES ? causes->len : MAX_CAUSES;
	for (size_t i = 0; i < causes->len; i++) {
		uint32_t n = (uint32_t)(causes->at[i].function - functions);
		covered += magnitude(amounts[n]);
		causes->at[i] = cause_describe(arena, split, n, amounts[n]);
		if (is_inlined[n])
			tie_to_inlining(&causes->at[i], &blame->inlinings);
	}
	if (is_within_noise(diff->compared->noise) && causes->len == 0)
		blame->inlinings.len = 0;
	/* An edit that ran in a function is a reason to name it, even if many others moved too. */
	blame->findings = *causes;
	if (covered < least_coverage * gross_change)
		causes->len = 0;
	if (!blame->names_edits)
		blame->findings = *causes;
	blame->lacks_a_cause = split->graph != NULL && causes->len == 0 && !diff->rows_overlap &&
	                       needs_a_cause(diff, blame->ignored);
}
