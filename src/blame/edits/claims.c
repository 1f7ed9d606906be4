/*
 * Gives each function's blame to the edits in it.
 *
 * An edit's weight in a function is its credibility times the blame at and near its lines. With
 * enough weight it takes part: each spot goes to the edit for which weight times closeness is
 * greatest, so the heaviest edit also gets what is near none, such as inlined library code.
 */
#include "pricing.h"

/* An edit takes part with this share of the function's movement. A weaker hash has about 1%. */
static const double usual_least_weight = 0.002;

/* A changed number can act from anywhere, so an edit that is only nearby must then show more. */
static const double least_weight_against_a_number = 0.02;

/*
 * An edited line amid running code that has no cost of its own, such as `name.to_string()`, is all
 * inlined library code. It can be no site's host, so it has this closeness to all such code.
 */
static const double closeness_without_a_host = 0.3;
static const double adjacent = 0.4;

/* An edit with less credibility never takes part beside a credible one, or by itself. */
static const double least_beside_another = 0.1;
static const double least_by_itself = 0.04;

/* Otherwise a harmless edit to a loop's last line takes the freeing of a copy made on its first. */
static const double weight_of_cleaning_up = 0.05;

/* The closeness of an edit to all the rest of its function. */
static const double closeness_from_afar = 0.03;

/*
 * An edit that is not credible in itself is believed only if its function holds this share of the
 * movement that credible ones have left, and of the total. A change that acts from afar, as a
 * garbage collector's threshold does, moves many functions a little, and some have been edited.
 */
static const double least_of_what_is_left = 0.3;
static const double least_of_total = 0.002;

struct contest {
	struct pricing *pricing;
	double least_credibility, least_weight;
	double *weights; /* by edit; all 0 between functions */
	VEC(uint32_t) entrants;
};

void claims_add(struct pricing *pricing, struct claim claim)
{
	VEC_PUSH(pricing->arena, pricing->claims, claim);
	pricing->suspects[claim.edit].price += claim.amount;
}

static struct spot *nth_spot(const struct pricing *pricing, uint32_t i)
{
	return &pricing->spots.at[pricing->in_function.edges[i]];
}

static void add_weight(struct contest *contest, uint32_t edit, double amount)
{
	double credibility = contest->pricing->suspects[edit].credibility;
	if (credibility < contest->least_credibility || amount == 0)
		return;
	if (contest->weights[edit] == 0)
		VEC_PUSH(contest->pricing->arena, contest->entrants, edit);
	contest->weights[edit] += credibility * amount;
}

/* Weighs the edits by blame, or else by cost. Returns the heaviest that takes part, or NONE. */
static uint32_t weigh_edits(struct contest *contest, uint32_t function, bool by_cost)
{
	const struct pricing *pricing = contest->pricing;
	while (contest->entrants.len > 0)
		contest->weights[contest->entrants.at[--contest->entrants.len]] = 0;
	double movement = 0;
	double in_libraries = 0;
	uint32_t hostless = NONE;
	FOR_EDGES (pricing->in_function, function, i) {
		const struct spot *spot = nth_spot(pricing, i);
		double size = magnitude(by_cost ? (double)change(spot->cost) : spot->blame);
		struct nearness near[MAX_NEAR];
		movement += size;
		size *= spot_cleans_up(pricing, spot) ? weight_of_cleaning_up : 1;
		in_libraries += spot->host != NONE && pricing->lines[spot->line].patch_file == NONE
		                        ? size
		                        : 0;
		for (size_t n = size > 0 ? nearby_edits(pricing, spot, near) : 0; n-- > 0;) {
			const struct suspect *suspect = &pricing->suspects[near[n].edit];
			add_weight(contest, near[n].edit, near[n].closeness * size);
			if (!suspect->has_cost && spot->host == NONE &&
			    near[n].closeness >= adjacent &&
			    (hostless == NONE ||
			     suspect->credibility > pricing->suspects[hostless].credibility))
				hostless = near[n].edit;
		}
	}
	if (hostless != NONE)
		add_weight(contest, hostless, closeness_without_a_host * in_libraries);
	uint32_t heaviest = NONE;
	for (size_t i = 0; i < contest->entrants.len; i++) {
		uint32_t edit = contest->entrants.at[i];
		if (contest->weights[edit] >= contest->least_weight * movement &&
		    (heaviest == NONE || contest->weights[edit] > contest->weights[heaviest]))
			heaviest = edit;
	}
	return heaviest;
}

static uint32_t winner_of(const struct contest *contest, const struct spot *spot, uint32_t heaviest)
{
	const struct pricing *pricing = contest->pricing;
	uint32_t own = pricing->lines[spot->line].edit;
	if (own != NONE && pricing->suspects[own].credibility >= 1)
		return own;
	if (heaviest == NONE)
		return NONE;
	uint32_t winner = heaviest;
	double best = contest->weights[heaviest] * closeness_from_afar;
	struct nearness near[MAX_NEAR];
	for (size_t n = nearby_edits(pricing, spot, near); n-- > 0;) {
		double pull =
		        contest->weights[near[n].edit] * (near[n].closeness + closeness_from_afar);
		if (pull > best) {
			best = pull;
			winner = near[n].edit;
		}
	}
	return winner;
}

