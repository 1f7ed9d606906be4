/*
 * Names that are equal but for their counters (see counter.h) are a family. An edit renumbers its
 * members, so an equal name can mislead: run::{closure#1} in the base may be run::{closure#2} now.
 *
 * - If both sides have the same members, they pair by name.
 * - If one went, and one came in the same place in their order, that is a rename.
 * - Otherwise the family shares a row, such as run::{closure#*}.
 *
 * A source position says more than a count. Its family is of one file, and members that moved by
 * the same number of lines pair first. Entries are moved here, and no symbols merged, because f:20
 * may be in two files, or be the base's second f and the candidate's first.
 */
#include <inttypes.h>

#include "matcher.h"
#include "profile/definition.h"

/* What a symbol's name says. */
struct stem {
	uint32_t id;  /* of the name without its counters; NONE if both sides have all such names */
	name_id path; /* in its last position; or NONE */
	bool has_counter, has_position;
	int64_t line, length;
};

/* A function on one side. */
struct member {
	uint32_t stem;
	name_id file; /* of its position; or NONE */
	int64_t column, line, length;
	enum side side;
	struct str name;
	uint32_t symbol;
	uint32_t id; /* its index in `targets`; for a definition, its entry */
};

struct members {
	struct member *at;
	size_t len;
};

struct membership {
	struct entry_facts *entry;
	uint32_t member;
};

struct families {
	struct matcher *matcher;
	VEC(struct member) members;
	VEC(uint32_t) targets; /* the symbol that gets each member's entries */
	struct names rows;     /* the names of the shared rows, which are the newest symbols */
	void (*pair)(struct families *families, const struct member *old, const struct member *new);
};

static int compare_families(const struct member *a, const struct member *b)
{
	if (a->stem != b->stem)
		return ORDER(a->stem, b->stem);
	return a->file != b->file ? ORDER(a->file, b->file) : ORDER(a->column, b->column);
}

static int compare_members(const void *left, const void *right)
{
	const struct member *a = left;
	const struct member *b = right;
	if (compare_families(a, b) != 0)
		return compare_families(a, b);
	if (a->side != b->side || a->line != b->line)
		return a->side != b->side ? ORDER(a->side, b->side) : ORDER(a->line, b->line);
	/* Of two numbers, the shorter is the smaller. */
	return a->name.len != b->name.len ? ORDER(a->name.len, b->name.len)
	                                  : str_compare(a->name, b->name);
}

static struct members take_side(struct members *rest, const struct member *family, enum side side)
{
	struct members taken = {rest->at, 0};
	while (taken.len < rest->len && rest->at[taken.len].side == side &&
	       compare_families(&rest->at[taken.len], family) == 0)
		taken.len++;
	*rest = (struct members){rest->at + taken.len, rest->len - taken.len};
	return taken;
}

/* With as many on each side, probably none was missed, so each must keep its place in the order. */
static bool may_pair(struct members base, struct members cand, size_t i, size_t j)
{
	return base.len != cand.len || i == j;
}

static size_t count_pairs(struct members base, struct members cand, int64_t shift)
{
	size_t pairs = 0;
	for (size_t i = 0, j = 0; i < base.len && j < cand.len;) {
		int order = ORDER(shift, cand.at[j].line - base.at[i].line);
		pairs += order == 0 && may_pair(base, cand, i, j);
		i += order <= 0;
		j += order >= 0;
	}
	return pairs;
}

/* The shift that pairs the most, if that is more than one; or else 0. False if there is a tie. */
static bool find_shift(struct members base, struct members cand, int64_t *best)
{
	enum {
		TRIED = 8 /* of each side's first lines; it keeps the time linear */
	};
	*best = 0;
	size_t most = count_pairs(base, cand, 0);
	bool is_only_choice = base.len == 1 && cand.len == 1, is_tied = false;
	for (size_t i = 0; i < base.len && i < TRIED; i++) {
		for (size_t j = 0; j < cand.len && j < TRIED; j++) {
			int64_t shift = cand.at[j].line - base.at[i].line;
			size_t pairs = count_pairs(base, cand, shift);
			if (shift == *best || pairs < most || (pairs < 2 && !is_only_choice))
				continue;
			/* Where the order holds, two shifts are two edits, and not rivals. */
			is_tied = pairs == most && base.len != cand.len;
			*best = shift;
			most = pairs;
		}
	}
	return !is_tied;
}

