/* The punctuation and the plain values of JSON. */
#include "report/json_writer.h"

#include <inttypes.h>

#include "base/count.h"
#include "base/escape.h"

void json_separate(struct buf *out, const char *space)
{
	char last = str_last(buf_str(out));
	if (!is_one_of(last, "{[ "))
		buf_add_byte(out, ',');
	if (last != ' ' && (space[0] == '\n' || !is_one_of(last, "{[")))
		buf_add_text(out, space);
}

struct buf *json_key(struct buf *out, const char *name)
{
	json_separate(out, " ");
	buf_add_byte(out, '"');
	buf_add_text(out, name);
	buf_add_text(out, "\": ");
	return out;
}

struct buf *json_field(struct buf *out, const char *name)
{
	json_separate(out, "\n  ");
	return json_key(out, name);
}

void json_open_item(struct buf *out)
{
	json_separate(out, "\n    ");
	buf_add_text(out, "{");
}

void json_close_list(struct buf *out)
{
	buf_add_text(out, str_last(buf_str(out)) == '[' ? "]" : "\n  ]");
}

void json_put_count(struct buf *out, int64_t count)
{
	if (count == UNKNOWN)
		buf_add_text(out, "null");
	else
		buf_printf(out, "%" PRId64, count);
}

void json_put_text(struct buf *out, struct str text)
{
	if (text.len == 0)
		buf_add_text(out, "null");
	else
		escape_json(out, text);
}

void json_put_word(struct buf *out, const char *word)
{
	json_put_text(out, str_from(word));
}

void json_put_flag(struct buf *out, bool flag)
{
	buf_add_text(out, flag ? "true" : "false");
}

void json_put_percent(struct buf *out, bool is_known, double percent)
{
	size_t start = out->len;
	if (!is_known) {
		buf_add_text(out, "null");
		return;
	}
	buf_printf(out, "%.12g", percent);
	/* A reader that tells integers from fractions gets the same type every time. */
	struct str number = str_skip(buf_str(out), start);
	buf_add_text(out, str_has(number, ".") || str_has(number, "e") ? "" : ".0");
}

void json_open_object(struct buf *out)
{
	json_separate(out, " ");
	buf_add_text(out, "{");
}
