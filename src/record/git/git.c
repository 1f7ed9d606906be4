/* Starts git with settings that have no side effects, and finds the repository. */
#include "git.h"

#include <stdlib.h>

extern char **environ; /* NOLINT(readability-redundant-declaration) */

/* These override the user's settings, in any git that ours starts too. */
static const char *const settings[] = {
        "core.hooksPath=/dev/null",      "core.fsmonitor=",
        "core.splitIndex=false",         "core.untrackedCache=false",
        "core.sparseCheckout=false",     "index.sparse=false",
        "core.ignoreStat=false",         "core.checkStat=default",
        "core.trustCtime=true",          "core.safecrlf=false",
        "core.looseCompression=0",       "core.quotePath=false",
        "core.bigFileThreshold=64m",     "submodule.recurse=false",
        "diff.suppressBlankEmpty=false", "gc.auto=0",
        "maintenance.auto=false",
};

text_list git_free_environment(struct arena *arena)
{
	static const char *const dropped[] = {"GIT_DIR=",
	                                      "GIT_WORK_TREE=",
	                                      "GIT_COMMON_DIR=",
	                                      "GIT_INDEX_FILE=",
	                                      "GIT_OBJECT_DIRECTORY=",
	                                      "GIT_ALTERNATE_OBJECT_DIRECTORIES=",
	                                      "GIT_PREFIX=",
	                                      "GIT_IMPLICIT_WORK_TREE=",
	                                      "GIT_QUARANTINE_PATH=",
	                                      "GIT_DIFF_OPTS=",
	                                      "GIT_OPTIONAL_LOCKS=",
	                                      "GIT_LITERAL_PATHSPECS=",
	                                      "GIT_GLOB_PATHSPECS=",
	                                      "GIT_NOGLOB_PATHSPECS=",
	                                      "GIT_ICASE_PATHSPECS=",
	                                      "GIT_ATTR_SOURCE=",
	                                      "GIT_CONFIG=",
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
	        {"GIT_DIR", git->directory},
	        {"GIT_WORK_TREE", git->work_tree},
	        {"GIT_INDEX_FILE", git->index},
	        {"GIT_OBJECT_DIRECTORY", git->objects},
	        {"GIT_OPTIONAL_LOCKS", "0"},
	        {"GIT_ALTERNATE_OBJECT_DIRECTORIES", git->alternates},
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
	const char *scratch = git->workspace->scratch;
	text_list argv = {0};
	VEC_PUSH(arena, argv, "git");
	for (size_t i = 0; i < LENGTH(settings); i++) {
		VEC_PUSH(arena, argv, "-c");
		VEC_PUSH(arena, argv, settings[i]);
	}
	VEC_APPEND(arena, argv, git->hooks_off);
	/* LFS stores what it filters. It still finds the user's objects beside their alternates. */
	texts_add(arena, &argv,
	          ARGUMENTS("-c", text_printf(arena, "lfs.storage=%s/" GIT_STORE "/lfs", scratch)));
	texts_add(arena, &argv, arguments);
	VEC_PUSH(arena, argv, NULL);

	struct process process = {
	        .argv = argv.at,
	        .environment = environment_of(git),
	        .directory = git->work_tree,
	        .input = git->input,
	        .output = git->output != NULL ? git->output : path_in(arena, scratch, "git.out"),
	        .errors = path_in(arena, scratch, "git.err"),
	};
	if (!process_start(&process, git->workspace, git->diag))
		return false;
	process_wait(&process);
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

bool git_feed(struct git git, const char *const *arguments, struct str input, struct str *output)
{
	git.input = path_in(git.diag->arena, git.workspace->scratch, "git.in");
	return input.len == 0 ||
	       (files_write(git.input, input, git.diag) && git_run(&git, arguments, output));
}

const char *git_quoted(struct arena *arena, const char *path)
{
	struct buf quoted = {.arena = arena};
	buf_add_byte(&quoted, '"');
	for (const char *at = path; *at != '\0'; at++) {
		buf_add_text(&quoted, is_one_of(*at, "\"\\\n") ? "\\" : "");
		buf_add(&quoted, *at == '\n' ? STR("n") : (struct str){at, 1});
	}
	buf_add_byte(&quoted, '"');
	return buf_terminated(&quoted);
}

/*
 * A hook gets a GIT_DIR with no GIT_WORK_TREE, by which any directory would pass for the root. So
 * the variables count only as a pair, or where no repository is found without them.
 */
bool git_find(struct git *git, const char **subdirectory)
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
	*subdirectory = here != NULL ? path_below(here, root.ptr) : NULL;
	return *subdirectory != NULL ||
	       fail(git->diag, "the current directory is not in the working tree %s", root.ptr);
}

void git_turn_off_hooks(struct git *git)
{
	struct arena *arena = git->diag->arena;
	struct str keys = {0};
	git->hooks_off = (text_list){0};
	git_try(git,
	        ARGUMENTS("config", "-z", "--name-only", "--get-regexp", "^hook\\..*\\.event$"),
	        &keys);
	while (keys.len > 0) {
		struct str hook = str_next_field(&keys, '\0');
		str_chop(&hook, ".event");
		/* -c cannot spell such a name, so turn off the event that we cause (git 2.55). */
		if (str_has(hook, "="))
			hook = STR("hook.post-index-change");
		texts_add(arena, &git->hooks_off,
		          ARGUMENTS("-c", text_printf(arena, "%s.enabled=false",
		                                      arena_copy(arena, hook).ptr)));
	}
}

const char *git_path(const struct git *git, const char *name)
{
	struct git user = {.diag = git->diag,
	                   .workspace = git->workspace,
	                   .directory = git->directory,
	                   .work_tree = git->work_tree};
	struct str path = {0};
	if (!git_run(&user, ARGUMENTS("rev-parse", "--git-path", name), &path))
		return NULL;
	return str_starts(path, "/") ? path.ptr
	                             : path_in(git->diag->arena, git->work_tree, path.ptr);
}
