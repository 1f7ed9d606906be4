/*
 * The paths in a patch's headers. Git and GNU diff quote an unusual path as C would, but git leaves
 * spaces bare. Nothing states the prefixes, so they are whatever the two sides' paths do not share.
 */
#include "names.h"

static bool is_octal(char c)
{
	return c >= '0' && c <= '7';
}

/* Takes what follows a backslash off *text. */
static char take_escape(struct str *text)
{
	static const char letters[] = "abfnrtv";
	size_t digits = str_span(str_head(*text, 3), is_octal);
	char c = str_at(*text, 0);
	unsigned code = 0;
	for (size_t i = 0; i < digits; i++)
		code = code * 8 + digit_value(text->ptr[i]);
	*text = str_skip(*text, digits > 0 ? digits : 1);
	if (digits > 0)
		return (char)code;
	if (is_one_of(c, letters))
		return "\a\b\f\n\r\t\v"[strchr(letters, c) - letters];
	return c;
}

/* Takes a path and its closing quote off *text. */
static struct str take_quoted(struct arena *arena, struct str *text)
{
	struct buf path = {.arena = arena};
	while (text->len > 0 && !str_eat(text, "\"")) {
		if (str_eat(text, "\\")) {
			buf_add_byte(&path, take_escape(text));
		} else {
			buf_add_byte(&path, text->ptr[0]);
			*text = str_skip(*text, 1);
		}
	}
	struct str copy = arena_copy(arena, buf_str(&path));
	arena_release(arena, path.ptr);
	return copy;
}

struct str header_path(struct arena *arena, struct str text)
{
	if (str_eat(&text, "\""))
		return take_quoted(arena, &text);
	return arena_copy(arena, str_next_field(&text, '\t'));
}

/* Unless the file is renamed, which later lines then say, both paths end in the same name. */
static size_t space_between_paths(struct str text)
{
	enum {
		LONGEST_NAME = 255 /* of a file, which also bounds the time that this takes */
	};
	size_t middle = text.len / 2;
	if (str_at(text, middle) == ' ' && str_equal(str_basename(str_head(text, middle)),
	                                             str_basename(str_skip(text, middle + 1))))
		return middle;
	struct str name = str_tail(str_basename(text), LONGEST_NAME);
	for (size_t at = name.len; at < text.len; at++)
		if (text.ptr[at] == ' ' && str_equal(str_slice(text, at - name.len, at), name))
			return at;
	return NOT_FOUND;
}

void header_git_paths(struct arena *arena, struct str text, struct str paths[SIDES])
{
	if (str_eat(&text, "\"")) {
		paths[BASE] = take_quoted(arena, &text);
		paths[CAND] = header_path(arena, str_skip(text, 1));
		return;
	}
	size_t space = space_between_paths(text);
	paths[BASE] = paths[CAND] = STR("");
	if (space != NOT_FOUND) {
		paths[BASE] = header_path(arena, str_head(text, space));
		paths[CAND] = header_path(arena, str_skip(text, space + 1));
	}
}

/* a/ and b/, or those of diff.mnemonicPrefix. */
static bool has_git_prefix(struct str path)
{
	return is_one_of(str_at(path, 0), "abciow12") && str_at(path, 1) == '/' && path.len > 2;
}

void header_drop_prefixes(struct str paths[SIDES])
{
	struct str ending = str_common_ending(paths[BASE], paths[CAND]);
	if (ending.len > 0) {
		paths[BASE] = paths[CAND] = ending;
		return;
	}
	for (enum side side = BASE; side < SIDES; side++)
		if (has_git_prefix(paths[side]))
			paths[side] = str_skip(paths[side], 2);
}
