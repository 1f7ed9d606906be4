/*
 * Gathers entries into symbols, one for each normalised name, and merges symbols. Every step that
 * merges works alike: it gives symbols a key, those with equal keys fall into a bucket, and it
 * merges the buckets that pass its test.
 */
#include "matcher.h"
#include "profile/normalise.h"

struct symbol_collector {
	struct matcher *matcher;
	struct buf name, spare;
	/* By name, so that each is normalised once. All zero until it is. */
	struct known_name {
		bool is_known;
		uint16_t variant;
		uint32_t symbol; /* NONE for unnamed code, whose symbol depends on the object */
	} * written;
	VEC(uint32_t) symbol_of; /* by normalised name */
	bool knows_objects;
	bool demangles;
};

void step_begin(struct matcher *matcher)
{
	arena_free(&matcher->scratch);
	matcher->key = (struct buf){.arena = &matcher->scratch};
	matcher->keys = (struct names){.arena = &matcher->scratch};
	memset(&matcher->buckets, 0, sizeof matcher->buckets);
}

uint32_t symbol_add(struct matcher *matcher, name_id name)
{
	uint32_t id = (uint32_t)matcher->symbols.len;
	VEC_PUSH(matcher->arena, matcher->symbols,
	         (struct symbol){
	                 .name = name, .was = NONE, .merged_into = id, .pooled_side = NO_SIDE});
	return id;
}

static inline uint32_t symbol_named(struct symbol_collector *collector, name_id name)
{
	struct matcher *matcher = collector->matcher;
	while (collector->symbol_of.len <= name)
		VEC_PUSH(&matcher->scratch, collector->symbol_of, NONE);
	uint32_t *id = &collector->symbol_of.at[name];
	if (*id == NONE)
		*id = symbol_add(matcher, name);
	return *id;
}

static struct known_name learn_name(struct symbol_collector *collector, const struct entry *entry)
{
	struct names *names = collector->matcher->pair->names;
	const struct match_options *options = collector->matcher->options;
	struct str written = names_text(names, entry->place.function);
	struct str name = options->exact_names ? written : str_head(written, entry->name_length);
	if (options->function_rewrites.len > 0) {
		buf_set(&collector->name, name);
		patterns_rewrite(&options->function_rewrites, &collector->name, &collector->spare);
		name = buf_str(&collector->name);
	}
	struct known_name known = {.is_known = true, .symbol = NONE};
	if (!options->exact_names) {
		uint32_t variant =
		        collector->demangles
		                ? normalise_name_demangled(&name, &collector->name,
		                                           &collector->spare)
		                : normalise_name(&name, &collector->name, &collector->spare);
		known.variant = (uint16_t)(variant | (entry->is_nested ? VARIANT_NESTED : 0));
		if (symbol_is_unnamed(name) || (name.len == 0 && written.len > 0))
			return known;
	}
	bool is_unchanged = name.ptr == written.ptr && name.len == written.len;
	known.symbol = symbol_named(collector, is_unchanged    ? entry->place.function
	                                       : name.len == 0 ? NAME_UNKNOWN
	                                                       : names_add(names, name));
	return known;
}

/* Addresses move with every build, so all of an object's are one symbol. */
static uint32_t symbol_for_unnamed_code(struct symbol_collector *collector, name_id object)
{
	struct names *names = collector->matcher->pair->names;
	buf_set(&collector->name, STR("unnamed code"));
	if (collector->knows_objects && object != NAME_UNKNOWN) {
		buf_add_text(&collector->name, " in ");
		buf_add(&collector->name, str_basename(names_text(names, object)));
	}
	return symbol_named(collector, names_add(names, buf_str(&collector->name)));
}

static inline void count_entry(struct symbol *symbol, enum side side, const struct entry *entry,
                               int64_t cost)
{
	if (entry->rows > 0)
		symbol->listed |= (uint8_t)(1U << side);
	symbol->cost[side] += cost;
	symbol->largest_row[side] = count_max(symbol->largest_row[side], cost);
}

