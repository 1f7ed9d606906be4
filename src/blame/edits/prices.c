/* Runs the steps of pricing, and adds the claims up into the edits that a report names. */
#include "pricing.h"

enum {
	MOST_GAP = 5, /* lines between two edits that are reported as one, as malloc and its free
	                 are */
	MAX_ORIGINS = 3
};

/* A smaller share of all prices is within their error, and is left unexplained. */
static const double least_of_all_prices = 0.005;

/* What is unexplained is traced to functions if it is this share of the change, and of the total.
 */
static const double much_of_the_change = 0.2;
static const double much_of_the_total = 0.001;

static int compare_claims(const void *left, const void *right)
{
	const struct claim *a = left;
	const struct claim *b = right;
	if (a->edit != b->edit)
		return ORDER(a->edit, b->edit);
	if (a->function != b->function)
		return ORDER(a->function, b->function);
	return a->spot != b->spot && a->spot != NULL && b->spot != NULL ? ORDER(a->spot, b->spot)
	       : a->kind != b->kind ? ORDER(a->kind == PART_ELSEWHERE, b->kind == PART_ELSEWHERE)
	                            : ORDER(a->amount, b->amount);
}

static int compare_parts(const void *left, const void *right)
{
	const struct price_part *a = left;
	const struct price_part *b = right;
	if (count_abs(a->delta) != count_abs(b->delta))
		return ORDER(count_abs(b->delta), count_abs(a->delta));
	return a->kind != b->kind ? ORDER(a->kind, b->kind) : ORDER(a->function, b->function);
}

static int compare_edits(const void *left, const void *right)
{
	const struct priced_edit *a = left;
	const struct priced_edit *b = right;
	return count_abs(a->delta) != count_abs(b->delta)
	               ? ORDER(count_abs(b->delta), count_abs(a->delta))
	               : ORDER(a->first_edit, b->first_edit);
}

/* The function in which a run of claims, sorted by function, has most; or NONE. */
static uint32_t main_function(const struct claim *claims, size_t count)
{
	uint32_t best = NONE;
	double largest = 0;
	double size = 0;
	for (size_t i = 0; i < count; i++) {
		size = i > 0 && claims[i].function == claims[i - 1].function ? size : 0;
		size += claims[i].kind != PART_ELSEWHERE ? magnitude(claims[i].amount) : 0;
		if (size > largest) {
			largest = size;
			best = claims[i].function;
		}
	}
	return best;
}

static void add_parts(struct arena *arena, const struct pricing *pricing,
                      const struct claim *claims, size_t count, struct priced_edit *edit)
{
	const struct function *functions = pricing->diff->matching.functions.at;
	struct tuples index = {.arena = pricing->arena, .width = 2};
	double *amounts = NEW(pricing->arena, double, count);
	double price = 0;
	for (const struct claim *claim = claims; claim < claims + count; claim++) {
		uint32_t function =
		        claim->kind == PART_ELSEWHERE ? claim->function : claim->spot->callee;
		uint32_t id = tuples_add(&index, (const uint32_t[]){claim->kind, function});
		if (id >= edit->parts.len)
			VEC_PUSH(arena, edit->parts,
			         (struct price_part){.kind = claim->kind,
			                             .function = function != NONE
			                                                 ? &functions[function]
			                                                 : NULL});
		struct price_part *part = &edit->parts.at[id];
		amounts[id] += claim->amount;
		part->delta = count_round(amounts[id]);
		for (enum side side = BASE; side < SIDES && claim->kind == PART_CALLS; side++)
			part->calls[side] =
			        count_add_clamped(part->calls[side], claim->spot->calls[side]);
		price += claim->amount;
	}
	edit->delta = count_round(price);
	sort(edit->parts.at, edit->parts.len, sizeof *edit->parts.at, compare_parts);
	tuples_release(&index);
	arena_release(pricing->arena, amounts);
}

static size_t claims_of_one_edit(const struct claim *claims, size_t count)
{
	size_t n = 0;
	while (n < count && claims[n].edit == claims[0].edit)
		n++;
	return n;
}

static bool work_together(const struct pricing *pricing, uint32_t first, uint32_t second)
{
	const struct edit *a = &pricing->patch->edits.at[first];
	const struct edit *b = &pricing->patch->edits.at[second];
	return second == first + 1 && a->file == b->file &&
	       b->first[CAND] - a->first[CAND] <= a->count[CAND] + MOST_GAP &&
	       pricing->suspects[first].credibility >= 1 &&
	       pricing->suspects[second].credibility >= 1;
}

