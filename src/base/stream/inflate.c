/*
 * DEFLATE data is a series of blocks. A block is either stored as it is, or a series of Huffman
 * codes, each for a literal byte or for a copy of earlier output: a length, then a distance back.
 *
 * We pull input whenever bits run short, so decoding pauses only between symbols, once a piece of
 * output is full. The output buffer keeps the last 32 KiB before each piece for copies to reach.
 * A code is decoded by looking its first bits up in a table; the rare longer ones go bit by bit.
 * Past the end of the input all bits read as zero and their count goes negative, so one test for
 * each symbol notices a file that is cut short.
 */
#include "inflate.h"

#include "base/stream.h"

enum {
	HISTORY = 32 << 10,
	LONGEST_COPY = 258,
	WORD = 8, /* bytes that are loaded or copied at once */
	LONGEST_CODE = 15,
	TABLE_BITS = 10,
	BITS_FOR_A_COPY = 48, /* two codes, and 5 and 13 extra bits */

	END_OF_BLOCK = 256,
	LAST_LENGTH = 285,
	LAST_DISTANCE = 29,
	LITERAL_SYMBOLS = 288,
	DISTANCE_SYMBOLS = 32,
	NO_SYMBOL = LITERAL_SYMBOLS
};

struct huffman {
	uint16_t table[1 << TABLE_BITS];   /* symbol << 4 | length, or 0 for a longer code */
	uint16_t counts[LONGEST_CODE + 1]; /* of the codes of each length */
	uint16_t symbols[LITERAL_SYMBOLS]; /* in the order of their codes */
};

struct codes {
	struct huffman literals, distances;
};

struct bits {
	uint64_t value; /* the next bit is the lowest */
	int count;
	const uint8_t *next, *end;
};

struct inflater {
	const struct input *input;
	struct diag *diag;
	struct bits bits;
	uint64_t bytes_read;
	bool is_input_over;
	const char *damage;

	bool is_in_block, is_last_block;
	const struct codes *codes; /* NULL in a stored block */
	unsigned stored_left;
	struct codes fixed, dynamic;

	size_t out_len;
	uint8_t in[STREAM_CHUNK];
	uint8_t out[HISTORY + STREAM_CHUNK + LONGEST_COPY + WORD];
};

static bool damaged(struct inflater *inflater, const char *cause)
{
	if (inflater->damage == NULL)
		inflater->damage = inflater->bits.count < 0 ? "it is cut short" : cause;
	return false;
}

static void load_bytes(struct inflater *inflater)
{
	struct bits *bits = &inflater->bits;
	while (bits->count < BITS_FOR_A_COPY) {
		if (bits->next < bits->end) {
			bits->value |= (uint64_t)*bits->next++ << bits->count;
			bits->count += 8;
			continue;
		}
		if (inflater->is_input_over)
			return;
		size_t got =
		        source_read(inflater->input, inflater->in, STREAM_CHUNK, inflater->diag);
		inflater->is_input_over = got < STREAM_CHUNK;
		inflater->bytes_read += got;
		bits->next = inflater->in;
		bits->end = inflater->in + got;
	}
}

/* Bits above the count may be set, but only to what the next load will put there again. */
static inline void load_word(struct bits *bits)
{
	int bytes = (63 - bits->count) >> 3;
	bits->value |= eight_bytes(bits->next) << bits->count;
	bits->next += bytes;
	bits->count += bytes * 8;
}

static inline unsigned take(struct bits *bits, unsigned count)
{
	unsigned taken = (unsigned)bits->value & ((1U << count) - 1);
	bits->value >>= count;
	bits->count -= (int)count;
	return taken;
}

static unsigned read_bits(struct inflater *inflater, unsigned count)
{
	load_bytes(inflater);
	return take(&inflater->bits, count);
}

static void skip_to_byte(struct bits *bits)
{
	if (bits->count > 0)
		take(bits, (unsigned)bits->count % 8);
}

static unsigned reversed(unsigned code, unsigned length)
{
	unsigned result = 0;
	for (unsigned i = 0; i < length; i++)
		result = result << 1 | (code >> i & 1);
	return result;
}

/* False unless the lengths use up all codes. A lone code of one bit, or none, is allowed too. */
static bool build(struct huffman *huffman, const uint8_t *lengths, unsigned symbols)
{
	*huffman = (struct huffman){0};
	for (unsigned symbol = 0; symbol < symbols; symbol++)
		huffman->counts[lengths[symbol]]++;
	unsigned next_code[LONGEST_CODE + 1] = {0};
	unsigned next_place[LONGEST_CODE + 1] = {0};
	unsigned code = 0;
	unsigned used = 0;
	for (unsigned length = 1; length <= LONGEST_CODE; length++) {
		next_code[length] = code * 2;
		next_place[length] = used;
		code = code * 2 + huffman->counts[length];
		used += huffman->counts[length];
	}
	if (code != 1U << LONGEST_CODE && (used > 1 || used != huffman->counts[1]))
		return false;
	for (unsigned symbol = 0; symbol < symbols; symbol++) {
		unsigned length = lengths[symbol];
		if (length == 0)
			continue;
		huffman->symbols[next_place[length]++] = (uint16_t)symbol;
		if (length > TABLE_BITS)
			continue;
		for (unsigned at = reversed(next_code[length]++, length); at < 1U << TABLE_BITS;
		     at += 1U << length)
			huffman->table[at] = (uint16_t)(symbol << 4 | length);
	}
	return true;
}

