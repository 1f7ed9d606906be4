/*
 * A gzip file is a series of members, whose texts are joined. Each has a header, DEFLATE data, and
 * the CRC-32 and length of its text. Zeros may follow the last, as tapes and some archivers pad.
 */
#include "gzip.h"

#include "base/capacity.h"
#include "inflate.h"

enum {
	METHOD_DEFLATE = 8,
	HAS_HEADER_CRC = 1 << 1,
	HAS_EXTRA = 1 << 2,
	HAS_NAME = 1 << 3,
	HAS_COMMENT = 1 << 4,
	RESERVED_FLAGS = 0xe0,

	CRC_STRIDE = 8,
	/* Profiles shrink to about a tenth; a file made to waste time, to a thousandth. */
	LARGEST_USUAL_RATIO = 100
};

struct gzip {
	struct inflater *inflater;
	struct str piece; /* unpacked, and not yet handed over */
	bool is_over;
	const char *damage;
	uint32_t crc, length; /* of the header or the text, so far */
	/* [n][b] is what the byte b adds to the CRC when n more bytes follow it. */
	uint32_t crc_table[CRC_STRIDE][256];
};

static void build_crc_table(struct gzip *gzip)
{
	for (uint32_t byte = 0; byte < 256; byte++) {
		uint32_t crc = byte;
		for (int bit = 0; bit < 8; bit++)
			crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
		gzip->crc_table[0][byte] = crc;
	}
	for (size_t n = 1; n < CRC_STRIDE; n++) {
		for (size_t byte = 0; byte < 256; byte++) {
			uint32_t crc = gzip->crc_table[n - 1][byte];
			gzip->crc_table[n][byte] = crc >> 8 ^ gzip->crc_table[0][crc & 0xff];
		}
	}
}

static void add_to_crc(struct gzip *gzip, const uint8_t *at, size_t size)
{
	uint32_t(*table)[256] = gzip->crc_table;
	uint32_t crc = ~gzip->crc;
	for (; size >= CRC_STRIDE; at += CRC_STRIDE, size -= CRC_STRIDE)
		crc = table[0][at[7]] ^ table[1][at[6]] ^ table[2][at[5]] ^ table[3][at[4]] ^
		      table[4][at[3] ^ crc >> 24] ^ table[5][at[2] ^ (crc >> 16 & 0xff)] ^
		      table[6][at[1] ^ (crc >> 8 & 0xff)] ^ table[7][at[0] ^ (crc & 0xff)];
	for (; size > 0; at++, size--)
		crc = crc >> 8 ^ table[0][*at ^ (crc & 0xff)];
	gzip->crc = ~crc;
}

static void damaged(struct gzip *gzip, const char *cause)
{
	if (gzip->damage == NULL)
		gzip->damage = cause;
	gzip->is_over = true;
}

/* The lowest byte comes first. All count towards the CRC, which a header may end with. */
static uint32_t read_number(struct gzip *gzip, unsigned bytes)
{
	uint32_t number = 0;
	for (unsigned i = 0; i < bytes; i++) {
		int next = inflate_plain_byte(gzip->inflater);
		if (next < 0) {
			damaged(gzip, "it is cut short");
			return 0;
		}
		uint8_t byte = (uint8_t)next;
		add_to_crc(gzip, &byte, 1);
		number |= (uint32_t)byte << 8 * i;
	}
	return number;
}

static void skip_bytes(struct gzip *gzip, uint32_t count)
{
	for (uint32_t i = 0; i < count; i++)
		read_number(gzip, 1);
}

static void skip_string(struct gzip *gzip)
{
	while (read_number(gzip, 1) != 0)
		continue;
}

/* From after the two bytes of the magic number. */
static void read_header(struct gzip *gzip)
{
	gzip->crc = 0;
	add_to_crc(gzip, (const uint8_t *)GZIP_MAGIC, 2);
	if (read_number(gzip, 1) != METHOD_DEFLATE)
		damaged(gzip, "its header names an unknown method");
	uint32_t flags = read_number(gzip, 1);
	if (flags & RESERVED_FLAGS)
		damaged(gzip, "its header has unknown flags");
	skip_bytes(gzip, 6); /* the time, the level and the system */
	if (flags & HAS_EXTRA)
		skip_bytes(gzip, read_number(gzip, 2));
	if (flags & HAS_NAME)
		skip_string(gzip);
	if (flags & HAS_COMMENT)
		skip_string(gzip);
	uint32_t crc = gzip->crc & 0xffff;
	if ((flags & HAS_HEADER_CRC) && read_number(gzip, 2) != crc)
		damaged(gzip, "its header's checksum is wrong");
	gzip->crc = gzip->length = 0;
	inflate_begin(gzip->inflater);
}

static void begin_member(struct gzip *gzip)
{
	int byte = inflate_plain_byte(gzip->inflater);
	if (byte == (uint8_t)GZIP_MAGIC[0] && read_number(gzip, 1) == (uint8_t)GZIP_MAGIC[1]) {
		read_header(gzip);
		return;
	}
	while (byte == 0)
		byte = inflate_plain_byte(gzip->inflater);
	if (byte > 0)
		damaged(gzip, "other bytes follow its end");
	gzip->is_over = true;
}

static void end_member(struct gzip *gzip)
{
	uint32_t crc = gzip->crc;
	if (inflate_damage(gzip->inflater) != NULL)
		damaged(gzip, inflate_damage(gzip->inflater));
	else if (read_number(gzip, 4) != crc)
		damaged(gzip, "its checksum is wrong");
	else if (read_number(gzip, 4) != gzip->length)
		damaged(gzip, "its stated length is wrong");
}

static bool next_piece(struct gzip *gzip)
{
	while (!gzip->is_over) {
		gzip->piece = inflate_next(gzip->inflater);
		add_to_crc(gzip, (const uint8_t *)gzip->piece.ptr, gzip->piece.len);
		gzip->length += (uint32_t)gzip->piece.len;
		if (gzip->piece.len > 0)
			return true;
		end_member(gzip);
		if (!gzip->is_over)
			begin_member(gzip);
	}
	return false;
}

struct gzip *gzip_open(struct arena *arena, const struct input *input, struct str start,
                       struct diag *diag)
{
	struct gzip *gzip = NEW(arena, struct gzip, 1);
	gzip->inflater = inflate_open(arena, input, start, diag);
	build_crc_table(gzip);
	begin_member(gzip);
	return gzip;
}

size_t gzip_read(struct gzip *gzip, char *into, size_t size)
{
	size_t got = 0;
	while (got < size && (gzip->piece.len > 0 || next_piece(gzip))) {
		struct str part = str_head(gzip->piece, size - got);
		memcpy(into + got, part.ptr, part.len);
		got += part.len;
		gzip->piece = str_skip(gzip->piece, part.len);
	}
	return got;
}

bool gzip_skip_rest(struct gzip *gzip)
{
	for (uint64_t skipped = 0; next_piece(gzip); skipped += gzip->piece.len)
		if (skipped > MAX_SKIPPED_BYTES &&
		    skipped / LARGEST_USUAL_RATIO > inflate_bytes_read(gzip->inflater))
			return false;
	return true;
}

const char *gzip_damage(const struct gzip *gzip)
{
	return gzip->damage;
}
