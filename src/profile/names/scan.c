/* Tells a symbol's brackets from what only looks like one, and answers questions on its nesting. */
#include "profile/symbol.h"

static bool ends_in_operator(struct str text)
{
	return str_chop(&text, "operator") && !is_identifier(str_last(text));
}

static bool is_operator_part(char c)
{
	return c == '<' || c == '>' || c == '=' || c == '-' || c == '*';
}

bool symbol_is_in_operator(struct str name, size_t at)
{
	struct str before = str_head(name, at);
	if (name.ptr[at] == '>' && str_last(before) == '-')
		return true;
	/* The longest operators, such as <<= and ->*, have three characters. */
	before.len -= str_span_back(str_tail(before, 2), is_operator_part);
	return ends_in_operator(before);
}

size_t symbol_depth_after(struct str piece, size_t depth)
{
	for (size_t at = 0; at < piece.len; at++) {
		enum bracket bracket = symbol_bracket(piece, at);
		depth += bracket == BRACKET_OPEN;
		depth -= bracket == BRACKET_CLOSE && depth > 0;
	}
	return depth;
}

size_t symbol_group_length(struct str text)
{
	for (size_t at = 1, depth = 1; at < text.len; at++) {
		enum bracket bracket = symbol_bracket(text, at);
		if (bracket == BRACKET_OPEN)
			depth++;
		else if (bracket == BRACKET_CLOSE && --depth == 0)
			return at + 1;
	}
	return text.len;
}

size_t symbol_find_at_top(struct str text, const char *wanted)
{
	for (size_t at = 0; at < text.len;) {
		enum bracket bracket = symbol_bracket(text, at);
		if (bracket == BRACKET_CLOSE || (wanted != NULL && text.ptr[at] == wanted[0] &&
		                                 str_starts(str_skip(text, at), wanted)))
			return at;
		at += bracket == BRACKET_OPEN ? symbol_group_length(str_skip(text, at)) : 1;
	}
	return text.len;
}

size_t symbol_path_start(struct str name, bool *is_cxx)
{
	size_t start = 0;
	*is_cxx = true;
	for (size_t at = 0; at < name.len;) {
		char c = name.ptr[at];
		/* A parenthesis that begins a path is that of "(anonymous namespace)". */
		if ((c == '(' && at > start) ||
		    (!is_identifier(c) && ends_in_operator(str_head(name, at))))
			return start;
		at += c == '<' || c == '(' ? symbol_group_length(str_skip(name, at)) : 1;
		start = c == ' ' ? at : start;
	}
	*is_cxx = false;
	return start;
}
