/*
 * Internal. The structure of a symbol, a function's name as a demangler writes it. All code that
 * cares about brackets in names reads them through this one scanner.
 *
 * <>, (), [] and {} all nest alike. Those in "->", "operator<<" and the like are no brackets.
 * Names may be cut short or damaged, so any bracket closes any other, and one that has nothing to
 * close leaves the depth at 0.
 */
#ifndef CGDELTA_PROFILE_SYMBOL_H
#define CGDELTA_PROFILE_SYMBOL_H

#include "base/str.h"

enum bracket {
	BRACKET_NONE,
	BRACKET_OPEN,
	BRACKET_CLOSE
};

/* Whether the < or > at this place belongs to an arrow or to an operator's name. */
bool symbol_is_in_operator(struct str name, size_t at);

/* What the byte at this place is. Inline, as it is asked of every byte of long names. */
static inline enum bracket symbol_bracket(struct str name, size_t at)
{
	static const uint8_t brackets[UINT8_MAX + 1] = {
	        ['<'] = BRACKET_OPEN,  ['('] = BRACKET_OPEN,  ['['] = BRACKET_OPEN,
	        ['{'] = BRACKET_OPEN,  ['>'] = BRACKET_CLOSE, [')'] = BRACKET_CLOSE,
	        [']'] = BRACKET_CLOSE, ['}'] = BRACKET_CLOSE};
	uint8_t c = (uint8_t)name.ptr[at];
	if (brackets[c] == BRACKET_NONE ||
	    ((c == '<' || c == '>') && symbol_is_in_operator(name, at)))
		return BRACKET_NONE;
	return (enum bracket)brackets[c];
}

/* The brackets that are open after a piece of a name, if `depth` were open before it. */
size_t symbol_depth_after(struct str piece, size_t depth);

/* The length of the bracketed group that the text begins with, both brackets included. */
size_t symbol_group_length(struct str text);

/*
 * Where `wanted` first begins outside all brackets. The search stops at a bracket that closes one
 * from before the text, or else at its end, and returns that place. With NULL, it finds only those.
 */
size_t symbol_find_at_top(struct str text, const char *wanted);

/*
 * Where the function's qualified name begins, after any C++ return type: 5 in "void a::f<T>(T)".
 * *is_cxx tells whether parameters or an operator follow, as they do after a real return type.
 */
size_t symbol_path_start(struct str name, bool *is_cxx);

#endif
