/*
 * Names that pasting has damaged. What they lost cannot be restored, so every name is made to lose
 * the same, and those that become equal are pooled.
 */
#include "matcher.h"
#include "profile/symbol.h"

/* Where the first thing that a browser would take for a tag begins, or NOT_FOUND. */
static size_t find_tag(struct str name)
{
	for (size_t at = 0, step; (step = str_find_byte(str_skip(name, at), '<')) != NOT_FOUND;
	     at++) {
		at += step;
		if (is_alpha(str_at(name, at + 1)))
			return str_has(str_skip(name, at), ">") ? at : NOT_FOUND;
	}
	return NOT_FOUND;
}

static void strip_tags(struct str name, struct buf *out)
{
	out->len = 0;
	for (size_t tag; (tag = find_tag(name)) != NOT_FOUND;) {
		buf_add(out, str_head(name, tag));
		name = str_skip(name, tag);
		str_next_field(&name, '>');
	}
	buf_add(out, name);
}

static bool has_tags(const struct matcher *matcher, enum side side)
{
	for (uint32_t id = 0; id < matcher->symbols.len; id++)
		if ((matcher->symbols.at[id].listed & 1 << side) != 0 &&
		    find_tag(symbol_name(matcher, id)) != NOT_FOUND)
			return true;
	return false;
}

/* What no demangler writes: ::encrypt, sort::, Vec>::push, or a return type with no template. */
static bool has_lost_tags(struct str name)
{
	bool is_cxx;
	return str_starts(name, "::") || str_ends(name, "::") || str_has(name, "::::") ||
	       symbol_find_at_top(name, NULL) < name.len ||
	       (symbol_path_start(name, &is_cxx) > 0 && is_cxx && !str_has(name, " thunk to "));
}

/*
 * Whether a name that only this side has equals one of the other side's without its tags, and no
 * profiler would have written it so: it is malformed, or is listed twice for one file.
 */
static bool proves_stripping(const struct matcher *matcher, enum side stripped)
{
	const struct profile *profile = &matcher->pair->profiles[stripped];
	for (size_t i = 0; i < profile->entries.len; i++) {
		uint32_t symbol = matcher->facts[stripped][i].symbol;
		struct str name = symbol_name(matcher, symbol);
		if (matcher->symbols.at[symbol].only_side != stripped)
			continue;
		uint32_t bucket = names_find(&matcher->keys, name);
		if (bucket != NONE && matcher->buckets.at[bucket].count[other_side(stripped)] > 0 &&
		    (profile->entries.at[i].rows > 1 || has_lost_tags(name)))
			return true;
	}
	return false;
}

/*
 * A web page takes <T as Trait> for a tag and drops it. One side then has no tags. But a program
 * with no templates has none either, so names are pooled only if proves_stripping() agrees.
 */
void pool_stripped_generics(struct matcher *matcher)
{
	bool base_has_tags = has_tags(matcher, BASE);
	enum side stripped = base_has_tags ? CAND : BASE;
	if (!matcher->pair->profiles[stripped].may_lack_generics ||
	    has_tags(matcher, CAND) == base_has_tags)
		return;
	step_begin(matcher);
	for (uint32_t id = 0; id < matcher->symbols.len; id++) {
		if (matcher->symbols.at[id].merged_into != id)
			continue;
		strip_tags(symbol_name(matcher, id), &matcher->key);
		bucket_add(matcher, str_trim(buf_str(&matcher->key)), id);
	}
	if (!proves_stripping(matcher, stripped))
		return;
	for (uint32_t i = 0; i < matcher->buckets.len; i++)
		if (matcher->buckets.at[i].count[stripped] > 0)
			bucket_merge(matcher, i, NULL);
}

/* Joining a wrapped line may have put a space into a name, so the shortest spelling is kept. */
void pool_wrapped_names(struct matcher *matcher)
{
	const struct profile *profiles = matcher->pair->profiles;
	if (!profiles[BASE].has_doubtful_spaces && !profiles[CAND].has_doubtful_spaces)
		return;
	step_begin(matcher);
	for (uint32_t id = 0; id < matcher->symbols.len; id++) {
		matcher->key.len = 0;
		stem_without_spaces(symbol_name(matcher, id), &matcher->key);
		bucket_add(matcher, buf_str(&matcher->key), id);
	}
	for (uint32_t i = 0; i < matcher->buckets.len; i++) {
		uint32_t shortest = matcher->buckets.at[i].first;
		for (uint32_t id = shortest; id != NONE; id = matcher->symbols.at[id].next)
			if (symbol_name(matcher, id).len < symbol_name(matcher, shortest).len)
				shortest = id;
		name_id name = matcher->symbols.at[shortest].name;
		struct symbol *merged = bucket_merge(matcher, i, NULL);
		merged->name = name;
		merged->was = NONE; /* even one to one, this is no rename */
	}
}
