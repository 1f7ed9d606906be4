/*
 * Rust has two manglings. Legacy names a generic once, as Vec<T>::push; v0 names each instance, as
 * <Vec<u8>>::push. If one side seems to use each, the unmatched names are all respelt the legacy
 * way, and the instances that then equal one legacy name are pooled under it.
 */
#include "matcher.h"
#include "profile/symbol.h"

/* Each pass ignores more of a name, and sees only the names that those before it left. */
enum pass {
	SAME_ARGUMENTS,
	ANY_ARGUMENTS,
	ANY_SELF_TYPE,
	PASSES
};

/* <self as trait>rest. A plain path is all `rest`. */
struct rust_name {
	struct str self, trait, rest;
};

/* A symbol's name is followed by a NUL, and strstr is far quicker than str_has among colons. */
static bool name_has(struct str name, const char *text)
{
	return strstr(name.ptr, text) != NULL;
}

static struct rust_name parse(struct str name)
{
	size_t impl = name_has(name, "::<impl ") ? symbol_find_at_top(name, "::<impl ") : name.len;
	bool is_impl = impl < name.len && name.ptr[impl] == ':';
	if (!is_impl && !str_starts(name, "<"))
		return (struct rust_name){.rest = name};
	struct str inside = str_skip(name, is_impl ? impl + strlen("::<impl ") : 1);
	size_t end = symbol_find_at_top(inside, NULL);
	struct str rest = str_skip(inside, end + 1);
	inside = str_head(inside, end);
	const char *keyword = is_impl ? " for " : " as ";
	size_t split = symbol_find_at_top(inside, keyword);
	struct str first = str_head(inside, split);
	struct str second = str_skip(inside, split + strlen(keyword));
	return is_impl && second.len > 0 ? (struct rust_name){second, first, rest}
	                                 : (struct rust_name){first, second, rest};
}

static bool is_spelt_alike(char c)
{
	return is_identifier(c) || c == ',' || c == '>';
}

/* Drops spaces too, since the two schemes differ in those. */
static void add_in_legacy_spelling(struct buf *out, struct str text, bool keep_arguments)
{
	while (text.len > 0) {
		if (str_starts(text, "::<"))
			text = str_skip(text, 2);
		if (str_eat(&text, "{closure#")) {
			str_next_field(&text, '}');
			buf_add_text(out, "{{closure}}");
		} else if (str_eat(&text, "::{shim:vtable#")) {
			str_next_field(&text, '}');
			buf_add_text(out, "{{vtable.shim}}");
		} else if (!keep_arguments && is_one_of(text.ptr[0], "<[")) {
			buf_add_text(out, text.ptr[0] == '[' ? "[]" : "");
			text = str_skip(text, symbol_group_length(text));
		} else {
			size_t size = 1 + str_span(str_skip(text, 1), is_spelt_alike);
			buf_add(out, str_slice(text, text.ptr[0] == ' ', size));
			text = str_skip(text, size);
		}
	}
}

/* T, &mut F or [T; N], as against u16 or app::Conn. */
static bool is_type_parameter(struct str type)
{
	for (size_t i = 0; i < type.len; i++)
		if (is_upper(type.ptr[i]))
			return !str_has(type, "::");
	return false;
}

static bool make_key(struct str name, enum pass pass, bool is_legacy, struct buf *key)
{
	struct rust_name parsed = parse(name);
	bool has_trait = parsed.trait.len > 0;
	/* Legacy does name the instances of drop_in_place, and those are not all one. */
	if (is_legacy && pass != SAME_ARGUMENTS && str_ends(name, ">") && !str_ends(name, "<T>"))
		return false;
	if (pass == ANY_SELF_TYPE &&
	    (is_legacy ? has_trait && !is_type_parameter(parsed.self) : !has_trait))
		return false;
	key->len = 0;
	if (pass != ANY_SELF_TYPE || !has_trait) {
		add_in_legacy_spelling(key, parsed.self, pass == SAME_ARGUMENTS);
		buf_add_text(key, has_trait ? " as " : "");
	}
	add_in_legacy_spelling(key, parsed.trait, pass == SAME_ARGUMENTS);
	add_in_legacy_spelling(key, parsed.rest, pass == SAME_ARGUMENTS);
	return true;
}

static bool looks_like_v0(struct str name)
{
	if (name_has(name, "{closure#") || (name_has(name, "::<") && !name_has(name, "::<impl ")))
		return true;
	struct rust_name parsed = str_starts(name, "<") ? parse(name) : (struct rust_name){0};
	return parsed.self.len > 0 && parsed.trait.len == 0 && str_starts(parsed.rest, "::");
}

static bool looks_like_legacy(struct str name)
{
	if (str_has(name, "(")) /* C++, where T may be a class */
		return false;
	for (size_t i = 0; i + 2 < name.len; i++)
		if (is_upper(name.ptr[i + 1]) && is_one_of(name.ptr[i], "<[,&") &&
		    is_one_of(name.ptr[i + 2], ">],; "))
			return true;
	return false;
}

/* Judges by the unmatched names alone: the standard library has its own scheme on both sides. */
static enum side find_legacy_side(const struct matcher *matcher)
{
	size_t v0[SIDES] = {0};
	size_t legacy[SIDES] = {0};
	for (size_t i = 0; i < matcher->unmatched.len; i++) {
		uint32_t id = matcher->unmatched.at[i];
		enum side side = matcher->symbols.at[id].only_side;
		v0[side] += looks_like_v0(symbol_name(matcher, id));
		legacy[side] += looks_like_legacy(symbol_name(matcher, id));
	}
	for (enum side side = BASE; side < SIDES; side++) {
		enum side other = other_side(side);
		/* A legacy build still shows a few v0 names, from the standard library. */
		bool side_has_v0 = v0[side] > 0 && v0[side] * 4 > v0[other];
		if (!side_has_v0 && (v0[other] > 0 || (legacy[side] > 0 && legacy[other] == 0)))
			return side;
	}
	return NO_SIDE;
}

static void add_side(struct matcher *matcher, enum pass pass, enum side side, bool is_legacy)
{
	for (size_t i = 0; i < matcher->unmatched.len; i++) {
		uint32_t id = matcher->unmatched.at[i];
		struct str name = symbol_name(matcher, id);
		if (matcher->symbols.at[id].only_side == side &&
		    !(is_legacy && looks_like_v0(name)) &&
		    make_key(name, pass, is_legacy, &matcher->key))
			bucket_add(matcher, buf_str(&matcher->key), id);
	}
}

void pool_rust_schemes(struct matcher *matcher)
{
	enum side legacy = find_legacy_side(matcher);
	for (enum pass pass = SAME_ARGUMENTS; legacy != NO_SIDE && pass < PASSES; pass++) {
		step_begin(matcher);
		add_side(matcher, pass, legacy, true);
		add_side(matcher, pass, other_side(legacy), false);
		for (uint32_t i = 0; i < matcher->buckets.len; i++) {
			const struct bucket *bucket = &matcher->buckets.at[i];
			if (bucket->count[legacy] != 1 || bucket->count[other_side(legacy)] == 0 ||
			    bucket->net != 0)
				continue;
			struct str name = symbol_name(matcher, bucket->member[legacy]);
			struct symbol *merged = bucket_merge(matcher, i, &name);
			if (pass != SAME_ARGUMENTS || str_has(name, "{{closure}}"))
				merged->pooled_side = legacy;
		}
	}
}