static void collect_side(struct symbol_collector *collector, enum side side)
{
	struct matcher *matcher = collector->matcher;
	const struct profile *profile = &matcher->pair->profiles[side];
	const int64_t *costs = matcher->metric->events[side]->costs;
	for (size_t i = 0; i < profile->entries.len; i++) {
		const struct entry *entry = &profile->entries.at[i];
		struct known_name *known = &collector->written[entry->place.function];
		if (!known->is_known)
			*known = learn_name(collector, entry);
		struct entry_facts *facts = &matcher->facts[side][i];
		facts->variant = known->variant;
		facts->symbol =
		        known->symbol != NONE
		                ? known->symbol
		                : symbol_for_unnamed_code(collector,
		                                          matcher->result.entries[side][i].object);
		count_entry(&matcher->symbols.at[facts->symbol], side, entry, costs[i]);
	}
}

/*
 * Two profiles show which build has a symbol. A difference shows only its change, so one that fell
 * is taken for the base's and one that rose for the candidate's. That is a guess, and a merge is
 * then believed only if the changes cancel exactly: if the members' `net` adds up to 0. With two
 * profiles, `net` is 0 throughout, and the same test always passes.
 */
static void settle_symbol(const struct matcher *matcher, struct symbol *symbol)
{
	symbol->sides = symbol->listed;
	if (matcher->pair->is_difference) {
		symbol->net = symbol->cost[CAND];
		symbol->sides = (uint8_t)((symbol->net < 0) << BASE | (symbol->net > 0) << CAND);
	}
	symbol->only_side = symbol->sides == 1 << BASE   ? BASE
	                    : symbol->sides == 1 << CAND ? CAND
	                                                 : NO_SIDE;
}

static bool names_an_object(const struct profile *profile)
{
	for (size_t i = 0; i < profile->entries.len; i++)
		if (profile->entries.at[i].place.object != NAME_UNKNOWN)
			return true;
	return false;
}

/* Starts afresh, and returns how many symbols only one side has. */
static size_t collect(struct matcher *matcher, bool demangles)
{
	step_begin(matcher);
	const struct pair *pair = matcher->pair;
	struct symbol_collector collector = {
	        .matcher = matcher,
	        .demangles = demangles,
	        .name.arena = &matcher->scratch,
	        .spare.arena = &matcher->scratch,
	        .written = NEW(&matcher->scratch, struct known_name, pair->names->texts.len),
	        .knows_objects = names_an_object(&pair->profiles[first_side(pair)]) &&
	                         names_an_object(&pair->profiles[CAND]),
	};
	matcher->symbols.len = 0;
	matcher->symbols.cap = pair->names->texts.len;
	matcher->symbols.at = arena_resize(matcher->arena, matcher->symbols.at,
	                                   matcher->symbols.cap, sizeof(struct symbol));
	for (enum side side = BASE; side < SIDES; side++)
		collect_side(&collector, side);
	size_t unmatched = 0;
	for (size_t id = 0; id < matcher->symbols.len; id++) {
		settle_symbol(matcher, &matcher->symbols.at[id]);
		unmatched += matcher->symbols.at[id].only_side != NO_SIDE;
	}
	return unmatched;
}

static bool has_unmatched_v0(const struct matcher *matcher)
{
	for (uint32_t id = 0; id < matcher->symbols.len; id++) {
		if (matcher->symbols.at[id].only_side == NO_SIDE)
			continue;
		struct str name = symbol_name(matcher, id);
		if ((str_eat(&name, "_R") || str_eat(&name, "__R")) && is_upper(str_at(name, 0)))
			return true;
	}
	return false;
}

/*
 * Rust's v0 symbols keep their mangled names if all of them match that way, since those names are
 * in released JSON and CSV. Otherwise all are demangled. A listing's threshold leaves some names
 * unmatched anyway, so there the demangled names are used only if more of them match.
 */
