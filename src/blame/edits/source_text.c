/*
 * What an edit's text alone tells. This is no parser: it knows only the comments, strings and
 * numbers that C shares with its relatives, and that prose is not compiled.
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
	uint64_t words; /* a sum, without parentheses */
	uint64_t
	        constants; /* a sum, without 0, which is too common to mean a size or a threshold */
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

static bool sets_compiler_options(const struct patch *patch, const struct edit *edit)
{
	static const char *const names[] = {"Makefile",       "makefile",    "GNUmakefile",
	                                    "CMakeLists.txt", "meson.build", NULL};
	static const char *const extensions[] = {"mk", "cmake", "toml", "sh", NULL};
	static const char *const signs[] = {
	        "-O", "FLAGS", "opt-level", "lto", "codegen-units", "BUILD_TYPE", "buildtype"};
	struct str path = path_of(patch, edit);
	if (!str_is_any(str_basename(path), names) && !has_extension(path, extensions))
		return false;
	for (enum side side = BASE; side < SIDES; side++)
		for (size_t line = 0; line < edit->count[side]; line++)
			for (size_t i = 0; i < LENGTH(signs); i++)
				if (str_has(patch->lines.at[edit->text[side] + line], signs[i]))
					return true;
	return false;
}

enum text_change text_change_of(const struct patch *patch, const struct edit *edit, bool has_cost)
{
	static const char *const prose[] = {"md", "rst", "adoc", "1", "5", NULL};
	if (has_extension(path_of(patch, edit), prose))
		return TEXT_SAME_CODE;
	if (sets_compiler_options(patch, edit))
		return TEXT_BUILD;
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

size_t text_substitution(const struct patch *patch, const struct edit *edit, struct buf *words)
{
	struct lexer base = lexer_of(patch, edit, BASE);
	struct lexer cand = lexer_of(patch, edit, CAND);
	struct str first[SIDES] = {{0}, {0}};
	size_t count = 0;
	for (struct str old; (old = next_token(&base)).len > 0;) {
		struct str new = next_token(&cand);
		if (str_equal(old, new))
			continue;
		/* Another type, constant or function is no mere new name for a variable. */
		if (!is_lower(old.ptr[0]) || !is_lower(str_at(new, 0)) ||
		    str_starts(base.rest, "(") ||
		    (count > 0 && !(str_equal(old, first[BASE]) && str_equal(new, first[CAND]))))
			return 0;
		first[BASE] = old;
		first[CAND] = new;
		count++;
	}
	words->len = 0;
	if (count > 0)
		buf_printf(words, "%u %.*s %.*s", (unsigned)edit->file, STR_ARG(first[BASE]),
		           STR_ARG(first[CAND]));
	return next_token(&cand).len == 0 ? count : 0;
}
