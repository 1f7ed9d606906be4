/*
 * Callgrind keeps the patterns of all its options in one trie (callgrind/clo.c), and follows only
 * one literal branch at each node. So it loses a pattern if the text before its first wildcard
 * begins another's, or the reverse. But wildcards at the very start each lead to a trie of their
 * own. A symbol that would clash therefore has its first letters replaced by those.
 */
#include "../measure/valgrind.h"
#include "view.h"

/* Callgrind lets each ? step past the end of a short name, so there are only a few. */
static const char *const openings[] = {"", "?", "*", "?\?", "?*", "?\?\?", "?\?*", "?\?\?*"};

/* What follows the opening. Nothing escapes a pointer's star, which would fit lambdas too. */
static struct str tail_of(struct str symbol, const char *opening, struct arena *arena)
{
	struct buf tail = {.arena = arena};
	for (size_t i = strcspn(opening, "*"); i < symbol.len; i++)
		buf_add(&tail, symbol.ptr[i] == '*' ? STR("?") : str_slice(symbol, i, i + 1));
	return buf_str(&tail);
}

static bool fits(const char *opening, struct str tail, struct str symbol)
{
	size_t least = strcspn(opening, "*") + tail.len;
	if (symbol.len < least || (symbol.len > least && strchr(opening, '*') == NULL))
		return false;
	symbol = str_tail(symbol, tail.len);
	for (size_t i = 0; i < tail.len; i++)
		if (tail.ptr[i] != '?' && tail.ptr[i] != symbol.ptr[i])
			return false;
	return true;
}

static size_t count_fitting(const struct view_of_run *whole, const char *opening, struct str symbol)
{
	struct str tail = tail_of(symbol, opening, whole->arena);
	size_t count = 0;
	for (name_id id = 0; id < whole->symbols.texts.len; id++)
		count += fits(opening, tail, names_text(&whole->symbols, id));
	return count;
}

static bool clashes(struct str literal, str_list taken)
{
	for (size_t i = 0; i < taken.len; i++)
		if (str_equal(str_head(literal, taken.at[i].len),
		              str_head(taken.at[i], literal.len)))
			return true;
	return literal.len == 0;
}

/* If none will do, the plain one is tried, and the review of the run finds any loss. */
static const char *take_opening(const struct view_of_run *whole, struct str symbol, str_list *taken)
{
	for (size_t i = 0; i < LENGTH(openings); i++) {
		struct str tail = tail_of(symbol, openings[i], whole->arena);
		struct str literal = str_head(tail, str_find_byte(tail, '?'));
		if (clashes(literal, taken[i]) ||
		    count_fitting(whole, openings[i], symbol) > count_fitting(whole, "", symbol))
			continue;
		VEC_PUSH(whole->arena, taken[i], literal);
		return openings[i];
	}
	return "";
}

text_list patterns_to_collect(const struct view_of_run *whole, str_list symbols,
                              struct arena *arena)
{
	str_list taken[LENGTH(openings)] = {{0}};
	text_list dump_points = {0}, options = {0};
	valgrind_add_dump_points(whole->arena, &dump_points);
	for (size_t i = 0; i < dump_points.len; i++)
		VEC_PUSH(whole->arena, taken[0], str_from(strchr(dump_points.at[i], '=') + 1));
	for (size_t i = 0; i < symbols.len; i++) {
		const char *opening = take_opening(whole, symbols.at[i], taken);
		struct str tail = tail_of(symbols.at[i], opening, whole->arena);
		VEC_PUSH(arena, options,
		         text_printf(arena, "--toggle-collect=%s%.*s", opening, (int)tail.len,
		                     tail.ptr));
	}
	return options;
}
