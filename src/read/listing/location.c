/*
 * A name such as "C:/src/a.cc:ns::f(int) [/bin/app]" has no quoting, so which colon ends the file
 * has to be guessed: from extensions, drive letters and the "::" of C++ and Rust.
 */
#include "location.h"

#include "profile/profile.h"
#include "profile/symbol.h"

/*
 * Where a final "[old/app]" or "[app]" opens. A name's own brackets hold a clone, a size or a type.
 */
static size_t find_relative_object(struct str text)
{
	size_t at = str_find_last_byte(text, '[');
	if (at == NOT_FOUND || str_at(text, at - 1) != ' ')
		return NOT_FOUND;
	struct str inside = str_slice(text, at + 1, text.len - 1);
	bool is_path = str_has(inside, "/") || str_has(inside, "\\") ||
	               (str_all(inside, is_not_blank) && !str_all(inside, is_digit) &&
	                !str_has(inside, ":"));
	return is_path && !str_has(inside, "]") ? at : NOT_FOUND;
}

/* Where the final "[OBJECT]" opens. Names end in brackets too, as "[clone .isra.0]" does. */
static size_t find_object(struct str text)
{
	static const char *const starts[] = {"[/", "[./", "[../", "[[", "[" UNKNOWN_TEXT "]", NULL};
	if (str_last(text) != ']')
		return NOT_FOUND;
	for (size_t at = text.len; (at = str_find_last_byte(str_head(text, at), '[')) != NOT_FOUND;)
		if (at > 0 && str_starts_any(str_skip(text, at), starts))
			return at;
	return find_relative_object(text);
}

bool location_ends_with_object(struct str text)
{
	return find_object(text) != NOT_FOUND;
}

static bool is_extension_part(char c)
{
	return is_alnum(c) || c == '+';
}

static bool ends_with_extension(struct str path)
{
	size_t size = str_span_back(str_tail(path, 9), is_extension_part);
	return size > 0 && str_at(path, path.len - size - 1) == '.';
}

static bool is_drive_colon(struct str text, size_t at)
{
	return is_one_of(str_at(text, at + 1), "\\/") && is_alpha(str_at(text, at - 1)) &&
	       (at == 1 || str_at(text, at - 2) == '/' ||
	        (str_at(text, at - 2) == ':' && str_at(text, at - 3) != ':'));
}

/* PHP makes up a file for code that is compiled at run time: a.php(8) : eval()'d code */
static bool is_eval_colon(struct str text, size_t at)
{
	return str_at(text, at + 1) == ' ' && str_ends(str_head(text, at), ") ") &&
	       is_digit(str_at(text, at - 3));
}

/* The first colon after an extension, or else the first of all; NOT_FOUND if there is none. */
static size_t find_end_of_file(struct str text)
{
	static const char *const pseudo_files[] = {UNKNOWN_TEXT ":", "php:internal:"};
	for (size_t i = 0; i < LENGTH(pseudo_files); i++)
		if (str_starts(text, pseudo_files[i]))
			return strlen(pseudo_files[i]) - 1;
	size_t first = NOT_FOUND;
	for (size_t at = str_find_byte(text, ':'); at < text.len; at++) {
		if (text.ptr[at] != ':' || is_drive_colon(text, at) || is_eval_colon(text, at))
			continue;
		if (ends_with_extension(str_head(text, at)))
			return at;
		/* "::" is in the function's name. Of ":::", the first may end the file. */
		bool is_scope = str_at(text, at + 1) == ':';
		if (first == NOT_FOUND && (!is_scope || str_at(text, at + 2) == ':'))
			first = at;
		if (is_scope)
			break;
	}
	/* "more to come: soon" is prose. */
	return first != NOT_FOUND && is_blank(str_at(text, first + 1)) ? NOT_FOUND : first;
}

