/*
 * Follows a line through a patch. An unchanged line shifts by what the edits above it add and
 * remove. A diff shows a block that was moved or re-indented as removed and added again, so those
 * are found from their text, by Heckel's method: a line that is removed just once and added just
 * once is an anchor, and the block grows from it for as long as the neighbours agree too.
 */
#include "lines.h"

struct followed follow_line(const struct patch *patch, uint32_t patch_file, enum side side,
                            uint32_t number)
{
	struct followed result = {number, {NONE, 0}};
	if (patch_file == NONE || number == 0)
		return result;
	const struct patch_file *file = &patch->files.at[patch_file];
	enum side other = other_side(side);
	uint32_t low = patch_edit_below(patch, patch_file, side, number);
	if (low > file->first_edit) {
		const struct edit *above = &patch->edits.at[low - 1];
		uint32_t offset = number - above->first[side];
		if (offset < above->count[side])
			return (struct followed){NONE, {low - 1, offset}};
		uint64_t shifted = (uint64_t)above->first[other] + above->count[other] +
		                   (offset - above->count[side]);
		result.number = shifted < NONE ? (uint32_t)shifted : NONE;
	}
	if (file->paths[other].len == 0)
		result.number = NONE;
	return result;
}

/* Where one text, without its indentation, is removed and added. */
struct occurrences {
	uint32_t count[SIDES];
	struct edited_line last[SIDES];
};

struct mover {
	const struct patch *patch;
	struct edited_line *moves;
	name_id *texts; /* beside the patch's lines */
	struct names names;
	VEC(struct occurrences) found; /* by name */
};

static size_t index_of(const struct patch *patch, struct edited_line line, enum side side)
{
	return patch->edits.at[line.edit].text[side] + line.offset;
}

/* Whether the lines at `distance` from the two are in their edits, free, and alike. */
static bool can_pair(const struct mover *mover, const struct edited_line at[SIDES],
                     int64_t distance)
{
	name_id texts[SIDES];
	for (enum side side = BASE; side < SIDES; side++) {
		const struct edit *edit = &mover->patch->edits.at[at[side].edit];
		int64_t offset = at[side].offset + distance;
		if (offset < 0 || offset >= edit->count[side] ||
		    mover->moves[edit->text[side] + (size_t)offset].edit != NONE)
			return false;
		texts[side] = mover->texts[edit->text[side] + (size_t)offset];
	}
	return texts[BASE] == texts[CAND];
}

/*
 * One statement that goes elsewhere, as into a loop, is a change like any other, so a move takes
 * two lines with words in them. Git's --color-moved asks for as many letters as we do.
 */
static bool is_distinctive(const struct patch *patch, const struct edited_line first[SIDES],
                           uint32_t count)
{
	enum {
		LETTERS_TO_MOVE = 20,
		LINES_TO_MOVE = 2
	};
	size_t letters = 0;
	size_t lines = 0;
	for (uint32_t i = 0; i < count && (letters < LETTERS_TO_MOVE || lines < LINES_TO_MOVE);
	     i++) {
		struct str text = patch->lines.at[index_of(patch, first[BASE], BASE) + i];
		size_t before = letters;
		for (size_t at = 0; at < text.len; at++)
			letters += is_identifier(text.ptr[at]);
		lines += letters > before;
	}
	if (first[BASE].edit == first[CAND].edit) /* re-indented where it stands */
		return letters > 0;
	return letters >= LETTERS_TO_MOVE && lines >= LINES_TO_MOVE;
}

static void grow_block(const struct mover *mover, const struct edited_line anchor[SIDES])
{
	if (!can_pair(mover, anchor, 0))
		return;
	struct edited_line at[SIDES] = {anchor[BASE], anchor[CAND]};
	while (can_pair(mover, at, -1)) {
		at[BASE].offset--;
		at[CAND].offset--;
	}
	uint32_t count = 0;
	while (can_pair(mover, at, count))
		count++;
	if (!is_distinctive(mover->patch, at, count))
		return;
	for (; count > 0; count--, at[BASE].offset++, at[CAND].offset++)
		for (enum side side = BASE; side < SIDES; side++)
			mover->moves[index_of(mover->patch, at[side], side)] = at[other_side(side)];
}

static void note_lines(struct mover *mover, uint32_t e, enum side side)
{
	const struct edit *edit = &mover->patch->edits.at[e];
	for (uint32_t i = 0; i < edit->count[side]; i++) {
		size_t index = edit->text[side] + i;
		name_id id = names_add(&mover->names, str_trim(mover->patch->lines.at[index]));
		if (id >= mover->found.len)
			VEC_PUSH(mover->names.arena, mover->found, (struct occurrences){0});
		mover->texts[index] = id;
		mover->found.at[id].count[side]++;
		mover->found.at[id].last[side] = (struct edited_line){e, i};
	}
}

void find_moves(struct line_matcher *matcher)
{
	const struct patch *patch = matcher->patch;
	struct arena *arena = matcher->scratch;
	struct mover mover = {patch,
	                      arena_resize(arena, NULL, patch->lines.len, sizeof *mover.moves),
	                      ids_new(arena, patch->lines.len), .names.arena = arena};
	memset(mover.moves, 0xff, patch->lines.len * sizeof *mover.moves); /* NONE throughout */
	for (size_t f = 0; f < patch->files.len; f++) {
		if (matcher->patched[BASE][f] == NONE && matcher->patched[CAND][f] == NONE)
			continue;
		const struct patch_file *file = &patch->files.at[f];
		for (uint32_t e = file->first_edit; e < file->first_edit + file->edit_count; e++)
			for (enum side side = BASE; side < SIDES; side++)
				if (matcher->patched[side][f] != NONE)
					note_lines(&mover, e, side);
	}
	for (name_id id = 0; id < mover.found.len; id++) {
		const struct occurrences *found = &mover.found.at[id];
		if (found->count[BASE] == 1 && found->count[CAND] == 1 &&
		    line_has_word(names_text(&mover.names, id)))
			grow_block(&mover, found->last);
	}
	matcher->moves = mover.moves;
}
