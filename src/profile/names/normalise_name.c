/*
 * Takes out of a function's name what changes with every build: clone numbers, symbol versions and
 * Rust's hashes. Each rule is narrow, since two functions that get one name hide each other's
 * changes. Most rules shorten the name from its end, and the others write a new one.
 */
#include "profile/normalise.h"

#include "profile/profile.h"
#include "rust_v0.h"

#define WORD(text) text, sizeof(text) - 1

/* What compilers and linkers append to a symbol. Their bits run from VARIANT_COLD upwards. */
static const struct {
	const char *word;
	size_t length;
	bool needs_number;
	bool is_variant; /* as against a mere hash, or another symbol for the same code */
} suffixes[] = {
        {WORD(".cold"), false, true},        {WORD(".warm"), false, true},
        {WORD(".constprop"), true, true},    {WORD(".isra"), true, true},
        {WORD(".part"), true, true},         {WORD(".specialized"), true, true},
        {WORD(".clone"), true, true},        {WORD(".__part"), true, true},
        {WORD(".lto_priv"), true, false},    {WORD(".llvm"), true, false},
        {WORD(".localalias"), false, false}, {WORD(".__uniq"), true, false},
};

static inline bool chop_suffix(struct str *name, uint32_t *variant)
{
	size_t digits = str_span_back(*name, is_digit);
	/* For speed: those that need no number all end in one of these letters. */
	char last = str_last(*name);
	if (digits == 0 && last != 'd' && last != 'm' && last != 's')
		return false;
	struct str rest = str_head(*name, name->len - digits);
	if (digits > 0 && !str_chop(&rest, "."))
		return false;
	for (size_t i = 0; i < LENGTH(suffixes); i++) {
		struct str word = {suffixes[i].word, suffixes[i].length};
		if ((digits > 0 || !suffixes[i].needs_number) &&
		    str_at(rest, rest.len - word.len) == '.' &&
		    str_equal(str_tail(rest, word.len), word)) {
			*variant |= suffixes[i].is_variant ? (uint32_t)VARIANT_COLD << i : 0;
			name->len = rest.len - word.len;
			return true;
		}
	}
	return false;
}

/* The rules that shorten a name leave it alone, and return false, if they do not apply. */
static bool compiler_suffix(struct str *name, uint32_t *variant)
{
	struct str rest = *name;
	if (!chop_suffix(&rest, variant) || rest.len == 0)
		return false;
	*name = rest;
	return true;
}

static bool bracketed_clone(struct str *name, uint32_t *variant)
{
	struct str rest = *name;
	if (!str_chop(&rest, "]") || !chop_suffix(&rest, variant))
		return false;
	while (chop_suffix(&rest, variant))
		continue;
	if (!str_chop(&rest, " [clone ") || rest.len == 0)
		return false;
	*name = rest;
	return true;
}

static bool is_version_part(char c)
{
	return is_alnum(c) || c == '_' || c == '.';
}

static bool symbol_version(struct str *name)
{
	struct str ending = str_tail(*name, 42); /* room for "@@" and a version of 40 bytes */
	if (!is_version_part(str_last(ending)) || str_find_byte(ending, '@') == NOT_FOUND)
		return false;
	size_t size = str_span_back(ending, is_version_part);
	struct str rest = str_head(*name, name->len - size);
	/* A lone @ is also in f@plt, and in the names of other languages. */
	bool is_numbered = is_upper(str_at(*name, rest.len)) && is_digit(str_last(*name));
	if (size == 0 || !(str_chop(&rest, "@@") || (is_numbered && str_chop(&rest, "@"))) ||
	    rest.len == 0)
		return false;
	*name = rest;
	return true;
}

static bool rust_hash(struct str *name)
{
	struct str rest = str_head(*name, name->len - 16);
	if (name->len <= 19 || !str_chop(&rest, "::h") || !str_all(str_tail(*name, 16), is_hex))
		return false;
	*name = rest;
	return true;
}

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

/* Appends a path whose punctuation is still spelt $LT$, $u20$ and so on. */
static void rust_unescape(struct str text, struct buf *out)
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

