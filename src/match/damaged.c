/* What pasting took from names cannot be restored, so the other names are made to lose the same. */
#include "matcher.h"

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

static void eat_tags(struct str name, struct buf *out)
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
		if (matcher->symbols.at[id].is_listed[side] &&
		    find_tag(symbol_name(matcher, id)) != NOT_FOUND)
			return true;
	return false;
}

/* A web page takes <T as Trait> for a tag, and drops it. */
void pool_eaten_generics(struct matcher *matcher)
{

	bool base_has_tags = has_tags(matcher, BASE);
	enum side eaten = base_has_tags ? CAND : BASE;
	if (matcher->pair->is_difference || !matcher->pair->profiles[eaten].may_lack_generics ||
	    has_tags(matcher, CAND) == base_has_tags)
		return;
	struct arena arena = {0};
	struct buckets buckets = buckets_new(matcher, &arena);
	struct buf key = {.arena = &arena};
	for (uint32_t id = 0; id < matcher->symbols.len; id++) {
		if (matcher->symbols.at[id].leader != id)
			continue;
		eat_tags(symbol_name(matcher, id), &key);
		buckets_add(&buckets, str_trim(buf_str(&key)), id);
	}
	for (uint32_t i = 0; i < buckets.first.len; i++)
		if (bucket_census(matcher, &buckets, i).count[eaten] > 0)
			bucket_merge(matcher, &buckets, i, names_text(&buckets.keys, i));
	arena_free(&arena);
}

void pool_wrapped_names(struct matcher *matcher)
{
	const struct profile *profiles = matcher->pair->profiles;
	if (!profiles[BASE].has_doubtful_spaces && !profiles[CAND].has_doubtful_spaces)
		return;
	struct arena arena = {0};
	struct buckets buckets = buckets_new(matcher, &arena);
	struct buf key = {.arena = &arena};
	for (uint32_t id = 0; id < matcher->symbols.len; id++) {
		key.len = 0;
		without_spaces(symbol_name(matcher, id), &key);
		buckets_add(&buckets, buf_str(&key), id);
	}
	for (uint32_t i = 0; i < buckets.first.len; i++) {
		uint32_t shortest = buckets.first.at[i];
		for (uint32_t id = shortest; id != NONE; id = buckets.next[id])
			if (symbol_name(matcher, id).len < symbol_name(matcher, shortest).len)
				shortest = id;
		name_id name = matcher->symbols.at[shortest].name;
		bucket_merge(matcher, &buckets, i, symbol_name(matcher, shortest));
		/* Nothing was renamed. */
		matcher->symbols.at[buckets.first.at[i]].name = name;
		matcher->symbols.at[buckets.first.at[i]].was = NONE;
	}
	arena_free(&arena);
}
