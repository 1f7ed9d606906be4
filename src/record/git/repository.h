/* The user's repository, which is only read, and repositories of ours that borrow from it. */
#ifndef CGDELTA_RECORD_GIT_REPOSITORY_H
#define CGDELTA_RECORD_GIT_REPOSITORY_H

#include "git.h"
#include "with.h"

struct repository {
	struct git user;
	const char *subdirectory; /* from the root to the current directory */
	/* Takes the objects that we make, and reads those of the user and of each submodule. */
	struct git store;
	text_list origin_objects; /* their directories of objects */
	struct with_files with;
};

/* Finds the repository round the current directory. */
bool repository_open(struct repository *repository, const struct workspace *workspace,
                     struct diag *diag);

static inline void repository_report_to(struct repository *repository, struct diag *diag)
{
	repository->user.diag = repository->store.diag = diag;
}

/* Lets the store read a submodule's objects too. */
bool repository_borrow(struct repository *repository, const struct git *origin);

/*
 * Makes a git directory with the origin repository's objects, branches, tags and settings, as a
 * clone would have them, and with HEAD at the commit, if there is one. An index that is there
 * stays.
 */
bool repository_imitate(const struct git *origin, const char *directory, const char *commit);

#endif
