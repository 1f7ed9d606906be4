/* Growing a buffer, and formatting into one. */
#include "base/buf.h"

#include <stdio.h>

char *buf_reserve(struct buf *buf, size_t more)
{
	if (more >= buf->cap - buf->len) {
		size_t needed = buf->len + more + 32;
		buf->cap = needed > 2 * buf->cap ? needed : 2 * buf->cap;
		buf->ptr = arena_resize(buf->arena, buf->ptr, buf->cap, 1);
	}
	return buf->ptr + buf->len;
}

void buf_add_text(struct buf *buf, const char *text)
{
	buf_add(buf, str_from(text));
}

void buf_add_byte(struct buf *buf, char c)
{
	*buf_reserve(buf, 1) = c;
	buf->len++;
}

void buf_add_utf8(struct buf *buf, uint32_t code)
{
	static const uint32_t lead[] = {0, 0xc0, 0xe0, 0xf0};
	unsigned trail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
	buf_add_byte(buf, (char)(lead[trail] | code >> 6 * trail));
	while (trail-- > 0)
		buf_add_byte(buf, (char)(0x80 | (code >> 6 * trail & 0x3f)));
}

void buf_repeat(struct buf *buf, const char *text, size_t times)
{
	struct str unit = str_from(text);
	while (times-- > 0)
		buf_add(buf, unit);
}

void buf_vprintf(struct buf *buf, const char *format, va_list arguments)
{
	for (size_t room = 64;;) {
		va_list copy;
		va_copy(copy, arguments);
		int needed = vsnprintf(buf_reserve(buf, room), room + 1, format, copy);
		va_end(copy);
		if (needed < 0)
			out_of_memory();
		if ((size_t)needed <= room) {
			buf->len += (size_t)needed;
			return;
		}
		room = (size_t)needed;
	}
}

void buf_printf(struct buf *buf, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	buf_vprintf(buf, format, arguments);
	va_end(arguments);
}

const char *buf_terminated(struct buf *buf)
{
	*buf_reserve(buf, 0) = '\0';
	return buf->ptr;
}

const char *text_printf(struct arena *arena, const char *format, ...)
{
	struct buf text = {.arena = arena};
	va_list arguments;
	va_start(arguments, format);
	buf_vprintf(&text, format, arguments);
	va_end(arguments);
	return buf_terminated(&text);
}
