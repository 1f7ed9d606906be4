/* One state of a project, with its submodules: a commit, or the working tree. */
#ifndef CGDELTA_RECORD_GIT_SNAPSHOT_H
#define CGDELTA_RECORD_GIT_SNAPSHOT_H

#include "blame/reverted.h"
#include "repository.h"

/* One repository's share of it. */
struct module {
	const char *path;   /* from the root, with a final slash; or empty */
	struct git origin;  /* the user's repository for it */
	const char *commit; /* or NULL if it has none yet */
	const char *tree;
};

struct snapshot {
	VEC(struct module) modules; /* each before those within it */
	const char *tree;           /* in the store: the files of them all, less those of --with */
	bool is_working_tree;
	const char *empty_module;      /* the path of one that was never fetched; or NULL */
	const struct with_files *with; /* which a checkout lays over it */
};

/* With no commit, what "git diff" shows: the files that git tracks, with those of "git add -N". */
bool snapshot_take(struct repository *repository, const char *commit, struct snapshot *snapshot);

/* Sets the snapshot's tree from those of its modules. */
bool snapshot_join_modules(const struct repository *repository, struct snapshot *snapshot);

/* checkout.c. Writes its files. If `root` holds an earlier checkout, only those that differ. */
bool checkout_make(const struct snapshot *snapshot, const char *root, struct diag *diag);

/* Adds the absolute paths of the files there that came neither from git nor from --with. */
bool checkout_list_products(const struct snapshot *snapshot, const char *root, struct diag *diag,
                            text_list *products);

/* change.c. Writes the patch between two. Whatever the files hold, patch_read() accepts it. */
bool change_write(const struct repository *repository, const struct snapshot *from,
                  const struct snapshot *to, const char *path);

/* revert.c. The candidate less some edits, which are in order. New objects go to the store. */
bool revert_edits(const struct repository *repository, const struct snapshot sides[SIDES],
                  const struct patch *patch, edit_list edits, struct snapshot *reverted);

#endif
