/*
 * Splits unwrap.c's pieces into words, joining any that a cut divided. The next words wait in a
 * ring, where a count and the percentages after it are joined into one token, an amount. Last come
 * the phrases that say which side a listing is.
 */
#include "tokens.h"

#include "../paste/markup.h"
#include "shape.h"

enum {
	KEPT_BYTES = 4096, /* a token's storage that is worth keeping for the next */
	TITLE_WORDS = 10,
};

struct tokens *tokens_open(struct text *text)
{
	struct arena *arena = text->arena;
	struct tokens *tokens = NEW(arena, struct tokens, 1);
	tokens->words = (struct words){.text = text, .out.arena = arena, .scratch.arena = arena};
	struct unwrap *unwrap = &tokens->words.unwrap;
	unwrap->lines = &text->lines;
	unwrap->arena = unwrap->storage.arena = unwrap->previous_text.arena = arena;
	unwrap->text_diff.removed.arena = arena;
	for (size_t i = 0; i < TOKEN_RING; i++)
		tokens->ring[i].storage.arena = arena;
	return tokens;
}

static bool next_piece(struct words *words, enum line_break *before)
{
	struct piece piece;
	if (!unwrap_next(&words->unwrap, &piece, before))
		return false;
	words->piece = piece;
	words->at_line_start = words->at_line_start || *before == BREAK_REAL;
	return true;
}

/* A word at the very end of a piece may go on in the next. */
static bool finish_word(struct words *words, struct word *word)
{
	buf_set(&words->out, word->text);
	for (enum line_break before = BREAK_CUT; words->piece.text.len == 0;) {
		if (!next_piece(words, &before)) {
			word->ends_input = !words->piece.ends_line;
			break;
		}
		if (before != BREAK_CUT || is_blank(str_at(words->piece.text, 0)))
			break;
		buf_add(&words->out, str_next_word(&words->piece.text));
		if (words->out.len > MAX_NAME_BYTES)
			return text_too_long(words->text, "word");
	}
	bool was_cut = words->out.len > word->text.len;
	word->text = buf_str(&words->out);
	if (was_cut) /* the cut may have fallen inside an entity or a colour code */
		word->text = markup_remove(word->text, &words->scratch);
	return true;
}

static bool next_word(struct words *words, struct word *word)
{
	bool follows_gap =
	        is_blank(str_at(words->piece.text, 1)) || str_at(words->piece.text, 0) == '\t';
	*word = (struct word){.text = str_next_word(&words->piece.text),
	                      .follows_gap = follows_gap};
	for (enum line_break before; word->text.len == 0;
	     word->text = str_next_word(&words->piece.text))
		if (!next_piece(words, &before))
			return false;
	word->line = words->piece.line;
	word->starts_line = words->at_line_start;
	words->at_line_start = false;
	if (words->piece.text.len == 0 && !finish_word(words, word))
		return false;
	if (str_ends(word->text, "]```")) /* a fence, within collapsed text */
		str_chop(&word->text, "```");
	word->is_rule = word->text.len >= 10 && shape_is_dashes(word->text);
	word->ends_block = shape_ends_block(word->text);
	return true;
}

/* "> Events shown:" in mid-line. Such marks cannot be told from a name's or a row's own. */
static bool refuse_joined_quotation(struct words *words, const struct word *word)
{
	if (words->quoting == AFTER_EVENTS && str_ends(word->text, ":"))
		return fail_at(words->text->stream.diag, words->text->stream.input->path,
		               word->line,
		               "quoted lines were joined with their > marks, which could as well "
		               "belong to names; paste the listing with its line breaks");
	if (str_is(word->text, ">") && !word->starts_line)
		words->quoting = AFTER_MARK;
	else if (words->quoting == AFTER_MARK && str_is(word->text, "Events"))
		words->quoting = AFTER_EVENTS;
	else
		words->quoting = NO_QUOTING;
	return true;
}

/* The word lasts until the next call. A log whose lines were joined has timestamps to drop. */
static bool words_next(struct words *words, struct word *word)
{
	for (bool after_timestamp = false; next_word(words, word); after_timestamp = true)
		if (!is_timestamp(word->text) && !(after_timestamp && is_stream_mark(word->text)))
			return refuse_joined_quotation(words, word);
	return false;
}

