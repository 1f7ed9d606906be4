/* One name can be several functions, such as two files' static hash(). Each then gets a row. */
#include "matcher.h"
#include "stable.h"

enum {
	KEY_SYMBOL,
	KEY_OBJECT,
	KEY_HOME,
	KEY_WIDTH
};

struct owner {
	bool is_listed[SIDES];
	uint32_t next; /* of the same symbol, if both sides have it */
	uint32_t function;
};

struct splitter {
	struct matcher *matcher;
	struct arena *arena;
	struct tuples index;
	VEC(struct owner) owners;
	uint32_t *first_owner; /* by symbol */
	uint32_t *plain; /* by symbol: the function for entries that have no owner of their own */
};

static bool find_owner_key(struct matcher *matcher, enum side side, size_t entry, uint32_t *key)
{
	const struct profile *profiles = matcher->pair->profiles;
	const struct matched_entry *matched = &matcher->result.entries[side][entry];
	key[KEY_SYMBOL] = symbol_leader(matcher, matcher->facts[side][entry].symbol);
	key[KEY_OBJECT] = matched->object;
	key[KEY_HOME] = matcher->facts[side][entry].home;
	/* What one side cannot tell about inlined code, the other must not use. */
	bool both_know = profiles[BASE].knows_inlined_homes && profiles[CAND].knows_inlined_homes;
	bool is_known = key[KEY_HOME] != NONE &&
	                (key[KEY_HOME] != NAME_UNKNOWN || key[KEY_OBJECT] != NAME_UNKNOWN);
	return is_known && (both_know || key[KEY_HOME] == matched->file);
}

static void collect_owners(struct splitter *splitter)
{
	struct matcher *matcher = splitter->matcher;
	uint32_t key[KEY_WIDTH];
	for (enum side side = BASE; side < SIDES; side++) {
		const struct profile *profile = &matcher->pair->profiles[side];
		for (size_t i = 0; i < profile->entries.len; i++) {
			if (profile->entries.at[i].rows == 0 ||
			    is_fragment(matcher->facts[side][i].parts) ||
			    !find_owner_key(matcher, side, i, key))
				continue;
			uint32_t id = tuples_add(&splitter->index, key);
			if (id == splitter->owners.len)
				VEC_PUSH(splitter->arena, splitter->owners,
				         (struct owner){.function = NONE});
			struct owner *owner = &splitter->owners.at[id];
			if (side == CAND && owner->is_listed[BASE] && !owner->is_listed[CAND]) {
				owner->next = splitter->first_owner[key[KEY_SYMBOL]];
				splitter->first_owner[key[KEY_SYMBOL]] = id;
			}
			owner->is_listed[side] = true;
		}
	}
}

static uint32_t add_function(struct matcher *matcher, uint32_t symbol, struct str owner)
{
	name_id was = matcher->symbols.at[symbol].was;
	VEC_PUSH(matcher->arena, matcher->result.functions,
	         (struct function){.name = symbol_name(matcher, symbol),
	                           .owner = owner,
	                           .was = was != NONE ? names_text(matcher->pair->names, was)
	                                              : STR("")});
	return (uint32_t)matcher->result.functions.len - 1;
}

enum detail {
	FILE_NAME,
	OBJECT_NAME,
	FILE_AND_DIRECTORY,
	BOTH_NAMES,
	WHOLE_PATHS
};

