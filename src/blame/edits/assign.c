/*
 * Shares each function's blame among the edits in it.
 *
 * An edit's weight in a function is its score times the blame at and near its lines. If the
 * heaviest has enough, each site goes to the edit for which weight times closeness is greatest. So
 * the heaviest also gets what is near none, such as inlined library code.
 */
#include "pricing.h"

/* The heaviest edit needs this share of the function's gross change. */
static const double least_weight = 0.002;

/*
 * An edited line that has no cost of its own, such as `name.to_string()`, is all inlined library
 * code. No site is inlined at that line, so it has this closeness to all such code.
 */
static const double closeness_if_costless = 0.3;

/* The closeness of an edit to the rest of its function: about that at the end of its reach. */
static const double closeness_from_afar = 0.03;

/* An edit that scores less only adds parentheses or reorders words, so it gets no blame. */
static const double least_score_of_all = 0.04;

/*
 * An edit that is not likely in itself is believed only if its function holds this share of the
 * gross change that likely ones have left, and of the total. A change that acts from afar, as a
 * garbage collector's threshold does, moves many functions a little, and some of those have been
 * edited.
 */
static const double least_of_what_is_left = 0.3;
static const double least_of_total = 0.002;

struct weighing {
	struct pricing *pricing;
	double least_score;
	double *weights;       /* by edit */
	VEC(uint32_t) weighed; /* those whose weight is not 0 */
};

static void add_weight(struct weighing *weighing, uint32_t edit, double amount)
{
	double score = weighing->pricing->scores[edit];
	if (score < weighing->least_score || amount == 0)
		return;
	if (weighing->weights[edit] == 0)
		VEC_PUSH(weighing->pricing->split->arena, weighing->weighed, edit);
	weighing->weights[edit] += score * amount;
}

/* Returns the heaviest edit, or NONE if none has enough. */
static uint32_t weigh_edits(struct weighing *weighing, uint32_t function)
{
	const struct pricing *pricing = weighing->pricing;
	const struct split *split = pricing->split;
	while (weighing->weighed.len > 0)
		weighing->weights[weighing->weighed.at[--weighing->weighed.len]] = 0;
	double gross_change = 0, in_libraries = 0;
	uint32_t costless = NONE;
	const struct site_pair *site;
	FOR_SITES (split, in_function, function, site) {
		double size = magnitude(site->blame);
		struct nearness near[MAX_NEAR];
		gross_change += size;
		in_libraries +=
		        site->inlined_at != NONE && split->lines[site->line].patch_file == NONE
		                ? size
		                : 0;
		for (size_t n = size > 0 ? nearby_edits(pricing, site, near) : 0; n-- > 0;) {
			uint32_t edit = near[n].edit;
			add_weight(weighing, edit, near[n].closeness * size);
			if (!pricing->has_cost[edit] && site->inlined_at == NONE &&
			    (costless == NONE || pricing->scores[edit] > pricing->scores[costless]))
				costless = edit;
		}
	}
	if (costless != NONE)
		add_weight(weighing, costless, closeness_if_costless * in_libraries);
	uint32_t heaviest = NONE;
	for (size_t i = 0; i < weighing->weighed.len; i++) {
		uint32_t edit = weighing->weighed.at[i];
		if (weighing->weights[edit] >= least_weight * gross_change &&
		    (heaviest == NONE || weighing->weights[edit] > weighing->weights[heaviest]))
			heaviest = edit;
	}
	return heaviest;
}