bool decimal_parse(struct str text, double *value, double *precision)
{
	bool negative = str_eat(&text, "-");
	bool in_fraction = false;
	*value = 0;
	*precision = 1;
	for (size_t i = 0; i < text.len; i++) {
		if (text.ptr[i] == '.' && !in_fraction) {
			in_fraction = true;
		} else if (is_digit(text.ptr[i])) {
			*value = *value * 10 + (text.ptr[i] - '0');
			*precision /= in_fraction ? 10 : 1;
		} else {
			return false;
		}
	}
	*value *= negative ? -*precision : *precision;
	return text.len > 0;
}

/* `text` is "(9.1%,85.9%)" or the like, with no blanks. */
static bool parse_percentages(struct str text, struct amount *amount)
{
	if (!str_eat(&text, "(") || !str_chop(&text, ")"))
		return false;
	for (; text.len > 0; amount->percentages++) {
		struct str field = str_next_field(&text, ',');
		double percent = 0;
		double precision = 0;
		if (!str_is(field, "n/a") &&
		    !(str_chop(&field, "%") && decimal_parse(field, &percent, &precision)))
			return false;
		if (amount->percentages == 0) {
			amount->percent = percent;
			amount->precision = precision;
		}
	}
	return amount->percentages > 0;
}

/* If the newest tokens are a count and its percentages, makes them one. */
static void attach_percentages(struct tokens *tokens)
{
	char joined[64];
	size_t start = sizeof joined;
	for (size_t words = 1; words <= PERCENT_WORDS && words < tokens->count; words++) {
		struct str word = token_at(tokens, tokens->count - words)->word.text;
		if (word.len > start)
			return;
		start -= word.len;
		memcpy(joined + start, word.ptr, word.len);
		struct token *count = token_at(tokens, tokens->count - words - 1);
		struct amount amount = count->amount;
		if (is_amount(count) && amount.percentages == 0 &&
		    parse_percentages((struct str){joined + start, sizeof joined - start},
		                      &amount)) {
			count->amount = amount;
			tokens->count -= words;
			return;
		}
	}
}

static void read_token(struct tokens *tokens)
{
	struct token *token = token_at(tokens, tokens->count);
	if (!words_next(&tokens->words, &token->word)) {
		tokens->at_end = true;
		return;
	}
	if (token->storage.cap > KEPT_BYTES) {
		arena_release(token->storage.arena, token->storage.ptr);
		token->storage = (struct buf){.arena = token->storage.arena};
	}
	buf_set(&token->storage, token->word.text);
	struct str text = token->word.text = buf_str(&token->storage);
	token->amount = (struct amount){0};
	token->amount.syntax =
	        str_is(text, ".") ? COUNT_OK : count_parse(text, &token->amount.count);
	tokens->count++;
	if (str_ends(text, "%)") || str_ends(text, "n/a)"))
		attach_percentages(tokens);
}

void tokens_fill(struct tokens *tokens, size_t ahead)
{
	while (tokens->count <= ahead + PERCENT_WORDS && !tokens->at_end)
		read_token(tokens);
}

void tokens_skip(struct tokens *tokens, size_t count)
{
	for (; count > 0 && tokens_peek(tokens, 0) != NULL; count--) {
		tokens->first++;
		tokens->count--;
	}
}

size_t tokens_match(struct tokens *tokens, size_t ahead, const char *phrase)
{
	const struct token *token = tokens_peek(tokens, ahead);
	if (token == NULL || str_at(token->word.text, 0) != phrase[0])
		return 0;
	size_t words = 0;
	for (struct str rest = str_from(phrase); rest.len > 0; words++) {
		token = tokens_peek(tokens, ahead + words);
		if (token == NULL || !str_equal(token->word.text, str_next_word(&rest)))
			return 0;
	}
	return words;
}

size_t tokens_amounts(struct tokens *tokens, size_t ahead)
{
	size_t n = 0;
	while (n <= MAX_EVENTS && is_amount(tokens_peek(tokens, ahead + n)))
		n++;
	return n;
}

size_t tokens_totals(struct tokens *tokens, size_t ahead)
{
	size_t n = tokens_amounts(tokens, ahead);
	return n > 0 && n <= MAX_EVENTS && tokens_match(tokens, ahead + n, "PROGRAM TOTALS") > 0
	               ? n
	               : 0;
}

