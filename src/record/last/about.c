#include "about.h"

void about_add_line(struct buf *about, const char *key, const char *const *fields)
{
	buf_add_text(about, key);
	for (; *fields != NULL; fields++) {
		buf_add_byte(about, '\t');
		for (const char *at = *fields; *at != '\0'; at++)
			buf_printf(about, is_one_of(*at, "%\t\n") ? "%%%02x" : "%c", *at);
	}
	buf_add_byte(about, '\n');
}

static struct str take_field(struct arena *arena, struct str *line)
{
	struct buf field = {.arena = arena};
	for (struct str rest = str_next_field(line, '\t'); rest.len > 0; rest = str_skip(rest, 1)) {
		char byte = rest.ptr[0];
		if (byte == '%' && rest.len > 2) {
			byte = (char)(digit_value(rest.ptr[1]) * 16 + digit_value(rest.ptr[2]));
			rest = str_skip(rest, 2);
		}
		buf_add_byte(&field, byte);
	}
	return str_from(buf_terminated(&field));
}

struct str about_split_line(struct arena *arena, struct str line, struct str fields[MOST_FIELDS])
{
	struct str key = str_next_field(&line, '\t');
	for (size_t i = 0; i < MOST_FIELDS; i++)
		fields[i] = take_field(arena, &line);
	return key;
}
