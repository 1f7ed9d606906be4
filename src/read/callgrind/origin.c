/* Looks at a raw profile's first header, to tell which process, dump and thread it is from. */
#include "base/count.h"
#include "read/read.h"

enum {
	HEADER_LINES = 64 /* Callgrind's has fewer than 20 */
};

struct origin read_origin(const struct input *input)
{
	struct arena arena = {0};
	struct diag unheard = {.arena = &arena};
	struct stream stream;
	bool is_text = stream_open_text(&stream, input, &unheard);
	struct origin origin = {0};
	struct str line;
	for (int i = 0; is_text && i < HEADER_LINES && stream_next_line(&stream, &line); i++) {
		struct str key = str_next_field(&line, ':');
		origin.has_header = str_is(key, "events");
		if (origin.has_header)
			break;
		int64_t *number = str_is(key, "pid")      ? &origin.pid
		                  : str_is(key, "part")   ? &origin.dump
		                  : str_is(key, "thread") ? &origin.thread
		                                          : NULL;
		if (number != NULL && count_parse(str_trim(line), number) != COUNT_OK)
			*number = 0;
	}
	if (is_text && stream.content == CONTENT_EMPTY)
		origin.is_empty = stream_finish(&stream);
	arena_free(&arena);
	return origin;
}
