/*
 * Tells folded stacks from other text. Any sentence that ends in a number is a well-formed stack,
 * so we look for a semicolon between two frames, with no space after it as prose has.
 * Once a line shows that, the input is stacks, and a bad line further on is an error.
 *
 * Some writers do put a space there, and then it takes more: see is_unlike_prose().
 */
#include "../format.h"
#include "base/capacity.h"
#include "syntax.h"

/* A listing can follow anything, and can be collapsed into one line that ends in a number. */
static bool shows_a_listing(struct str preview)
{
	return str_has(preview, "PROGRAM TOTALS") || str_has(preview, "file:function") ||
	       str_has(preview, "Events shown:");
}

/* As in ESC[1;32m. */
static bool has_colour(struct str line)
{
	return str_find_byte(line, '\033') != NOT_FOUND;
}

static bool joins_frames(struct str stack)
{
	if (has_colour(stack))
		return false;
	while (stack.len > 0) {
		stack = str_skip(stack, folded_frame_length(stack) + 1);
		if (stack.len > 0 && !is_blank(stack.ptr[0]))
			return true;
	}
	return false;
}

/* The line at an offset in what is unused, which stays unused. False at the end or the limit. */
static bool peek_line(struct stream *stream, size_t offset, struct str *line)
{
	for (size_t searched = 0;;) {
		struct str rest = str_skip(stream_unused(stream), offset);
		size_t end = str_find_byte(str_skip(rest, searched), '\n');
		if (end != NOT_FOUND) {
			*line = str_head(rest, searched + end);
			return true;
		}
		/* Other long lines are not worth holding in memory. */
		if (searched == 0 && rest.len >= STREAM_CHUNK / 2 && !joins_frames(rest))
			return false;
		searched = rest.len < STREAM_CHUNK / 2 ? 0 : rest.len;
		if (rest.len > MAX_STACK_BYTES ||
		    (!stream_refill(stream) && stream_unused(stream).len <= offset + rest.len)) {
			*line = str_skip(stream_unused(stream), offset);
			return line->len > 0;
		}
	}
}

/*
 * "Killed; status 137" is prose. "main; parse; lex 3" is not, with its three frames of one word
 * each, and nor is a stack of several frames that has the same root as its neighbour.
 */
static bool is_unlike_prose(struct str stack, struct str neighbour)
{
	size_t words = 0;
	for (struct str rest = stack; rest.len > 0;)
		words += str_all(str_trim(str_next_field(&rest, ';')), is_not_blank);
	bool has_same_root = str_equal(str_trim(str_next_field(&stack, ';')),
	                               str_trim(str_next_field(&neighbour, ';')));
	return words >= 3 ||
	       (has_same_root && stack.len + neighbour.len > 0 && !str_equal(stack, neighbour));
}

bool folded_sniff(struct text *text)
{
	enum {
		MOST_BYTES_SNIFFED = 1 << 20
	};
	if (shows_a_listing(buf_str(&text->preview)))
		return false;
	struct buf last_stack = {.arena = text->arena};
	struct str line;
	for (size_t offset = 0;
	     offset < MOST_BYTES_SNIFFED && peek_line(&text->stream, offset, &line);) {
		offset += line.len + 1;
		if (str_starts(str_trim(line), "# austin: "))
			return true;
		if (str_trim(line).len == 0 || folded_is_comment(str_trim(line)))
			continue;
		if (folded_chop_count(&line).len == 0 && line.len <= MAX_STACK_BYTES) {
			if (folded_unusable_count(line) == NULL)
				return false;
			line = str_trim(line);
			line.len -= str_span_back(line, is_not_blank);
		}
		if (joins_frames(line))
			return true;
		folded_chop_count(&line); /* the base's, if the file holds both sides */
		if (!has_colour(line) && is_unlike_prose(line, buf_str(&last_stack)))
			return true;
		buf_set(&last_stack, line);
	}
	return false;
}
