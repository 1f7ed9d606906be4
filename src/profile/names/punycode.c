/*
 * Decodes Punycode (RFC 3492), with Rust's _ for its hyphen. The ASCII characters come first. Each
 * number after them says how far to step through all pairs of a character and a place, to reach the
 * next character to insert. The constants are the RFC's.
 */
#include "rust_v0.h"

enum {
	RADIX = 36,
	LEAST_THRESHOLD = 1,
	MOST_THRESHOLD = 26,
	SKEW = 38,
	FIRST_DAMPING = 700,
	FIRST_BIAS = 72,
	FIRST_CODE = 0x80,
	LAST_CODE = 0x10ffff,
	MAX_CHARACTERS = 256 /* ours, as inserting takes quadratic time */
};

static uint64_t next_bias(uint64_t step, size_t characters, bool is_first)
{
	uint64_t bias = 0;
	step /= is_first ? FIRST_DAMPING : 2;
	step += step / characters;
	for (; step > (RADIX - LEAST_THRESHOLD) * MOST_THRESHOLD / 2; bias += RADIX)
		step /= RADIX - LEAST_THRESHOLD;
	return bias + RADIX * step / (step + SKEW);
}

/* A digit below its place's threshold is the number's last. */
static bool read_step(struct str *text, uint64_t bias, uint64_t *step)
{
	*step = 0;
	for (uint64_t weight = 1, place = RADIX; weight <= UINT32_MAX; place += RADIX) {
		char c = str_at(*text, 0);
		if (!is_lower(c) && !is_digit(c))
			return false;
		*text = str_skip(*text, 1);
		uint64_t digit = (uint64_t)(is_lower(c) ? c - 'a' : c - '0' + 26);
		uint64_t threshold = place > bias ? place - bias : LEAST_THRESHOLD;
		threshold = threshold < MOST_THRESHOLD ? threshold : MOST_THRESHOLD;
		*step += digit * weight;
		if (digit < threshold)
			return true;
		weight *= RADIX - threshold;
	}
	return false;
}

bool punycode_decode(struct str text, struct buf *out)
{
	uint32_t codes[MAX_CHARACTERS];
	size_t count = 0;
	size_t divider = str_find_last_byte(text, '_');
	if (divider != NOT_FOUND) {
		for (; count < divider && count < MAX_CHARACTERS; count++)
			codes[count] = (unsigned char)text.ptr[count];
		text = str_skip(text, divider + 1);
	}
	if (text.len == 0)
		return false;
	for (uint64_t code = FIRST_CODE, bias = FIRST_BIAS, at = 0, step; text.len > 0; at++) {
		if (count == MAX_CHARACTERS || !read_step(&text, bias, &step))
			return false;
		count++;
		bias = next_bias(step, count, at == 0);
		code += (at + step) / count;
		at = (at + step) % count;
		if (code > LAST_CODE || (code >= 0xd800 && code <= 0xdfff))
			return false;
		memmove(codes + at + 1, codes + at, (count - 1 - (size_t)at) * sizeof *codes);
		codes[at] = (uint32_t)code;
	}
	for (size_t i = 0; i < count; i++)
		buf_add_utf8(out, codes[i]);
	return true;
}
