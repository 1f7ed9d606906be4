/* Pairs the patch's files with the profiles', by the endings of their paths. */
#include "lines.h"
#include "roles.h"

void pair_patch_files(struct line_matcher *matcher)
{
	const struct patch *patch = matcher->patch;
	for (enum side side = BASE; side < SIDES; side++) {
		struct names paths = {.arena = matcher->scratch};
		uint32_t *owners = ids_new(matcher->scratch, patch->files.len);
		matcher->patch_files[side] = ids_new(matcher->scratch, matcher->name_count);
		matcher->patched[side] = ids_new(matcher->scratch, patch->files.len);
		for (uint32_t i = 0; i < patch->files.len; i++)
			owners[names_add(&paths, patch->files.at[i].paths[side])] = i;
		for (name_id id = 0; id < matcher->name_count; id++) {
			name_id file = matcher->files[side][id];
			struct str path = names_text(matcher->matching->pair->names, id);
			if (file == NONE || path_is_library(path))
				continue;
			while (path.len > 0 && names_find(&paths, path) == NONE)
				str_next_field(&path, '/');
			if (path.len == 0)
				continue;
			uint32_t owner = owners[names_find(&paths, path)];
			matcher->patch_files[side][file] = owner;
			matcher->patched[side][owner] = file;
		}
	}
}
