/* Whole lines from a stream. */
#include "base/capacity.h"
#include "base/stream.h"

bool stream_take_line(struct stream *stream, size_t most, struct str *line)
{
	size_t searched = 0;
	for (bool has_more = true;;) {
		struct str unused = stream_unused(stream);
		size_t end = str_find_byte(str_skip(unused, searched), '\n');
		bool has_newline = end != NOT_FOUND;
		if (has_newline || !has_more || unused.len > most) {
			*line = has_newline ? str_head(unused, searched + end) : unused;
			stream->start += line->len + has_newline;
			return has_newline;
		}
		searched = unused.len;
		has_more = stream_refill(stream) || stream_unused(stream).len > searched;
	}
}

bool stream_next_line(struct stream *stream, struct str *line)
{
	bool has_newline = stream_take_line(stream, MAX_NAME_BYTES, line);
	if (!has_newline && line->len > MAX_NAME_BYTES)
		return fail(stream->diag, "%s: a line is longer than the limit of %d bytes",
		            stream->input->path, MAX_NAME_BYTES);
	if (!has_newline && line->len == 0)
		return false;
	str_eat(line, "\xef\xbb\xbf"); /* the byte-order mark that Windows editors write */
	return true;
}

bool stream_open_text(struct stream *stream, const struct input *input, struct diag *diag)
{
	stream_open(stream, diag->arena, input, diag);
	return !diag->failed &&
	       (stream->content == CONTENT_TEXT || stream->content == CONTENT_EMPTY ||
	        fail(diag, "%s: not a text file", input->path));
}
