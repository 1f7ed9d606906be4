/* Both kinds of set share one table of slots, which holds only a hash and a number. */
#include "base/intern.h"

/* Open addressing. The stored hash spares most comparisons, and all rehashing. */
struct slot {
	uint32_t hash;
	uint32_t id_plus_one; /* 0 for a free slot */
};

static uint32_t hash_finish(uint64_t hash)
{
	return (uint32_t)(hash_mix(hash, 0) >> 32);
}

static inline uint32_t hash_text(struct str text)
{
	uint64_t hash = text.len;
	uint64_t word = 0;
	size_t at = 0;
	for (size_t whole = text.len - text.len % sizeof word; at < whole; at += sizeof word) {
		memcpy(&word, text.ptr + at, sizeof word);
		hash = hash_mix(hash, word);
	}
	if (at > 0) /* the last eight bytes, some of them again, cost less than a loop */
		memcpy(&word, text.ptr + text.len - sizeof word, sizeof word);
	else
		for (; at < text.len; at++)
			word = word << 8 | (unsigned char)text.ptr[at];
	return hash_finish(hash_mix(hash, word));
}

static inline uint32_t hash_key(const uint32_t *key, size_t width)
{
	uint64_t hash = width % 2 == 1 ? key[width - 1] : 1;
	for (size_t i = 0; i + 1 < width; i += 2)
		hash = hash_mix(hash * 0xd6e8feb86659fd93U, (uint64_t)key[i] << 32 | key[i + 1]);
	return hash_finish(hash);
}

/* The first slot from *position on that is free, or holds this hash. */
static struct slot *probe(const struct slots *slots, uint32_t hash, size_t *position)
{
	for (;;) {
		struct slot *slot = &slots->at[(*position)++ & (slots->count - 1)];
		if (slot->id_plus_one == 0 || slot->hash == hash)
			return slot;
	}
}

static void grow(struct arena *arena, struct slots *slots)
{
	struct slots old = *slots;
	/* A small table grows faster, which saves more time than it costs memory. */
	slots->count = old.count == 0 ? 64 : old.count * (old.count < 16384 ? 4 : 2);
	/* Not calloc's zeros: a page that is read first and written later faults twice. */
	slots->at = arena_resize(arena, NULL, slots->count, sizeof *slots->at);
	memset(slots->at, 0, slots->count * sizeof *slots->at);
	for (size_t i = 0; i < old.count; i++) {
		if (old.at[i].id_plus_one == 0)
			continue;
		size_t position = old.at[i].hash;
		while (slots->at[position & (slots->count - 1)].id_plus_one != 0)
			position++;
		slots->at[position & (slots->count - 1)] = old.at[i];
	}
	arena_release(arena, old.at);
}

/* Kept separate from grow(), so that the test is inlined. */
static inline void make_room(struct arena *arena, struct slots *slots, size_t members)
{
	if (members >= slots->count / 4 * 3)
		grow(arena, slots);
}

static inline struct slot *text_slot(const struct names *names, struct str text, uint32_t hash)
{
	for (size_t position = hash;;) {
		struct slot *slot = probe(&names->slots, hash, &position);
		if (slot->id_plus_one == 0 ||
		    str_equal(names_text(names, slot->id_plus_one - 1), text))
			return slot;
	}
}

name_id names_add(struct names *names, struct str text)
{
	make_room(names->arena, &names->slots, names->texts.len);
	uint32_t hash = hash_text(text);
	struct slot *slot = text_slot(names, text, hash);
	if (slot->id_plus_one == 0) {
		VEC_PUSH(names->arena, names->texts, arena_copy(names->arena, text));
		*slot = (struct slot){hash, (uint32_t)names->texts.len};
	}
	return slot->id_plus_one - 1;
}

name_id names_find(const struct names *names, struct str text)
{
	if (names->texts.len == 0)
		return NONE;
	return text_slot(names, text, hash_text(text))->id_plus_one - 1;
}

static bool keys_equal(const uint32_t *a, const uint32_t *b, size_t width)
{
	uint32_t difference = 0;
	for (size_t i = 0; i < width; i++)
		difference |= a[i] ^ b[i];
	return difference == 0;
}

static inline struct slot *key_slot(const struct tuples *tuples, const uint32_t *key, uint32_t hash)
{
	for (size_t position = hash;;) {
		struct slot *slot = probe(&tuples->slots, hash, &position);
		if (slot->id_plus_one == 0 ||
		    keys_equal(tuples_key(tuples, slot->id_plus_one - 1), key, tuples->width))
			return slot;
	}
}

static inline uint32_t append_key(struct tuples *tuples, const uint32_t *key)
{
	size_t size = tuples->width * sizeof *key;
	if (tuples->len == tuples->cap)
		tuples->keys = vec_grow(tuples->arena, tuples->keys, &tuples->cap, size);
	for (size_t i = 0; i < tuples->width; i++)
		tuples->keys[tuples->len * tuples->width + i] = key[i];
	return (uint32_t)tuples->len++;
}

uint32_t tuples_add(struct tuples *tuples, const uint32_t *key)
{
	if (tuples->ends_in_an_index) {
		while (tuples->firsts.len <= key[tuples->width - 1])
			VEC_PUSH(tuples->arena, tuples->firsts, NONE);
		uint32_t *first = &tuples->firsts.at[key[tuples->width - 1]];
		if (*first == NONE)
			return *first = append_key(tuples, key);
		if (keys_equal(tuples_key(tuples, *first), key, tuples->width))
			return *first;
	}
	make_room(tuples->arena, &tuples->slots, tuples->hashed);
	uint32_t hash = hash_key(key, tuples->width);
	struct slot *slot = key_slot(tuples, key, hash);
	if (slot->id_plus_one == 0) {
		*slot = (struct slot){hash, append_key(tuples, key) + 1};
		tuples->hashed++;
	}
	return slot->id_plus_one - 1;
}

uint32_t tuples_find(const struct tuples *tuples, const uint32_t *key)
{
	uint32_t last = key[tuples->width - 1];
	uint32_t first = last < tuples->firsts.len ? tuples->firsts.at[last] : NONE;
	if (first != NONE && keys_equal(tuples_key(tuples, first), key, tuples->width))
		return first;
	if (tuples->hashed == 0)
		return NONE;
	return key_slot(tuples, key, hash_key(key, tuples->width))->id_plus_one - 1;
}

void tuples_release(struct tuples *tuples)
{
	arena_release(tuples->arena, tuples->slots.at);
	arena_release(tuples->arena, tuples->keys);
	arena_release(tuples->arena, tuples->firsts.at);
	*tuples = (struct tuples){tuples->arena, tuples->width, tuples->ends_in_an_index};
}

uint32_t *ids_new(struct arena *arena, size_t count)
{
	uint32_t *ids = arena_resize(arena, NULL, count, sizeof *ids);
	memset(ids, 0xff, count * sizeof *ids);
	return ids;
}
