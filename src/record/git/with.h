/* The files of --with, which every tree gets as the working tree has them. */
#ifndef CGDELTA_RECORD_GIT_WITH_H
#define CGDELTA_RECORD_GIT_WITH_H

#include "base/diag.h"

struct with_files {
	text_list paths;    /* from the root */
	const char *copies; /* a directory that has them as they were at the start */
	uint64_t hash;      /* of their names and contents */
};

/* Checks the paths as they were given, from the current directory, and sets `paths` and `hash`. */
bool with_find(struct with_files *with, text_list given, const char *users_root, struct diag *diag);

/* The hash that the working tree's files have now. */
uint64_t with_hash(text_list paths, const char *users_root);

/* Sets `copies`, so that an edit during a long search cannot make two builds differ. */
bool with_copy(struct with_files *with, const char *users_root, const char *directory,
               struct diag *diag);

/* Whether a path from the root is one of them, or lies below one. */
bool with_covers(const struct with_files *with, const char *path);

/* These replace, or remove, whatever the tree has at those paths. */
bool with_lay_over(const struct with_files *with, const char *root, struct diag *diag);
bool with_remove(const struct with_files *with, const char *root, struct diag *diag);

#endif
