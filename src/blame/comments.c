/*
 * Tells code from comments and spacing in an edit's lines. This is no parser: it knows only the
 * comments and strings that C shares with its relatives.
 */
#include "split.h"

struct lexer {
	const struct str *line, *end;
	struct str rest;
	bool has_comments;
	bool in_comment;
	bool trusts_stars; /* a line that begins " * " is taken for the middle of a comment */
};

static struct lexer lexer_of(const struct patch *patch, const struct edit *edit, enum side side,
                             bool has_cost)
{
	static const char *const like_c[] = {"c",   "h",   "cc",    "cpp", "cxx", "hh",
	                                     "hpp", "hxx", "inc",   "inl", "rs",  "zig",
	                                     "go",  "php", "swift", NULL};
	const struct str *paths = patch->files.at[edit->file].paths;
	struct str path = paths[paths[CAND].len > 0 ? CAND : BASE];
	size_t dot = str_find_last_byte(path, '.');
	bool is_like_c = dot != NOT_FOUND && str_is_any(str_skip(path, dot + 1), like_c);
	const struct str *first = edit->count[side] > 0 ? &patch->lines.at[edit->text[side]] : NULL;
	return (struct lexer){.line = first,
	                      .end = first != NULL ? first + edit->count[side] : NULL,
	                      .has_comments = is_like_c,
	                      .trusts_stars = is_like_c && !has_cost};
}

static bool next_line(struct lexer *lexer)
{
	if (lexer->line == lexer->end)
		return false;
	struct str line = lexer->rest = str_trim(*lexer->line++);
	if (!lexer->trusts_stars || !(str_is(line, "*") || str_starts(line, "* ") ||
	                              str_starts(line, "** ") || str_starts(line, "*/")))
		return true;
	if (str_has(line, "*/"))
		lexer->in_comment = true;
	else
		lexer->rest.len = 0;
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

bool edit_changes_code(const struct patch *patch, const struct edit *edit, bool has_cost)
{
	struct lexer base = lexer_of(patch, edit, BASE, has_cost),
	             cand = lexer_of(patch, edit, CAND, has_cost);
	for (;;) {
		struct str token = next_token(&base);
		/* In a language that we do not know, spacing may be code, as it is in Python. */
		if (!str_equal(token, next_token(&cand)) || (token.len > 0 && !base.has_comments))
			return true;
		if (token.len == 0)
			return false;
	}
}

bool edit_is_in_source(const struct patch *patch, const struct edit *edit)
{
	return lexer_of(patch, edit, CAND, false).has_comments;
}

str_list edit_code_lines(struct arena *arena, const struct patch *patch, const struct edit *edit,
                         enum side side)
{
	str_list lines = {0};
	struct lexer lexer = lexer_of(patch, edit, side, false);
	for (struct str token = next_token(&lexer); token.len > 0;) {
		const struct str *line = lexer.line - 1;
		struct buf code = {.arena = arena};
		for (size_t i = 0; is_blank(str_at(*line, i)); i++)
			buf_add_text(&code, line->ptr[i] == '\t' ? "    " : " ");
		for (const char *end = token.ptr; token.len > 0 && lexer.line - 1 == line;
		     token = next_token(&lexer)) {
			buf_add_text(&code, token.ptr > end ? " " : "");
			buf_add(&code, token);
			end = token.ptr + token.len;
		}
		if (line_has_word(buf_str(&code)))
			VEC_PUSH(arena, lines, buf_str(&code));
	}
	return lines;
}