static uint32_t edit_for(const struct weighing *weighing, const struct site_pair *site,
                         uint32_t heaviest)
{
	const struct pricing *pricing = weighing->pricing;
	uint32_t own = edit_at(pricing->split, site);
	/*
	 * No neighbour takes what is plainly an edit's own: new code, or a call that came or went.
	 */
	bool is_call_of_one_side = (site->calls[BASE] == 0) != (site->calls[CAND] == 0);
	if (own != NONE &&
	    pricing->scores[own] >= (is_call_of_one_side ? least_score_of_all : SCORE_CERTAIN))
		return own;
	if (heaviest == NONE)
		return NONE;
	uint32_t chosen = heaviest;
	double best = weighing->weights[heaviest] * closeness_from_afar;
	struct nearness near[MAX_NEAR];
	for (size_t n = nearby_edits(pricing, site, near); n-- > 0;) {
		double pull =
		        weighing->weights[near[n].edit] * (near[n].closeness + closeness_from_afar);
		if (pull > best) {
			best = pull;
			chosen = near[n].edit;
		}
	}
	return chosen;
}

static void share_out(struct weighing *weighing, uint32_t function)
{
	struct pricing *pricing = weighing->pricing;
	uint32_t heaviest = weigh_edits(weighing, function);
	struct site_pair *site;
	FOR_SITES (pricing->split, in_function, function, site) {
		uint32_t edit = site->blame != 0 ? edit_for(weighing, site, heaviest) : NONE;
		if (edit == NONE)
			continue;
		VEC_PUSH(pricing->split->arena, pricing->shares,
		         (struct share){edit, function, site, site->blame});
		site->blame = 0;
	}
}

/* The edit that most of a function's change comes in through, and how much of it does. */
struct inflow {
	uint32_t edit;
	double share;
};

static struct inflow inflow_of(const struct pricing *pricing, uint32_t function,
                               const struct inflow *known)
{
	const struct split *split = pricing->split;
	double all = 0;
	struct inflow most = {0};
	const struct site_pair *call;
	FOR_SITES (split, calls_to, function, call) {
		double size = call->is_recursive ? 0 : magnitude(call->passed);
		uint32_t edit = edit_at(split, call);
		struct inflow inflow = edit != NONE && pricing->scores[edit] >= SCORE_LIKELY
		                               ? (struct inflow){edit, 1}
		                               : known[call->function];
		all += size;
		if (inflow.edit == most.edit)
			most.share += inflow.share * size;
		else if (inflow.share * size > most.share)
			most = (struct inflow){inflow.edit, inflow.share * size};
	}
	return most.share > all / 2 ? (struct inflow){most.edit, most.share / all}
	                            : (struct inflow){0};
}

/*
 * fill(400) for fill(100) makes an unedited function do more. Where the calls that got costlier are
 * on an edited line, that edit gets the blame beneath them which no other has.
 */
static void follow_edited_calls(struct pricing *pricing)
{
	struct split *split = pricing->split;
	struct inflow *inflows = NEW(split->arena, struct inflow, split->function_count);
	for (size_t n = split->function_count; n-- > 0;) {
		uint32_t function = nth_from_leaves(split, n);
		struct inflow inflow = inflows[function] = inflow_of(pricing, function, inflows);
		double amount = inflow.share * split_blame_in(split, function);
		if (magnitude(amount) < least_of_total * split->total || amount == 0)
			continue;
		VEC_PUSH(split->arena, pricing->shares,
		         (struct share){inflow.edit, function, NULL, amount});
		struct site_pair *site;
		FOR_SITES (split, in_function, function, site)
			site->blame *= 1 - inflow.share;
	}
}

void assign_blame(struct pricing *pricing)
{
	struct split *split = pricing->split;
	struct weighing weighing = {pricing, SCORE_LIKELY,
	                            NEW(split->arena, double, pricing->patch->edits.len)};
	for (uint32_t function = 0; function < split->function_count; function++)
		share_out(&weighing, function);
	follow_edited_calls(pricing);

	double left = 0;
	for (uint32_t function = 0; function < split->function_count; function++)
		left += magnitude(split_blame_in(split, function));
	weighing.least_score = least_score_of_all;
	for (uint32_t function = 0; function < split->function_count; function++) {
		double size = magnitude(split_blame_in(split, function));
		if (size >= least_of_what_is_left * left && size >= least_of_total * split->total)
			share_out(&weighing, function);
	}
}
