/* Starts git with settings that have no side effects, and finds repositories and revisions. */
#include "git.h"

#include <stdlib.h>

#include "files.h"

extern char **environ; /* NOLINT(readability-redundant-declaration) */

/* These override the user's settings, in any git that ours starts too. */
static const char *const settings[] = {
        "core.hooksPath=/dev/null",
        "core.fsmonitor=",
        "core.splitIndex=false",
        "core.untrackedCache=false",
        "core.sparseCheckout=false",
        "index.sparse=false",
        "core.ignoreStat=false",
        "core.checkStat=default",
        "core.trustCtime=true",
        "core.safecrlf=false",
        "core.looseCompression=0",
        "core.quotePath=false",
        "submodule.recurse=false",
        "diff.suppressBlankEmpty=false",
        "gc.auto=0",
        "maintenance.auto=false",
};

text_list git_free_environment(struct arena *arena)
{
	static const char *const dropped[] = {"GIT_DIR=",
	                                      "GIT_WORK_TREE=",
	                                      "GIT_COMMON_DIR=",
	                                      "GIT_INDEX_FILE=",
	                                      "GIT_OBJECT_DIRECTORY=",
	                                      "GIT_PREFIX=",
	                                      "GIT_IMPLICIT_WORK_TREE=",
	                                      "GIT_QUARANTINE_PATH=",
	                                      "GIT_DIFF_OPTS=",
	                                      "GIT_OPTIONAL_LOCKS=",
	                                      NULL};
	text_list environment = {0};
	for (char **variable = environ; *variable != NULL; variable++)
		if (!str_starts_any(str_from(*variable), dropped))
			VEC_PUSH(arena, environment, *variable);
	return environment;
}

static const char *const *environment_of(const struct git *git)
{
	struct arena *arena = git->diag->arena;
	const char *const variables[][2] = {
	        {"GIT_DIR", git->directory},    {"GIT_WORK_TREE", git->work_tree},
	        {"GIT_INDEX_FILE", git->index}, {"GIT_OBJECT_DIRECTORY", git->objects},
	        {"GIT_OPTIONAL_LOCKS", "0"},
	};
	text_list environment = git_free_environment(arena);
	for (size_t i = 0; i < LENGTH(variables); i++)
		if (variables[i][1] != NULL)
			VEC_PUSH(arena, environment,
			         text_printf(arena, "%s=%s", variables[i][0], variables[i][1]));
	VEC_PUSH(arena, environment, NULL);
	return environment.at;
}

static bool run(const struct git *git, const char *const *arguments, bool must_succeed,
                struct str *output)
{
	struct arena *arena = git->diag->arena;
	text_list argv = {0};
	VEC_PUSH(arena, argv, "git");
	for (size_t i = 0; i < LENGTH(settings); i++) {
		VEC_PUSH(arena, argv, "-c");
		VEC_PUSH(arena, argv, settings[i]);
	}
	for (size_t i = 0; arguments[i] != NULL; i++)
		VEC_PUSH(arena, argv, arguments[i]);
	VEC_PUSH(arena, argv, NULL);

	struct process process = {
	        .argv = argv.at,
	        .environment = environment_of(git),
	        .directory = git->work_tree,
	        .input = git->input,
	        .output =
	                git->output != NULL ? git->output : path_in(arena, git->scratch, "git.out"),
	        .errors = path_in(arena, git->scratch, "git.err"),
	};
	if (!process_start(&process, git->diag))
		return false;
	if (process_wait(&process, 1) == NULL)
		return fail(git->diag, "git %s was interrupted", arguments[0]);
	if (!process_succeeded(&process))
		return must_succeed &&
		       process_fail(&process, text_printf(arena, "git %s", arguments[0]),
		                    git->diag);
	if (output == NULL)
		return true;
	if (!files_read(process.output, git->diag, output))
		return false;
	if (str_chop(output, "\n"))
		*output = arena_copy(arena, *output);
	return true;
}

