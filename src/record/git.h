/* Runs git so that it reads the user's repository, and writes only files of our own. */
#ifndef CGDELTA_RECORD_GIT_H
#define CGDELTA_RECORD_GIT_H

#include "process.h"

/* A repository as one command sees it. Paths are absolute. Copy one to vary it. */
struct git {
	struct diag *diag;
	const char *scratch;
	const char *directory, *work_tree;
	const char *index;   /* or NULL for the user's, which must then only be read */
	const char *objects; /* likewise */
	const char *input;   /* a file; or NULL */
	const char *output;  /* a file; or NULL to return the output */
};

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The output ends with a NUL, and lacks its last newline. `output` may be NULL. */
bool git_run(const struct git *git, const char *const *arguments, struct str *output);

/* The same, where git's failure is an answer and not an error. */
bool git_try(const struct git *git, const char *const *arguments, struct str *output);

/* Finds the repository round the current directory, and the path from its root to there. */
bool git_find(struct git *git, struct str *subdirectory);

/* The absolute path of something in the git directory, which worktrees may share; or NULL. */
const char *git_path(const struct git *git, const char *name);

/* The commit that a revision names; for A...B, their merge base. */
bool git_resolve(const struct git *git, const char *revision, struct str *commit);

/* Our environment, less what would lead git to a repository. It has no final NULL yet. */
text_list git_free_environment(struct arena *arena);

#endif