/* Returns what a table entry would hold. The codes of one length are consecutive numbers. */
static unsigned find_long_code(const struct huffman *huffman, uint64_t value)
{
	unsigned offset = 0;
	unsigned place = 0;
	for (unsigned length = 1; length <= LONGEST_CODE; length++, value >>= 1) {
		offset = offset * 2 + (unsigned)(value & 1);
		if (offset < huffman->counts[length])
			return (unsigned)huffman->symbols[place + offset] << 4 | length;
		offset -= huffman->counts[length];
		place += huffman->counts[length];
	}
	return NO_SYMBOL << 4 | 1;
}

static inline unsigned take_symbol(struct bits *bits, const struct huffman *huffman)
{
	unsigned entry = huffman->table[bits->value & ((1U << TABLE_BITS) - 1)];
	if (entry == 0)
		entry = find_long_code(huffman, bits->value);
	take(bits, entry & 15);
	return entry >> 4;
}

static void build_fixed_codes(struct codes *codes)
{
	uint8_t lengths[LITERAL_SYMBOLS];
	for (unsigned symbol = 0; symbol < LITERAL_SYMBOLS; symbol++)
		lengths[symbol] = symbol < 144 || symbol >= 280 ? 8 : symbol < 256 ? 9 : 7;
	build(&codes->literals, lengths, LITERAL_SYMBOLS);
	memset(lengths, 5, DISTANCE_SYMBOLS);
	build(&codes->distances, lengths, DISTANCE_SYMBOLS);
}

/* The lengths of a block's codes are themselves coded, with 16, 17 and 18 standing for runs. */
static bool read_dynamic_codes(struct inflater *inflater)
{
	static const uint8_t order[] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
	                                11, 4,  12, 3, 13, 2, 14, 1, 15};
	unsigned literals = 257 + read_bits(inflater, 5);
	unsigned distances = 1 + read_bits(inflater, 5);
	unsigned given = 4 + read_bits(inflater, 4);
	uint8_t lengths[LITERAL_SYMBOLS + DISTANCE_SYMBOLS] = {0};
	for (unsigned i = 0; i < given; i++)
		lengths[order[i]] = (uint8_t)read_bits(inflater, 3);
	struct huffman of_lengths;
	if (literals > LAST_LENGTH + 1 || !build(&of_lengths, lengths, LENGTH(order)))
		return false;
	for (unsigned at = 0; at < literals + distances;) {
		load_bytes(inflater);
		unsigned symbol = take_symbol(&inflater->bits, &of_lengths);
		if (symbol == NO_SYMBOL || (symbol == 16 && at == 0))
			return false;
		unsigned length = symbol < 16 ? symbol : symbol == 16 ? lengths[at - 1] : 0;
		unsigned run = symbol < 16    ? 1
		               : symbol == 16 ? 3 + read_bits(inflater, 2)
		               : symbol == 17 ? 3 + read_bits(inflater, 3)
		                              : 11 + read_bits(inflater, 7);
		if (at + run > literals + distances)
			return false;
		memset(lengths + at, (int)length, run);
		at += run;
	}
	return lengths[END_OF_BLOCK] > 0 && build(&inflater->dynamic.literals, lengths, literals) &&
	       build(&inflater->dynamic.distances, lengths + literals, distances);
}

static void begin_block(struct inflater *inflater)
{
	inflater->is_in_block = true;
	inflater->is_last_block = read_bits(inflater, 1);
	switch (read_bits(inflater, 2)) {
	case 0:
		inflater->codes = NULL;
		skip_to_byte(&inflater->bits);
		inflater->stored_left = read_bits(inflater, 16);
		if ((inflater->stored_left ^ read_bits(inflater, 16)) != 0xffff)
			damaged(inflater, "a stored block has two different lengths");
		break;
	case 1:
		inflater->codes = &inflater->fixed;
		break;
	case 2:
		inflater->codes = &inflater->dynamic;
		if (!read_dynamic_codes(inflater))
			damaged(inflater, "a block's table of codes is invalid");
		break;
	default:
		damaged(inflater, "a block is of an unknown type");
	}
}

