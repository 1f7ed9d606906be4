/*
 * Decides which line of the base is which line of the candidate. The steps are:
 *
 * 1. Find anchors: code that the profiles alone show to be the same on both sides (anchors.c).
 * 2. Pair the patch's files with the profiles' (sources.c).
 * 3. Find the blocks that the patch only moved (follow.c).
 * 4. Check that the patch puts the anchors where they are (fit.c).
 * 5. Follow each site's line through the patch, and number the lines that result.
 */
#include "lines.h"

static void list_files(struct line_matcher *matcher, enum side side)
{
	const struct matching *matching = matcher->matching;
	const struct profile *profile = &matching->pair->profiles[side];
	matcher->files[side] = ids_new(matcher->scratch, matcher->name_count);
	matcher->is_project[side] = NEW(matcher->scratch, bool, matcher->name_count);
	for (size_t i = 0; i < profile->entries.len; i++) {
		name_id file = matching->entries[side][i].file;
		matcher->files[side][profile->entries.at[i].place.file] = file;
		if (!matcher->is_project[side][file])
			matcher->is_project[side][file] = matching_is_own_code(matching, side, i);
	}
}

static struct source_line describe_line(const struct line_matcher *matcher, enum side side,
                                        name_id file, uint32_t number)
{
	const struct patch *patch = matcher->patch;
	enum side other = other_side(side);
	struct source_line line = {.file = file, .patch_file = matcher->patch_files[side][file]};
	struct followed followed = follow_line(patch, line.patch_file, side, number);
	line.number[side] = number;
	line.number[other] = followed.number;
	line.edit = followed.edited.edit;
	line.position = line.number[CAND] != NONE ? line.number[CAND] : number;
	if (line.edit != NONE) {
		const struct edit *edit = &patch->edits.at[line.edit];
		struct edited_line twin = matcher->moves[edit->text[side] + followed.edited.offset];
		if (twin.edit != NONE) {
			line.edit = NONE;
			line.number[other] = patch->edits.at[twin.edit].first[other] + twin.offset;
			if (side == BASE)
				line.patch_file = patch->edits.at[twin.edit].file;
		}
		line.position = line.number[CAND] != NONE ? line.number[CAND] : edit->first[CAND];
	}
	/* The candidate names a file that was renamed, or that a line moved to. */
	if (line.patch_file != NONE && matcher->patched[CAND][line.patch_file] != NONE)
		line.file = matcher->patched[CAND][line.patch_file];
	return line;
}

/* `known` has the map's lines, by file and both numbers. */
static uint32_t line_id(struct arena *arena, struct line_map *map, struct tuples *known,
                        struct source_line line)
{
	const uint32_t key[] = {line.file, line.number[BASE], line.number[CAND]};
	line.shown_as = tuples_add(known, key);
	if (line.shown_as == map->lines.len)
		VEC_PUSH(arena, map->lines, line);
	return line.shown_as;
}

static void match_sites(struct arena *arena, const struct line_matcher *matcher,
                        struct tuples *known, struct line_map *map)
{
	for (enum side side = BASE; side < SIDES; side++) {
		const struct profile *profile = &matcher->matching->pair->profiles[side];
		map->sites[side] = NEW(arena, uint32_t, profile->sites.len);
		for (size_t i = 0; i < profile->sites.len; i++) {
			const struct site *site = &profile->sites.at[i];
			name_id file = matcher->matching->entries[side][site->entry].file;
			map->sites[side][i] = line_id(
			        arena, map, known, describe_line(matcher, side, file, site->line));
			if (site->inlined_at_line == 0)
				continue;
			file = matcher->files[side][site->inlined_at_file];
			if (file != NONE)
				line_id(arena, map, known,
				        describe_line(matcher, side, file, site->inlined_at_line));
		}
	}
}

/* Where an edit replaces lines one for one, a removed line shares its replacement's row. */
static void find_replacements(const struct patch *patch, const struct tuples *known,
                              struct line_map *map)
{
	struct source_line *lines = map->lines.at;
	for (uint32_t i = 0; i < map->lines.len; i++) {
		if (lines[i].edit == NONE || lines[i].number[CAND] != NONE)
			continue;
		const struct edit *edit = &patch->edits.at[lines[i].edit];
		uint32_t number = edit->first[CAND] + (lines[i].number[BASE] - edit->first[BASE]);
		uint32_t added = tuples_find(known, (uint32_t[]){lines[i].file, NONE, number});
		if (edit->count[BASE] == edit->count[CAND] && added != NONE &&
		    lines[added].edit == lines[i].edit)
			lines[i].shown_as = added;
	}
}

static const struct line_map *map_lines(const struct diff *diff, const struct patch *patch,
                                        const char *const why_no_lines[SIDES], struct diag *diag)
{
	static const struct patch no_patch = {0};
	const struct matching *matching = &diff->matching;
	struct arena scratch = {0};
	struct line_matcher matcher = {.scratch = &scratch,
	                               .matching = matching,
	                               .metric = &diff->primary->metric,
	                               .patch = patch != NULL ? patch : &no_patch,
	                               .why_no_lines = why_no_lines,
	                               .name_count = matching->pair->names->texts.len};
	struct line_map *map = NEW(diag->arena, struct line_map, 1);
	for (enum side side = BASE; side < SIDES; side++)
		list_files(&matcher, side);
	find_anchors(&matcher);
	pair_patch_files(&matcher);
	find_moves(&matcher);
	map->fits = check_fit(&matcher, patch != NULL, diag);
	struct tuples known = {.arena = &scratch, .width = 3};
	match_sites(diag->arena, &matcher, &known, map);
	find_replacements(matcher.patch, &known, map);
	arena_free(&scratch);
	return map;
}

bool line_map_fill(struct diff *diff, const struct patch *patch,
                   const char *const why_no_lines[SIDES], struct diag *diag)
{
	for (size_t i = 0; i <= diff->other_runs.len; i++) {
		struct diff *run = i == 0 ? diff : diff->other_runs.at[i - 1].diff;
		for (enum side side = first_side(run->pair); side < SIDES; side++)
			if (!run->has_sides || !run->pair->profiles[side].has_sites)
				return fail(
				        diag,
				        "%s needs each side's cost by line, which %s lacks; "
				        "record both sides with 'valgrind --tool=callgrind', and "
				        "give the raw callgrind.out files",
				        patch != NULL ? "--patch" : "--by line", run->paths[side]);
		/* The other runs are of the same builds, and would only repeat the warnings. */
		struct diag unheard = {.arena = diag->arena};
		run->lines = map_lines(run, patch, why_no_lines, i == 0 ? diag : &unheard);
	}
	return true;
}
