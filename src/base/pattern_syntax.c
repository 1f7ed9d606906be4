/*
 * People bring their patterns from cg_diff, which has Perl's. They are translated to POSIX, which
 * libc can match; what cannot be translated is refused, not taken for something else.
 */
#include "pattern_syntax.h"

/* What \d, \w or \s matches, for that letter in either case; or NULL. */
static const char *class_members(char letter)
{
	switch (is_alpha(letter) ? letter | 0x20 : 0) {
	case 'd':
		return "0123456789";
	case 'w':
		return "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
	case 's':
		return " \t";
	default:
		return NULL;
	}
}

/*
 * POSIX has no escapes in brackets, and gives ] [ ^ - their plain meaning only by position. So the
 * members are gathered first, and then written in an order that is safe.
 */
struct bracket_set {
	bool has[UINT8_MAX + 1];
	struct buf classes; /* such as [:alpha:], as written */
};

/* The length of a [:class:], [.symbol.] or [=equivalent=] that the text begins with; or 0. */
static size_t class_length(struct str text)
{
	if (str_at(text, 0) != '[' || !is_one_of(str_at(text, 1), ":.="))
		return 0;
	size_t end = str_find(str_skip(text, 2), (const char[]){text.ptr[1], ']', '\0'});
	return end != NOT_FOUND ? end + 4 : 0;
}

/* Takes one character, escaped or not, off the text. Returns 0 if it is no single one. */
static uint8_t take_character(struct str *text)
{
	bool is_escaped = str_at(*text, 0) == '\\';
	char c = str_at(*text, is_escaped);
	if (is_escaped && is_alnum(c) && c != 't')
		return 0;
	*text = str_skip(*text, 1 + (size_t)is_escaped);
	return (uint8_t)(is_escaped && c == 't' ? '\t' : c);
}

static bool take_member(struct str *text, struct bracket_set *bracket)
{
	size_t size = class_length(*text);
	char letter = str_at(*text, 1);
	const char *members = text->ptr[0] == '\\' ? class_members(letter) : NULL;
	if (size > 0 || members != NULL) {
		buf_add(&bracket->classes, str_head(*text, size));
		for (unsigned c = 1; members != NULL && c <= UINT8_MAX; c++)
			bracket->has[c] |= is_one_of((char)c, members) != is_upper(letter);
		*text = str_skip(*text, size > 0 ? size : 2);
		return true;
	}
	uint8_t first = take_character(text);
	uint8_t last = first;
	bool is_range = str_at(*text, 0) == '-' && str_at(*text, 1) != ']' &&
	                !(str_at(*text, 1) == '\\' && class_members(str_at(*text, 2)) != NULL);
	if (is_range && str_eat(text, "-"))
		last = take_character(text);
	for (unsigned c = first; c <= last; c++)
		bracket->has[c] = true;
	return first != 0 && last >= first;
}

/* Translates the [...] that `source` begins with. Returns its length, or 0 if it is wrong. */
static size_t translate_bracket(struct buf *out, struct str source)
{
	struct bracket_set bracket = {.classes.arena = out->arena};
	struct str rest = str_skip(source, 1);
	bool is_negated = str_eat(&rest, "^");
	do {
		if (rest.len == 0 || !take_member(&rest, &bracket))
			return 0;
	} while (!str_eat(&rest, "]"));

	struct buf members = {.arena = out->arena};
	buf_add_text(&members, bracket.has[']'] ? "]" : "");
	buf_add(&members, buf_str(&bracket.classes));
	for (unsigned c = 1; c <= UINT8_MAX; c++)
		if (bracket.has[c] && !is_one_of((char)c, "][^-"))
			buf_add_byte(&members, (char)c);
	buf_add_text(&members, bracket.has['['] ? "[" : "");
	if (members.len == 0 && bracket.has['^'] && !is_negated)
		buf_add_text(out, bracket.has['-'] ? "[-^]" : "\\^");
	else
		buf_printf(out, "[%s%s%s%s]", is_negated ? "^" : "", buf_terminated(&members),
		           bracket.has['^'] ? "^" : "", bracket.has['-'] ? "-" : "");
	return source.len - rest.len;
}

const char *pattern_translate(struct buf *out, struct str source)
{
	for (size_t depth = 0; source.len > 0;) {
		char c = source.ptr[0];
		char next = str_at(source, 1);
		size_t taken = c == '\\' ? 2 : 1;
		if (c == '[')
			taken = translate_bracket(out, source);
		else if (c == '(' && next == '?')
			return "(?...) groups are not supported";
		else if (is_one_of(c, "*+?") && next == '?')
			return "lazy repeats such as *? are not supported";
		else if (c == '\\' && is_alpha(next) && class_members(next) != NULL)
			buf_printf(out, "[%s%s]", is_upper(next) ? "^" : "", class_members(next));
		else if (c == '\\' && is_alpha(next) && next != 'b')
			return "the only letter escapes are \\d, \\w, \\s, their capitals, and \\b";
		else if (c == '\\' && is_one_of(next, "<>`'")) /* plain in Perl, anchors in glibc */
			buf_add_byte(out, next);
		else if (c == ')' && depth == 0) /* or it would close a group put round the whole */
			buf_add_text(out, "\\)");
		else
			buf_add(out, str_head(source, taken));
		depth += c == '(';
		depth -= c == ')' && depth > 0;
		if (taken == 0)
			return "in brackets, expected characters, ranges such as a-z, \\d, \\w, "
			       "\\s or their capitals, and then ]";
		source = str_skip(source, taken);
	}
	return NULL;
}

/* The length of the character, escape or [...] that a POSIX expression begins with. */
static size_t item_length(struct str posix)
{
	if (posix.ptr[0] != '[')
		return posix.ptr[0] == '\\' ? 2 : 1;
	size_t at = str_at(posix, 1) == '^' ? 2 : 1;
	do {
		size_t size = class_length(str_skip(posix, at));
		at += size > 0 ? size : 1;
	} while (at < posix.len && posix.ptr[at] != ']');
	return at + 1;
}

bool pattern_refers_back(struct str posix)
{
	for (; posix.len > 0; posix = str_skip(posix, item_length(posix)))
		if (posix.ptr[0] == '\\' && is_one_of(str_at(posix, 1), "123456789"))
			return true;
	return false;
}