static void copy_stored(struct inflater *inflater, size_t limit)
{
	for (; inflater->stored_left > 0 && inflater->out_len < limit; inflater->stored_left--) {
		unsigned byte = read_bits(inflater, 8);
		if (inflater->bits.count < 0)
			return;
		inflater->out[inflater->out_len++] = (uint8_t)byte;
	}
	inflater->is_in_block = inflater->stored_left > 0;
}

/* After the first eight, each four symbols have one more extra bit than the four before. */
static inline unsigned take_length(struct bits *bits, unsigned symbol)
{
	unsigned n = symbol - (END_OF_BLOCK + 1);
	if (n < 8 || symbol == LAST_LENGTH)
		return n < 8 ? 3 + n : LONGEST_COPY;
	unsigned extra = n / 4 - 1;
	return 3 + ((4 + n % 4) << extra) + take(bits, extra);
}

/* Likewise, in twos. It is farther than any output reaches if the symbol is invalid. */
static inline size_t take_distance(struct bits *bits, unsigned symbol)
{
	if (symbol < 4 || symbol > LAST_DISTANCE)
		return symbol < 4 ? 1 + symbol : SIZE_MAX;
	unsigned extra = symbol / 2 - 1;
	return 1 + ((2 + symbol % 2) << extra) + take(bits, extra);
}

/* A copy may overlap its own output, which repeats it. It may write up to a word too much. */
static inline void copy_back(uint8_t *to, size_t distance, size_t length)
{
	const uint8_t *from = to - distance;
	if (distance >= WORD)
		for (size_t i = 0; i < length; i += WORD)
			memcpy(to + i, from + i, WORD);
	else
		for (size_t i = 0; i < length; i++)
			to[i] = from[i];
}

/* The state is held in locals, as each byte written might otherwise be taken to change it. */
static void decode_symbols(struct inflater *inflater, size_t limit)
{
	const struct codes *codes = inflater->codes;
	struct bits bits = inflater->bits;
	size_t len = inflater->out_len;
	const char *damage = NULL;
	while (len < limit) {
		if (bits.end - bits.next >= WORD) {
			load_word(&bits);
		} else {
			inflater->bits = bits;
			load_bytes(inflater);
			bits = inflater->bits;
		}
		unsigned symbol = take_symbol(&bits, &codes->literals);
		if (symbol > LAST_LENGTH || bits.count < 0) {
			damage = "a block holds an invalid code";
			break;
		}
		if (symbol < END_OF_BLOCK) {
			inflater->out[len++] = (uint8_t)symbol;
			continue;
		}
		if (symbol == END_OF_BLOCK) {
			inflater->is_in_block = false;
			break;
		}
		size_t length = take_length(&bits, symbol);
		size_t distance = take_distance(&bits, take_symbol(&bits, &codes->distances));
		if (distance > len || bits.count < 0) {
			damage = "a block refers to text before the start";
			break;
		}
		copy_back(inflater->out + len, distance, length);
		len += length;
	}
	inflater->bits = bits;
	inflater->out_len = len;
	if (damage != NULL)
		damaged(inflater, damage);
}

struct inflater *inflate_open(struct arena *arena, const struct input *input, struct str start,
                              struct diag *diag)
{
	struct inflater *inflater = NEW(arena, struct inflater, 1);
	inflater->input = input;
	inflater->diag = diag;
	memcpy(inflater->in, start.ptr, start.len);
	inflater->bits = (struct bits){.next = inflater->in, .end = inflater->in + start.len};
	inflater->bytes_read = start.len;
	inflater->is_input_over = start.len < STREAM_CHUNK;
	build_fixed_codes(&inflater->fixed);
	return inflater;
}

void inflate_begin(struct inflater *inflater)
{
	inflater->is_in_block = inflater->is_last_block = false;
	inflater->out_len = 0;
}

struct str inflate_next(struct inflater *inflater)
{
	if (inflater->out_len > HISTORY) {
		memmove(inflater->out, inflater->out + inflater->out_len - HISTORY, HISTORY);
		inflater->out_len = HISTORY;
	}
	size_t start = inflater->out_len;
	size_t limit = start + STREAM_CHUNK;
	while (inflater->damage == NULL && inflater->out_len < limit &&
	       (inflater->is_in_block || !inflater->is_last_block)) {
		if (!inflater->is_in_block)
			begin_block(inflater);
		else if (inflater->codes == NULL)
			copy_stored(inflater, limit);
		else
			decode_symbols(inflater, limit);
		if (inflater->bits.count < 0)
			damaged(inflater, "it is cut short");
	}
	return (struct str){(const char *)inflater->out + start, inflater->out_len - start};
}

const char *inflate_damage(const struct inflater *inflater)
{
	return inflater->damage;
}

int inflate_plain_byte(struct inflater *inflater)
{
	skip_to_byte(&inflater->bits);
	load_bytes(inflater);
	return inflater->bits.count >= 8 ? (int)take(&inflater->bits, 8) : -1;
}

uint64_t inflate_bytes_read(const struct inflater *inflater)
{
	return inflater->bytes_read;
}
