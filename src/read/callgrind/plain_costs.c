/*
 * Adds up runs of plain cost lines without decoding their positions. With one event, a line of up
 * to eight bytes is not even parsed twice: its bytes, as one integer, are the key to a small cache
 * of counts, the memo.
 */
#include "plain_costs.h"

enum {
	SAFE_DIGITS = 18
};

static inline size_t memo_slot(uint64_t text)
{
	return (size_t)(text * 0x9e3779b97f4a7c15U >> (64 - MEMO_BITS));
}

void plain_costs_reset(struct plain_costs *costs, size_t positions, size_t columns)
{
	if (costs->positions != positions)
		memset(costs->memo, 0, sizeof costs->memo);
	/* A NUL would otherwise match this slot while it is empty. It is never filled. */
	costs->memo[memo_slot(0)].text = UINT64_MAX;
	costs->positions = positions;
	costs->columns = columns;
}

static inline const char *parse_line(const struct plain_costs *costs, const char *p, size_t columns,
                                     uint64_t *counts)
{
	for (size_t field = 1;; field++, p++) {
		if (!starts_position(*p))
			return NULL;
		for (p++; *p >= '0';)
			p++;
		if (field == costs->positions)
			break;
		if (*p != ' ')
			return NULL;
	}
	size_t n = 0;
	for (; *p == ' ' && is_digit(p[1]) && n < columns; n++) {
		const char *digits = ++p;
		uint64_t count = 0;
		for (; is_digit(*p); p++)
			count = count * 10 + (uint64_t)(*p - '0');
		if (p - digits > SAFE_DIGITS)
			return NULL;
		counts[n] = count;
	}
	for (; n < columns; n++)
		counts[n] = 0;
	p += *p == ' ';
	return *p == '\n' ? p + 1 : NULL;
}

const char *plain_costs_line(const struct plain_costs *costs, const char *line, uint64_t *counts)
{
	return parse_line(costs, line, costs->columns, counts);
}

/* The first byte is the lowest, on any machine. Compilers make one load of this. */
static inline uint64_t eight_bytes(const char *at)
{
	const unsigned char *b = (const unsigned char *)at;
	return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
	       (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
	       (uint64_t)b[7] << 56;
}

/* The number of the lowest byte that has a bit set. */
static inline size_t lowest_byte(uint64_t bits)
{
#ifdef __GNUC__
	return (size_t)__builtin_ctzll(bits) / 8;
#else
	size_t n = 0;
	for (; (bits & 0xff) == 0; bits >>= 8)
		n++;
	return n;
#endif
}

/* Looking a line up takes no branch on its bytes, and those branches are what costs time. */
static inline const char *add_known_lines(const struct plain_costs *costs, const char *at,
                                          const char *last, uint64_t *sum, uint64_t *lines,
                                          struct memo *missed)
{
	for (; at <= last; ++*lines) {
		uint64_t word = eight_bytes(at);
		/* A newline lacks this bit, and digits, signs and spaces have it. */
		uint64_t stops = ~word & 0x2020202020202020U;
		/* The bytes up to the first such one, with all later ones masked off. */
		uint64_t text = word & ((stops ^ (stops - 1)) << 2 | 3);
		const struct memo *memo = &costs->memo[memo_slot(text)];
		if (memo->text != text) {
			/* A capital lacks it too, as in 0xA0, and ends no line. */
			missed->text = stops != 0 && at[lowest_byte(stops)] == '\n' ? text : 0;
			break;
		}
		*sum += memo->count;
		at += lowest_byte(stops) + 1;
	}
	return at;
}

/* For one event. Known lines have small counts, so they cannot overflow half the range. */
static uint64_t run_memoised(struct plain_costs *costs, const char **next, const char *last)
{
	const char *at = *next;
	uint64_t sum = costs->sums[0];
	uint64_t lines = 0;
	for (; sum < INT64_MAX / 2; lines++) {
		struct memo missed = {0};
		at = add_known_lines(costs, at, last, &sum, &lines, &missed);
		const char *after = parse_line(costs, at, 1, &missed.count);
		if (after == NULL)
			break;
		if (memo_slot(missed.text) != memo_slot(0))
			costs->memo[memo_slot(missed.text)] = missed;
		sum += missed.count;
		at = after;
	}
	costs->sums[0] = sum;
	*next = at;
	return lines;
}

uint64_t plain_costs_run(struct plain_costs *costs, struct str *text)
{
	const char *at = text->ptr;
	uint64_t counts[MAX_EVENTS];
	uint64_t lines = 0;
	if (costs->columns == 1 && text->len >= sizeof(uint64_t))
		lines = run_memoised(costs, &at, at + text->len - sizeof(uint64_t));
	for (const char *after; (after = plain_costs_line(costs, at, counts)) != NULL;
	     at = after, lines++) {
		uint64_t bits = 0;
		for (size_t i = 0; i < costs->columns; i++)
			bits |= costs->sums[i] + counts[i];
		if (bits > INT64_MAX)
			break;
		for (size_t i = 0; i < costs->columns; i++)
			costs->sums[i] += counts[i];
	}
	*text = str_skip(*text, (size_t)(at - text->ptr));
	return lines;
}
