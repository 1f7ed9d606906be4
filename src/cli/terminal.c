/* Finds out what standard output can show: its width, colour and Unicode. */
#include <stdlib.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "cli/cli.h"

enum {
	LOG_WIDTH = 160, /* of a job's page, where whole C++ names would bury the figures */
	USUAL_WIDTH = 80
};

static struct str environment(const char *name)
{
	const char *value = getenv(name);
	return str_from(value != NULL ? value : "");
}

/* Read from the environment, as setlocale would also change how numbers are written. */
static bool speaks_utf8(void)
{
	struct str locale = environment("LC_ALL");
	if (locale.len == 0)
		locale = environment("LC_CTYPE");
	if (locale.len == 0)
		locale = environment("LANG");
	return str_has(locale, "UTF-8") || str_has(locale, "utf8") || str_has(locale, "utf-8") ||
	       str_has(locale, "UTF8");
}

static int64_t terminal_width(void)
{
	struct winsize size = {0};
	int64_t columns = 0;
	if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
		return size.ws_col;
	return count_parse(environment("COLUMNS"), &columns) == COUNT_OK && columns > 0
	               ? columns
	               : USUAL_WIDTH;
}

struct style terminal_style(const struct options *options)
{
	bool is_terminal = isatty(STDOUT_FILENO);
	bool may_colour = is_terminal && environment("NO_COLOR").len == 0 &&
	                  !str_is(environment("TERM"), "dumb");
	int64_t width = options->width != UNKNOWN        ? options->width
	                : is_terminal                    ? terminal_width()
	                : options->format->is_for_github ? LOG_WIDTH
	                                                 : 0;
	struct str summary = environment("GITHUB_STEP_SUMMARY");
	return (struct style){
	        .width = (size_t)count_min(width, INT32_MAX),
	        .colour = options->colouring == COLOUR_AUTO ? may_colour
	                                                    : options->colouring == COLOUR_ALWAYS,
	        .is_terminal = is_terminal,
	        .unicode = is_terminal && speaks_utf8(),
	        .ascii_names = is_terminal && !speaks_utf8(),
	        .comment_width = options->width != UNKNOWN ? (size_t)count_min(width, INT32_MAX)
	                                                   : USUAL_WIDTH,
	        .step_summary =
	                options->format->is_for_github && summary.len > 0 ? summary.ptr : NULL,
	        .link = options->link,
	};
}
