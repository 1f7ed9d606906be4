/* Entries gathered by stable name, and the buckets in which renames find and merge them. */
#include "matcher.h"
#include "stable.h"

struct collector {
	struct matcher *matcher;
	struct buf name, spare;
	/* By written name, so that each is normalised once. */
	name_id *stable;
	uint32_t *parts;
	VEC(uint32_t) symbol_of; /* by stable name */
	bool knows_objects;
};

static void normalise(struct collector *collector, const struct entry *entry)
{
	name_id written = entry->place.function;
	struct names *names = collector->matcher->pair->names;
	const struct match_options *options = collector->matcher->options;
	struct str text = names_text(names, written);
	buf_set(&collector->name, options->exact_names ? text : str_head(text, entry->name_length));
	patterns_rewrite(&options->function_rewrites, &collector->name, &collector->spare);
	if (!options->exact_names)
		collector->parts[written] =
		        stable_name(&collector->name, entry->is_nested, &collector->spare);
	struct str stable = buf_str(&collector->name);
	collector->stable[written] = str_equal(stable, text) ? written
	                             : stable.len == 0       ? NAME_UNKNOWN
	                                                     : names_add(names, stable);
}

/* Addresses move with every build, so all of an object's are one symbol. */
static name_id name_unnamed_code(struct collector *collector, name_id object)
{
	struct names *names = collector->matcher->pair->names;
	buf_set(&collector->name, STR("unnamed code"));
	if (collector->knows_objects && object != NAME_UNKNOWN) {
		buf_add_text(&collector->name, " in ");
		buf_add(&collector->name, str_basename(names_text(names, object)));
	}
	return names_add(names, buf_str(&collector->name));
}

static uint32_t symbol_named(struct collector *collector, name_id name)
{
	struct matcher *matcher = collector->matcher;
	while (collector->symbol_of.len <= name)
		VEC_PUSH(collector->name.arena, collector->symbol_of, NONE);
	uint32_t *id = &collector->symbol_of.at[name];
	if (*id == NONE) {
		*id = (uint32_t)matcher->symbols.len;
		VEC_PUSH(matcher->arena, matcher->symbols,
		         (struct symbol){
		                 .name = name, .was = NONE, .leader = *id, .pooled_side = SIDES});
	}
	return *id;
}

static void collect_entry(struct collector *collector, enum side side, size_t index)
{
	struct matcher *matcher = collector->matcher;
	const struct entry *entry = &matcher->pair->profiles[side].entries.at[index];
	name_id written = entry->place.function;
	if (collector->stable[written] == NONE)
		normalise(collector, entry);
	name_id name = collector->stable[written];
	if (!matcher->options->exact_names && is_unnamed(names_text(matcher->pair->names, name)))
		name = name_unnamed_code(collector, matcher->result.entries[side][index].object);

	struct entry_facts *facts = &matcher->facts[side][index];
	facts->parts = collector->parts[written];
	facts->symbol = symbol_named(collector, name);
	struct symbol *symbol = &matcher->symbols.at[facts->symbol];
	int64_t cost = matcher->metric->events[side]->costs[index];
	symbol->is_listed[side] = symbol->is_listed[side] || entry->rows > 0;
	symbol->cost[side] += cost;
	symbol->largest_row[side] = count_max(symbol->largest_row[side], cost);
}

static bool names_an_object(const struct profile *profile)
{
	for (size_t i = 0; i < profile->entries.len; i++)
		if (profile->entries.at[i].place.object != NAME_UNKNOWN)
			return true;
	return false;
}

void symbols_collect(struct matcher *matcher)
{
	struct arena arena = {0};
	const struct pair *pair = matcher->pair;
	struct collector collector = {
	        .matcher = matcher,
	        .name.arena = &arena,
	        .spare.arena = &arena,
	        .stable = ids_new(&arena, pair->names->texts.len),
	        .parts = NEW(&arena, uint32_t, pair->names->texts.len),
	        .knows_objects = names_an_object(&pair->profiles[first_side(pair)]) &&
	                         names_an_object(&pair->profiles[CAND]),
	};
	for (enum side side = BASE; side < SIDES; side++)
		for (size_t i = 0; i < pair->profiles[side].entries.len; i++)
			collect_entry(&collector, side, i);
	arena_free(&arena);
}

uint32_t symbol_leader(struct matcher *matcher, uint32_t symbol)
{
	uint32_t leader = symbol;
	while (matcher->symbols.at[leader].leader != leader)
		leader = matcher->symbols.at[leader].leader;
	return matcher->symbols.at[symbol].leader = leader;
}

static bool is_on_side(const struct matcher *matcher, const struct symbol *symbol, enum side side)
{
	if (!matcher->pair->is_difference)
		return symbol->is_listed[side];
	return side == BASE ? symbol->cost[CAND] < 0 : symbol->cost[CAND] > 0;
}

enum side symbol_only_side(const struct matcher *matcher, uint32_t symbol)
{
	const struct symbol *facts = &matcher->symbols.at[symbol];
	bool in_base = is_on_side(matcher, facts, BASE);
	if (facts->leader != symbol || in_base == is_on_side(matcher, facts, CAND))
		return SIDES;
	return in_base ? BASE : CAND;
}

struct buckets buckets_new(const struct matcher *matcher, struct arena *arena)
{
	return (struct buckets){.keys.arena = arena, .next = ids_new(arena, matcher->symbols.len)};
}

void buckets_add(struct buckets *buckets, struct str key, uint32_t symbol)
{
	uint32_t bucket = names_add(&buckets->keys, key);
	if (bucket == buckets->first.len)
		VEC_PUSH(buckets->keys.arena, buckets->first, NONE);
	buckets->next[symbol] = buckets->first.at[bucket];
	buckets->first.at[bucket] = symbol;
}

struct bucket_census bucket_census(const struct matcher *matcher, const struct buckets *buckets,
                                   size_t bucket)
{
	struct bucket_census census = {.some = {NONE, NONE}};
	for (uint32_t id = buckets->first.at[bucket]; id != NONE; id = buckets->next[id]) {
		const struct symbol *symbol = &matcher->symbols.at[id];
		for (enum side side = BASE; side < SIDES; side++) {
			if (is_on_side(matcher, symbol, side)) {
				census.count[side]++;
				census.some[side] = id;
			}
		}
		census.net += matcher->pair->is_difference ? symbol->cost[CAND] : 0;
	}
	return census;
}

void bucket_merge(struct matcher *matcher, const struct buckets *buckets, size_t bucket,
                  struct str label)
{
	struct bucket_census census = bucket_census(matcher, buckets, bucket);
	uint32_t leader = buckets->first.at[bucket];
	if (buckets->next[leader] == NONE)
		return;
	struct symbol merged = {.was = NONE, .leader = leader, .pooled_side = SIDES};
	if (census.count[BASE] == 1 && census.count[CAND] == 1) {
		merged.name = matcher->symbols.at[census.some[CAND]].name;
		merged.was = matcher->symbols.at[census.some[BASE]].name;
	} else {
		merged.name = names_add(matcher->pair->names, label);
	}
	for (uint32_t id = leader; id != NONE; id = buckets->next[id]) {
		struct symbol *symbol = &matcher->symbols.at[id];
		for (enum side side = BASE; side < SIDES; side++) {
			merged.is_listed[side] = merged.is_listed[side] || symbol->is_listed[side];
			merged.cost[side] += symbol->cost[side];
			merged.largest_row[side] =
			        count_max(merged.largest_row[side], symbol->largest_row[side]);
		}
		symbol->leader = leader;
	}
	matcher->symbols.at[leader] = merged;
}
