#include "paths.h"

struct str path_stem(struct str path)
{
	struct str name = str_basename(path), rest = str_skip(name, 1);
	return str_head(name, 1 + str_next_field(&rest, '.').len);
}

static bool add_listed(const struct git *git, const char *const *arguments, struct names *names)
{
	struct str listing = {0};
	if (!git_run(git, arguments, &listing))
		return false;
	while (listing.len > 0)
		names_add(names, str_next_field(&listing, '\0'));
	return true;
}

bool paths_list(const struct repository *repository, const struct snapshot *from,
                const struct snapshot *to, struct project_paths *paths)
{
	const struct git *git = &repository->store;
	const struct names empty = {.arena = git->diag->arena};
	*paths = (struct project_paths){repository->user.work_tree, empty, empty, empty};
	if (!add_listed(
	            git,
	            ARGUMENTS("ls-tree", "-r", "-t", "-z", "--full-tree", "--name-only", to->tree),
	            &paths->tracked) ||
	    !add_listed(git,
	                ARGUMENTS("diff-tree", "-r", "-z", "--name-only", "--no-renames",
	                          from->tree, to->tree),
	                &paths->edited))
		return false;
	for (size_t i = 0; i < paths->edited.texts.len; i++) {
		struct str path = paths->edited.texts.at[i];
		names_add(&paths->edited_stems, path_stem(path));
		names_add(&paths->tracked, path);
		for (; str_has(path, "/"); names_add(&paths->tracked, path))
			path = str_head(path, str_find_last_byte(path, '/'));
	}
	return true;
}
