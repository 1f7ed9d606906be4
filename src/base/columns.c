/* How wide text is. wcwidth would answer by the locale, which must not change our output. */
#include "base/str.h"

static size_t character_columns(uint32_t code)
{
	static const struct {
		uint32_t first, last;
		size_t columns;
	} ranges[] = {
	        {0x300, 0x36f, 0},     {0x483, 0x489, 0},     {0x591, 0x5bd, 0},
	        {0x64b, 0x65f, 0},     {0x1100, 0x115f, 2},   {0x1160, 0x11ff, 0},
	        {0x1ab0, 0x1aff, 0},   {0x1dc0, 0x1dff, 0},   {0x200b, 0x200d, 0},
	        {0x20d0, 0x20ff, 0},   {0x231a, 0x231b, 2},   {0x26a1, 0x26a1, 2},
	        {0x2705, 0x2705, 2},   {0x2728, 0x2728, 2},   {0x274c, 0x274c, 2},
	        {0x2b50, 0x2b50, 2},   {0x3099, 0x309a, 0},   {0x2e80, 0x303e, 2},
	        {0x3041, 0xa4cf, 2},   {0xac00, 0xd7a3, 2},   {0xf900, 0xfaff, 2},
	        {0xfe00, 0xfe0f, 0},   {0xfe20, 0xfe2f, 0},   {0xfe30, 0xfe6f, 2},
	        {0xff00, 0xff60, 2},   {0xffe0, 0xffe6, 2},   {0x1f300, 0x1f64f, 2},
	        {0x1f680, 0x1f6ff, 2}, {0x1f900, 0x1faff, 2}, {0x20000, 0x3fffd, 2},
	};
	for (size_t i = 0; code >= ranges[0].first && i < LENGTH(ranges); i++)
		if (code >= ranges[i].first && code <= ranges[i].last)
			return ranges[i].columns;
	return 1;
}

size_t text_columns(struct str text)
{
	size_t columns = 0;
	while (text.len > 0) {
		uint32_t code = 0;
		size_t size = str_decode(text, &code);
		columns += character_columns(code);
		text = str_skip(text, size > 0 ? size : 1);
	}
	return columns;
}

struct str str_head_columns(struct str text, size_t width)
{
	size_t at = 0;
	for (uint32_t code; at < text.len;) {
		size_t size = str_decode(str_skip(text, at), &code);
		size += size == 0;
		size_t columns = text_columns(str_slice(text, at, at + size));
		if (columns > width)
			break;
		width -= columns;
		at += size;
	}
	return str_head(text, at);
}
