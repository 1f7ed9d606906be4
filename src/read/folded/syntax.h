/* The grammar of one line of folded stacks, such as "main;parse;lex 120". */
#ifndef CGDELTA_READ_FOLDED_SYNTAX_H
#define CGDELTA_READ_FOLDED_SYNTAX_H

#include "base/str.h"

/* Takes a whole count, 30 or 30.0, off the end and returns its digits; or returns nothing. */
struct str folded_chop_count(struct str *line);

/* If the line ends in a number that is no such count, says what is wrong with it; or NULL. */
const char *folded_unusable_count(struct str line);

/* As in "# mode: wall", or a code fence. Ruby's frames can begin with a #, but no blank follows. */
static inline bool folded_is_comment(struct str line)
{
	if (str_starts(line, "```"))
		return true;
	return str_eat(&line, "#") && (line.len == 0 || is_blank(line.ptr[0]));
}

/* py-spy names a process by its command line, as in: process 123:"sh -c a; b" */
bool folded_starts_command(struct str text);

/* Whether text that runs up to a semicolon has opened something that may go on beyond it. */
bool folded_is_open(struct str piece);

/* The length of the stack's first frame, with any semicolons that are part of its name. */
size_t folded_frame_length(struct str stack);

/* The numbers within frames. */

enum {
	SHORTEST_ADDRESS = 8 /* digits, where an 0x does not prove it to be one */
};

static inline bool is_address(struct str text)
{
	return str_eat(&text, "0x") && str_all(text, is_any_hex);
}

/* Drops a marker and the digits after it from the end; on false, *text is untouched. */
static inline bool chop_number(struct str *text, const char *marker, bool (*is_its_digit)(char))
{
	struct str rest = str_head(*text, text->len - str_span_back(*text, is_its_digit));
	if (rest.len == text->len || !str_chop(&rest, marker))
		return false;
	*text = rest;
	return true;
}

#endif
