/* Internal. A growing string in an arena. */
#ifndef CGDELTA_BASE_BUF_H
#define CGDELTA_BASE_BUF_H

#include <stdarg.h>

#include "base/arena.h"

#ifdef __GNUC__
#define PRINTF_LIKE(format_at, arguments_at)                                                       \
	__attribute__((format(printf, format_at, arguments_at)))
#else
#define PRINTF_LIKE(format_at, arguments_at)
#endif

/* Start one as {.arena = arena}; set len to 0 to use it again. */
struct buf {
	struct arena *arena;
	char *ptr;
	size_t len, cap;
};

/* Makes room for `more` bytes and a NUL, and returns where they go. */
char *buf_reserve(struct buf *buf, size_t more);

/* `text` must not be a view of this buffer. */
static inline void buf_add(struct buf *buf, struct str text)
{
	if (text.len == 0)
		return;
	bool fits = text.len < buf->cap - buf->len;
	memcpy(fits ? buf->ptr + buf->len : buf_reserve(buf, text.len), text.ptr, text.len);
	buf->len += text.len;
}

static inline void buf_set(struct buf *buf, struct str text)
{
	buf->len = 0;
	buf_add(buf, text);
}

void buf_add_text(struct buf *buf, const char *text);
void buf_add_byte(struct buf *buf, char c);
void buf_add_utf8(struct buf *buf, uint32_t code);
void buf_repeat(struct buf *buf, const char *text, size_t times);
void buf_printf(struct buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);
void buf_vprintf(struct buf *buf, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Views last until the buffer next changes. */
static inline struct str buf_str(const struct buf *buf)
{
	return buf->ptr != NULL ? (struct str){buf->ptr, buf->len} : STR("");
}

const char *buf_terminated(struct buf *buf);

/* A path, an argument or a message, made in the arena. */
const char *text_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
