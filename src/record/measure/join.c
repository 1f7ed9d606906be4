/*
 * Joins profiles as the numbered parts of one process. With their own process ids, a candidate that
 * really starts fewer processes would look like one of whose files some are missing.
 *
 * A path in any of our trees becomes the path in the user's working tree. A compiler cache shares
 * object files between the trees, so one program can name two, and one header would count twice.
 */
#include "join.h"

#include <stdio.h>
#include <stdlib.h>

#include "../workspace/files.h"

static void put_on_one_line(const char *text, FILE *to)
{
	for (const char *at = text; *at != '\0'; at++)
		fputc(is_one_of(*at, "\r\n") ? ' ' : *at, to);
}

/* Rewrites the header, up to its "events:" line. */
static void copy_header(FILE *from, FILE *to, size_t number, const struct join *join)
{
	char *text = NULL;
	size_t room = 0;
	for (ssize_t length; (length = getline(&text, &room, from)) > 0;) {
		struct str line = {text, (size_t)length};
		if (str_starts(line, "pid:")) {
			fprintf(to, "pid: 1\npart: %zu\n", number);
		} else if (str_starts(line, "cmd:") && number == 1) {
			fputs("cmd: ", to);
			put_on_one_line(join->command, to);
			fprintf(to, "\n%s", join->description != NULL ? join->description : "");
		} else if (str_starts(line, "desc: ") || str_starts(line, "event") ||
		           str_starts(line, "version:") || str_starts(line, "creator:") ||
		           str_starts(line, "cmd:") || str_starts(line, "positions:") ||
		           str_starts(line, "# callgrind format")) {
			/* Not just any line, as an argument with a newline runs on into more. */
			fputs(text, to);
		}
		if (str_starts(line, "events:"))
			break;
	}
	free(text);
}

/* The path that ends a line such as "fl=(7) /src/a.c"; or nothing. */
static struct str path_of(struct str line)
{
	static const char *const keys[] = {"fl",  "fi", "fe",  "cfl", "cfi",
	                                   "jfi", "ob", "cob", NULL};
	if (is_digit(line.ptr[0]) || !str_is_any(str_next_field(&line, '='), keys))
		return STR("");
	if (str_starts(line, "("))
		str_next_field(&line, ' ');
	return line;
}

/* The rest of a path that is in one of our trees, from its slash on; or nothing. */
static struct str within_a_tree(struct str path, const struct join *join)
{
	if (join->trees == NULL || !str_eat(&path, join->trees) || !str_eat(&path, "/"))
		return STR("");
	return str_skip(path, str_find_byte(path, '/'));
}

static bool is_users_edited_file(struct str path, const struct join *join)
{
	str_chop(&path, "\n");
	return str_eat(&path, join->paths->users_root) && str_eat(&path, "/") &&
	       names_find(&join->paths->edited, path) != NONE;
}

static void note_objects(text_list paths, bool has_edited, const struct join *join,
                         struct arena *arena)
{
	bool has_built = false;
	for (size_t i = 0; i < paths.len; i++)
		has_built |= within_a_tree(str_from(paths.at[i]), join).len > 0;
	object_list *objects = join->objects;
	for (size_t i = 0; i < paths.len; i++) {
		size_t at = 0;
		while (at < objects->len && strcmp(objects->at[at].path, paths.at[i]) != 0)
			at++;
		if (at == objects->len)
			VEC_PUSH(arena, *objects,
			         (struct object){arena_copy(arena, str_from(paths.at[i])).ptr,
			                         within_a_tree(str_from(paths.at[i]), join).len >
			                                 0});
		objects->at[at].ran_with_built |= has_built;
		objects->at[at].ran_with_edited |= has_edited;
	}
}

static void copy_with_users_paths(FILE *from, FILE *to, const struct join *join,
                                  struct arena *arena)
{
	struct arena passing = {0};
	text_list objects = {0};
	bool has_edited = false;
	char *text = NULL;
	size_t room = 0;
	for (ssize_t length; (length = getline(&text, &room, from)) > 0;) {
		struct str line = {text, (size_t)length}, path = path_of(line);
		if ((str_starts(line, "ob=") || str_starts(line, "cob=")) && str_starts(path, "/"))
			VEC_PUSH(&passing, objects,
			         arena_copy(&passing, str_head(path, path.len - 1)).ptr);
		has_edited |= is_users_edited_file(path, join);
		struct str below = within_a_tree(path, join);
		if (below.len > 0) {
			fwrite(text, 1, line.len - path.len, to);
			put_on_one_line(join->paths->users_root, to);
			line = below;
		}
		fwrite(line.ptr, 1, line.len, to);
	}
	free(text);
	note_objects(objects, has_edited, join, arena);
	arena_free(&passing);
}

static void copy_part(const char *path, FILE *to, size_t number, const struct join *join,
                      struct diag *diag)
{
	struct str tail = files_tail(diag->arena, path, 1024);
	if (!str_has(tail, "\ntotals:")) {
		fail(diag, "Valgrind left %s unfinished; is the disk full?", path);
		return;
	}
	FILE *from = fopen(path, "r");
	if (from != NULL)
		copy_header(from, to, number, join);
	/* Massif's total for an empty heap. We read it, but callgrind_annotate complains. */
	if (from != NULL && str_has(tail, "\ntotals: (null)") && fseek(from, 0, SEEK_END) == 0)
		fputs("totals: 0\n", to);
	if (from != NULL && join->trees != NULL)
		copy_with_users_paths(from, to, join, diag->arena);
	files_append(from, path, to, diag);
}

bool join_profiles(text_list parts, const struct join *join, const char *path, struct diag *diag)
{
	FILE *to = fopen(path, "w");
	if (to == NULL)
		return files_fail("write", path, diag);
	for (size_t i = 0; i < parts.len && !diag->failed; i++)
		copy_part(parts.at[i], to, i + 1, join, diag);
	return files_close(to, path, diag);
}