/* Pairs those that the shift explains, and takes them out. */
static void pair_by_shift(struct families *families, struct members *base, struct members *cand,
                          int64_t shift)
{
	struct members old = *base;
	struct members new = *cand;
	base->len = cand->len = 0;
	for (size_t i = 0, j = 0; i < old.len || j < new.len;) {
		int order = i == old.len   ? 1
		            : j == new.len ? -1
		                           : ORDER(shift, new.at[j].line - old.at[i].line);
		if (order == 0 && may_pair(old, new, i, j))
			families->pair(families, &old.at[i++], &new.at[j++]);
		else if (order < 0)
			base->at[base->len++] = old.at[i++];
		else
			cand->at[cand->len++] = new.at[j++];
	}
}

/* Stars the counters, except those in a beginning or an ending that all the members have. */
static void write_row_name(struct matcher *matcher, const struct members *sides)
{
	struct str name = sides[CAND].at[0].name;
	for (enum side side = BASE; side < SIDES; side++)
		if (sides[side].at[sides[side].len - 1].name.len >= name.len)
			name = sides[side].at[sides[side].len - 1].name;
	size_t head = name.len, tail = name.len, copied = 0;
	for (enum side side = BASE; side < SIDES; side++) {
		for (size_t i = 0; i < sides[side].len; i++) {
			head = str_common_prefix(str_head(name, head), sides[side].at[i].name);
			tail = str_common_suffix(str_tail(name, tail), sides[side].at[i].name);
		}
	}
	matcher->key.len = 0;
	for (struct counter counter = {0}; counter_next(&matcher->counters, name, &counter);) {
		if (counter.to < head || counter.digits > name.len - tail)
			continue;
		buf_add(&matcher->key, str_slice(name, copied, counter.digits));
		buf_add_byte(&matcher->key, '*');
		copied = counter.to;
	}
	buf_add(&matcher->key, str_skip(name, copied));
}

static void share_a_row(struct families *families, const struct members *sides)
{
	struct matcher *matcher = families->matcher;
	write_row_name(matcher, sides);
	uint32_t first = (uint32_t)(matcher->symbols.len - families->rows.texts.len);
	uint32_t row = first + names_add(&families->rows, buf_str(&matcher->key));
	if (row == matcher->symbols.len)
		symbol_add(matcher, names_add(matcher->pair->names, buf_str(&matcher->key)));
	for (enum side side = BASE; side < SIDES; side++)
		for (size_t i = 0; i < sides[side].len; i++)
			families->targets.at[sides[side].at[i].id] = row;
}

/* The other side's threshold may hide the old name, or the new one. */
static bool may_be_hidden(const struct matcher *matcher, const struct member *member)
{
	return matcher->row_bound[other_side(member->side)] != UNKNOWN &&
	       !symbol_is_above_threshold(matcher, member->symbol, member->side);
}

static void rename_member(struct families *families, const struct member *old,
                          const struct member *new)
{
	struct matcher *matcher = families->matcher;
	if (old->symbol == new->symbol || may_be_hidden(matcher, old) ||
	    may_be_hidden(matcher, new))
		return;
	matcher->symbols.at[new->symbol].was = matcher->symbols.at[old->symbol].name;
	families->targets.at[old->id] = new->symbol;
}

static void settle_family(struct families *families, const struct members *sides)
{
	struct members base = sides[BASE], cand = sides[CAND];
	size_t changed = 0, last = 0;
	for (size_t i = 0; i < base.len && i < cand.len; i++) {
		if (base.at[i].symbol != cand.at[i].symbol) {
			changed++;
			last = i;
		}
	}
	if (base.len == cand.len && changed <= 1)
		rename_member(families, &base.at[last], &cand.at[last]);
	else
		share_a_row(families, sides);
}

static void pair_positions(struct families *families, struct members *base, struct members *cand)
{
	enum {
		MOST_SHIFTS = 8 /* one for each edit between the members */
	};
	/* One new length is an edit. With more, the members may have changed places. */
	size_t resized = 0;
	for (size_t i = 0; base->len == cand->len && i < base->len; i++)
		resized += base->at[i].length != cand->at[i].length;
	int64_t shift = 0;
	for (size_t i = 0; resized <= 1 && i < MOST_SHIFTS && find_shift(*base, *cand, &shift); i++)
		pair_by_shift(families, base, cand, shift);
}

