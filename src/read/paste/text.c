/*
 * Takes lines off the stream and cleans each, with markup.c and then margin.c. It notes each line's
 * width on the way, which is the evidence for wrapping.
 *
 * Raw profiles are large and hardly ever pasted, so cleaning each line would be wasted on them. We
 * clean the first chunk as a preview, and if that changes nothing, text_lines() hands all lines
 * over in place. A raw profile's names are no evidence either way: its reader cleans each of them,
 * so that a name reads the same wherever it stands.
 */
#include "text.h"

#include "base/capacity.h"
#include "base/count.h"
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

/* Counts text in which the parser may find nothing, and fails once there is too much of it. */
static bool lines_count_idle(struct lines *lines, size_t bytes)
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

/* Such as "fn=main" or "cfi=(2) a.c". */
static bool sets_a_name(struct str line)
{
	size_t key = str_span(str_head(line, strlen("frfn")), is_alnum);
	return key >= 2 && str_at(line, key) == '=';
}

static bool has_odd_spaces_between_counts(struct str lines)
{
	if (!str_has(lines, "\xc2\xa0"))
		return false;
	while (lines.len > 0) {
		struct str line = str_next_field(&lines, '\n');
		if (is_digit(str_at(line, 0)) && str_has(line, "\xc2\xa0"))
			return true;
	}
	return false;
}

/* Cleans a copy of the first chunk, leaving the stream as it is. */
static void make_preview(struct text *text, struct arena *arena)
{
	struct stream first_chunk = text->stream;
	first_chunk.at_end = true;
	struct lines lines = {.stream = &first_chunk, .scratch.arena = arena};
	for (struct piece piece; first_chunk.start < first_chunk.window.len;) {
		struct str written = stream_unused(&first_chunk);
		if (!lines_next(&lines, &piece))
			break;
		buf_add(&text->preview, piece.text);
		if (piece.ends_line)
			buf_add_byte(&text->preview, '\n');
		written = str_head(written, piece.width[AS_WRITTEN]);
		text->is_damaged |= piece.text.len != written.len && !sets_a_name(written);
		/* From the first function of a clean raw profile on, a quick search is enough. */
		if (!text->is_damaged && str_starts(piece.text, "fn=")) {
			struct str rest = stream_unused(&first_chunk);
			text->is_damaged = has_odd_spaces_between_counts(rest);
			buf_add(&text->preview, rest);
			break;
		}
	}
}

void text_open(struct text *text, struct arena *arena, const struct input *input, struct diag *diag)
{
	*text = (struct text){.arena = arena,
	                      .lines = {.stream = &text->stream,
	                                .line = input->lines_before,
	                                .scratch.arena = arena},
	                      .preview.arena = arena,
	                      .out.arena = arena};
	stream_open(&text->stream, arena, input, diag);
	make_preview(text, arena);
}

void text_note_progress(struct text *text)
{
	text->lines.idle_bytes = text->lines.idle_lines = 0;
}

bool text_too_long(const struct text *text, const char *what)
{
	return fail(text->stream.diag, "%s: a %s is longer than the limit of %d bytes",
	            text->stream.input->path, what, MAX_NAME_BYTES);
}

static bool cleaned_line(struct text *text, struct str *line)
{
	struct piece piece = {0};
	text->out.len = 0;
	while (!piece.ends_line && lines_next(&text->lines, &piece)) {
		buf_add(&text->out, piece.text);
		if (text->out.len > MAX_NAME_BYTES)
			return text_too_long(text, "line");
	}
	if (!piece.ends_line && text->out.len == 0)
		return false;
	text->lacks_final_newline = !piece.ends_line;
	buf_add_byte(&text->out, '\n');
	*line = (struct str){buf_terminated(&text->out), text->out.len};
	return true;
}

/* All the whole lines in the stream's window, with a NUL written after them for the time being. */
static bool lines_in_place(struct text *text, struct str *lines)
{
	struct stream *stream = &text->stream;
	if (text->covered_at != NULL)
		*text->covered_at = text->covered;
	text->covered_at = NULL;
	for (;;) {
		struct str unused = stream_unused(stream);
		size_t last = str_find_last_byte(unused, '\n');
		if (last != NOT_FOUND) {
			buf_terminated(&stream->window);
			*lines = str_head(stream_unused(stream), last + 1);
			stream->start += lines->len;
			text->covered_at = stream->window.ptr + stream->start;
			text->covered = *text->covered_at;
			*text->covered_at = '\0';
			return lines_count_idle(&text->lines, lines->len);
		}
		if (unused.len > MAX_NAME_BYTES)
			return text_too_long(text, "line");
		if (stream_refill(stream))
			continue;
		if (unused.len == 0)
			return false;
		text->lacks_final_newline = true;
		buf_add_byte(&stream->window, '\n');
	}
}

bool text_lines(struct text *text, struct str *lines)
{
	return text->is_damaged ? cleaned_line(text, lines) : lines_in_place(text, lines);
}
