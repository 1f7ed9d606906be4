/*
 * Takes lines off the stream and cleans each: markup.c, then margin.c. It notes each line's width
 * on the way, which is the evidence for wrapping.
 */
#include "lines.h"

#include "capacity.h"
#include "count.h"
#include "markup.h"

/* Takes a line off the stream or, from a long one, a piece that ends with a space. */
static bool take(struct lines *lines, struct piece *piece)
{
	struct stream *stream = lines->stream;
	for (;;) {
		struct str unused = stream_unused(stream);
		size_t end = str_find_byte(unused, '\n');
		piece->ends_line = end != NOT_FOUND;
		if (end == NOT_FOUND && unused.len >= STREAM_CHUNK / 2) {
			size_t space = str_find_last_byte(unused, ' ');
			end = space != NOT_FOUND ? space + 1 : NOT_FOUND;
		}
		if (end == NOT_FOUND && unused.len > MAX_NAME_BYTES)
			return fail_at(stream->diag, stream->input->path, piece->line,
			               "a word is longer than the limit of %d bytes",
			               MAX_NAME_BYTES);
		if (end == NOT_FOUND && stream_refill(stream))
			continue;
		piece->text = str_head(unused, end);
		stream->start += piece->text.len + piece->ends_line;
		return unused.len > 0;
	}
}

static uint64_t beyond_ascii(uint64_t bytes)
{
	return bytes & EACH_BYTE(0x80);
}

/* In UTF-8, every byte but 10xxxxxx starts a character. */
static size_t characters(struct str text)
{
	size_t n = str_span_eights(text, beyond_ascii);
	for (size_t i = n; i < text.len; i++)
		n += ((unsigned char)text.ptr[i] & 0xc0) != 0x80;
	return n;
}

/* With 2>&1, Perl's warnings land wherever its output buffer happened to end. */
static void remove_perl_warning(struct piece *piece)
{
	if (str_last(piece->text) != '.' || !str_has(piece->text, " line "))
		return;
	size_t at = str_find(piece->text, "Use of uninitialized value");
	if (at != NOT_FOUND) {
		piece->text.len = at;
		piece->ends_line = false;
	}
}

bool lines_count_idle(struct lines *lines, size_t bytes)
{
	lines->idle_bytes += bytes;
	if (lines->idle_bytes <= MAX_SKIPPED_BYTES && ++lines->idle_lines <= MAX_SKIPPED_LINES)
		return true;
	return fail(lines->stream->diag,
	            "%s: more unrelated text than the limit of %d MiB or %s lines",
	            lines->stream->input->path, MAX_SKIPPED_BYTES >> 20,
	            count_text(MAX_SKIPPED_LINES).text);
}

bool lines_next(struct lines *lines, struct piece *piece)
{
	*piece = (struct piece){.line = lines->line + 1, .starts_line = !lines->mid_line};
	if (!take(lines, piece) || !lines_count_idle(lines, piece->text.len))
		return false;
	lines->line += piece->ends_line;
	piece->width[AS_WRITTEN] = piece->text.len;
	piece->text = markup_remove(piece->text, &lines->scratch);
	if (piece->starts_line)
		piece->text = margin_remove(&lines->margin, piece->text);
	piece->text = markup_trim_tags(piece->text);
	remove_perl_warning(piece);
	piece->width[AS_SHOWN] = characters(piece->text);
	lines->mid_line = !piece->ends_line && (lines->mid_line || piece->text.len > 0);
	return true;
}
