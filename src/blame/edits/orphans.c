/*
 * Finds an edit for blame that arose where no edit is. Unedited code runs differently only if it is
 * given other data, so these are tried in turn:
 *
 *   1. a credible edit at or just before the calls that lead to it, which may change the arguments;
 *   2. a priced edit close by in the call graph, such as a callee that returns something else;
 *   3. the edit that explains nearly all else, as shared state carries its effects anywhere;
 *   4. the only edit that changes any code, or the only one that changes a number.
 *
 * What is left stays unexplained, which is better than a wrong edit.
 */
#include "pricing.h"

/* For 1: closeness times credibility, which a changed number has up to three lines above a call. */
static const double least_hold_on_a_call = 0.2;

/* For 2 and 3: an edit is not given more than this many times the price that it has by itself. */
static const double most_leverage = 6;

/* The same, if a named constant changed too, which is likelier to act from afar. */
static const double leverage_against_a_constant = 0.5;

/* For 3: its share of all prices. */
static const double least_lead = 0.7;

/* For 4: a share of the total that two runs of one build seldom differ by. */
static const double least_for_elimination = 0.005;

/* For 1: a smaller share of the total is left to 3, as the state of the heap moves that much. */
static const double least_to_trace = 0.001;

static void adopt(struct pricing *pricing, uint32_t edit, uint32_t function, double share)
{
	double amount = share * pricing->unclaimed[function];
	claims_add(pricing, (struct claim){.edit = edit,
	                                   .function = function,
	                                   .kind = PART_ELSEWHERE,
	                                   .amount = amount});
	pricing->unclaimed[function] -= amount;
	FOR_EDGES (pricing->in_function, function, i)
		pricing->spots.at[pricing->in_function.edges[i]].blame *= 1 - share;
}

/* The edit that most of a function's change comes in through, and how much of it does. */
struct inflow {
	uint32_t edit;
	double share;
};

static struct inflow inflow_by(const struct pricing *pricing, const struct spot *call,
                               const struct inflow *inflows)
{
	struct inflow best = inflows[call->function];
	double firmest = least_hold_on_a_call;
	struct nearness near[MAX_NEAR];
	for (size_t n = nearby_edits(pricing, call, near); n-- > 0;) {
		double hold = near[n].closeness * pricing->suspects[near[n].edit].credibility;
		if (hold >= firmest) {
			firmest = hold;
			best = (struct inflow){near[n].edit, 1};
		}
	}
	return best;
}

void orphans_follow_arguments(struct pricing *pricing)
{
	struct inflow *inflows = NEW(pricing->arena, struct inflow, pricing->function_count);
	for (size_t n = pricing->function_count; n-- > 0;) {
		uint32_t function = pricing_nth(pricing, n);
		double all = 0;
		struct inflow most = {0};
		FOR_EDGES (pricing->calls_to, function, i) {
			const struct spot *call = &pricing->spots.at[pricing->calls_to.edges[i]];
			double size =
			        call->is_recursive ? 0 : magnitude((double)change(call->cost));
			struct inflow inflow =
			        size > 0 ? inflow_by(pricing, call, inflows) : (struct inflow){0};
			all += size;
			if (inflow.edit == most.edit)
				most.share += inflow.share * size;
			else if (inflow.share * size > most.share)
				most = (struct inflow){inflow.edit, inflow.share * size};
		}
		if (most.share <= all / 2)
			continue;
		inflows[function] = (struct inflow){most.edit, most.share / all};
		if (magnitude(pricing->unclaimed[function]) >= least_to_trace * pricing->total)
			adopt(pricing, most.edit, function, inflows[function].share);
	}
}

static void adopt_all(struct pricing *pricing, uint32_t edit)
{
	for (uint32_t function = 0; edit != NONE && function < pricing->function_count; function++)
		if (pricing->unclaimed[function] != 0)
			adopt(pricing, edit, function, 1);
}

/* `bearable` is each edit's price times its leverage. A side effect never turns a gain into a loss.
 */
static bool can_bear(const double *bearable, uint32_t edit, double amount)
{
	return edit != NONE &&
	       magnitude(amount) <= magnitude(bearable[edit]) /
	                                    (bearable[edit] * amount > 0 ? 1 : most_leverage);
}

/* The dearest of `edits`, in the function or at the other end of a call whose cost changed. */
static uint32_t dearest_round(const struct pricing *pricing, uint32_t function, bool is_downward,
                              const uint32_t *edits, const double *bearable)
{
	const struct adjacency *index = is_downward ? &pricing->in_function : &pricing->calls_to;
	uint32_t dearest = edits[function];
	FOR_EDGES (*index, function, i) {
		const struct spot *call = &pricing->spots.at[index->edges[i]];
		if (call->callee == NONE || change(call->cost) == 0)
			continue;
		uint32_t edit = edits[is_downward ? call->callee : call->function];
		if (edit != NONE &&
		    (dearest == NONE || magnitude(bearable[edit]) > magnitude(bearable[dearest])))
			dearest = edit;
	}
	return dearest;
}

