/* Runs the steps of pricing, and adds each edit's shares up into a finding. */
#include "pricing.h"

enum {
	/* Lines between two edits that are reported as one, such as malloc and free. */
	MOST_GAP = 5,
	MOST_NAMED_PARTS = 8,
	MAX_ORIGINS = 3
};

/* On real commits, prices under this share of them all had the wrong sign as often as not. */
static const double least_of_all_prices = 0.02;

/* What is unexplained is traced to functions from this share of the change, and of the total. */
static const double much_of_the_change = 0.2;
static const double much_of_the_total = 0.001;

static int compare_shares(const void *left, const void *right)
{
	const struct share *a = left, *b = right;
	if (a->edit != b->edit)
		return ORDER(a->edit, b->edit);
	return a->function != b->function ? ORDER(a->function, b->function)
	                                  : ORDER((uintptr_t)a->site, (uintptr_t)b->site);
}

/* Some neighbours in the sorted list. */
struct share_run {
	const struct share *at;
	size_t len;
};

static struct share_run shares_of_one_edit(const struct pricing *pricing, size_t first)
{
	struct share_run run = {&pricing->shares.at[first], 1};
	while (first + run.len < pricing->shares.len && run.at[run.len].edit == run.at[0].edit)
		run.len++;
	return run;
}

/* The function in which an edit has most, or the merged one that it lies in; or NONE. */
static uint32_t main_function(const struct pricing *pricing, struct share_run run)
{
	uint32_t best = NONE;
	double largest = 0, size = 0;
	for (const struct share *share = run.at; share != VEC_END(run); share++) {
		const struct site_pair *site = share->site;
		if (site != NULL && site->merged != NONE &&
		    pricing->edit_within[site->merged] == share->edit)
			return site->merged;
		/* The shares are sorted by function, so each function's sum starts afresh. */
		if (share > run.at && share->function != share[-1].function)
			size = 0;
		if (site != NULL)
			size += magnitude(share->amount);
		if (size > largest) {
			largest = size;
			best = share->function;
		}
	}
	return best;
}

static bool work_together(const struct pricing *pricing, uint32_t first, uint32_t second)
{
	const struct edit *a = &pricing->patch->edits.at[first],
	                  *b = &pricing->patch->edits.at[second];
	return second == first + 1 && a->file == b->file &&
	       b->first[CAND] - a->first[CAND] <= a->count[CAND] + MOST_GAP &&
	       pricing->scores[first] >= SCORE_CERTAIN && pricing->scores[second] >= SCORE_CERTAIN;
}

static struct finding finding_of(struct arena *arena, const struct pricing *pricing,
                                 struct share_run run, uint32_t function)
{
	const struct function *functions = pricing->split->diff->matching.functions.at;
	struct finding finding = {
	        .function = function != NONE ? &functions[function] : NULL,
	        .edit = edit_place_of(pricing->patch, run.at[0].edit, run.at[run.len - 1].edit)};
	/* A patch can have 100,000 of these, and most have one part. */
	finding.parts.cap = run.len;
	finding.parts.at = NEW(arena, struct part, run.len);
	double price = 0;
	for (const struct share *share = run.at; share != VEC_END(run); share++) {
		const struct site_pair *site = share->site;
		/* Rounded as a running sum, so that the parts add up exactly. */
		price += share->amount;
		struct part part = {PART_SELF, count_minus(count_round(price), finding.amount)};
		finding.amount = count_round(price);
		if (site == NULL)
			part = (struct part){PART_ELSEWHERE, part.amount,
			                     &functions[share->function]};
		else if (site->callee != NONE)
			part = (struct part){PART_CALLEE,
			                     part.amount,
			                     &functions[site->callee],
			                     {site->calls[BASE], site->calls[CAND]}};
		VEC_PUSH(arena, finding.parts, part);
	}
	parts_settle(arena, &finding, MOST_NAMED_PARTS);
	return finding;
}