bool location_file_first(struct str text, struct location *location)
{
	*location = (struct location){0};
	size_t object = find_object(text);
	if (object != NOT_FOUND) {
		location->object = str_slice(text, object + 1, text.len - 1);
		text = str_trim(str_head(text, object));
	}
	size_t colon = find_end_of_file(text);
	location->file = str_head(text, colon != NOT_FOUND ? colon : 0);
	location->function = colon != NOT_FOUND ? str_trim(str_skip(text, colon + 1)) : text;
	return colon != NOT_FOUND;
}

/* The first colon before a path, or else the last that is no part of a "::"; or NOT_FOUND. */
static size_t find_start_of_file(struct str text)
{
	static const char *const path_starts[] = {":/", ":./", ":../", ":" UNKNOWN_TEXT, NULL};
	size_t last = NOT_FOUND;
	for (size_t at = 1; at < text.len; at++) {
		/* The function comes first here, even one with a name of one letter. */
		if (text.ptr[at] != ':' || (at > 1 && is_drive_colon(text, at)))
			continue;
		if (str_starts_any(str_skip(text, at), path_starts))
			return at;
		if (text.ptr[at - 1] != ':' && str_at(text, at + 1) != ':')
			last = at;
	}
	return last;
}

bool location_function_first(struct str text, struct location *location)
{
	size_t colon = find_start_of_file(text);
	*location = (struct location){.function = str_head(text, colon)};
	if (colon != NOT_FOUND)
		location->file = str_skip(text, colon + 1);
	return colon != NOT_FOUND;
}

struct str location_without_prose(struct str function)
{
	static const char *const qualifiers[] = {"const", "volatile", "&", "&&", NULL};
	/* Outside brackets, only a C++ name has spaces, and it goes on to its parameters. */
	size_t end = NOT_FOUND;
	size_t depth = 0;
	bool has_parameters = false;
	for (struct str rest = function, word; (word = str_next_word(&rest)).len > 0;) {
		bool is_bracketed = depth > 0 || word.ptr[0] == '[' || word.ptr[0] == '>';
		if (has_parameters && !is_bracketed && !str_is_any(word, qualifiers) &&
		    !str_has(word, "::"))
			break;
		depth = symbol_depth_after(word, depth);
		has_parameters = has_parameters || str_has(str_skip(word, 1), "(");
		if (end == NOT_FOUND || is_bracketed || has_parameters || str_has(word, "::"))
			end = function.len - rest.len;
	}
	return str_head(function, end);
}

/* A name can go on too, as in "char * f<T>(T)", "f() -> T" and "void (*f())(int)". */
static bool is_remark(struct str name, struct str rest)
{
	static const char *const signs[] = {
	        "+",  "-",   "=",  "!",    ";",
	        "^",  "|",   "*",  "/*",   "<<",
	        "<=", "...", "[/", "\xe2", "\xf0" /* arrows and emoji */,
	        NULL};
	bool is_aside = str_starts(rest, "(") && symbol_group_length(rest) == rest.len &&
	                !str_all(str_tail(name, str_span_back(name, is_not_blank)), is_digit);
	if (!is_aside && !str_starts_any(rest, signs))
		return false;
	return !(str_starts(rest, "*") && str_has(rest, "(")) &&
	       !(str_starts(rest, "->") && str_last(name) == ')') && str_last(rest) != '>' &&
	       str_last(name) != ':' && !str_ends(name, "operator") &&
	       symbol_depth_after(name, 0) == 0;
}

struct str location_without_remark(struct str text)
{
	if (str_last(text) == ']') /* for speed: most rows */
		return text;
	size_t colon = str_find_last_byte(text, ':');
	for (size_t at = colon != NOT_FOUND ? colon : 0; at < text.len; at++)
		if (text.ptr[at] == ' ' && !is_alpha(str_at(text, at + 1)) &&
		    is_remark(str_head(text, at), str_skip(text, at + 1)))
			return str_head(text, at);
	return text;
}
