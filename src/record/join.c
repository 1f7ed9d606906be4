/*
 * Joins profiles as the numbered parts of one process. With their own process ids, a candidate that
 * really starts fewer processes would look like one of whose files some are missing.
 */
#include "join.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "files.h"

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
			for (const char *at = command; *at != '\0'; at++)
				fputc(is_one_of(*at, "\r\n") ? ' ' : *at, to);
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

static void copy_part(const char *path, FILE *to, size_t number, const char *command,
                      struct diag *diag)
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
	files_append(from, path, to, diag);
}

bool join_profiles(text_list parts, const char *command, const char *path, struct diag *diag)
{
	FILE *to = fopen(path, "w");
	if (to == NULL)
		return fail(diag, "cannot write %s: %s", path, strerror(errno));
	for (size_t i = 0; i < parts.len && !diag->failed; i++)
		copy_part(parts.at[i], to, i + 1, i == 0 ? command : NULL, diag);
	return files_close(to, path, diag);
}
