/* Finds the commits that --against names, or says how to fetch them. */
#include "revisions.h"

#include "base/count.h"

static const char lacks_history[] =
        " in this shallow clone; fetch the history with: git fetch --unshallow";

bool git_is_shallow(const struct git *git)
{
	const char *path = git_path(git, "shallow");
	return path != NULL && files_exist(path);
}

static bool find_commit(const struct git *git, const char *name, struct str *commit)
{
	/* In two steps, as a search such as :/text would take the suffix for more of its text. */
	struct str object = {0};
	return name[0] != '-' &&
	       git_try(git, ARGUMENTS("rev-parse", "--verify", "--quiet", name), &object) &&
	       str_all(object, is_hex) &&
	       git_try(git,
	               ARGUMENTS("rev-parse", "--verify", "--quiet",
	                         text_printf(git->diag->arena, "%s^{commit}", object.ptr)),
	               commit);
}

static bool resolve_one(const struct git *git, struct str revision, struct str *commit)
{
	struct diag *diag = git->diag;
	const char *name = arena_copy(diag->arena, revision).ptr;
	if (find_commit(git, name, commit))
		return true;
	if (name[0] == '\0' || is_one_of(name[0], "-^:") || str_has(revision, ".."))
		return fail(diag, "unknown revision '%s'", name);
	const char *remote = text_printf(diag->arena, "origin/%s", name);
	if (find_commit(git, remote, commit))
		return fail(diag, "unknown revision '%s'; did you mean '%s'?", name, remote);

	bool shallow = git_is_shallow(git);
	if (strpbrk(name, "~^@:") != NULL || str_is(revision, "HEAD"))
		return fail(diag, "unknown revision '%s'%s", name, shallow ? lacks_history : "");
	struct str branch = str_from(name);
	const char *destination = str_eat(&branch, "origin/") ? "refs/remotes/" : "";
	bool is_hash = revision.len >= 7 && str_all(revision, is_hex);
	const char *fetch =
	        text_printf(diag->arena, "origin %s:%s%s", branch.ptr, destination, name);
	if (is_hash)
		fetch = shallow ? "--unshallow origin" : "origin";
	return fail(diag, "unknown revision '%s'%s; if the remote has it: git fetch %s", name,
	            shallow ? " in this shallow clone" : "", fetch);
}

bool git_resolve(const struct git *git, const char *revision, struct range *range)
{
	struct str text = str_from(revision);
	size_t dots = str_find(text, "..");
	*range = (struct range){.names = {text}};
	/* A search, such as :/text, may have dots of its own. */
	if (dots == NOT_FOUND || find_commit(git, revision, &range->commits[BASE]))
		return resolve_one(git, text, &range->commits[BASE]);

	struct str right = str_skip(text, dots + 2), end = {0};
	bool is_merge_base = str_eat(&right, ".");
	range->names[BASE] = dots > 0 ? str_head(text, dots) : STR("HEAD");
	range->names[CAND] = right;
	range->has_dots = true;
	if (!resolve_one(git, range->names[BASE], &range->commits[BASE]) ||
	    !resolve_one(git, right.len > 0 ? right : STR("HEAD"), &end))
		return false;
	if (right.len > 0)
		range->commits[CAND] = end;
	range->is_merge_base = is_merge_base;
	return !is_merge_base ||
	       git_try(git, ARGUMENTS("merge-base", range->commits[BASE].ptr, end.ptr),
	               &range->commits[BASE]) ||
	       fail(git->diag, "'%s' has no merge base%s", revision,
	            git_is_shallow(git) ? lacks_history : "");
}

/* From the commit as it is stored, which a shallow clone does not alter. */
static int64_t time_of(struct str commit)
{
	struct str rest = str_after(commit, "\ncommitter "), line = str_next_field(&rest, '\n');
	int64_t time = 0;
	line = str_skip(line, str_find_last_byte(line, '>') + 1);
	count_parse(str_next_word(&line), &time);
	return time;
}

/*
 * Whether the base may lie behind a commit at which a shallow clone cuts HEAD's history off. It
 * does if it is a parent of one, as in a pull request's merge. It does not if it is younger than
 * them all.
 */
static bool may_be_cut_off(const struct git *git, const char *base)
{
	struct arena *arena = git->diag->arena;
	struct str cuts = {0}, base_text = {0}, text = {0};
	if (!git_is_shallow(git) ||
	    !git_run(git, ARGUMENTS("rev-list", "--max-parents=0", "HEAD", "--not", base, "--"),
	             &cuts) ||
	    !git_run(git, ARGUMENTS("cat-file", "commit", base), &base_text))
		return false;
	while (cuts.len > 0) {
		const char *cut = arena_copy(arena, str_next_field(&cuts, '\n')).ptr;
		if (git_run(git, ARGUMENTS("cat-file", "commit", cut), &text) &&
		    (str_has(text, text_printf(arena, "\nparent %s", base)) ||
		     time_of(text) >= time_of(base_text)))
			return true;
	}
	return false;
}

/* As when all that the base gained is the merge of this very branch. */
static bool has_files_of_merge_base(const struct git *git, const char *base)
{
	struct str fork = {0};
	return git_try(git, ARGUMENTS("merge-base", base, "HEAD"), &fork) &&
	       git_try(git, ARGUMENTS("diff-tree", "--quiet", "-r", fork.ptr, base, "--"), NULL);
}

bool range_is_base_ahead(const struct git *git, const struct range *range)
{
	const char *base = range->commits[BASE].ptr;
	struct str lacking = {0};
	/* While a merge is under way, the working tree has the commits of MERGE_HEAD too. */
	return !range->has_dots &&
	       git_try(git,
	               ARGUMENTS("rev-list", "-1", "--ignore-missing", base, "--not", "HEAD",
	                         "MERGE_HEAD", "--"),
	               &lacking) &&
	       lacking.len > 0 && !has_files_of_merge_base(git, base) && !may_be_cut_off(git, base);
}

struct str range_describe(struct arena *arena, const struct range *range, enum side side)
{
	struct str name = range->names[side], commit = str_head(range->commits[side], 7);
	if (commit.len == 0)
		return STR("the working tree");
	bool is_fork = side == BASE && range->is_merge_base;
	if (!is_fork && str_has_prefix(range->commits[side], name))
		return commit;
	return str_from(text_printf(arena, "%s%.*s (%.*s)", is_fork ? "the merge base with " : "",
	                            STR_ARG(name), STR_ARG(commit)));
}