static void pair_families(struct families *families)
{
	struct members rest = {families->members.at, families->members.len};
	sort(rest.at, rest.len, sizeof *rest.at, compare_members);
	while (rest.len > 0) {
		struct member first = rest.at[0];
		struct members sides[SIDES];
		int64_t net = 0;
		for (enum side side = BASE; side < SIDES; side++) {
			sides[side] = take_side(&rest, &first, side);
			for (size_t i = 0; i < sides[side].len; i++)
				net += families->matcher->symbols.at[sides[side].at[i].symbol].net;
		}
		if (net != 0) /* see settle_symbol */
			continue;
		if (first.file != NONE && !families->matcher->pair->is_difference)
			pair_positions(families, &sides[BASE], &sides[CAND]);
		/* Definitions that are left over share a row already. */
		if (sides[BASE].len > 0 && sides[CAND].len > 0 && families->targets.len > 0)
			settle_family(families, sides);
	}
}

/* With Windows's separators turned into those that paths.c knows. */
static name_id path_id(struct matcher *matcher, struct str path)
{
	buf_set(&matcher->key, path);
	for (size_t i = 0; i < path.len; i++)
		if (path.ptr[i] == '\\')
			matcher->key.ptr[i] = '/';
	return names_add(matcher->pair->names, buf_str(&matcher->key));
}

/*
 * Only a symbol that one side lacks starts a family. A name with no counter can join one only if
 * that has an optional counter; *has_optional says whether any has so far.
 */
static struct stem find_stem(struct matcher *matcher, uint32_t symbol, bool *has_optional)
{
	struct str name = symbol_name(matcher, symbol), path = STR("");
	bool is_alone = matcher->symbols.at[symbol].only_side != NO_SIDE;
	struct stem stem = {0};
	size_t copied = 0;
	matcher->key.len = 0;
	for (struct counter counter = {0}; counter_next(&matcher->counters, name, &counter);) {
		buf_add(&matcher->key, str_slice(name, copied, counter.from));
		buf_add_text(&matcher->key, counter.is_optional ? "" : "\n");
		*has_optional |= is_alone && counter.is_optional;
		copied = counter.to;
		if (counter.is_position)
			stem = (struct stem){.has_position = true,
			                     .line = counter.line,
			                     .length = counter.length};
		path = counter.path.len > 0 ? counter.path : path;
	}
	stem.has_counter = copied > 0;
	if (stem.has_counter) {
		buf_add(&matcher->key, str_skip(name, copied));
		name = buf_str(&matcher->key);
	}
	stem.id = is_alone                            ? names_add(&matcher->keys, name)
	          : stem.has_counter || *has_optional ? names_find(&matcher->keys, name)
	                                              : NONE;
	stem.path = stem.id != NONE && path.len > 0 ? path_id(matcher, path) : NONE;
	return stem;
}

/* By symbol, with each path replaced by the file that it stands for. NULL if there is no family. */
static const struct stem *find_stems(struct matcher *matcher)
{
	const struct symbol *symbols = matcher->symbols.at;
	size_t count = matcher->symbols.len;
	struct stem *stems = arena_resize(&matcher->scratch, NULL, count, sizeof *stems);
	bool has_optional = false;
	for (uint32_t id = 0; id < count; id++)
		if (symbols[id].only_side != NO_SIDE)
			stems[id] = find_stem(matcher, id, &has_optional);
	if (matcher->keys.texts.len == 0)
		return NULL;
	named_paths paths = {0};
	bool has_family = false;
	for (uint32_t id = 0; id < count; id++) {
		if (symbols[id].only_side == NO_SIDE)
			stems[id] = find_stem(matcher, id, &has_optional);
		has_family |= stems[id].has_counter && stems[id].id != NONE;
		for (enum side side = BASE; side < SIDES && stems[id].path != NONE; side++)
			if ((symbols[id].sides & 1 << side) != 0)
				VEC_PUSH(&matcher->scratch, paths,
				         (struct named_path){stems[id].path, side});
	}
	const name_id *files = paths.len > 0 ? match_named_paths(matcher, &paths) : NULL;
	for (uint32_t id = 0; files != NULL && id < count; id++)
		if (stems[id].path != NONE && symbols[id].sides != 0)
			stems[id].path = files[stems[id].path];
	return has_family ? stems : NULL;
}

