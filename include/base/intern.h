/*
 * Internal. Hash sets that number their members from 0 in order of arrival, so that facts about a
 * member live in plain arrays, and hash order never reaches the output.
 */
#ifndef CGDELTA_BASE_INTERN_H
#define CGDELTA_BASE_INTERN_H

#include "base/arena.h"

#define NONE UINT32_MAX

struct slots {
	struct slot *at;
	size_t count; /* a power of two, or 0 */
};

/* Start one as {.arena = arena}. Each text is copied once, and is followed by a NUL. */
struct names {
	struct arena *arena;
	struct slots slots;
	VEC(struct str) texts;
};

typedef uint32_t name_id;

name_id names_add(struct names *names, struct str text);
name_id names_find(const struct names *names, struct str text); /* or NONE */

static inline struct str names_text(const struct names *names, name_id id)
{
	return names->texts.at[id];
}

/* The same for fixed-size keys. Start one as {.arena = arena, .width = numbers in a key}. */
struct tuples {
	struct arena *arena;
	size_t width;
	/*
	 * Set this if a key's last number indexes some array, and few keys share it, as most
	 * functions have one caller. The first key with each is then found with no hashing, which
	 * in a large table would miss the cache.
	 */
	bool ends_in_an_index;
	VEC(uint32_t) firsts; /* by that number */
	struct slots slots;
	size_t hashed;
	uint32_t *keys;
	size_t len, cap;
};

uint32_t tuples_add(struct tuples *tuples, const uint32_t *key);
uint32_t tuples_find(const struct tuples *tuples, const uint32_t *key); /* or NONE */
void tuples_release(struct tuples *tuples);

static inline const uint32_t *tuples_key(const struct tuples *tuples, uint32_t id)
{
	return tuples->keys + id * tuples->width;
}

/* An array that holds NONE throughout. */
uint32_t *ids_new(struct arena *arena, size_t count);

static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
	hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
	return hash ^ hash >> 29;
}

#endif
