/*
 * Joins profiles as the numbered parts of one process. With their own process ids, a candidate that
 * really starts fewer processes would look like one of whose files some are missing.
 *
 * A path in either tree becomes the path in the user's working tree. A compiler cache shares object
 * files between the trees, so one program can name both, and one header would count as two.
 */
#include "join.h"

#include <stdio.h>
#include <stdlib.h>

#include "files.h"

static void put_on_one_line(const char *text, FILE *to)
{
	for (const char *at = text; *at != '\0'; at++)
		fputc(is_one_of(*at, "\r\n") ? ' ' : *at, to);
}

/* Rewrites the header, up to its "events:" line. `command` is NULL to keep the part's own. */
static void copy_header(FILE *from, FILE *to, size_t number, const char *command)
{
	char *text = NULL;
	size_t room = 0;
	for (ssize_t length; (length = getline(&text, &room, from)) > 0;) {
		struct str line = {text, (size_t)length};
		if (str_starts(line, "pid:")) {
			fprintf(to, "pid: 1\npart: %zu\n", number);
		} else if (str_starts(line, "cmd:") && command != NULL) {
			fputs("cmd: ", to);
			put_on_one_line(command, to);
			fputc('\n', to);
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

/* Where the programs and libraries of a run came from. */
struct origins {
	bool has_built;     /* one is from a tree that we built */
	struct str of_user; /* one from the working tree; or empty */
};

static void note_object(struct str path, const struct trees *trees, struct origins *origins,
                        struct arena *arena)
{
	struct str below = path;
	if (str_starts(path, trees->roots[BASE]) || str_starts(path, trees->roots[CAND]))
		origins->has_built = true;
	else if (str_eat(&below, trees->users_root) && str_chop(&below, "\n") &&
	         str_starts(below, "/"))
		origins->of_user = arena_copy(arena, below);
}

static void copy_with_users_paths(FILE *from, FILE *to, const struct trees *trees,
                                  struct origins *origins, struct arena *arena)
{
	char *text = NULL;
	size_t room = 0;
	for (ssize_t length; (length = getline(&text, &room, from)) > 0;) {
		struct str line = {text, (size_t)length}, path = path_of(line);
		if (str_starts(line, "ob=") || str_starts(line, "cob="))
			note_object(path, trees, origins, arena);
		for (size_t side = 0; side < SIDES && path.len > 0; side++) {
			struct str below = path;
			if (str_eat(&below, trees->roots[side]) && str_starts(below, "/")) {
				fwrite(text, 1, (size_t)length - path.len, to);
				put_on_one_line(trees->users_root, to);
				line = below;
			}
		}
		fwrite(line.ptr, 1, line.len, to);
	}
	free(text);
}

static void copy_part(const char *path, FILE *to, size_t number, const char *command,
                      const struct trees *trees, struct origins *origins, struct diag *diag)
{
	struct str tail = files_tail(diag->arena, path, 1024);
	if (!str_has(tail, "\ntotals:")) {
		fail(diag, "Valgrind left %s unfinished; is the disk full?", path);
		return;
	}
	FILE *from = fopen(path, "r");
	if (from != NULL)
		copy_header(from, to, number, command);
	/* Massif's total for a process that allocated nothing. */
	if (from != NULL && str_has(tail, "\ntotals: (null)") && fseek(from, 0, SEEK_END) == 0)
		fputs("totals: 0\n", to);
	if (from != NULL && trees != NULL)
		copy_with_users_paths(from, to, trees, origins, diag->arena);
	files_append(from, path, to, diag);
}

bool join_profiles(text_list parts, const char *command, const struct trees *trees,
                   const char *path, struct diag *diag)
{
	FILE *to = fopen(path, "w");
	if (to == NULL)
		return files_fail("write", path, diag);
	struct origins origins = {0};
	for (size_t i = 0; i < parts.len && !diag->failed; i++)
		copy_part(parts.at[i], to, i + 1, i == 0 ? command : NULL, trees, &origins, diag);
	/* As with --run "$PWD/bench", which would show no change whatever the edit. */
	if (origins.of_user.len > 0 && !origins.has_built)
		warning_add(diag, WARN_SAME_PROGRAM,
		            "both sides run the same file, %s%.*s, and nothing that was built for "
		            "them; name it by a relative path",
		            trees->users_root, STR_ARG(origins.of_user));
	return files_close(to, path, diag);
}