bool git_run(const struct git *git, const char *const *arguments, struct str *output)
{
	return run(git, arguments, true, output);
}

bool git_try(const struct git *git, const char *const *arguments, struct str *output)
{
	return run(git, arguments, false, output);
}

/*
 * A hook gets a GIT_DIR with no GIT_WORK_TREE, by which any directory would pass for the root. So
 * the variables count only as a pair, or where no repository is found without them.
 */
bool git_find(struct git *git, struct str *subdirectory)
{
	const char *const *find_root = ARGUMENTS("rev-parse", "--show-toplevel");
	struct str root = {0}, directory = {0};
	if (getenv("GIT_WORK_TREE") != NULL || !git_try(git, find_root, &root)) {
		git->directory = absolute_path(git->diag->arena, getenv("GIT_DIR"));
		git->work_tree = absolute_path(git->diag->arena, getenv("GIT_WORK_TREE"));
		if (!git_try(git, find_root, &root) || root.len == 0)
			return git_run(git, find_root, NULL) &&
			       fail(git->diag,
			            "--against needs a git repository with a working tree");
	}
	if (!git_run(git, ARGUMENTS("rev-parse", "--absolute-git-dir"), &directory))
		return false;
	git->directory = directory.ptr;
	git->work_tree = root.ptr;

	const char *here = absolute_path(git->diag->arena, ".");
	*subdirectory = str_from(here != NULL ? here : "");
	if (!str_eat(subdirectory, root.ptr))
		return fail(git->diag, "the current directory is not in the working tree %s",
		            root.ptr);
	str_eat(subdirectory, "/");
	return true;
}

const char *git_path(const struct git *git, const char *name)
{
	struct git user = {.diag = git->diag,
	                   .scratch = git->scratch,
	                   .directory = git->directory,
	                   .work_tree = git->work_tree};
	struct str path = {0};
	if (!git_run(&user, ARGUMENTS("rev-parse", "--git-path", name), &path))
		return NULL;
	return str_starts(path, "/") ? path.ptr
	                             : path_in(git->diag->arena, git->work_tree, path.ptr);
}

static bool is_shallow(const struct git *git)
{
	struct str answer = {0};
	return git_try(git, ARGUMENTS("rev-parse", "--is-shallow-repository"), &answer) &&
	       str_is(answer, "true");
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

	bool shallow = is_shallow(git);
	const char *where = shallow ? " in this shallow clone" : "";
	if (strpbrk(name, "~^@:") != NULL || str_is(revision, "HEAD"))
		return fail(diag, "unknown revision '%s'%s%s", name, where,
		            shallow ? "; fetch the history with: git fetch --unshallow" : "");
	struct str branch = str_from(name);
	const char *destination = str_eat(&branch, "origin/") ? "refs/remotes/" : "";
	bool is_hash = revision.len >= 7 && str_all(revision, is_hex);
	const char *fetch =
	        text_printf(diag->arena, "origin %s:%s%s", branch.ptr, destination, name);
	if (is_hash)
		fetch = shallow ? "--unshallow origin" : "origin";
	return fail(diag, "unknown revision '%s'%s; if the remote has it: git fetch %s", name,
	            where, fetch);
}

bool git_resolve(const struct git *git, const char *revision, struct str *commit)
{
	struct str text = str_from(revision);
	size_t dots = str_find(text, "...");
	if (dots == NOT_FOUND)
		return resolve_one(git, text, commit);
	struct str ends[] = {str_head(text, dots), str_skip(text, dots + 3)};
	for (size_t i = 0; i < LENGTH(ends); i++)
		if (!resolve_one(git, ends[i].len > 0 ? ends[i] : STR("HEAD"), &ends[i]))
			return false;
	return git_try(git, ARGUMENTS("merge-base", ends[0].ptr, ends[1].ptr), commit) ||
	       fail(git->diag, "'%s' has no merge base%s", revision,
	            is_shallow(git) ? " in this shallow clone; fetch the history with: git fetch "
	                              "--unshallow"
	                            : "");
}
