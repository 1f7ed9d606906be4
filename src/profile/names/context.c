/*
 * Finds where Callgrind's calling context begins in a name such as fib'2'main. The hard part is
 * that names have apostrophes of their own.
 */
#include "profile/context.h"

/* Apostrophes also begin Rust's lifetimes, as in for<'a>, and quote Python's method names. */
static bool begins_context(struct str name, size_t at)
{
	struct str before = str_head(name, at);
	struct str after = str_skip(name, at + 1);
	if (before.len == 0 || after.len == 0 || is_one_of(after.ptr[0], " >,)]"))
		return false;
	if (!is_one_of(str_last(before), "<& (,+"))
		return true;
	/* A C++ method can end in a reference qualifier. */
	if (!str_chop(&before, " &") && !str_chop(&before, " &&"))
		return false;
	str_chop(&before, " const");
	return str_last(before) == ')';
}

/* The length to the closing quote of LLVM's ::'lambda' or of f<(char)'a'>; or 0. */
static size_t quoted_length(struct str name, size_t at)
{
	struct str rest = str_skip(name, at + 1);
	if (str_at(rest, 1) == '\'' && is_one_of(str_at(rest, 2), ">,"))
		return 2;
	bool is_lambda = str_starts(rest, "lambda") && str_ends(str_head(name, at), "::");
	return is_lambda ? str_span(rest, is_alnum) + 1 : 0;
}

struct context context_split(struct str name)
{
	for (size_t at = 0;; at++) {
		size_t step = str_find_byte(str_skip(name, at), '\'');
		if (step == NOT_FOUND)
			return (struct context){.function = name};
		at += step;
		size_t quoted = quoted_length(name, at);
		if (quoted > 0 || !begins_context(name, at)) {
			at += quoted;
			continue;
		}
		struct str rest = str_skip(name, at);
		size_t end = 1 + str_span(str_skip(rest, 1), is_digit);
		if (end == 1 || (end < rest.len && rest.ptr[end] != '\''))
			end = 0;
		return (struct context){str_head(name, at), str_head(rest, end),
		                        str_skip(rest, end)};
	}
}
