/* Keeps a tree of ours from reaching the user's through a symbolic link. */
#include <unistd.h>

#include "git.h"

/* From the root, if the absolute path enters that tree by any route; its end need not exist. */
static const char *place_in_tree(struct arena *arena, const char *path, const char *root)
{
	struct str whole = str_from(path);
	for (size_t end = 1; end <= whole.len; end++) {
		if (end < whole.len && path[end] != '/')
			continue;
		const char *start =
		        absolute_path(arena, arena_copy(arena, str_head(whole, end)).ptr);
		const char *within = start != NULL ? path_below(start, root) : NULL;
		if (within != NULL)
			return text_printf(arena, "%s%s", within[0] != '\0' ? within : ".",
			                   path + end);
	}
	return NULL;
}

bool link_confine(const char *root, const char *path, const char *users_root, struct diag *diag)
{
	struct arena *arena = diag->arena;
	const char *link = path_in(arena, root, path), *target = link_target(arena, link);
	const char *place = target != NULL && target[0] == '/'
	                            ? place_in_tree(arena, target, users_root)
	                            : NULL;
	if (place == NULL)
		return true;
	struct buf relative = {.arena = arena};
	for (const char *at = path; *at != '\0'; at++)
		buf_add_text(&relative, *at == '/' ? "../" : "");
	buf_add_text(&relative, place);
	return (unlink(link) == 0 && symlink(buf_terminated(&relative), link) == 0) ||
	       files_fail("write", link, diag);
}
