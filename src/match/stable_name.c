#include "profile.h"
#include "stable.h"

/* What compilers and linkers append to a symbol, with a number or without. */
static const struct {
	const char *word;
	bool needs_number;
	bool is_part; /* as against a mere hash, or another symbol for the same code */
} suffixes[] = {
        {".cold", false, true}, {".warm", false, true},        {".constprop", true, true},
        {".isra", true, true},  {".part", true, true},         {".specialized", true, true},
        {".clone", true, true}, {".__part", true, true},       {".lto_priv", true, false},
        {".llvm", true, false}, {".localalias", false, false}, {".__uniq", true, false},
};

/* A suffix's bit is its place in the table. */
enum {
	PART_COLD = 1U << 0,
	PART_WARM = 1U << 1,
	PART_NESTED = 1U << LENGTH(suffixes)
};

bool is_fragment(uint32_t parts)
{
	return (parts & (PART_COLD | PART_WARM)) != 0;
}

static bool chop_suffix(struct str *name, uint32_t *parts)
{
	size_t digits = str_span_back(*name, is_digit);
	if (digits == 0 && !is_one_of(str_last(*name), "dms")) /* how those with no number end */
		return false;
	struct str rest = str_head(*name, name->len - digits);
	if (digits > 0 && !str_chop(&rest, "."))
		return false;
	for (size_t i = 0; i < LENGTH(suffixes); i++) {
		if ((digits > 0 || !suffixes[i].needs_number) &&
		    str_chop(&rest, suffixes[i].word)) {
			*parts |= suffixes[i].is_part ? 1U << i : 0;
			*name = rest;
			return true;
		}
	}
	return false;
}

/* A rule that shortens a name from its end. It leaves *name alone if it does not apply. */
typedef bool ending_rule(struct str *name, uint32_t *parts);

static bool compiler_suffix(struct str *name, uint32_t *parts)
{
	struct str rest = *name;
	if (!chop_suffix(&rest, parts) || rest.len == 0)
		return false;
	*name = rest;
	return true;
}

static bool bracketed_clone(struct str *name, uint32_t *parts)
{
	struct str rest = *name;
	if (!str_chop(&rest, "]") || !chop_suffix(&rest, parts))
		return false;
	while (chop_suffix(&rest, parts))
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

static bool symbol_version(struct str *name, uint32_t *parts)
{
	(void)parts;
	struct str ending = str_tail(*name, 42);
	if (str_find_byte(ending, '@') == NOT_FOUND)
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

static bool rust_hash(struct str *name, uint32_t *parts)
{
	(void)parts;
	if (name->len <= 19)
		return false;
	struct str rest = str_head(*name, name->len - 16);
	if (!str_chop(&rest, "::h") || !str_all(str_tail(*name, 16), is_hex))
		return false;
	*name = rest;
	return true;
}

/* A rule that writes a new name. What it wrote is ignored if it does not apply. */
typedef bool rewriting_rule(struct str name, struct buf *out);

/* A demangler that knew only C++ has been over it. */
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

static const struct {
	ending_rule *shorten;
	rewriting_rule *rewrite;
} rules[] = {
        {.shorten = compiler_suffix},    /* scan.constprop.0, f.llvm.8813 */
        {.shorten = bracketed_clone},    /* f(int) [clone .isra.0] */
        {.shorten = symbol_version},     /* memcpy@@GLIBC_2.14 */
        {.shorten = rust_hash},          /* app::run::h0123456789abcdef */
        {.rewrite = rust_demangle},      /* _ZN3app3run17h0123456789abcdefE */
        {.rewrite = rust_escapes},       /* _$LT$T$GT$::run */
        {.rewrite = crate_hash},         /* core[8f3a1c9e0b7d2a64]::fmt */
        {.rewrite = mangled_crate_hash}, /* _RNvCs1a2B3c4D5e6_3app3run */
};

static void drop_endings(struct buf *name, uint32_t *parts)
{
	struct str rest = buf_str(name);
	for (size_t before = 0; before != rest.len;) {
		before = rest.len;
		for (size_t i = 0; i < LENGTH(rules); i++)
			if (rules[i].shorten != NULL)
				rules[i].shorten(&rest, parts);
	}
	name->len = rest.len;
}

uint32_t stable_name(struct buf *name, bool is_nested, struct buf *spare)
{
	/* One rule can uncover work for another. Real names settle in three rounds. */
	enum {
		MAX_ROUNDS = 16
	};
	uint32_t parts = is_nested ? PART_NESTED : 0;
	for (size_t round = 0, before = 0; before != name->len && round < MAX_ROUNDS; round++) {
		before = name->len;
		drop_endings(name, &parts);
		for (size_t i = 0; i < LENGTH(rules); i++) {
			spare->len = 0;
			if (rules[i].rewrite != NULL && rules[i].rewrite(buf_str(name), spare))
				buf_set(name, buf_str(spare));
		}
	}
	return parts;
}

bool is_unnamed(struct str name)
{
	return str_is(name, UNKNOWN_TEXT) || (str_eat(&name, "0x") && str_all(name, is_hex));
}
