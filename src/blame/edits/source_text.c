/*
 * What an edit's text alone tells. This is no parser: it knows only the comments, strings and
 * numbers that C shares with its relatives.
 */
#include "pricing.h"

static bool has_extension(struct str path, const char *const *extensions)
{
	size_t dot = str_find_last_byte(path, '.');
	return dot != NOT_FOUND && str_is_any(str_skip(path, dot + 1), extensions);
}

struct lexer {
	const struct str *line, *end;
	struct str rest;
	bool has_comments;
	bool in_comment;
	bool trusts_stars; /* a line that begins " * " is taken for the middle of a comment */
};

static bool next_line(struct lexer *lexer)
{
	if (lexer->line == lexer->end)
		return false;
	struct str line = lexer->rest = str_trim(*lexer->line++);
	if (lexer->trusts_stars && (str_is(line, "*") || str_starts(line, "* ") ||
	                            str_starts(line, "** ") || str_starts(line, "*/")))
		lexer->in_comment = true;
	return true;
}

static size_t token_length(struct str text)
{
	if (text.ptr[0] != '"')
		return is_identifier(text.ptr[0]) ? str_span(text, is_identifier) : 1;
	size_t end = 1;
	while (end < text.len && text.ptr[end] != '"')
		end += text.ptr[end] == '\\' ? 2 : 1;
	return end + 1;
}

/* Empty at the end. */
static struct str next_token(struct lexer *lexer)
{
	while (lexer->rest.len > 0 || next_line(lexer)) {
		struct str *rest = &lexer->rest;
		*rest = str_trim(*rest);
		if (lexer->in_comment) {
			*rest = str_skip(*rest, str_find(*rest, "*/"));
			lexer->in_comment = !str_eat(rest, "*/");
		} else if (lexer->has_comments && str_eat(rest, "/*")) {
			lexer->in_comment = true;
		} else if (lexer->has_comments && str_starts(*rest, "//")) {
			rest->len = 0;
		} else if (rest->len > 0) {
			struct str token = str_head(*rest, token_length(*rest));
			*rest = str_skip(*rest, token.len);
			return token;
		}
	}
	return STR("");
}

/* Hashes of one side's tokens. Sums leave their order out. */
struct digest {
	uint64_t sequence;
	uint64_t words;     /* a sum, without parentheses */
	uint64_t constants; /* a sum, without 0, which seldom means a size or a threshold */
	size_t length, calls;
};

static struct digest digest_of(struct lexer lexer)
{
	static const char *const keywords[] = {"if",     "while",  "for", "switch",
	                                       "return", "sizeof", NULL};
	struct digest digest = {0};
	for (struct str token; (token = next_token(&lexer)).len > 0;) {
		uint64_t hash = 1;
		for (size_t i = 0; i < token.len; i++)
			hash = hash_mix(hash, (unsigned char)token.ptr[i]);
		digest.sequence = hash_mix(digest.sequence, hash);
		if (is_one_of(token.ptr[0], "()"))
			continue;
		digest.words += hash;
		digest.length++;
		if ((is_digit(token.ptr[0]) && !str_is(token, "0")) || str_is(token, "true") ||
		    str_is(token, "false"))
			digest.constants += hash;
		digest.calls += is_identifier(token.ptr[0]) && !str_is_any(token, keywords) &&
		                (str_starts(lexer.rest, "(") || str_starts(lexer.rest, "!("));
	}
	return digest;
}

static struct str path_of(const struct patch *patch, const struct edit *edit)
{
	const struct str *paths = patch->files.at[edit->file].paths;
	return paths[paths[CAND].len > 0 ? CAND : BASE];
}

static struct lexer lexer_of(const struct patch *patch, const struct edit *edit, enum side side)
{
	static const char *const like_c[] = {"c",   "h",   "cc",    "cpp", "cxx", "hh",
	                                     "hpp", "hxx", "inc",   "inl", "rs",  "zig",
	                                     "go",  "php", "swift", NULL};
	const struct str *first = edit->count[side] > 0 ? &patch->lines.at[edit->text[side]] : NULL;
	return (struct lexer){.line = first,
	                      .end = first != NULL ? first + edit->count[side] : NULL,
	                      .has_comments = has_extension(path_of(patch, edit), like_c)};
}

enum text_change text_change_of(const struct patch *patch, const struct edit *edit, bool has_cost)
{
	bool is_like_c = false;
	struct digest sides[SIDES];
	for (enum side side = BASE; side < SIDES; side++) {
		struct lexer lexer = lexer_of(patch, edit, side);
		is_like_c = lexer.has_comments;
		lexer.trusts_stars = is_like_c && !has_cost;
		sides[side] = digest_of(lexer);
	}
	if (!is_like_c) /* spacing may be code, as in Python, and a number a version */
		return sides[BASE].length + sides[CAND].length == 0 ? TEXT_SAME_CODE
		                                                    : TEXT_REWORDED;
	if (sides[BASE].sequence == sides[CAND].sequence)
		return TEXT_SAME_CODE;
	if (sides[BASE].calls != sides[CAND].calls)
		return TEXT_CALLS;
	if (edit->count[BASE] != edit->count[CAND])
		return TEXT_LINES;
	if (sides[BASE].words == sides[CAND].words)
		return TEXT_REARRANGED;
	if (sides[BASE].constants != sides[CAND].constants)
		return TEXT_NUMBER;
	return sides[BASE].length == sides[CAND].length ? TEXT_REWORDED : TEXT_LENGTH;
}

double edit_odds_by_text(const struct patch *patch, const struct edit *edit)
{
	if (text_change_of(patch, edit, false) == TEXT_SAME_CODE)
		return 0;
	return lexer_of(patch, edit, CAND).has_comments ? 1 : 0.1;
}