static void gather_edits(struct arena *arena, struct pricing *pricing, struct blame *blame)
{
	double all = 0;
	sort(pricing->shares.at, pricing->shares.len, sizeof *pricing->shares.at, compare_shares);
	for (size_t i = 0; i < pricing->shares.len;) {
		struct share_run run = shares_of_one_edit(pricing, i);
		uint32_t function = main_function(pricing, run);
		for (i += run.len; i < pricing->shares.len;) {
			struct share_run next = shares_of_one_edit(pricing, i);
			if (!work_together(pricing, next.at[-1].edit, next.at[0].edit) ||
			    main_function(pricing, next) != function)
				break;
			run.len += next.len;
			i += next.len;
		}
		VEC_PUSH(arena, blame->edits, finding_of(arena, pricing, run, function));
		all += magnitude((double)blame->edits.at[blame->edits.len - 1].amount);
	}
	findings_rank(&blame->edits);
	size_t kept = 0;
	for (; kept < blame->edits.len; kept++) {
		const struct finding *edit = &blame->edits.at[kept];
		/* The costliest stays, even among a hundred of its like. */
		if (edit->amount == 0 ||
		    (kept > 0 && magnitude((double)edit->amount) < least_of_all_prices * all))
			break;
		blame->unexplained = count_minus(blame->unexplained, edit->amount);
		blame->unpriced_edits -= edit->edit.last_edit - edit->edit.first_edit + 1;
	}
	blame->edits.len = kept;
}

static void find_origins(struct arena *arena, const struct split *split, struct blame *blame)
{
	const struct event_diff *event = split->diff->compared;
	double size = magnitude((double)blame->unexplained);
	blame->leaves_much = size >= much_of_the_change * magnitude((double)event->total.delta) &&
	                     size > much_of_the_total * split->total &&
	                     size > (double)noise_width(event->noise);
	for (uint32_t function = 0; blame->leaves_much && function < split->function_count;
	     function++) {
		double left = split_blame_in(split, function);
		if ((blame->unexplained > 0 ? left : -left) >= size / 10)
			VEC_PUSH(
			        arena, blame->origins,
			        (struct finding){
			                count_round(left),
			                .function = &split->diff->matching.functions.at[function]});
	}
	findings_rank(&blame->origins);
	blame->origins.len = blame->origins.len < MAX_ORIGINS ? blame->origins.len : MAX_ORIGINS;
}

/* An edit's shares count, and so does running where the cost moved, which is weaker evidence. */
static void list_suspects(struct arena *arena, const struct pricing *pricing, struct blame *blame)
{
	static const double if_only_nearby = 0.5;
	const struct diff *diff = pricing->split->diff;
	const struct function *functions = diff->matching.functions.at;
	/* A function that is only a callee has no row, so rows are not by function. */
	const row_list *rows = &diff->compared->functions;
	double *moved_in = NEW(pricing->split->arena, double, pricing->split->function_count);
	for (const struct row *row = rows->at; row != VEC_END(*rows); row++)
		moved_in[row->function] = magnitude((double)row->delta);
	double *scores_in = NEW(pricing->split->arena, double, pricing->split->function_count);
	for (uint32_t i = 0; i < pricing->runs_in.len; i++) {
		const uint32_t *key = tuples_key(&pricing->runs_in, i);
		scores_in[key[1]] += pricing->scores[key[0]];
	}
	for (uint32_t i = 0; i < pricing->runs_in.len; i++) {
		const uint32_t *key = tuples_key(&pricing->runs_in, i);
		double moved = moved_in[key[1]];
		double score = pricing->scores[key[0]];
		if (score > 0)
			VEC_PUSH(arena, blame->suspects,
			         (struct suspect){key[0], &functions[key[1]],
			                          if_only_nearby * moved * score /
			                                  scores_in[key[1]]});
	}
	for (const struct share *share = pricing->shares.at; share != VEC_END(pricing->shares);
	     share++)
		VEC_PUSH(arena, blame->suspects,
		         (struct suspect){share->edit, &functions[share->function],
		                          magnitude(share->amount)});
}

void edits_price(struct arena *arena, struct split *split, struct blame *blame)
{
	const struct patch *patch = split->patch;
	struct pricing pricing = {.split = split,
	                          .patch = patch,
	                          .scores = NEW(split->arena, double, patch->edits.len),
	                          .has_cost = NEW(split->arena, bool, patch->edits.len),
	                          .runs_in = {.arena = split->arena, .width = 2},
	                          .edit_within = ids_new(split->arena, split->function_count)};
	blame->unpriced_edits = patch->edits.len;
	edits_score(&pricing);
	assign_blame(&pricing);
	list_suspects(arena, &pricing, blame);
	gather_edits(arena, &pricing, blame);
	find_origins(arena, split, blame);
}