/* The id of the member that an entry is part of; or NONE. Its symbol has a stem. */
static uint32_t find_member(struct families *families, struct tuples *index,
                            const struct stem *stems, enum side side, size_t entry)
{
	struct matcher *matcher = families->matcher;
	uint32_t symbol = matcher->facts[side][entry].symbol;
	const struct stem *stem = &stems[symbol];
	name_id file = stem->has_position && stem->path == NONE
	                       ? matcher->result.entries[side][entry].file
	                       : stem->path;
	if (matcher->pair->is_difference &&
	    (side = matcher->symbols.at[symbol].only_side) == NO_SIDE)
		return NONE;
	uint32_t id = tuples_add(index, (const uint32_t[]){symbol, file, side});
	if (id == families->targets.len) {
		VEC_PUSH(&matcher->scratch, families->targets, symbol);
		VEC_PUSH(&matcher->scratch, families->members,
		         (struct member){.stem = stem->id,
		                         .file = file,
		                         .line = stem->line,
		                         .length = stem->length,
		                         .side = side,
		                         .name = symbol_name(matcher, symbol),
		                         .symbol = symbol,
		                         .id = id});
	}
	return id;
}

void pair_counters(struct matcher *matcher)
{
	step_begin(matcher);
	matcher->counters = counter_finder_new(matcher->pair->names);
	const struct stem *stems = find_stems(matcher);
	if (stems == NULL)
		return;
	const struct profile *profiles = matcher->pair->profiles;
	struct families families = {
	        .matcher = matcher, .rows.arena = &matcher->scratch, .pair = rename_member};
	struct tuples index = {.arena = &matcher->scratch, .width = 3};
	VEC(struct membership) memberships = {0};
	symbols_follow_merges(matcher);
	for (enum side side = BASE; side < SIDES; side++) {
		for (size_t i = 0; i < profiles[side].entries.len; i++) {
			struct entry_facts *facts = &matcher->facts[side][i];
			uint32_t id = stems[facts->symbol].id != NONE
			                      ? find_member(&families, &index, stems, side, i)
			                      : NONE;
			if (id != NONE)
				VEC_PUSH(&matcher->scratch, memberships,
				         (struct membership){facts, id});
		}
	}
	pair_families(&families);
	for (size_t i = 0; i < memberships.len; i++)
		memberships.at[i].entry->symbol = families.targets.at[memberships.at[i].member];
	symbols_recount(matcher);
}

/* Such as job.js:12:9, by which owners.c splits the symbol. */
static void give_defining_file(struct families *families, const struct member *old,
                               const struct member *new)
{
	struct matcher *matcher = families->matcher;
	struct names *names = matcher->pair->names;
	buf_set(&matcher->key, names_text(names, new->file));
	buf_printf(&matcher->key, ":%" PRId64, new->line);
	if (new->column > 0)
		buf_printf(&matcher->key, ":%" PRId64, new->column);
	matcher->facts[BASE][old->id].defining_file = matcher->facts[CAND][new->id].defining_file =
	        names_add(names, buf_str(&matcher->key));
}

/* V8's positions are no part of a name (see definition.h), so a family starts as one symbol. */
void pair_definitions(struct matcher *matcher)
{
	step_begin(matcher);
	struct families families = {.matcher = matcher, .pair = give_defining_file};
	for (enum side side = BASE; side < SIDES; side++) {
		const struct profile *profile = &matcher->pair->profiles[side];
		for (uint32_t i = 0; profile->frames.len > 0 && i < profile->entries.len; i++) {
			const struct entry *entry = &profile->entries.at[i];
			struct str name = names_text(matcher->pair->names, entry->place.function);
			if (entry->name_length == name.len)
				continue;
			struct definition definition = definition_split(name);
			const struct entry_facts *facts = &matcher->facts[side][i];
			VEC_PUSH(&matcher->scratch, families.members,
			         (struct member){facts->symbol, facts->defining_file,
			                         definition.column, definition.line, 0, side, name,
			                         facts->symbol, i});
		}
	}
	pair_families(&families);
}
