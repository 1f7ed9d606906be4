/* One walk over the text serves every notation: whatever could act as a command is spelt out. */
#include "base/escape.h"

/* Controls, and the invisible characters that break or reorder a line. */
static bool is_unsafe(uint32_t code)
{
	return code < ' ' || (code >= 0x7f && code < 0xa0) || code == 0x61c || code == 0x200e ||
	       code == 0x200f || (code >= 0x2028 && code <= 0x202e) ||
	       (code >= 0x2066 && code <= 0x2069) || code == 0xfeff;
}

/* ##[error], ##vso[...] and ##teamcity[...] are obeyed wherever they stand in a log. */
static bool is_in_ci_command(struct str text, size_t at)
{
	if (text.ptr[at] != '#' || str_at(text, at - 1) != '#')
		return false;
	struct str rest = str_slice(text, at + 1, at + 32);
	return str_at(rest, str_span(rest, is_alpha)) == '[';
}

enum notation {
	NOTATION_TEXT,
	NOTATION_ASCII,
	NOTATION_JSON,
	NOTATION_XML
};

static bool is_ordinary(char c)
{
	return c >= ' ' && c < 0x7f && c != '#' && c != '"' && c != '\\';
}

static void escape(struct buf *out, struct str text, enum notation notation)
{
	bool is_json = notation == NOTATION_JSON;
	for (size_t at = 0; at < text.len;) {
		size_t size = str_span(str_skip(text, at), is_ordinary);
		buf_add(out, str_slice(text, at, at + size));
		at += size;
		if (at == text.len)
			break;
		uint32_t code = 0;
		size = str_decode(str_skip(text, at), &code);
		if (size == 0)
			buf_printf(out, "%sx%02x", is_json ? "\\\\" : "\\", (unsigned)code);
		else if (is_json && (code == '"' || code == '\\'))
			buf_printf(out, "\\%c", (char)code);
		else if (is_unsafe(code) || is_in_ci_command(text, at) ||
		         (notation == NOTATION_ASCII && code >= 0x80) ||
		         (notation == NOTATION_XML && (code == 0xfffe || code == 0xffff)))
			buf_printf(out, is_json || code >= 0x80 ? "\\u%04x" : "\\x%02x",
			           (unsigned)code);
		else
			buf_add(out, str_slice(text, at, at + size));
		at += size > 0 ? size : 1;
	}
}

void escape_text(struct buf *out, struct str text)
{
	escape(out, text, NOTATION_TEXT);
}

void escape_to_ascii(struct buf *out, struct str text)
{
	escape(out, text, NOTATION_ASCII);
}

void escape_json(struct buf *out, struct str text)
{
	buf_add_byte(out, '"');
	escape(out, text, NOTATION_JSON);
	buf_add_byte(out, '"');
}

static bool is_not_markup(char c)
{
	return c != '&' && c != '<' && c != '>';
}

void escape_xml(struct buf *out, struct str text)
{
	for (size_t at; (at = str_span(text, is_not_markup)) < text.len;
	     text = str_skip(text, at + 1)) {
		escape(out, str_head(text, at), NOTATION_XML);
		buf_add_text(out, text.ptr[at] == '&'   ? "&amp;"
		                  : text.ptr[at] == '<' ? "&lt;"
		                                        : "&gt;");
	}
	escape(out, text, NOTATION_XML);
}

/* Escapes as text, with `prefix` before each `special`. */
static void escape_marking(struct buf *out, struct str text, char special, const char *prefix)
{
	for (size_t at; (at = str_find_byte(text, special)) != NOT_FOUND;
	     text = str_skip(text, at + 1)) {
		escape_text(out, str_head(text, at));
		buf_add_text(out, prefix);
		buf_add_byte(out, special);
	}
	escape_text(out, text);
}

void escape_csv(struct buf *out, struct str text)
{
	struct str trimmed = str_trim(text);
	/* The quotes also keep a name that begins with :: from beginning a line of a log. */
	bool needs_quotes = str_has(text, ",") || str_has(text, "\"") || str_has(text, ";") ||
	                    str_starts(trimmed, ":") || trimmed.len != text.len;
	buf_add_text(out, needs_quotes ? "\"" : "");
	buf_add_text(out, is_one_of(str_at(trimmed, 0), "=+-@") ? "'" : "");
	escape_marking(out, text, '"', "\"");
	buf_add_text(out, needs_quotes ? "\"" : "");
}

void escape_markdown(struct buf *out, struct str text, bool in_table)
{
	size_t fence = 1;
	for (size_t i = 0, run = 0; i < text.len; i++) {
		run = text.ptr[i] == '`' ? run + 1 : 0;
		fence = run >= fence ? run + 1 : fence;
	}
	const char *padding =
	        fence > 1 || str_trim(text).len != text.len || text.len == 0 ? " " : "";
	buf_repeat(out, "`", fence);
	buf_add_text(out, padding);
	/* A table is split at its pipes before any code span is seen. */
	escape_marking(out, text, '|', in_table ? "\\" : "");
	buf_add_text(out, padding);
	buf_repeat(out, "`", fence);
}