void symbols_collect(struct matcher *matcher)
{
	size_t unmatched = collect(matcher, false);
	if (unmatched == 0 || !has_unmatched_v0(matcher))
		return;
	if (collect(matcher, true) >= unmatched && matcher->has_threshold)
		collect(matcher, false);
}

void symbols_recount(struct matcher *matcher)
{
	struct symbol *symbols = matcher->symbols.at;
	for (size_t id = 0; id < matcher->symbols.len; id++) {
		symbols[id].listed = 0;
		memset(symbols[id].cost, 0, sizeof symbols[id].cost);
		memset(symbols[id].largest_row, 0, sizeof symbols[id].largest_row);
	}
	for (enum side side = BASE; side < SIDES; side++) {
		const struct profile *profile = &matcher->pair->profiles[side];
		for (size_t i = 0; i < profile->entries.len; i++)
			count_entry(&symbols[matcher->facts[side][i].symbol], side,
			            &profile->entries.at[i],
			            matcher->metric->events[side]->costs[i]);
	}
	for (size_t id = 0; id < matcher->symbols.len; id++)
		settle_symbol(matcher, &symbols[id]);
}

/* Unmatched symbols are few, and the rules for renames look at no others. */
void symbols_list_unmatched(struct matcher *matcher)
{
	for (uint32_t id = 0; id < matcher->symbols.len; id++)
		if (matcher->symbols.at[id].only_side != NO_SIDE)
			VEC_PUSH(matcher->arena, matcher->unmatched, id);
}

void symbols_follow_merges(struct matcher *matcher)
{
	const struct symbol *symbols = matcher->symbols.at;
	for (enum side side = BASE; side < SIDES; side++) {
		struct entry_facts *facts = matcher->facts[side];
		for (size_t i = 0; i < matcher->pair->profiles[side].entries.len; i++)
			while (symbols[facts[i].symbol].merged_into != facts[i].symbol)
				facts[i].symbol = symbols[facts[i].symbol].merged_into;
	}
}

void bucket_add(struct matcher *matcher, struct str key, uint32_t symbol)
{
	uint32_t id = names_add(&matcher->keys, key);
	if (id == matcher->buckets.len)
		VEC_PUSH(&matcher->scratch, matcher->buckets, (struct bucket){.first = NONE});
	struct bucket *bucket = &matcher->buckets.at[id];
	struct symbol *member = &matcher->symbols.at[symbol];
	member->next = bucket->first;
	bucket->first = symbol;
	bucket->net += member->net;
	for (enum side side = BASE; side < SIDES; side++)
		if ((member->sides & 1 << side) != 0 && bucket->count[side]++ == 0)
			bucket->member[side] = symbol;
}

struct symbol *bucket_merge(struct matcher *matcher, uint32_t bucket, const struct str *label)
{
	const struct bucket *members = &matcher->buckets.at[bucket];
	struct symbol *symbols = matcher->symbols.at;
	struct symbol *merged = &symbols[members->first];
	if (merged->next == NONE)
		return merged;
	if (bucket_is_one_to_one(members)) {
		merged->was = symbols[members->member[BASE]].name;
		merged->name = symbols[members->member[CAND]].name;
	} else {
		merged->was = NONE;
		merged->name =
		        names_add(matcher->pair->names,
		                  label != NULL ? *label : names_text(&matcher->keys, bucket));
	}
	for (uint32_t id = merged->next; id != NONE; id = symbols[id].next) {
		for (enum side side = BASE; side < SIDES; side++) {
			merged->cost[side] += symbols[id].cost[side];
			merged->largest_row[side] =
			        count_max(merged->largest_row[side], symbols[id].largest_row[side]);
		}
		merged->listed |= symbols[id].listed;
		symbols[id].merged_into = members->first;
		symbols[id].only_side = NO_SIDE;
	}
	merged->pooled_side = NO_SIDE;
	settle_symbol(matcher, merged);
	return merged;
}
