/* Paths, and whole files and directories, for the trees and for git. */
#ifndef CGDELTA_RECORD_TREES_FILES_H
#define CGDELTA_RECORD_TREES_FILES_H

#include "files.h"

const char *path_in(struct arena *arena, const char *directory, const char *name);

/* With links resolved. NULL if the path is NULL, or leads nowhere. */
const char *absolute_path(struct arena *arena, const char *path);

/* A dangling link exists too. */
bool file_exists(const char *path);

/* Fails with errno's text, as in "cannot VERB PATH: ...". */
bool file_fail(const char *verb, const char *path, struct diag *diag);

/* The text is followed by a NUL. */
bool file_read(const char *path, struct diag *diag, struct str *text);
bool file_write(const char *path, struct str text, struct diag *diag);

/* Removes a file or a whole directory, and fails if any of it stays. */
bool path_remove(const char *path, struct diag *diag);

#endif