/* Markdown's, as in **Before:** */
static bool is_emphasis(char c)
{
	return c == '*' || c == '_';
}

static struct str without_emphasis(struct str text)
{
	text = str_skip(text, str_span(text, is_emphasis));
	return str_head(text, text.len - str_span_back(text, is_emphasis));
}

static bool token_says(const struct token *token, struct str word)
{
	return token != NULL && str_equal_any_case(without_emphasis(token->word.text), word);
}

enum side tokens_side_label(struct tokens *tokens)
{
	if (!token_says(tokens_peek(tokens, 1), STR("output:")))
		return NO_SIDE;
	if (token_says(tokens_peek(tokens, 0), STR("Base")))
		return BASE;
	return token_says(tokens_peek(tokens, 0), STR("Candidate")) ? CAND : NO_SIDE;
}

static enum side side_named(struct str word)
{
	static const char *const names[][SIDES] = {
	        {"before", "after"}, {"base", "candidate"}, {"old", "new"}, {"baseline", "cand"}};
	for (size_t i = 0; i < LENGTH(names); i++)
		for (enum side side = BASE; side < SIDES; side++)
			if (str_equal_any_case(word, str_from(names[i][side])))
				return side;
	return NO_SIDE;
}

enum side tokens_side_hint(struct tokens *tokens)
{
	const struct token *next = tokens_peek(tokens, 1);
	if (next == NULL ||
	    !(next->word.starts_line || next->word.is_rule || tokens_totals(tokens, 1) > 0))
		return NO_SIDE;
	struct str word = without_emphasis(tokens_peek(tokens, 0)->word.text);
	return str_chop(&word, ":") ? side_named(without_emphasis(word)) : NO_SIDE;
}

/* Words that add nothing to a side's name, and the tags and log commands that make a title. */
static bool is_filler(struct str word)
{
	static const char *const fillers[] = {"output", "profile", "listing", "run",     "the",
	                                      "this",   "my",      "change",  "patch",   "commit",
	                                      "branch", "group",   "details", "summary", "strong",
	                                      "em",     "b",       "h",       "p"};
	for (size_t i = 0; i < LENGTH(fillers); i++)
		if (str_equal_any_case(word, str_from(fillers[i])))
			return true;
	return false;
}

struct title {
	enum side side;
	bool says_more;
};

/* False if the text shows that the line is no title of one side. */
static bool title_add(struct title *title, struct str text)
{
	while (text.len > 0) {
		struct str word = str_head(text, str_span(text, is_alpha));
		text = str_skip(text, word.len > 0 ? word.len : 1);
		if (word.len == 0 || is_filler(word))
			continue;
		enum side side = side_named(word);
		if (title->side == NO_SIDE ? side == NO_SIDE : side == other_side(title->side))
			return false;
		title->says_more |= side == NO_SIDE;
		title->side = side != NO_SIDE ? side : title->side;
	}
	return true;
}

enum side tokens_side_title(struct tokens *tokens, bool *is_sure)
{
	const struct word *first = &tokens_peek(tokens, 0)->word;
	if (!first->starts_line || is_amount(tokens_peek(tokens, 0)) ||
	    (first->text.len == 1 && is_amount(tokens_peek(tokens, 1))))
		return NO_SIDE;
	struct title title = {.side = NO_SIDE};
	bool is_marked = is_one_of(str_at(first->text, 0), "#*_=<[");
	bool in_aside = false;
	char last = '\0';
	const struct token *token = tokens_peek(tokens, 0);
	for (size_t n = 0;
	     token != NULL && (n == 0 || !(token->word.starts_line || token->word.is_rule));
	     token = tokens_peek(tokens, ++n)) {
		in_aside = in_aside || str_starts(token->word.text, "(");
		if (n == TITLE_WORDS || (!in_aside && !title_add(&title, token->word.text)))
			return NO_SIDE;
		last = str_last(token->word.text);
	}
	is_marked = is_marked || last == ':';
	*is_sure = !title.says_more;
	return is_marked || (*is_sure && !is_lower(str_at(first->text, 0))) ? title.side : NO_SIDE;
}
