/*
 * Finds the edits that ran in each function. An edit ran in a function that has cost on the edit's
 * lines, on either side. An edit with no cost anywhere may be all inlined library code, or a
 * declaration, so it counts as run by a function that has cost close above it and close below it.
 * If no cause has an edit, the costliest one gets the edit that calls it, if there is one.
 * Nothing here chooses among a function's edits: only a measurement can.
 */
#include "split.h"

enum {
	CLOSE = 10 /* lines above and below an edit with no cost, where a function must have some */
};

/* What is known of an edit. The three functions are the last ones of their kind, or NONE. */
struct sighting {
	bool has_cost;
	uint32_t ran_in, runs_above, runs_below;
	double own_change; /* the gross blame on its lines, in `ran_in` */
};

struct edit_search {
	const struct split *split;
	struct sighting *sightings; /* by edit */
	edit_list found;            /* in the function in hand */
};

static void add_edit(struct edit_search *search, uint32_t edit, uint32_t function, double blame)
{
	const struct patch *patch = search->split->patch;
	struct sighting *sighting = &search->sightings[edit];
	if (sighting->ran_in != function) {
		sighting->ran_in = function;
		sighting->own_change = 0;
		if (edit_changes_code(patch, &patch->edits.at[edit], sighting->has_cost))
			VEC_PUSH(search->split->arena, search->found, edit);
	}
	sighting->own_change += magnitude(blame);
}

static void add_enclosed_edits(struct edit_search *search, const struct source_line *line,
                               uint32_t function)
{
	if (line->patch_file == NONE || line->position == 0)
		return;
	const struct patch *patch = search->split->patch;
	const struct patch_file *file = &patch->files.at[line->patch_file];
	uint32_t top = line->position > CLOSE ? line->position - CLOSE : 0;
	uint32_t e = patch_edit_below(patch, line->patch_file, CAND, top);
	for (e -= e > file->first_edit; e < file->first_edit + file->edit_count; e++) {
		const struct edit *edit = &patch->edits.at[e];
		struct sighting *sighting = &search->sightings[e];
		if (edit->first[CAND] > line->position + CLOSE)
			break;
		if (sighting->has_cost || edit->first[CAND] + edit->count[CAND] <= top)
			continue;
		*(line->position < edit->first[CAND] ? &sighting->runs_above
		                                     : &sighting->runs_below) = function;
		if (sighting->runs_above == function && sighting->runs_below == function)
			add_edit(search, e, function, 0);
	}
}

/* Each edit has what changed on its own lines, and an equal share of the rest of the function. */
static void add_suspects(struct arena *arena, struct edit_search *search, uint32_t function,
                         struct blame *blame)
{
	const struct split *split = search->split;
	double rest = 0;
	search->found.len = 0;
	FOR_SITES (split, in_function, function, site) {
		if (edit_at(split, site) != NONE)
			add_edit(search, edit_at(split, site), function, site->blame);
		else
			rest += site->blame;
		if (site->callee == NONE)
			add_enclosed_edits(search, &split->lines[site->line], function);
	}
	for (const uint32_t *edit = search->found.at; edit != VEC_END(search->found); edit++)
		VEC_PUSH(arena, blame->suspects,
		         (struct suspect){*edit, &split->diff->matching.functions.at[function],
		                          search->sightings[*edit].own_change +
		                                  magnitude(rest) / (double)search->found.len});
}

static void find_suspects(struct arena *arena, const struct split *split, struct blame *blame)
{
	struct edit_search search = {split,
	                             NEW(split->arena, struct sighting, split->patch->edits.len)};
	for (size_t e = 0; e < split->patch->edits.len; e++)
		search.sightings[e] = (struct sighting){false, NONE, NONE, NONE};
	for (const struct site_pair *site = split->sites.at; site != VEC_END(split->sites); site++)
		if (edit_at(split, site) != NONE)
			search.sightings[edit_at(split, site)].has_cost = true;
	for (uint32_t function = 0; function < split->function_count; function++)
		add_suspects(arena, &search, function, blame);
}

static int compare_suspects(const void *left, const void *right)
{
	const struct suspect *a = left, *b = right;
	return a->weight != b->weight ? ORDER(b->weight, a->weight) : ORDER(a->edit, b->edit);
}

static edit_list edits_in(struct arena *arena, const struct blame *blame,
                          const struct function *function)
{
	VEC(struct suspect) suspects = {0};
	for (size_t i = 0; i < blame->suspects.len; i++)
		if (blame->suspects.at[i].function == function)
			VEC_PUSH(arena, suspects, blame->suspects.at[i]);
	sort(suspects.at, suspects.len, sizeof *suspects.at, compare_suspects);
	edit_list edits = {0};
	for (size_t i = 0; i < suspects.len; i++)
		VEC_PUSH(arena, edits, suspects.at[i].edit);
	return edits;
}

