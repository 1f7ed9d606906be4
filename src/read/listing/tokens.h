/* A listing as words and amounts, with lookahead. Lines and collapsed text look alike from here. */
#ifndef CGDELTA_READ_LISTING_TOKENS_H
#define CGDELTA_READ_LISTING_TOKENS_H

#include "base/capacity.h"
#include "profile/profile.h"
#include "unwrap.h"

struct word {
	struct str text;
	uint64_t line;
	bool follows_gap; /* a tab, or more than one blank, stands before it */
	bool starts_line; /* one of the listing's own lines, not one that wrapping made */
	bool ends_input;  /* nothing follows, not even a newline, so it may be cut short */
	bool is_rule;     /* a long run of dashes */
	bool ends_block;  /* a code fence, a closing tag or the like */
};

/* Where the splitting of pieces into words has got to. */
struct words {
	struct text *text;
	struct unwrap unwrap;
	struct piece piece; /* what is left of the one in hand */
	bool at_line_start;
	struct buf out, scratch;
	/* How much of "> Events ...:" the last words have spelt, in mid-line. */
	enum {
		NO_QUOTING,
		AFTER_MARK,
		AFTER_EVENTS
	} quoting;
};

/* A count, and the one or two percentages after it: "4,129 ( 9.46%)". */
struct amount {
	enum count_syntax syntax; /* COUNT_MALFORMED for an ordinary word */
	int64_t count;
	size_t percentages;
	double percent;
	double precision; /* of the percentage as printed; 0 if it reads "n/a" */
};

struct token {
	struct word word;
	struct amount amount;
	struct buf storage;
};

enum {
	TOKEN_RING = 2 * MAX_EVENTS,
	PERCENT_WORDS = 3, /* the most that can follow a count: "( 9.1%, 85.9%)" */
};

struct tokens {
	struct words words;
	struct token ring[TOKEN_RING];
	size_t first, count;
	bool at_end;
};

struct tokens *tokens_open(struct text *text);

/* Reads on until the token `ahead` is final: no later word can be a percentage of it. */
void tokens_fill(struct tokens *tokens, size_t ahead);

static inline struct token *token_at(struct tokens *tokens, size_t i)
{
	return &tokens->ring[(tokens->first + i) % TOKEN_RING];
}

/* Up to a few more than MAX_EVENTS ahead. NULL past the end. Lasts until it is skipped. */
static inline const struct token *tokens_peek(struct tokens *tokens, size_t ahead)
{
	if (tokens->count <= ahead + PERCENT_WORDS)
		tokens_fill(tokens, ahead);
	return ahead < tokens->count ? token_at(tokens, ahead) : NULL;
}

void tokens_skip(struct tokens *tokens, size_t count);

/* How many tokens spell the phrase from `ahead` on, or 0 if they do not. */
size_t tokens_match(struct tokens *tokens, size_t ahead, const char *phrase);

/* How many amounts there are from `ahead` on, up to one more than MAX_EVENTS. */
size_t tokens_amounts(struct tokens *tokens, size_t ahead);

/* The same if "PROGRAM TOTALS" follows them, or else 0. */
size_t tokens_totals(struct tokens *tokens, size_t ahead);

/* The side that "Base output:" or "Candidate output:" names, if that comes next; or NO_SIDE. */
enum side tokens_side_label(struct tokens *tokens);

/* The same for a word such as "After:" before a line break or totals: weaker evidence. */
enum side tokens_side_hint(struct tokens *tokens);

/*
 * The same for a line that is a title, such as "## After" or "**Before my change**". It is sure if
 * it says nothing but the side; "## New results" might be the title of both.
 */
enum side tokens_side_title(struct tokens *tokens, bool *is_sure);

static inline bool is_amount(const struct token *token)
{
	return token != NULL && token->amount.syntax != COUNT_MALFORMED;
}

/* A decimal such as 99.5, whatever the locale. */
bool decimal_parse(struct str text, double *value, double *precision);

#endif
