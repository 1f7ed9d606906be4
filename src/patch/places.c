/* Where a patch's edits lie. */
#include "patch/patch.h"

uint32_t patch_edit_below(const struct patch *patch, uint32_t file, enum side side, uint32_t line)
{
	uint32_t low = patch->files.at[file].first_edit;
	for (uint32_t high = low + patch->files.at[file].edit_count; low < high;) {
		uint32_t middle = low + (high - low) / 2;
		if (patch->edits.at[middle].first[side] <= line)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

struct edit_place edit_place_of(const struct patch *patch, uint32_t first_edit, uint32_t last_edit)
{
	const struct edit *first = &patch->edits.at[first_edit],
	                  *last = &patch->edits.at[last_edit];
	const struct str *paths = patch->files.at[first->file].paths;
	return (struct edit_place){.file = paths[paths[CAND].len > 0 ? CAND : BASE],
	                           .line = first->first[CAND],
	                           .last_line = last->first[CAND] + last->count[CAND] -
	                                        (last->count[CAND] > 0),
	                           .first_edit = first_edit,
	                           .last_edit = last_edit,
	                           .is_gone = paths[CAND].len == 0};
}