/* A function whose first edit was inlined into a larger cause too is part of that finding. */
static void join(struct arena *arena, struct finding *finding, const struct finding *lesser)
{
	struct finding whole = *finding;
	memset(&finding->parts, 0, sizeof finding->parts); /* the cause keeps the old list */
	for (size_t i = 0; i < whole.parts.len; i++)
		if (whole.parts.at[i].kind != PART_OTHER)
			VEC_PUSH(arena, finding->parts, whole.parts.at[i]);
	VEC_PUSH(arena, finding->parts,
	         (struct part){PART_ELSEWHERE, lesser->amount, lesser->function});
	finding->amount = count_plus(finding->amount, lesser->amount);
	finding->is_exact = false;
	parts_settle(arena, finding, SIZE_MAX);
}

/* The edited line whose calls carry most of the function's change, as a new argument can cause. */
static void add_calling_edit(struct arena *arena, const struct split *split,
                             struct finding *finding)
{
	uint32_t function = (uint32_t)(finding->function - split->diff->matching.functions.at);
	FOR_SITES (split, calls_to, function, call) {
		uint32_t edit = edit_at(split, call);
		if (edit == NONE || call->passed / (double)finding->amount <= 0.5 ||
		    !edit_changes_code(split->patch, &split->patch->edits.at[edit], true))
			continue;
		VEC_PUSH(arena, finding->edits, edit);
		finding->edit = edit_place_of(split->patch, edit, edit);
		finding->has_only_callers = true;
		return;
	}
}

void edits_find(struct arena *arena, const struct split *split, struct blame *blame)
{
	find_suspects(arena, split, blame);
	uint32_t *finding_of = ids_new(split->arena, split->patch->edits.len);
	finding_list findings = {.at = NEW(arena, struct finding, blame->findings.len)};
	for (const struct finding *cause = blame->findings.at; cause != VEC_END(blame->findings);
	     cause++) {
		edit_list edits = edits_in(split->arena, blame, cause->function);
		if (edits.len == 0 && blame->causes.len == 0)
			continue;
		uint32_t at = edits.len > 0 ? finding_of[edits.at[0]] : NONE;
		if (at != NONE) {
			join(arena, &findings.at[at], cause);
		} else {
			at = (uint32_t)findings.len++;
			findings.at[at] = *cause;
			if (edits.len > 0)
				findings.at[at].edit =
				        edit_place_of(split->patch, edits.at[0], edits.at[0]);
		}
		for (size_t i = 0; i < edits.len; i++) {
			if (finding_of[edits.at[i]] != NONE) {
				findings.at[at].shares_edits |= finding_of[edits.at[i]] != at;
				continue;
			}
			finding_of[edits.at[i]] = at;
			VEC_PUSH(arena, findings.at[at].edits, edits.at[i]);
		}
	}
	blame->findings = findings;
	findings_add_up(arena, split->diff, blame);
	if (blame->edits.len > 0 || findings.len == 0)
		return;
	add_calling_edit(arena, split, &findings.at[0]);
	findings_add_up(arena, split->diff, blame);
}

static size_t count_code_edits(const struct patch *patch, const bool *is_left_out, size_t most)
{
	size_t count = 0;
	for (size_t e = 0; e < patch->edits.len && count < most; e++)
		count += !is_left_out[e] && edit_changes_code(patch, &patch->edits.at[e], false);
	return count;
}

size_t blame_count_idle_edits(struct arena *arena, const struct blame *blame, size_t most)
{
	bool *has_run = NEW(arena, bool, blame->patch->edits.len);
	for (size_t i = 0; i < blame->suspects.len; i++)
		has_run[blame->suspects.at[i].edit] = true;
	return count_code_edits(blame->patch, has_run, most);
}

size_t blame_count_untried_edits(struct arena *arena, const struct blame *blame)
{
	bool *is_tried = NEW(arena, bool, blame->patch->edits.len);
	for (size_t b = 0; b < blame->reverted_builds.len; b++)
		for (size_t i = 0; i < blame->reverted_builds.at[b].edits.len; i++)
			is_tried[blame->reverted_builds.at[b].edits.at[i]] = true;
	return count_code_edits(blame->patch, is_tried, SIZE_MAX);
}

bool blame_has_other_edits(struct arena *arena, const struct blame *blame)
{
	bool *is_named = NEW(arena, bool, blame->patch->edits.len);
	for (const struct finding *each = blame->edits.at; each != VEC_END(blame->edits); each++)
		for (size_t i = 0; i < each->edits.len; i++)
			is_named[each->edits.at[i]] = true;
	return count_code_edits(blame->patch, is_named, 1) > 0;
}
