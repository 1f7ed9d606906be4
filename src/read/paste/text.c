/*
 * Raw profiles are large and hardly ever pasted, so cleaning each line would be wasted on them. We
 * clean the first chunk as a preview, and if that changes nothing, hand all lines over in place.
 */
#include "text.h"

#include "capacity.h"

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
		/*
		 * A colour code in a line such as "fn=..." is part of a name, and no sign of a log.
		 */
		written = str_head(written, piece.width[AS_WRITTEN]);
		text->is_damaged |= piece.text.len != written.len &&
		                    !(str_find_byte(written, '\033') != NOT_FOUND &&
		                      str_has(str_head(written, 4), "="));
		/* From the first function of a clean raw profile on, a quick search is enough. */
		if (!text->is_damaged && str_starts(piece.text, "fn=")) {
			struct str rest = stream_unused(&first_chunk);
			text->is_damaged = str_has(rest, "&lt;") || str_has(rest, "&amp;") ||
			                   str_has(rest, "\xc2\xa0");
			buf_add(&text->preview, rest);
			break;
		}
	}
}

void text_open(struct text *text, struct arena *arena, const struct input *input, struct diag *diag)
{
	*text = (struct text){.arena = arena,
	                      .lines = {.stream = &text->stream, .scratch.arena = arena},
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