static void write_label(const struct splitter *splitter, uint32_t owner, enum detail detail,
                        struct buf *label)
{
	const struct names *names = splitter->matcher->pair->names;
	const uint32_t *key = tuples_key(&splitter->index, owner);
	struct str file = names_text(names, key[KEY_HOME]);
	struct str object = names_text(names, key[KEY_OBJECT]);
	if (detail == FILE_AND_DIRECTORY) {
		size_t name = str_basename(file).len;
		size_t directory =
		        name < file.len ? str_basename(str_head(file, file.len - name - 1)).len + 1
		                        : 0;
		file = str_tail(file, name + directory);
	} else if (detail != WHOLE_PATHS) {
		file = str_basename(file);
		object = str_basename(object);
	}
	bool shows_object =
	        key[KEY_OBJECT] != NAME_UNKNOWN &&
	        (detail == OBJECT_NAME || detail >= BOTH_NAMES || key[KEY_HOME] == NAME_UNKNOWN);
	bool shows_file = !shows_object || (detail >= BOTH_NAMES && key[KEY_HOME] != NAME_UNKNOWN);
	buf_set(label, shows_file ? file : STR(""));
	buf_add_text(label, shows_file && shows_object ? " in " : "");
	buf_add(label, shows_object ? object : STR(""));
}

static bool labels_differ(const struct splitter *splitter, uint32_t first, enum detail detail,
                          struct buf *label)
{
	struct tuples seen = {.arena = splitter->arena, .width = 1};
	size_t count = 0;
	for (uint32_t id = first; id != NONE; id = splitter->owners.at[id].next, count++) {
		write_label(splitter, id, detail, label);
		name_id text = names_add(splitter->matcher->pair->names, buf_str(label));
		tuples_add(&seen, &text);
	}
	bool differ = seen.len == count;
	tuples_release(&seen);
	return differ;
}

static void split_symbol(struct splitter *splitter, uint32_t symbol, struct buf *label)
{
	struct matcher *matcher = splitter->matcher;
	uint32_t first = splitter->first_owner[symbol];
	/* Valgrind gives this name to several start-up functions, which nobody wants apart. */
	if (first >= splitter->owners.len || splitter->owners.at[first].next == NONE ||
	    str_is(symbol_name(matcher, symbol), "(below main)"))
		return;
	enum detail detail = FILE_NAME;
	while (detail < WHOLE_PATHS && !labels_differ(splitter, first, detail, label))
		detail++;
	for (uint32_t id = first; id != NONE; id = splitter->owners.at[id].next) {
		write_label(splitter, id, detail, label);
		splitter->owners.at[id].function =
		        add_function(matcher, symbol, arena_copy(matcher->arena, buf_str(label)));
	}
}

static uint32_t function_of(struct splitter *splitter, enum side side, size_t entry)
{
	uint32_t key[KEY_WIDTH];
	bool has_owner = find_owner_key(splitter->matcher, side, entry, key);
	uint32_t first = splitter->first_owner[key[KEY_SYMBOL]];
	if (has_owner && first < splitter->owners.len &&
	    splitter->owners.at[first].function != NONE) {
		uint32_t id = tuples_find(&splitter->index, key);
		if (id != NONE && splitter->owners.at[id].function != NONE)
			return splitter->owners.at[id].function;
	}
	uint32_t *plain = &splitter->plain[key[KEY_SYMBOL]];
	if (*plain == NONE)
		*plain = add_function(splitter->matcher, key[KEY_SYMBOL], STR(""));
	return *plain;
}

void split_by_owner(struct matcher *matcher)
{
	struct arena arena = {0};
	struct splitter splitter = {matcher, &arena, .index = {.arena = &arena, .width = KEY_WIDTH},
	                            .first_owner = ids_new(&arena, matcher->symbols.len),
	                            .plain = ids_new(&arena, matcher->symbols.len)};
	collect_owners(&splitter);
	struct buf label = {.arena = &arena};
	for (uint32_t symbol = 0; symbol < matcher->symbols.len; symbol++)
		split_symbol(&splitter, symbol, &label);
	for (enum side side = BASE; side < SIDES; side++) {
		const struct profile *profile = &matcher->pair->profiles[side];
		for (size_t i = 0; i < profile->entries.len; i++) {
			uint32_t function = function_of(&splitter, side, i);
			matcher->result.entries[side][i].function = function;
			matcher->result.functions.at[function].is_listed[side] |=
			        profile->entries.at[i].rows > 0;
		}
	}
	arena_free(&arena);
}