static void share_out(struct contest *contest, uint32_t function)
{
	struct pricing *pricing = contest->pricing;
	uint32_t heaviest = weigh_edits(contest, function, false);
	FOR_EDGES (pricing->in_function, function, i) {
		struct spot *spot = nth_spot(pricing, i);
		uint32_t edit = spot->blame != 0 ? winner_of(contest, spot, heaviest) : NONE;
		if (edit == NONE)
			continue;
		claims_add(pricing,
		           (struct claim){edit, function,
		                          spot->callee != NONE ? PART_CALLS : PART_OWN_CODE, spot,
		                          spot->blame});
		spot->blame = 0;
	}
}

static bool has_changed(const struct pricing *pricing, uint32_t function)
{
	FOR_EDGES (pricing->in_function, function, i)
		if (magnitude(nth_spot(pricing, i)->blame) >= 0.5)
			return true;
	FOR_EDGES (pricing->calls_to, function, i)
		if (pricing->spots.at[pricing->calls_to.edges[i]].passed != 0)
			return true;
	return false;
}

/* All the cost of a new or removed function is in its callers' spots, so they stand for it. */
static void carry_edits_to_callers(struct contest *contest)
{
	struct pricing *pricing = contest->pricing;
	for (size_t n = 0; n < pricing->function_count; n++) {
		uint32_t function = pricing_nth(pricing, n);
		const bool *is_listed = pricing->diff->matching.functions.at[function].is_listed;
		if (is_listed[BASE] != is_listed[CAND] && pricing->carried_edit[function] == NONE)
			pricing->carried_edit[function] = weigh_edits(contest, function, true);
	}
}

/* A library was not edited, unless a closure is inlined in it: it was given more to do. */
static void settle_libraries(struct contest *contest)
{
	/* Callees come first, so one pass is enough, but for cycles among a library's generics. */
	enum {
		PASSES = 4
	};
	struct pricing *pricing = contest->pricing;
	for (size_t pass = 0; pass < PASSES; pass++) {
		for (size_t n = 0; n < pricing->function_count; n++) {
			uint32_t function = pricing_nth(pricing, n);
			enum role role = has_changed(pricing, function)
			                         ? pricing_role(pricing, function)
			                         : ROLE_UNKNOWN;
			if (role != ROLE_GENERIC && role != ROLE_RUNTIME)
				continue;
			share_out(contest, function);
			spots_hand_back(pricing, function);
		}
	}
}

double claims_sum_unclaimed(struct pricing *pricing)
{
	double movement = 0;
	for (uint32_t function = 0; function < pricing->function_count; function++) {
		double sum = 0;
		FOR_EDGES (pricing->in_function, function, i)
			sum += nth_spot(pricing, i)->blame;
		bool counts =
		        magnitude(sum) >= 0.5 && pricing_role(pricing, function) != ROLE_STARTUP;
		pricing->unclaimed[function] = counts ? sum : 0;
		movement += magnitude(pricing->unclaimed[function]);
	}
	return movement;
}

void claims_settle_credible(struct pricing *pricing)
{
	struct contest contest = {.pricing = pricing,
	                          .least_credibility = CREDIBLE,
	                          .least_weight = usual_least_weight,
	                          .weights =
	                                  NEW(pricing->arena, double, pricing->patch->edits.len)};
	carry_edits_to_callers(&contest);
	settle_libraries(&contest);
	for (uint32_t function = 0; function < pricing->function_count; function++) {
		/* Where a credible edit takes part, the others do too, with what weight they have.
		 */
		contest.least_credibility = CREDIBLE;
		if (weigh_edits(&contest, function, false) != NONE)
			contest.least_credibility = least_beside_another;
		share_out(&contest, function);
	}
	claims_sum_unclaimed(pricing);
}

void claims_settle_others(struct pricing *pricing)
{
	struct contest contest = {.pricing = pricing,
	                          .least_credibility = least_by_itself,
	                          .least_weight = usual_least_weight,
	                          .weights =
	                                  NEW(pricing->arena, double, pricing->patch->edits.len)};
	for (size_t i = 0; i < pricing->patch->edits.len; i++)
		if (pricing->suspects[i].text == TEXT_NUMBER)
			contest.least_weight = least_weight_against_a_number;
	double left = claims_sum_unclaimed(pricing);
	for (uint32_t function = 0; function < pricing->function_count; function++) {
		double size = magnitude(pricing->unclaimed[function]);
		if (size >= least_of_what_is_left * left && size >= least_of_total * pricing->total)
			share_out(&contest, function);
	}
	claims_sum_unclaimed(pricing);
}
