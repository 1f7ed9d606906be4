/* The way from the base to the candidate, as git tells it. */
#include "state.h"

/* Oldest first. Sets *start to the first parent of the oldest; empty if that has none. */
static bool list_commits(const struct git *git, const char *const *range, commit_history *history,
                         struct str *start)
{
	struct arena *arena = git->diag->arena;
	struct str lines = {0};
	if (!git_run(git,
	             ARGUMENTS("rev-list", "--first-parent", "--reverse", "--encoding=UTF-8",
	                       "--format=%H %T %P%x09%s", range[0], range[1], "--"),
	             &lines))
		return false;
	for (bool is_oldest = true; lines.len > 0; is_oldest = false) {
		str_next_field(&lines, '\n'); /* rev-list's own line for the commit */
		struct str subject = str_next_field(&lines, '\n');
		struct str ids = str_next_field(&subject, '\t');
		struct commit commit = {arena_copy(arena, str_next_word(&ids)).ptr,
		                        .subject = subject};
		commit.tree = arena_copy(arena, str_next_word(&ids)).ptr;
		VEC_PUSH(arena, *history, commit);
		if (is_oldest)
			*start = arena_copy(arena, str_next_word(&ids));
	}
	return true;
}

bool history_list(struct recorder *recorder, commit_history *history)
{
	struct arena *arena = recorder->diag->arena;
	const struct git *git = &recorder->repository.user;
	const struct snapshot *cand = &recorder->snapshots[CAND];
	const struct module *base = &recorder->snapshots[BASE].modules.at[0];
	const char *tip = cand->modules.at[0].commit;
	tip = tip != NULL ? tip : base->commit; /* a branch with no commit yet */
	commit_history commits = {0};
	struct str start = str_from(tip), unused = {0};
	if (!list_commits(git, ARGUMENTS(tip, text_printf(arena, "^%s", base->commit)), &commits,
	                  &start))
		return false;
	const struct str *revisions = recorder->recordings->provenance.revisions;
	if (start.len == 0)
		return fail(recorder->diag, "--commits: no history leads from %.*s to %.*s%s",
		            STR_ARG(revisions[BASE]), STR_ARG(revisions[CAND]),
		            git_is_shallow(git)
		                    ? " in this shallow clone; fetch it with: git fetch --unshallow"
		                    : "");
	VEC_PUSH(arena, *history, (struct commit){base->commit, base->tree});
	if (!str_is(start, base->commit)) {
		if (!list_commits(git, ARGUMENTS("-1", start.ptr), history, &unused))
			return false;
		history->at[history->len - 1].is_base_only = true;
	}
	VEC_APPEND(arena, *history, commits);
	struct snapshot committed = *cand;
	if (cand->is_working_tree && !snapshot_take(&recorder->repository, tip, &committed))
		return false;
	if (strcmp(committed.tree, cand->tree) != 0)
		VEC_PUSH(arena, *history, (struct commit){.tree = cand->modules.at[0].tree});
	return true;
}

/* Of a diff's lines, only diff-tree's own, which names the two trees, begins with a long number. */
static bool starts_a_step(struct str line)
{
	return str_span(line, is_hex) >= 40;
}

struct str *history_diff(struct recorder *recorder, commit_history history, str_list files,
                         struct arena *arena)
{
	struct str *diffs = NEW(arena, struct str, history.len);
	struct diag unheard = {.arena = arena};
	struct git git = recorder->repository.store;
	git.diag = &unheard;
	struct buf pairs = {.arena = arena};
	for (size_t i = 1; i < history.len; i++)
		buf_printf(&pairs, "%s %s\n", history.at[i - 1].tree, history.at[i].tree);
	text_list arguments = {0};
	texts_add(arena, &arguments,
	          ARGUMENTS("diff-tree", "--stdin", "-r", "--patch", "-U0", "--no-color",
	                    "--no-ext-diff", "--no-textconv", "--"));
	for (size_t i = 0; i < files.len; i++)
		VEC_PUSH(arena, arguments,
		         text_printf(arena, ":(literal)%s", arena_copy(arena, files.at[i]).ptr));
	VEC_PUSH(arena, arguments, NULL);
	struct str rest = {0};
	if (!git_feed(git, arguments.at, buf_str(&pairs), &rest))
		return diffs;
	for (size_t commit = 0; rest.len > 0;) {
		if (starts_a_step(str_next_field(&rest, '\n')) && commit + 1 < history.len)
			diffs[++commit] = str_head(rest, 0);
		else if (commit > 0)
			diffs[commit].len = (size_t)(rest.ptr - diffs[commit].ptr);
	}
	return diffs;
}
