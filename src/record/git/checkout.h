/* A snapshot as files, in a git checkout of our own. */
#ifndef CGDELTA_RECORD_GIT_CHECKOUT_H
#define CGDELTA_RECORD_GIT_CHECKOUT_H

#include "snapshot.h"

/* If `root` holds an earlier checkout, only the files that differ are written. */
bool checkout_make(const struct snapshot *snapshot, const char *root, struct diag *diag);

/* Adds the absolute paths of the files there that came neither from git nor from --with. */
bool checkout_list_products(const struct snapshot *snapshot, const char *root, struct diag *diag,
                            text_list *products);

#endif
