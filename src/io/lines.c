/* Whole lines from a stream, for the small files that people write by hand. */
#include "capacity.h"
#include "io.h"

static bool take_line(struct stream *stream, struct str *line)
{
	size_t searched = 0;
	size_t end = 0;
	while ((end = str_find_byte(str_skip(stream_unused(stream), searched), '\n')) ==
	       NOT_FOUND) {
		searched = stream_unused(stream).len;
		if (searched > MAX_NAME_BYTES)
			return fail(stream->diag, "%s: a line is longer than the limit of %d bytes",
			            stream->input->path, MAX_NAME_BYTES);
		if (!stream_refill(stream) && stream_unused(stream).len == searched) {
			*line = stream_unused(stream);
			stream->start += line->len;
			return line->len > 0;
		}
	}
	*line = str_head(stream_unused(stream), searched + end);
	stream->start += line->len + 1;
	return true;
}

bool stream_next_line(struct stream *stream, struct str *line)
{
	if (!take_line(stream, line))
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
