#include "stable.h"

static size_t unescape_one(struct str text, struct buf *out)
{
	static const struct {
		const char *written, *plain;
	} escapes[] = {{"..", "::"},  {"$LT$", "<"}, {"$GT$", ">"}, {"$LP$", "("}, {"$RP$", ")"},
	               {"$RF$", "&"}, {"$BP$", "*"}, {"$SP$", "@"}, {"$C$", ","}};
	for (size_t i = 0; i < LENGTH(escapes); i++) {
		if (str_starts(text, escapes[i].written)) {
			buf_add_text(out, escapes[i].plain);
			return strlen(escapes[i].written);
		}
	}
	size_t digits = str_starts(text, "$u") ? str_span(str_slice(text, 2, 7), is_hex) : 0;
	if (digits < 2 || str_at(text, 2 + digits) != '$') {
		buf_add_byte(out, text.ptr[0]);
		return 1;
	}
	uint32_t code = 0;
	for (size_t i = 2; i < 2 + digits; i++)
		code = code * 16 + digit_value(text.ptr[i]);
	buf_add_utf8(out, code);
	return digits + 3;
}

void rust_unescape(struct str text, struct buf *out)
{
	while (text.len > 0) {
		/* A segment may not begin with $, so it is padded. */
		if (str_starts(text, "_$") && (out->len == 0 || str_ends(buf_str(out), "::")))
			text = str_skip(text, 1);
		bool may_escape = text.ptr[0] == '$' || text.ptr[0] == '.';
		if (!may_escape)
			buf_add_byte(out, text.ptr[0]);
		text = str_skip(text, may_escape ? unescape_one(text, out) : 1);
	}
}

bool rust_demangle(struct str name, struct buf *out)
{
	if (!str_eat(&name, "_ZN") && !str_eat(&name, "__ZN"))
		return false;
	for (bool first = true;; first = false) {
		/* Only the hash at the end tells Rust from C++. */
		if (!first && name.len == 20 && str_starts(name, "17h") && str_ends(name, "E"))
			return str_all(str_slice(name, 3, 19), is_hex);
		size_t size = 0;
		for (; is_digit(str_at(name, 0)) && size <= name.len; name = str_skip(name, 1))
			size = size * 10 + (size_t)(name.ptr[0] - '0');
		if (size == 0 || size > name.len)
			return false;
		buf_add_text(out, first ? "" : "::");
		rust_unescape(str_head(name, size), out);
		name = str_skip(name, size);
	}
}
