/*
 * No tree gets a file that git does not track, which is a likely reason for a build or a run to
 * fail. The advice names such files, and never quotes one.
 */
#include "recorder.h"
#include "workspace/files.h"

enum {
	MOST_NAMED = 4,
	OUTPUT_BYTES = 1 << 16
};

/* A file, or a directory with no tracked file. */
struct untracked {
	const struct module *module;
	const char *path; /* from the module's root */
	bool is_ignored;
};

typedef VEC(struct untracked) untracked_list;

static bool is_in_a_file_name(char c)
{
	return is_alnum(c) || is_one_of(c, "_-");
}

static bool mentions(struct str text, const char *name)
{
	size_t length = strlen(name);
	for (size_t from = 0, found; (found = str_find(str_skip(text, from), name)) != NOT_FOUND;) {
		size_t start = from + found, end = start + length;
		char before = str_at(text, start - 1);
		size_t after = end + (str_at(text, end) == '.'); /* a full stop, or a suffix */
		if (!is_in_a_file_name(before) && before != '.' &&
		    !is_in_a_file_name(str_at(text, after)))
			return true;
		from = end;
	}
	return false;
}

static bool holds(struct arena *arena, const char *directory, const char *path)
{
	const char *found = absolute_path(arena, path);
	return found != NULL && path_below(found, directory) != NULL;
}

/* Machine code is the user's own build, and with a copy of that both sides would be the same. */
static bool may_be_needed(const struct recorder *recorder, const struct build *build,
                          const char *path)
{
	struct arena *arena = recorder->diag->arena;
	const char *theirs = path_in(arena, recorder->repository.user.work_tree, path);
	return !files_exist(path_in(arena, build->root, path)) &&
	       !with_covers(&recorder->repository.with, path) &&
	       !str_ends(str_from(path), "__pycache__") &&
	       !files_hold_machine_code(arena, theirs) &&
	       !holds(arena, theirs, recorder->workspace.scratch) &&
	       !holds(arena, theirs, recorder->store.directory);
}

static void add_files(const struct recorder *recorder, const struct build *build,
                      struct untracked file, untracked_list *files)
{
	struct arena *arena = recorder->diag->arena;
	struct diag unheard = {.arena = arena};
	struct git git = file.module->origin;
	struct str listing = {0};
	git.diag = &unheard;
	if (file.module->path[0] != '\0' && !str_ends(str_from(git.work_tree), file.module->path))
		return; /* a submodule that is not checked out */
	git_try(&git,
	        ARGUMENTS("ls-files", "-z", "--others", "--exclude-standard", "--directory",
	                  file.is_ignored ? "--ignored" : "--no-empty-directory"),
	        &listing);
	while (listing.len > 0) {
		struct str name = str_next_field(&listing, '\0');
		str_chop(&name, "/");
		file.path = arena_copy(arena, name).ptr;
		if (may_be_needed(recorder, build,
		                  text_printf(arena, "%s%s", file.module->path, file.path)))
			VEC_PUSH(arena, *files, file);
	}
}

/* As the user would type it, in the current directory. */
static const char *typed_path(const struct recorder *recorder, const char *module, const char *path)
{
	struct arena *arena = recorder->diag->arena;
	struct str here = str_from(recorder->repository.subdirectory);
	struct str rest = str_from(text_printf(arena, "%s%s", module, path));
	struct buf typed = {.arena = arena};
	while (here.len > 0) {
		struct str part = str_next_field(&here, '/');
		if (typed.len == 0 && str_has_prefix(rest, part) && str_at(rest, part.len) == '/')
			rest = str_skip(rest, part.len + 1);
		else
			buf_add_text(&typed, "../");
	}
	buf_add(&typed, rest);
	return typed.len > 0 ? path_for_shell(arena, buf_terminated(&typed)) : ".";
}

/* Only the candidate would get a file by "git add", and git refuses to add one that it ignores. */
static void add_commands(struct buf *advice, const struct recorder *recorder, untracked_list files,
                         bool can_add)
{
	const struct module *module = NULL;
	for (const struct untracked *file = files.at; can_add && file != VEC_END(files); file++) {
		if (file->is_ignored || (module != NULL && file->module != module))
			continue;
		bool is_inner = file->module->path[0] != '\0';
		if (module == NULL) {
			buf_add_text(advice, "; to make a file part of the change: git");
			if (is_inner)
				buf_printf(advice, " -C %s",
				           typed_path(recorder, file->module->path, ""));
			buf_add_text(advice, " add -N");
		}
		module = file->module;
		buf_printf(advice, " %s",
		           is_inner ? path_for_shell(advice->arena, file->path)
		                    : typed_path(recorder, "", file->path));
	}
	buf_add_text(advice, "; to give both sides a copy:");
	for (const struct untracked *file = files.at; file != VEC_END(files); file++)
		buf_printf(advice, " --with %s",
		           typed_path(recorder, file->module->path, file->path));
}

static struct str output_of_failure(const struct build *build, const struct diag *diag)
{
	struct buf text = {.arena = diag->arena};
	buf_add(&text, diag->error);
	for (size_t i = 0; i < diag->quoted_lines.len; i++) {
		buf_add_byte(&text, '\n');
		buf_add(&text, diag->quoted_lines.at[i]);
	}
	buf_add_byte(&text, '\n');
	if (build->outcome == BUILD_FAILED && build->build_output != NULL)
		buf_add(&text, files_tail(diag->arena, build->build_output, OUTPUT_BYTES));
	return buf_str(&text);
}

void untracked_advise(const struct recorder *recorder)
{
	struct diag *diag = recorder->diag;
	struct arena *arena = diag->arena;
	const struct snapshot *cand = &recorder->snapshots[CAND];
	/* If no side failed, a program is absent, and the base may be what lacks it. */
	enum side side = !recorder->builds[BASE].diag.failed && recorder->builds[CAND].diag.failed
	                         ? CAND
	                         : BASE;
	const struct build *build = &recorder->builds[side];
	if (build->root == NULL || build->outcome == BUILD_NOT_CHECKED_OUT)
		return;
	untracked_list all = {0}, named = {0};
	for (size_t i = 0; i < 2 * cand->modules.len; i++)
		add_files(recorder, build,
		          (struct untracked){&cand->modules.at[i / 2], .is_ignored = i % 2 == 1},
		          &all);
	struct str output = output_of_failure(build, diag);
	for (size_t i = 0; i < all.len && named.len < MOST_NAMED; i++)
		if (mentions(output, str_basename(str_from(all.at[i].path)).ptr))
			VEC_PUSH(arena, named, all.at[i]);
	if (all.len == 0)
		return;
	struct buf advice = {.arena = arena};
	buf_add_text(&advice, "files that git does not track are in neither checkout");
	if (named.len == 0) {
		named = (untracked_list){.at = all.at,
		                         .len = all.len < MOST_NAMED ? all.len : MOST_NAMED};
		buf_printf(&advice, ", in case %s needed",
		           all.len == 1 ? "this one is"
		                        : text_printf(arena, "any of the %zu here is", all.len));
	}
	add_commands(&advice, recorder, named, side == CAND && cand->is_working_tree);
	diag->advice = buf_str(&advice);
}
