/* Paths, files and directories, as recording needs them. */
#ifndef CGDELTA_RECORD_WORKSPACE_FILES_H
#define CGDELTA_RECORD_WORKSPACE_FILES_H

#include <stdio.h>
#include <sys/stat.h>

#include "base/diag.h"

/* macOS has the times of POSIX under other names. */
#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

/* With `escape` before each of the special characters. */
const char *text_escaped(struct arena *arena, struct str text, char escape, const char *special);

/* Mixes the text, and its end, into the hash. */
uint64_t text_hash(uint64_t hash, const char *text);

bool text_is_listed(text_list list, const char *text);

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Adds the texts, up to their NULL. The list gets a new array, so its old one may be shared. */
void texts_add(struct arena *arena, text_list *list, const char *const *texts);

const char *path_in(struct arena *arena, const char *directory, const char *name);

/* With its final slash; or empty. */
const char *path_parent(struct arena *arena, const char *path);

/* The path as one argument that a user can paste. */
const char *path_for_shell(struct arena *arena, const char *path);

/* With links resolved. NULL if the path is NULL, or leads nowhere. */
const char *absolute_path(struct arena *arena, const char *path);

/* The rest of the path, if it is that directory or lies below it; otherwise NULL. */
const char *path_below(const char *path, const char *directory);

/* What the link holds; or NULL if it is no link. */
const char *link_target(struct arena *arena, const char *path);

/* TMPDIR or /tmp, made absolute if it exists. */
const char *files_temporary_directory(struct arena *arena);

/* A dangling link exists too. */
bool files_exist(const char *path);

/* Sets when it was modified, following no link. */
bool files_set_time(const char *path, struct timespec time);

/* Fails with errno's text, as in "cannot VERB PATH: ...". */
bool files_fail(const char *verb, const char *path, struct diag *diag);

/* The text is followed by a NUL. */
bool files_read(const char *path, struct diag *diag, struct str *text);
bool files_write(const char *path, struct str text, struct diag *diag);

/* The names in a directory, sorted; none if it cannot be read. */
text_list files_list(struct arena *arena, const char *directory);

/* At most that many bytes from the file's start, or its end; none if it cannot be read. */
struct str files_head(struct arena *arena, const char *path, size_t most);
struct str files_tail(struct arena *arena, const char *path, size_t most);

/* Whether it begins as a compiled program, library or object file does, or an archive of them. */
bool files_hold_machine_code(struct arena *arena, const char *path);

bool files_are_equal(const char *one, const char *other);

/* Of its bytes; 0 if it cannot be read. */
uint64_t files_hash(const char *path);

/* With its parents. It may exist already. */
bool files_make_directory(const char *path, struct diag *diag);
bool files_make_parent(const char *path, struct diag *diag);

/* Copies the rest of `from`, and closes it. It is NULL if `path` could not be opened. */
void files_append(FILE *from, const char *path, FILE *to, struct diag *diag);

/* False, after an error, if a write to it has failed, or anything else has. */
bool files_close(FILE *file, const char *path, struct diag *diag);

/* With all that is below it, following no link. */
void files_remove_tree(const char *path);

/* The same, but fails if any of it stays. */
bool files_remove(const char *path, struct diag *diag);

#endif
