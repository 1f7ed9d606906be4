/*
 * One name can be several functions, such as the static hash() of two files. An entry's owner is
 * its object together with the function's defining file. A symbol is split only if two
 * or more of its owners are listed on both sides: an owner on one side alone may be a function that
 * has moved. Each such owner gets a function, with the shortest label that tells it from the rest,
 * as in "hash (a.c)". All the symbol's other entries go to one function with no label.
 */
#include "matcher.h"
#include "profile/normalise.h"

enum {
	KEY_SYMBOL,
	KEY_OBJECT,
	KEY_DEFINING_FILE,
	KEY_WIDTH
};

struct owner {
	bool is_listed[SIDES];
	uint32_t next; /* of the same symbol, if both sides list it */
	uint32_t function;
};

/* What is known of a symbol's owners. */
struct owned {
	name_id object, defining_file; /* of its last entry in the base */
	bool is_seen;
	bool may_split;       /* its entries in the base have several owners */
	uint32_t first_owner; /* of those that both sides list, or NONE */
	uint32_t unlabelled;  /* its function with no label, or NONE */
};

struct splitter {
	struct matcher *matcher;
	struct tuples index;
	VEC(struct owner) owners;
	struct owned *symbols;
};

/* Nearly every symbol has one owner, and this spares looking those up. */
static void find_candidates(struct splitter *splitter)
{
	const struct matcher *matcher = splitter->matcher;
	for (size_t i = 0; i < matcher->symbols.len; i++)
		splitter->symbols[i] = (struct owned){.first_owner = NONE, .unlabelled = NONE};
	for (size_t i = 0; i < matcher->pair->profiles[BASE].entries.len; i++) {
		const struct entry_facts *facts = &matcher->facts[BASE][i];
		name_id object = matcher->result.entries[BASE][i].object;
		struct owned *owned = &splitter->symbols[facts->symbol];
		if (owned->is_seen &&
		    (owned->object != object || owned->defining_file != facts->defining_file))
			owned->may_split = true;
		owned->is_seen = true;
		owned->object = object;
		owned->defining_file = facts->defining_file;
	}
}

/* False if the entry's owner is not known. */
static bool find_owner_key(const struct matcher *matcher, enum side side, size_t entry,
                           uint32_t *key)
{
	const struct profile *profiles = matcher->pair->profiles;
	const struct matched_entry *matched = &matcher->result.entries[side][entry];
	key[KEY_SYMBOL] = matcher->facts[side][entry].symbol;
	key[KEY_OBJECT] = matched->object;
	key[KEY_DEFINING_FILE] = matcher->facts[side][entry].defining_file;
	/* If one format gives inlined code no defining file, ignore the other's too. */
	bool both_know = profiles[BASE].knows_inlined_defining_files &&
	                 profiles[CAND].knows_inlined_defining_files;
	bool is_known = key[KEY_DEFINING_FILE] != NONE &&
	                (key[KEY_DEFINING_FILE] != NAME_UNKNOWN || key[KEY_OBJECT] != NAME_UNKNOWN);
	return is_known && (both_know || key[KEY_DEFINING_FILE] == matched->file);
}

static void collect_owners(struct splitter *splitter)
{
	struct matcher *matcher = splitter->matcher;
	uint32_t key[KEY_WIDTH];
	for (enum side side = BASE; side < SIDES; side++) {
		const struct profile *profile = &matcher->pair->profiles[side];
		for (size_t i = 0; i < profile->entries.len; i++) {
			const struct entry_facts *facts = &matcher->facts[side][i];
			struct owned *owned = &splitter->symbols[facts->symbol];
			/* A cold piece often starts in an inlined file, not its own. */
			if (!owned->may_split || profile->entries.at[i].rows == 0 ||
			    (facts->variant & (VARIANT_COLD | VARIANT_WARM)) != 0 ||
			    !find_owner_key(matcher, side, i, key))
				continue;
			uint32_t id = tuples_add(&splitter->index, key);
			if (id == splitter->owners.len)
				VEC_PUSH(&matcher->scratch, splitter->owners,
				         (struct owner){.function = NONE});
			struct owner *owner = &splitter->owners.at[id];
			if (side == CAND && owner->is_listed[BASE] && !owner->is_listed[CAND]) {
				owner->next = owned->first_owner;
				owned->first_owner = id;
			}
			owner->is_listed[side] = true;
		}
	}
}

static inline uint32_t add_function(struct matcher *matcher, uint32_t symbol, struct str owner)
{
	name_id was = matcher->symbols.at[symbol].was;
	VEC_PUSH(matcher->arena, matcher->result.functions,
	         (struct function){.name = symbol_name(matcher, symbol),
	                           .owner = owner,
	                           .was = was != NONE ? names_text(matcher->pair->names, was)
	                                              : STR("")});
	return (uint32_t)matcher->result.functions.len - 1;
}

/* What a label shows, from the shortest to the longest. */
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
	struct str file = names_text(names, key[KEY_DEFINING_FILE]);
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
	        key[KEY_OBJECT] != NAME_UNKNOWN && (detail == OBJECT_NAME || detail >= BOTH_NAMES ||
	                                            key[KEY_DEFINING_FILE] == NAME_UNKNOWN);
	bool shows_file =
	        !shows_object || (detail >= BOTH_NAMES && key[KEY_DEFINING_FILE] != NAME_UNKNOWN);
	buf_set(label, shows_file ? file : STR(""));
	buf_add_text(label, shows_file && shows_object ? " in " : "");
	buf_add(label, shows_object ? object : STR(""));
}

static bool labels_differ(const struct splitter *splitter, uint32_t first, enum detail detail,
                          struct buf *label)
{
	struct tuples seen = {.arena = &splitter->matcher->scratch, .width = 1};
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
	uint32_t first = splitter->symbols[symbol].first_owner;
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
	uint32_t symbol = splitter->matcher->facts[side][entry].symbol;
	struct owned *owned = &splitter->symbols[symbol];
	uint32_t key[KEY_WIDTH];
	if (owned->may_split && find_owner_key(splitter->matcher, side, entry, key)) {
		uint32_t id = tuples_find(&splitter->index, key);
		if (id < splitter->owners.len && splitter->owners.at[id].function != NONE)
			return splitter->owners.at[id].function;
	}
	if (owned->unlabelled == NONE)
		owned->unlabelled = add_function(splitter->matcher, symbol, STR(""));
	return owned->unlabelled;
}

void split_by_owner(struct matcher *matcher)
{
	step_begin(matcher);
	size_t count = matcher->symbols.len;
	struct splitter splitter = {
	        .matcher = matcher,
	        .index = {.arena = &matcher->scratch, .width = KEY_WIDTH},
	        .symbols = arena_resize(&matcher->scratch, NULL, count, sizeof(struct owned))};
	struct matching *result = &matcher->result;
	result->functions.cap = count;
	result->functions.at = arena_resize(matcher->arena, NULL, count, sizeof(struct function));
	find_candidates(&splitter);
	collect_owners(&splitter);
	for (uint32_t symbol = 0; symbol < count; symbol++)
		split_symbol(&splitter, symbol, &matcher->key);
	for (enum side side = BASE; side < SIDES; side++) {
		const struct profile *profile = &matcher->pair->profiles[side];
		for (size_t i = 0; i < profile->entries.len; i++) {
			uint32_t function = function_of(&splitter, side, i);
			result->entries[side][i].function = function;
			if (profile->entries.at[i].rows > 0)
				result->functions.at[function].is_listed[side] = true;
		}
	}
}
