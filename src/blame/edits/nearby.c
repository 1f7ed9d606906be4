/* Which edits can bear on a spot: those near its line, and a few that act on it from elsewhere. */
#include "pricing.h"

/* A host is a guess, as is an edit elsewhere, so it counts for less than the spot's own line. */
static const double if_guessed = 0.5;

/* The first of the file's edits that starts below a line; or the one after its last. */
static uint32_t first_edit_below(const struct patch *patch, const struct source_line *line)
{
	const struct patch_file *file = &patch->files.at[line->patch_file];
	uint32_t low = file->first_edit;
	for (uint32_t high = low + file->edit_count; low < high;) {
		uint32_t middle = low + (high - low) / 2;
		if (patch->edits.at[middle].first[CAND] <= line->position)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* The edit that ends on or just above a function's first line; or NONE. */
static uint32_t edit_of_signature(const struct patch *patch, const struct source_line *first)
{
	if (first->patch_file == NONE)
		return NONE;
	uint32_t below = first_edit_below(patch, first);
	if (below == patch->files.at[first->patch_file].first_edit)
		return NONE;
	const struct edit *edit = &patch->edits.at[below - 1];
	return edit->count[BASE] > 0 && first->position - edit->first[CAND] <= edit->count[CAND]
	               ? below - 1
	               : NONE;
}

void nearby_find_signatures(struct pricing *pricing)
{
	const struct diff *diff = pricing->diff;
	const struct profile *cand = &diff->pair->profiles[CAND];
	uint32_t *signatures = ids_new(pricing->arena, pricing->function_count);
	for (size_t i = 0; i < cand->sites.len; i++) {
		const struct site *site = &cand->sites.at[i];
		uint32_t edit =
		        site->line != 0 && site->line == cand->entries.at[site->entry].first_line
		                ? edit_of_signature(
		                          pricing->patch,
		                          &pricing->lines[diff->lines.sites[CAND][i].line])
		                : NONE;
		if (edit != NONE)
			signatures[diff->matching.entries[CAND][site->entry].function] = edit;
	}
	pricing->signature_edit = ids_new(pricing->arena, diff->lines.lines.len);
	for (size_t i = 0; i < pricing->spots.len; i++) {
		const struct spot *spot = &pricing->spots.at[i];
		if (spot->callee != NONE && spot->host == NONE && signatures[spot->callee] != NONE)
			pricing->signature_edit[spot->line] = signatures[spot->callee];
	}
}

/* A changed condition or value acts on the lines below it. Only a loop leads back up. */
static double closeness_to(const struct edit *edit, uint32_t position)
{
	bool is_below = position >= edit->first[CAND];
	double distance = is_below ? (double)position + 1 - edit->first[CAND] - edit->count[CAND]
	                           : edit->first[CAND] - position;
	if (distance > (is_below ? REACH : REACH / 4.0))
		return 0;
	double falloff = 1 + (distance < 1 ? 1 : distance) / (is_below ? 6 : 2);
	return 1 / (falloff * falloff);
}

size_t nearby_edits(const struct pricing *pricing, const struct spot *spot,
                    struct nearness near[MAX_NEAR])
{
	size_t count = 0;
	bool is_hosted = spot->host != NONE;
	uint32_t place = is_hosted ? spot->host : spot->line;
	const uint32_t from_afar[] = {
	        spot->callee != NONE ? pricing->carried_edit[spot->callee] : NONE,
	        spot->dissolved != NONE ? pricing->carried_edit[spot->dissolved] : NONE,
	        pricing->signature_edit[place]};
	for (size_t i = 0; i < LENGTH(from_afar); i++)
		if (from_afar[i] != NONE && pricing->suspects[from_afar[i]].credibility > 0)
			near[count++] = (struct nearness){from_afar[i], if_guessed};
	const struct source_line *line = &pricing->lines[place];
	if (line->patch_file == NONE || (line->position == 0 && line->edit == NONE))
		return count;
	const struct patch_file *file = &pricing->patch->files.at[line->patch_file];
	uint32_t below = first_edit_below(pricing->patch, line);
	uint32_t first =
	        below - file->first_edit > EDITS_ABOVE ? below - EDITS_ABOVE : file->first_edit;
	for (uint32_t e = first; e <= below && e < file->first_edit + file->edit_count; e++) {
		const struct suspect *suspect = &pricing->suspects[e];
		/* One that runs, but never in this function, is in the function next door. */
		if (suspect->credibility == 0 ||
		    (suspect->has_cost &&
		     tuples_find(&pricing->contacts, (const uint32_t[]){e, spot->function}) ==
		             NONE))
			continue;
		double closeness = line->edit == e ? 1
		                                   : closeness_to(&pricing->patch->edits.at[e],
		                                                  line->position);
		if (closeness > 0)
			near[count++] = (struct nearness){e, is_hosted ? if_guessed * closeness
			                                               : closeness};
	}
	return count;
}
