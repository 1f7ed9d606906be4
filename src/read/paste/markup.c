/*
 * Removes colour codes, HTML entities, typographic spaces, and the tags and fences round a block.
 */
#include "markup.h"

static const struct {
	const char *written, *plain;
} replacements[] = {
        {"&lt;", "<"},         {"&gt;", ">"},   {"&amp;", "&"},    {"&quot;", "\""},
        {"&apos;", "'"},       {"&nbsp;", " "}, {"\xc2\xa0", " "}, /* no-break space */
        {"\xe2\x80\x87", " "},                                     /* figure space */
        {"\xe2\x80\xaf", " "},                                     /* narrow no-break space */
        {"\xe2\x88\x92", "-"},                                     /* minus sign */
        {"\xe2\x80\x8b", ""},                                      /* zero-width space */
        {"\xef\xbb\xbf", ""},                                      /* byte-order mark */
        {"\033(B", ""},                                            /* half of `tput sgr0` */
};

static bool is_plain(char c)
{
	return c != '&' && c != '\033' && c != '\0' && (unsigned char)c < 0xc2;
}

static uint64_t may_hold_markup(uint64_t bytes)
{
	return (bytes & EACH_BYTE(0x80)) | any_byte_below(bytes, ' ') |
	       any_byte_below(bytes ^ EACH_BYTE('&'), 1);
}

static size_t plain_length(struct str text)
{
	size_t sure = str_span_eights(text, may_hold_markup);
	return sure + str_span(str_skip(text, sure), is_plain);
}

static bool is_colour_parameter(char c)
{
	return is_digit(c) || c == ';' || c == ':' || c == '?';
}

/* Each of these returns how many bytes it stands for, or 0. */

static size_t colour_code(struct str text)
{
	if (!str_starts(text, "\033["))
		return 0;
	size_t end = 2 + str_span(str_slice(text, 2, 64), is_colour_parameter);
	return is_one_of(str_at(text, end), "mK") ? end + 1 : 0;
}

static size_t numeric_entity(struct str text, struct buf *out)
{
	if (!str_starts(text, "&#"))
		return 0;
	uint32_t radix = is_one_of(str_at(text, 2), "xX") ? 16 : 10;
	uint32_t code = 0;
	size_t at = radix == 16 ? 3 : 2;
	for (; at < 9 && digit_value(str_at(text, at)) < radix; at++)
		code = code * radix + digit_value(text.ptr[at]);
	if (str_at(text, at) != ';' || code < ' ' || code > 0x10ffff)
		return 0;
	buf_add_utf8(out, code == 0xa0 ? ' ' : code);
	return at + 1;
}

static size_t replacement(struct str text, struct buf *out)
{
	for (size_t i = 0; i < LENGTH(replacements); i++) {
		if (text.ptr[0] == replacements[i].written[0] &&
		    str_at(text, 1) == replacements[i].written[1] &&
		    str_starts(text, replacements[i].written)) {
			buf_add_text(out, replacements[i].plain);
			return strlen(replacements[i].written);
		}
	}
	return 0;
}

/* Whether a byte is a control or beyond ASCII. With no early exit, compilers vectorise the loop. */
static bool may_hold_odd_bytes(struct str text)
{
	enum {
		LANES = 16
	};
	if (text.len < LANES)
		return true;
	const unsigned char *last = (const unsigned char *)text.ptr + text.len - LANES;
	unsigned char seen[LANES];
	for (size_t i = 0; i < LANES; i++)
		seen[i] = (unsigned char)(last[i] | (last[i] - ' '));
	for (const unsigned char *at = (const unsigned char *)text.ptr; at < last; at += LANES)
		for (size_t i = 0; i < LANES; i++)
			seen[i] |= (unsigned char)(at[i] | (at[i] - ' '));
	uint64_t halves[2];
	memcpy(halves, seen, sizeof halves);
	return ((halves[0] | halves[1]) & EACH_BYTE(0x80)) != 0;
}

/* C++ and Rust names are full of ampersands, but seldom have a semicolon to end an entity. */
static bool may_hold_an_entity(struct str text)
{
	return str_find_byte(text, ';') != NOT_FOUND && str_find_byte(text, '&') != NOT_FOUND;
}

struct str markup_remove(struct str text, struct buf *scratch)
{
	if (!may_hold_odd_bytes(text) && !may_hold_an_entity(text))
		return text;
	size_t plain = plain_length(text);
	if (plain == text.len)
		return text;
	scratch->len = 0;
	for (;; plain = plain_length(text)) {
		buf_add(scratch, str_head(text, plain));
		text = str_skip(text, plain);
		if (text.len == 0)
			return buf_str(scratch);
		size_t taken = text.ptr[0] == '\0' ? 1 : colour_code(text);
		if (taken == 0)
			taken = replacement(text, scratch);
		if (taken == 0)
			taken = numeric_entity(text, scratch);
		if (taken == 0)
			buf_add_byte(scratch, text.ptr[taken++]);
		text = str_skip(text, taken);
	}
}

struct str markup_trim_tags(struct str line)
{
	/* In a chat, the fences share their lines with the text. */
	if (str_starts(line, "```") && !str_all(str_trim(str_skip(line, 3)), is_alnum) &&
	    str_has(line, " "))
		str_eat(&line, "```");
	if (str_ends(line, "```") && !str_starts(str_trim(line), "```"))
		str_chop(&line, "```");
	while (str_eat(&line, "<pre>") || str_eat(&line, "<code>"))
		continue;
	while (str_chop(&line, "</pre>") || str_chop(&line, "</code>") || str_chop(&line, "<br>") ||
	       str_chop(&line, "<br/>") || str_chop(&line, "<br />"))
		continue;
	return line;
}
