/* Splits a symbol into words, brackets and punctuation, and answers questions on its nesting. */
#include "symbol.h"

static bool is_operator_sign(char c)
{
	return is_one_of(c, "<>=-*");
}

/* The longest signs, such as <<= and ->*, have three characters. */
static size_t operator_sign_length(struct str text)
{
	return str_starts(text, "()") ? 2 : str_span(str_head(text, 3), is_operator_sign);
}

bool scan_next(struct scan *scan)
{
	scan->at = scan->end;
	struct str rest = str_skip(scan->name, scan->at);
	if (rest.len == 0)
		return false;
	size_t size = 1;
	switch (rest.ptr[0]) {
	case '<':
	case '(':
	case '[':
	case '{':
		scan->kind = SCAN_OPEN;
		scan->depth++;
		break;
	case '>':
	case ')':
	case ']':
	case '}':
		scan->kind = SCAN_CLOSE;
		scan->depth -= scan->depth > 0;
		break;
	default:
		size = str_span(rest, is_identifier);
		scan->kind = size > 0 ? SCAN_WORD : SCAN_OTHER;
		if (size == 0) {
			size = str_starts(rest, "::") || str_starts(rest, "->") ? 2 : 1;
		} else if (str_is(str_head(rest, size), "operator")) {
			scan->kind = SCAN_OPERATOR;
			size += operator_sign_length(str_skip(rest, size));
		}
	}
	scan->end += size;
	return true;
}

void scan_skip_group(struct scan *scan)
{
	size_t start = scan->at;
	for (size_t inside = scan->depth; scan->depth >= inside && scan_next(scan);)
		continue;
	scan->at = start;
}

size_t symbol_depth_after(struct str piece, size_t depth)
{
	struct scan scan = {.name = piece, .depth = depth};
	while (scan_next(&scan))
		continue;
	return scan.depth;
}

size_t symbol_group_length(struct str text)
{
	struct scan scan = {.name = text};
	scan_next(&scan);
	scan_skip_group(&scan);
	return scan.end;
}

size_t symbol_find_at_top(struct str text, const char *wanted)
{
	for (struct scan scan = {.name = text}; scan_next(&scan);) {
		if (scan.kind == SCAN_CLOSE || (wanted != NULL && text.ptr[scan.at] == wanted[0] &&
		                                str_starts(str_skip(text, scan.at), wanted)))
			return scan.at;
		if (scan.kind == SCAN_OPEN)
			scan_skip_group(&scan);
	}
	return text.len;
}

size_t symbol_path_start(struct str name, bool *is_cxx)
{
	size_t start = 0;
	*is_cxx = true;
	for (struct scan scan = {.name = name}; scan_next(&scan);) {
		char c = name.ptr[scan.at];
		/* A parenthesis that begins a path is that of "(anonymous namespace)". */
		if (scan.kind == SCAN_OPERATOR || (c == '(' && scan.at > start))
			return start;
		if (c == '<' || c == '(')
			scan_skip_group(&scan);
		else if (c == ' ')
			start = scan.end;
	}
	*is_cxx = false;
	return start;
}
