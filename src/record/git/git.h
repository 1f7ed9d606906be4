/* Runs git so that it reads the user's repository, and writes only files of our own. */
#ifndef CGDELTA_RECORD_GIT_GIT_H
#define CGDELTA_RECORD_GIT_GIT_H

#include "../workspace/files.h"
#include "../workspace/process.h"

/* Our own repository, in the scratch directory. */
#define GIT_STORE "store"

/* A repository as one command sees it. Paths are absolute. Copy one to vary it. */
struct git {
	struct diag *diag;
	const struct workspace *workspace;
	const char *directory, *work_tree;
	const char *index;      /* or NULL for the user's, which must then only be read */
	const char *objects;    /* likewise */
	const char *alternates; /* more objects to read, as git_quoted gives them; or NULL */
	const char *input;      /* a file; or NULL */
	const char *output;     /* a file; or NULL to return the output */
	text_list hooks_off;    /* arguments, from git_turn_off_hooks */
};

/* The output ends with a NUL, and lacks its last newline. `output` may be NULL. */
bool git_run(const struct git *git, const char *const *arguments, struct str *output);

/* The same, where git's failure is an answer and not an error. */
bool git_try(const struct git *git, const char *const *arguments, struct str *output);

/* Runs a command that reads a list, unless the list is empty. */
bool git_feed(struct git git, const char *const *arguments, struct str input, struct str *output);

/* Finds the repository round the current directory, and the path from its root to there. */
bool git_find(struct git *git, const char **subdirectory);

/* Since git 2.54 the configuration can hold hooks, and each has to be turned off by its name. */
void git_turn_off_hooks(struct git *git);

/* The absolute path of something in the git directory, which worktrees may share; or NULL. */
const char *git_path(const struct git *git, const char *name);

/* A path as git's configuration and its lists of alternates take it. */
const char *git_quoted(struct arena *arena, const char *path);

/* Our environment, less what leads git to a repository or alters a command; with no final NULL. */
text_list git_free_environment(struct arena *arena);

/*
 * links.c. If the link at `path` below `root` names a place in the user's tree by an absolute path,
 * points it at the same place below `root`. A build would otherwise read or overwrite their files.
 */
bool link_confine(const char *root, const char *path, const char *users_root, struct diag *diag);

#endif