static void follow_neighbours(struct pricing *pricing, const double *bearable)
{
	uint32_t *within = ids_new(pricing->arena, pricing->function_count);
	uint32_t *next_to = ids_new(pricing->arena, pricing->function_count);
	for (size_t i = 0; i < pricing->claims.len; i++) {
		const struct claim *claim = &pricing->claims.at[i];
		uint32_t *edit = &within[claim->function];
		if (claim->kind != PART_ELSEWHERE &&
		    (*edit == NONE ||
		     magnitude(bearable[claim->edit]) > magnitude(bearable[*edit])))
			*edit = claim->edit;
	}
	/* Callees first, then callers. Two calls away, as a function often has a thin wrapper. */
	for (int is_downward = 1; is_downward >= 0; is_downward--) {
		for (uint32_t function = 0; function < pricing->function_count; function++)
			next_to[function] =
			        dearest_round(pricing, function, is_downward, within, bearable);
		for (uint32_t function = 0; function < pricing->function_count; function++) {
			double amount = pricing->unclaimed[function];
			uint32_t edit = amount != 0 ? dearest_round(pricing, function, is_downward,
			                                            next_to, bearable)
			                            : NONE;
			if (can_bear(bearable, edit, amount))
				adopt(pricing, edit, function, 1);
		}
	}
}

static uint32_t leading_edit(const struct pricing *pricing)
{
	uint32_t leader = 0;
	double all = 0;
	for (uint32_t edit = 0; edit < pricing->patch->edits.len; edit++) {
		double size = magnitude(pricing->suspects[edit].price);
		all += size;
		leader = size > magnitude(pricing->suspects[leader].price) ? edit : leader;
	}
	return all > 0 && magnitude(pricing->suspects[leader].price) >= least_lead * all ? leader
	                                                                                 : NONE;
}

static uint32_t last_edit_standing(const struct pricing *pricing)
{
	size_t with_code = 0;
	size_t with_numbers = 0;
	uint32_t found = NONE;
	for (uint32_t edit = 0; edit < pricing->patch->edits.len; edit++) {
		const struct suspect *suspect = &pricing->suspects[edit];
		with_code += suspect->credibility > 0;
		with_numbers += suspect->text == TEXT_NUMBER;
		if (suspect->text == TEXT_NUMBER || (suspect->credibility > 0 && found == NONE))
			found = edit;
	}
	return with_code == 1 || with_numbers == 1 ? found : NONE;
}

void orphans_place_rest(struct pricing *pricing)
{
	double *bearable = NEW(pricing->arena, double, pricing->patch->edits.len);
	uint32_t last = last_edit_standing(pricing);
	bool has_rival = last != NONE && !pricing->suspects[last].has_cost;
	for (uint32_t edit = 0; edit < pricing->patch->edits.len; edit++)
		bearable[edit] =
		        pricing->suspects[edit].price *
		        (has_rival && edit != last ? leverage_against_a_constant : most_leverage);
	follow_neighbours(pricing, bearable);

	double left = 0;
	for (uint32_t function = 0; function < pricing->function_count; function++)
		left += pricing->unclaimed[function];
	uint32_t edit = leading_edit(pricing);
	if (!can_bear(bearable, edit, left))
		edit = pricing->eliminated_to =
		        magnitude(left) >= least_for_elimination * pricing->total ? last : NONE;
	adopt_all(pricing, edit);
}

bool orphans_blame_the_build(struct pricing *pricing)
{
	uint32_t edit = 0;
	while (edit < pricing->patch->edits.len && pricing->suspects[edit].text != TEXT_BUILD)
		edit++;
	if (edit == pricing->patch->edits.len)
		return false;
	size_t functions = 0;
	size_t changed = 0;
	claims_sum_unclaimed(pricing);
	for (uint32_t function = 0; function < pricing->function_count; function++) {
		const bool *is_listed = pricing->diff->matching.functions.at[function].is_listed;
		bool counts = is_listed[BASE] && is_listed[CAND] &&
		              pricing_role(pricing, function) == ROLE_PROGRAM;
		functions += counts;
		changed += counts && pricing->unclaimed[function] != 0;
	}
	if (2 * changed <= functions)
		return false;
	adopt_all(pricing, pricing->eliminated_to = edit);
	return true;
}
