#include "tokens.h"

enum {
	PERCENT_WORDS = 3, /* the most: "( 9.1%, 85.9%)" */
	KEPT_BYTES = 4096, /* a token's storage that is worth keeping for the next */
};

struct tokens *tokens_open(struct arena *arena, struct text *text)
{
	struct tokens *tokens = NEW(arena, struct tokens, 1);
	tokens->text = text;
	for (size_t i = 0; i < TOKEN_RING; i++)
		tokens->ring[i].storage.arena = arena;
	return tokens;
}

static struct token *token_at(struct tokens *tokens, size_t i)
{
	return &tokens->ring[(tokens->first + i) % TOKEN_RING];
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
static bool parse_percentages(struct str text, struct cell *cell)
{
	if (!str_eat(&text, "(") || !str_chop(&text, ")"))
		return false;
	for (; text.len > 0; cell->percentages++) {
		struct str field = str_next_field(&text, ',');
		double percent = 0;
		double precision = 0;
		if (!str_is(field, "n/a") &&
		    !(str_chop(&field, "%") && decimal_parse(field, &percent, &precision)))
			return false;
		if (cell->percentages == 0) {
			cell->percent = percent;
			cell->precision = precision;
		}
	}
	return cell->percentages > 0;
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
		struct cell cell = count->cell;
		if (is_cell(count) && cell.percentages == 0 &&
		    parse_percentages((struct str){joined + start, sizeof joined - start}, &cell)) {
			count->cell = cell;
			tokens->count -= words;
			return;
		}
	}
}

static void read_token(struct tokens *tokens)
{
	struct token *token = token_at(tokens, tokens->count);
	if (!text_word(tokens->text, &token->word)) {
		tokens->at_end = true;
		return;
	}
	if (token->storage.cap > KEPT_BYTES) {
		arena_release(token->storage.arena, token->storage.ptr);
		token->storage = (struct buf){.arena = token->storage.arena};
	}
	buf_set(&token->storage, token->word.text);
	struct str text = token->word.text = buf_str(&token->storage);
	token->cell = (struct cell){0};
	token->cell.syntax = str_is(text, ".") ? COUNT_OK : count_parse(text, &token->cell.count);
	tokens->count++;
	if (str_ends(text, "%)") || str_ends(text, "n/a)"))
		fold_percentages(tokens);
}

const struct token *tokens_peek(struct tokens *tokens, size_t ahead)
{
	while (tokens->count <= ahead + PERCENT_WORDS && !tokens->at_end)
		read_token(tokens);
	return ahead < tokens->count ? token_at(tokens, ahead) : NULL;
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
