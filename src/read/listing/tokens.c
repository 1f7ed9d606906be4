/*
 * A ring of the next words, in which a count and the percentages after it are folded into one
 * token, an amount. Also the phrases that say which side a listing is.
 */
#include "tokens.h"

enum {
	KEPT_BYTES = 4096, /* a token's storage that is worth keeping for the next */
};

struct tokens *tokens_open(struct arena *arena, struct text *text)
{
	struct tokens *tokens = NEW(arena, struct tokens, 1);
	words_open(&tokens->words, text);
	for (size_t i = 0; i < TOKEN_RING; i++)
		tokens->ring[i].storage.arena = arena;
	return tokens;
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
static void fold_percentages(struct tokens *tokens)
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
		fold_percentages(tokens);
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

/* Markdown's, as in **Before:** */
static bool is_emphasis(char c)
{
	return c == '*' || c == '_';
}

static bool token_says(const struct token *token, struct str word)
{
	if (token == NULL)
		return false;
	struct str text = str_skip(token->word.text, str_span(token->word.text, is_emphasis));
	text.len -= str_span_back(text, is_emphasis);
	return str_equal_any_case(text, word);
}

enum side tokens_side_label(struct tokens *tokens)
{
	if (!token_says(tokens_peek(tokens, 1), STR("output:")))
		return NO_SIDE;
	if (token_says(tokens_peek(tokens, 0), STR("Base")))
		return BASE;
	return token_says(tokens_peek(tokens, 0), STR("Candidate")) ? CAND : NO_SIDE;
}

enum side tokens_side_hint(struct tokens *tokens)
{
	static const char *const hints[][SIDES] = {{"before:", "after:"},
	                                           {"base:", "candidate:"},
	                                           {"old:", "new:"},
	                                           {"baseline:", "cand:"}};
	const struct token *next = tokens_peek(tokens, 1);
	if (next == NULL || !(next->word.starts_line || next->word.is_rule))
		return NO_SIDE;
	for (size_t i = 0; i < LENGTH(hints); i++)
		for (enum side side = BASE; side < SIDES; side++)
			if (token_says(tokens_peek(tokens, 0), str_from(hints[i][side])))
				return side;
	return NO_SIDE;
}
