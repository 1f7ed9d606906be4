/*
 * Each chunk passes through three steps: read_chunk() fetches its bytes, unpacked if they are gzip,
 * decode_utf16() makes them UTF-8 if they are not, and unify_line_ends() leaves only "\n". The
 * first chunk decides what each has to do.
 */
#include "base/stream.h"

#include "base/capacity.h"
#include "gzip.h"

static void read_chunk(struct stream *stream, struct buf *into)
{
	char *at = buf_reserve(into, STREAM_CHUNK);
	size_t got = stream->gzip != NULL
	                     ? gzip_read(stream->gzip, at, STREAM_CHUNK)
	                     : source_read(stream->input, at, STREAM_CHUNK, stream->diag);
	into->len += got;
	stream->at_end = got < STREAM_CHUNK;
}

static uint32_t unit_at(const struct stream *stream, size_t at)
{
	const unsigned char *bytes = (const unsigned char *)stream->undecoded.ptr + at;
	size_t high = stream->encoding == ENCODING_UTF16_LE;
	return (uint32_t)bytes[high] << 8 | bytes[1 - high];
}

static void decode_utf16(struct stream *stream)
{
	struct buf *units = &stream->undecoded;
	size_t at = 0;
	for (; at + 2 <= units->len; at += 2) {
		uint32_t code = unit_at(stream, at);
		if (code >> 10 == 0xd800 >> 10) {
			if (at + 4 > units->len)
				break;
			uint32_t low = unit_at(stream, at + 2);
			if (low >> 10 == 0xdc00 >> 10) {
				code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
				at += 2;
			}
		}
		buf_add_utf8(&stream->window, code);
	}
	memmove(units->ptr, units->ptr + at, units->len - at);
	units->len -= at;
}

/* Whether lines end in a lone carriage return. In other files, one may be part of a name. */
static bool uses_lone_returns(struct str text)
{
	if (str_find_byte(text, '\r') == NOT_FOUND)
		return false;
	size_t lone = 0, newlines = 0;
	for (size_t i = 0; i < text.len; i++) {
		lone += text.ptr[i] == '\r' && !is_one_of(str_at(text, i + 1), "\r\n");
		newlines += text.ptr[i] == '\n';
	}
	return lone > 1 && lone * 4 > newlines;
}

static void unify_line_ends(struct stream *stream, size_t from)
{
	struct buf *window = &stream->window;
	if (!stream->after_return && !str_has(str_skip(buf_str(window), from), "\r"))
		return;
	size_t kept = from;
	for (size_t i = from; i < window->len; i++) {
		char c = window->ptr[i];
		if (stream->lone_returns_end_lines) {
			if (c != '\n' || !stream->after_return)
				window->ptr[kept++] = (char)(c == '\r' ? '\n' : c);
		} else {
			while (c == '\n' && kept > 0 && window->ptr[kept - 1] == '\r')
				kept--;
			window->ptr[kept++] = c;
		}
		stream->after_return = c == '\r';
	}
	window->len = kept;
	if (stream->at_end && kept > 0 && window->ptr[kept - 1] == '\r')
		window->ptr[kept - 1] = '\n';
}

static const struct compression *find_compression(struct str start)
{
	static const struct compression known[] = {
	        {GZIP_MAGIC, "gzip twice", "gzip -dc"}, {"BZh9", "bzip2", "bzip2 -dc"},
	        {"\xfd\x37zXZ", "xz", "xz -dc"},        {"\x28\xb5\x2f\xfd", "zstd", "zstd -dc"},
	        {"\x04\x22\x4d\x18", "lz4", "lz4 -dc"}, {"PK\x03\x04", "zip", "unzip -p"},
	};
	for (size_t i = 0; i < LENGTH(known); i++)
		if (str_starts(start, known[i].magic))
			return &known[i];
	return NULL;
}

static enum encoding find_encoding(struct str start)
{
	if (str_starts(start, "\xff\xfe"))
		return ENCODING_UTF16_LE;
	if (str_starts(start, "\xfe\xff"))
		return ENCODING_UTF16_BE;
	/* With no byte-order mark, every other byte of ASCII is zero. */
	enum {
		SAMPLE = 32
	};
	size_t zeros[2] = {0, 0};
	for (size_t i = 0; i < SAMPLE && i < start.len; i++)
		zeros[i % 2] += start.ptr[i] == '\0';
	if (zeros[0] + zeros[1] != SAMPLE / 2 || zeros[0] * zeros[1] != 0)
		return ENCODING_BYTES;
	return zeros[1] > 0 ? ENCODING_UTF16_LE : ENCODING_UTF16_BE;
}

static enum content classify(const struct stream *stream)
{
	struct str text = stream_unused(stream);
	str_eat(&text, "\xef\xbb\xbf");
	if (stream->compression != NULL)
		return CONTENT_COMPRESSED;
	if (stream->at_end && str_span(text, is_space) == text.len)
		return CONTENT_EMPTY;
	struct str sample = str_head(text, 1024);
	size_t controls = 0;
	for (size_t i = 0; i < sample.len; i++)
		controls += (unsigned char)sample.ptr[i] < ' ' &&
		            !is_one_of(sample.ptr[i], "\t\n\r\033");
	return controls > 3 && controls > sample.len / 16 ? CONTENT_BINARY : CONTENT_TEXT;
}

void stream_open(struct stream *stream, struct arena *arena, const struct input *input,
                 struct diag *diag)
{
	*stream = (struct stream){.input = input,
	                          .diag = diag,
	                          .window.arena = arena,
	                          .undecoded.arena = arena,
	                          .packed_diag.arena = arena};
	read_chunk(stream, &stream->window);
	if (!diag->failed && str_starts(stream_unused(stream), GZIP_MAGIC)) {
		stream->gzip = gzip_open(arena, input, stream_unused(stream), &stream->packed_diag);
		stream->window.len = 0;
		read_chunk(stream, &stream->window);
	}
	stream->compression = find_compression(stream_unused(stream));
	stream->encoding = find_encoding(stream_unused(stream));
	if (stream->encoding != ENCODING_BYTES) {
		buf_set(&stream->undecoded, stream_unused(stream));
		stream->window.len = 0;
		decode_utf16(stream);
	}
	stream->lone_returns_end_lines = uses_lone_returns(stream_unused(stream));
	unify_line_ends(stream, 0);
	stream->content = classify(stream);
}

bool stream_refill(struct stream *stream)
{
	if (stream->at_end)
		return false;
	struct str unused = stream_unused(stream);
	memmove(stream->window.ptr, unused.ptr, unused.len);
	stream->window.len = unused.len;
	stream->start = 0;
	if (stream->encoding == ENCODING_BYTES) {
		read_chunk(stream, &stream->window);
	} else {
		read_chunk(stream, &stream->undecoded);
		decode_utf16(stream);
	}
	unify_line_ends(stream, unused.len);
	return true;
}

bool stream_finish(struct stream *stream)
{
	if (stream->gzip == NULL)
		return true;
	const char *path = stream->input->path;
	if (!gzip_skip_rest(stream->gzip))
		return fail(stream->diag, "%s: more unrelated text than the limit of %d MiB", path,
		            MAX_SKIPPED_BYTES >> 20);
	if (gzip_damage(stream->gzip) != NULL)
		fail(&stream->packed_diag, "%s: the gzip file is damaged: %s", path,
		     gzip_damage(stream->gzip));
	if (!stream->packed_diag.failed)
		return true;
	/* Whatever the parser made of damaged text is a consequence, and gives way to the cause. */
	stream->diag->failed = false;
	diag_append(stream->diag, &stream->packed_diag, STR(""));
	return false;
}