/* A legacy Rust symbol that nothing has demangled. */
static bool rust_mangled(struct str name, struct buf *out)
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

/* A legacy Rust symbol, after a demangler that knew only C++. */
static bool rust_escapes(struct str name, struct buf *out)
{
	if (str_find_byte(name, '$') == NOT_FOUND || !str_has(name, "::") ||
	    !(str_has(name, "$LT$") || str_has(name, "$u7b$")))
		return false;
	rust_unescape(name, out);
	return true;
}

/* core[8f3a1c9e0b7d2a64]::fmt, with leading zeros left out. */
static bool crate_hash(struct str name, struct buf *out)
{
	size_t copied = 0;
	for (size_t at = 0, step; (step = str_find_byte(str_skip(name, at), '[')) != NOT_FOUND;
	     at++) {
		at += step;
		size_t digits = str_span(str_skip(name, at + 1), is_hex);
		if (digits >= 10 && digits <= 16 && is_identifier(str_at(name, at - 1)) &&
		    str_starts(str_skip(name, at + 1 + digits), "]::")) {
			buf_add(out, str_slice(name, copied, at));
			copied = at + digits + 2;
		}
	}
	if (copied > 0)
		buf_add(out, str_skip(name, copied));
	return copied > 0;
}

/* The same hash in a v0 symbol that nothing demangled: Cs<base 62>_ before the crate's name. */
static bool mangled_crate_hash(struct str name, struct buf *out)
{
	if (!str_starts(name, "_R") || !is_upper(str_at(name, 2)))
		return false;
	while (name.len > 0) {
		size_t digits =
		        str_starts(name, "Cs") ? str_span(str_slice(name, 2, 14), is_alnum) : 0;
		bool is_hash = digits >= 9 && str_at(name, 2 + digits) == '_' &&
		               is_digit(str_at(name, 3 + digits));
		buf_add_byte(out, name.ptr[0]);
		name = str_skip(name, is_hash ? digits + 3 : 1);
	}
	return true;
}

static bool shorten(struct str *name, uint32_t *variant)
{
	if (str_last(*name) == ')' || str_last(*name) == '>') /* for speed: most C++ and Rust */
		return false;
	return compiler_suffix(name, variant) || /* scan.constprop.0, f.llvm.8813 */
	       bracketed_clone(name, variant) || /* f(int) [clone .isra.0] */
	       symbol_version(name) ||           /* memcpy@@GLIBC_2.14 */
	       rust_hash(name);                  /* app::run::h0123456789abcdef */
}

/* A rule that does not apply must leave `out` empty for the next. */
static bool rewrite(struct str name, struct buf *out)
{
	out->len = 0;
	if (rust_mangled(name, out)) /* _ZN3app3run17h0123456789abcdefE */
		return true;
	out->len = 0;
	return rust_escapes(name, out) ||     /* _$LT$T$GT$::run */
	       crate_hash(name, out) ||       /* core[8f3a1c9e0b7d2a64]::fmt */
	       mangled_crate_hash(name, out); /* _RNvCs1a2B3c4D5e6_3app3run */
}

uint32_t normalise_name(struct str *name, struct buf *store, struct buf *spare)
{
	/* One rule can uncover work for another. Real names settle in three rounds. */
	enum {
		MAX_ROUNDS = 64
	};
	uint32_t variant = 0;
	for (size_t round = 0; round < MAX_ROUNDS; round++) {
		while (shorten(name, &variant))
			continue;
		if (!rewrite(*name, spare) || str_equal(buf_str(spare), *name))
			break;
		buf_set(store, buf_str(spare));
		*name = buf_str(store);
	}
	return variant;
}

uint32_t normalise_name_demangled(struct str *name, struct buf *store, struct buf *spare)
{
	uint32_t variant = 0;
	while (shorten(name, &variant))
		continue;
	spare->len = 0;
	if (rust_v0_demangle(*name, spare)) {
		buf_set(store, buf_str(spare));
		*name = buf_str(store);
	}
	return variant | normalise_name(name, store, spare);
}

bool symbol_is_unnamed(struct str name)
{
	return str_is(name, UNKNOWN_TEXT) || (str_eat(&name, "0x") && str_all(name, is_hex));
}
