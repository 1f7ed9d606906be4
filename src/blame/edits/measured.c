/* Where an edit was left out of a build, what that saved is its price, whatever was inferred. */
#include "../split.h"

/* The function in which the edits have most weight; or NULL. */
static const struct function *main_function(const struct blame *blame, struct edit_place place)
{
	const struct suspect *best = NULL;
	for (const struct suspect *each = blame->suspects.at; each != VEC_END(blame->suspects);
	     each++)
		if (each->edit >= place.first_edit && each->edit <= place.last_edit &&
		    (best == NULL || each->weight > best->weight))
			best = each;
	return best != NULL ? best->function : NULL;
}

static struct finding finding_of(const struct patch *patch, const struct blame *blame,
                                 const struct reverted_build *reverted)
{
	struct finding finding = {
	        reverted->price, .is_exact = true, .reverted = reverted,
	        .edit = edit_place_of(patch, reverted->first_edit, reverted->last_edit)};
	finding.function = main_function(blame, finding.edit);
	for (size_t i = 0; i < blame->edits.len; i++)
		if (blame->edits.at[i].edit.first_edit == reverted->first_edit &&
		    blame->edits.at[i].function != NULL)
			finding.function = blame->edits.at[i].function;
	return finding;
}

static bool is_any_measured(const bool *is_measured, struct edit_place place)
{
	for (uint32_t edit = place.first_edit; edit <= place.last_edit; edit++)
		if (is_measured[edit])
			return true;
	return false;
}

void blame_take_prices(struct arena *arena, const struct diff *diff, reverted_list reverted_builds,
                       struct blame *blame)
{
	const struct patch *patch = blame->patch;
	blame->was_verified = true;
	blame->reverted_builds = reverted_builds;
	bool *is_measured = NEW(arena, bool, patch->edits.len);
	finding_list edits = {0};
	size_t priced = 0;
	int64_t rest = diff->compared->total.delta;
	for (const struct reverted_build *each = reverted_builds.at;
	     each != VEC_END(reverted_builds); each++) {
		if (each->outcome != REVERT_MEASURED)
			continue;
		for (size_t i = 0; i < each->edits.len; i++)
			is_measured[each->edits.at[i]] = true;
		priced += each->edits.len;
		rest = count_minus(rest, each->price);
		if (each->price != 0)
			VEC_PUSH(arena, edits, finding_of(patch, blame, each));
	}
	if (priced == 0)
		return;
	/* A guess may be for cost that a measured edit has now taken, and then it would only
	 * mislead. */
	for (size_t i = 0; i < blame->edits.len; i++) {
		const struct finding *guess = &blame->edits.at[i];
		if (is_any_measured(is_measured, guess->edit) ||
		    count_abs(count_minus(rest, guess->amount)) >= count_abs(rest))
			continue;
		priced += guess->edit.last_edit - guess->edit.first_edit + 1;
		rest = count_minus(rest, guess->amount);
		VEC_PUSH(arena, edits, *guess);
	}
	findings_rank(&edits);
	blame->edits = edits;
	blame->names_edits = true;
	blame->unexplained = rest;
	blame->unpriced_edits = patch->edits.len - priced;
	blame->leaves_much = false;
	blame->origins.len = 0;
}