/* Makes one edit of the first claims. Returns how many it took. */
static size_t gather_edit(struct arena *arena, const struct pricing *pricing,
                          const struct claim *claims, size_t count, struct priced_edit *edit)
{
	size_t taken = claims_of_one_edit(claims, count);
	uint32_t function = main_function(claims, taken);
	while (taken < count &&
	       work_together(pricing, claims[taken - 1].edit, claims[taken].edit)) {
		size_t more = claims_of_one_edit(claims + taken, count - taken);
		if (main_function(claims + taken, more) != function)
			break;
		taken += more;
	}
	for (size_t i = 0; i < taken;
	     i++) { /* a function that one side inlines is nearer the truth */
		const struct spot *spot = claims[i].spot;
		if (spot != NULL && spot->dissolved != NONE &&
		    pricing->carried_edit[spot->dissolved] == claims[0].edit)
			function = spot->dissolved;
	}
	const struct edit *first = &pricing->patch->edits.at[claims[0].edit];
	const struct edit *last = &pricing->patch->edits.at[claims[taken - 1].edit];
	const struct str *paths = pricing->patch->files.at[first->file].paths;
	*edit = (struct priced_edit){
	        .first_edit = claims[0].edit,
	        .last_edit = claims[taken - 1].edit,
	        .file = paths[paths[CAND].len > 0 ? CAND : BASE],
	        .line = first->first[CAND],
	        .last_line = last->first[CAND] + last->count[CAND] - (last->count[CAND] > 0),
	        .function =
	                function != NONE ? &pricing->diff->matching.functions.at[function] : NULL,
	        .is_by_elimination = claims[0].edit == pricing->eliminated_to};
	add_parts(arena, pricing, claims, taken, edit);
	return taken;
}

static void gather_edits(struct arena *arena, struct pricing *pricing, struct prices *prices)
{
	double all = 0;
	for (size_t i = 0; i < pricing->patch->edits.len; i++)
		all += magnitude(pricing->suspects[i].price);
	sort(pricing->claims.at, pricing->claims.len, sizeof *pricing->claims.at, compare_claims);
	for (size_t i = 0; i < pricing->claims.len;) {
		struct priced_edit edit;
		i += gather_edit(arena, pricing, pricing->claims.at + i, pricing->claims.len - i,
		                 &edit);
		bool is_certain = pricing->suspects[edit.first_edit].credibility >= 1;
		if (count_abs(edit.delta) <=
		            (is_certain ? 0 : spread_width(pricing->diff->compared->spread)) ||
		    (!is_certain && magnitude((double)edit.delta) < least_of_all_prices * all))
			continue;
		VEC_PUSH(arena, prices->edits, edit);
		prices->unexplained = count_minus(prices->unexplained, edit.delta);
		prices->free_edits -= edit.last_edit - edit.first_edit + 1;
	}
	sort(prices->edits.at, prices->edits.len, sizeof *prices->edits.at, compare_edits);
}

static bool is_edited(const struct pricing *pricing, uint32_t function)
{
	FOR_EDGES (pricing->in_function, function, i) {
		uint32_t edit =
		        pricing->lines[pricing->spots.at[pricing->in_function.edges[i]].line].edit;
		if (edit != NONE && pricing->suspects[edit].credibility > 0)
			return true;
	}
	return false;
}

static void find_origins(struct arena *arena, struct pricing *pricing, struct prices *prices)
{
	double size = magnitude((double)prices->unexplained);
	if (size < much_of_the_change * magnitude((double)pricing->diff->compared->total.delta) ||
	    size <= much_of_the_total * pricing->total ||
	    size <= (double)spread_width(pricing->diff->compared->spread))
		return;
	prices->leaves_much = true;
	double direction = prices->unexplained > 0 ? 1 : -1;
	while (prices->origins.len < MAX_ORIGINS) {
		uint32_t largest = 0;
		for (uint32_t function = 0; function < pricing->function_count; function++)
			if (direction * pricing->unclaimed[function] >
			    direction * pricing->unclaimed[largest])
				largest = function;
		if (direction * pricing->unclaimed[largest] < size / 10)
			return;
		VEC_PUSH(arena, prices->origins,
		         (struct unexplained_part){&pricing->diff->matching.functions.at[largest],
		                                   count_round(pricing->unclaimed[largest]),
		                                   is_edited(pricing, largest)});
		pricing->unclaimed[largest] = 0;
	}
}

struct prices edits_price(struct arena *arena, const struct diff *diff)
{
	const struct event *const *events = diff->compared->metric.events;
	size_t functions = diff->matching.functions.len;
	struct prices prices = {.unexplained = diff->compared->total.delta};
	if (!diff->lines.fits || spread_is_noise(diff->compared->spread))
		return prices;
	struct arena scratch = {0};
	struct pricing pricing = {
	        .arena = &scratch,
	        .diff = diff,
	        .patch = diff->options->patch,
	        .lines = diff->lines.lines.at,
	        .function_count = functions,
	        .total = (double)count_max(events[BASE]->gross, events[CAND]->gross),
	        .roles = NEW(&scratch, enum role, functions),
	        .suspects = NEW(&scratch, struct suspect, diff->options->patch->edits.len),
	        .carried_edit = ids_new(&scratch, functions),
	        .unclaimed = NEW(&scratch, double, functions),
	        .eliminated_to = NONE};
	prices.free_edits = pricing.patch->edits.len;
	spots_join(&pricing);
	suspects_judge(&pricing);
	nearby_find_signatures(&pricing);
	if (!orphans_blame_the_build(&pricing)) {
		claims_settle_credible(&pricing);
		orphans_follow_arguments(&pricing);
		claims_settle_others(&pricing);
		if (diff->graph !=
		    NULL) /* without one, an edit has only the price of its own code */
			orphans_place_rest(&pricing);
	}
	gather_edits(arena, &pricing, &prices);
	find_origins(arena, &pricing, &prices);
	arena_free(&scratch);
	return prices;
}
