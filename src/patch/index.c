/* Indexes a patch's paths by their endings, by which lines/sources.c finds a profile's files. */
#include "patch/patch.h"
#include "profile/normalise.h"

enum {
	MAX_DEPTH = 64 /* of an ending, or a very long path would take quadratic time */
};

void patch_index_paths(struct arena *arena, struct patch *patch, enum side side)
{
	struct path_index *index = &patch->index[side];
	*index = (struct path_index){NEW(arena, struct str, patch->files.len), {.arena = arena}};
	struct buf normalised = {.arena = arena};
	for (uint32_t i = 0; i < patch->files.len; i++) {
		normalise_path(patch->files.at[i].paths[side], true, &normalised);
		struct str path = arena_copy(arena, buf_str(&normalised));
		str_eat(&path, "/");
		index->paths[i] = path;
		struct str text = STR("");
		for (size_t depth = 0; text.len < path.len && depth < MAX_DEPTH; depth++) {
			text = str_longer_ending(path, text);
			name_id id = names_add(&index->texts, text);
			if (id >= index->endings.len)
				VEC_PUSH(arena, index->endings,
				         (struct path_ending){NONE, NONE, false});
			struct path_ending *ending = &index->endings.at[id];
			if (text.len < path.len) {
				ending->is_shared |= ending->part != NONE;
				ending->part = ending->is_shared ? NONE : i;
			} else if (ending->whole == NONE || patch->files.at[i].edit_count > 0) {
				ending->whole = i;
			}
		}
	}
}
