/*
 * Internal. The structure of a symbol, a function's name as a demangler writes it. All code that
 * cares about brackets in names reads them through this one scanner.
 *
 * <>, (), [] and {} all nest alike. Those in "->", "operator<<" and "operator()" are no brackets.
 * Names may be cut short or damaged, so any bracket closes any other, and one that has nothing to
 * close leaves the depth at 0.
 */
#ifndef CGDELTA_SYMBOL_H
#define CGDELTA_SYMBOL_H

#include "str.h"

enum scan_kind {
	SCAN_WORD,     /* a whole identifier or number */
	SCAN_OPERATOR, /* the word "operator", with any sign after it that holds a bracket */
	SCAN_OPEN,
	SCAN_CLOSE,
	SCAN_OTHER /* "::", "->", or any other single byte */
};

/* Start one as {.name = name}; set `depth` too if the name goes on from an earlier piece. */
struct scan {
	struct str name;
	size_t at, end; /* where the current token lies in the name */
	enum scan_kind kind;
	size_t depth; /* the brackets that are open after it */
};

/* Moves to the next token. False at the end of the name. */
bool scan_next(struct scan *scan);

/* Extends an opening bracket's token to its closing bracket, or else to the end of the name. */
void scan_skip_group(struct scan *scan);

static inline struct str scan_token(const struct scan *scan)
{
	return (struct str){scan->name.ptr + scan->at, scan->end - scan->at};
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
