/* Which edits can bear on a site: those near its line, and one in a function merged into it. */
#include "pricing.h"

/* An inlined-at line is a guess, as is an edit elsewhere, so it counts for less than the site's own
 * line. */
static const double if_guessed = 0.5;

/*
 * A changed condition or value acts on the lines below it, such as a loop's body of about six
 * lines. Only a loop leads back up, so closeness falls off three times as fast that way.
 */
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

size_t nearby_edits(const struct pricing *pricing, const struct site_pair *site,
                    struct nearness near[MAX_NEAR])
{
	size_t count = 0;
	if (site->merged != NONE && pricing->edit_within[site->merged] != NONE)
		near[count++] = (struct nearness){pricing->edit_within[site->merged], if_guessed};
	bool is_inlined_at = site->inlined_at != NONE;
	const struct source_line *line =
	        &pricing->split->lines[is_inlined_at ? site->inlined_at : site->line];
	if (line->patch_file == NONE || (line->position == 0 && line->edit == NONE))
		return count;
	const struct patch_file *file = &pricing->patch->files.at[line->patch_file];
	uint32_t below = patch_edit_below(pricing->patch, line->patch_file, CAND, line->position);
	uint32_t first =
	        below - file->first_edit > EDITS_ABOVE ? below - EDITS_ABOVE : file->first_edit;
	for (uint32_t e = first; e <= below && e < file->first_edit + file->edit_count; e++) {
		/* An edit may be close in the file, but not in this function. */
		if (pricing->scores[e] == 0 ||
		    tuples_find(&pricing->runs_in, (const uint32_t[]){e, site->function}) == NONE)
			continue;
		double closeness = line->edit == e ? 1
		                                   : closeness_to(&pricing->patch->edits.at[e],
		                                                  line->position);
		if (closeness > 0)
			near[count++] = (struct nearness){e, is_inlined_at ? if_guessed * closeness
			                                                   : closeness};
	}
	return count;
}
