/*
 * Tells apart the functions that have one name in one file, by where each is defined (see
 * definition.h). An edit above moves their lines, and a sampler may miss any of them on one side,
 * so neither equal lines nor their order will do. Two are the same function if they stand in the
 * same column and have not moved, or have moved by as many lines as another pair has, or are the
 * only two left.
 *
 * Each pair gets a defining file of its own, such as job.js:12:9, by which owners.c splits the
 * symbol. What cannot be paired stays together under the plain name.
 */
#include <inttypes.h>

#include "matcher.h"
#include "profile/definition.h"

struct defined_entry {
	uint32_t symbol;
	name_id defining_file;
	int64_t column;
	enum side side;
	int64_t line;
	uint32_t entry;
};

/* Those of one symbol, file, column and side that are not yet paired, in order of their lines. */
struct defined_entries {
	struct defined_entry *at;
	size_t len;
};

static int compare_groups(const struct defined_entry *a, const struct defined_entry *b)
{
	if (a->symbol != b->symbol)
		return ORDER(a->symbol, b->symbol);
	return a->defining_file != b->defining_file ? ORDER(a->defining_file, b->defining_file)
	                                            : ORDER(a->column, b->column);
}

static int compare_members(const void *left, const void *right)
{
	const struct defined_entry *a = left;
	const struct defined_entry *b = right;
	if (compare_groups(a, b) != 0)
		return compare_groups(a, b);
	return a->side != b->side ? ORDER(a->side, b->side) : ORDER(a->line, b->line);
}

static struct defined_entries sorted_members(struct matcher *matcher)
{
	VEC(struct defined_entry) members = {0};
	for (enum side side = BASE; side < SIDES; side++) {
		const struct profile *profile = &matcher->pair->profiles[side];
		for (uint32_t i = 0; profile->frames.len > 0 && i < profile->entries.len; i++) {
			const struct entry *entry = &profile->entries.at[i];
			struct str name = names_text(matcher->pair->names, entry->place.function);
			if (entry->name_length == name.len)
				continue;
			struct definition definition = definition_split(name);
			const struct entry_facts *facts = &matcher->facts[side][i];
			VEC_PUSH(&matcher->scratch, members,
			         (struct defined_entry){facts->symbol, facts->defining_file,
			                                definition.column, side, definition.line,
			                                i});
		}
	}
	sort(members.at, members.len, sizeof *members.at, compare_members);
	return (struct defined_entries){members.at, members.len};
}

/* With as many on each side, probably none was missed, so each must keep its place in the order. */
static bool may_pair(struct defined_entries base, struct defined_entries cand, size_t i, size_t j)
{
	return base.len != cand.len || i == j;
}

static size_t count_pairs(struct defined_entries base, struct defined_entries cand, int64_t shift)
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
static bool find_shift(struct defined_entries base, struct defined_entries cand, int64_t *best)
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

static void give_defining_file(struct matcher *matcher, const struct defined_entry *old,
                               const struct defined_entry *new)
{
	struct names *names = matcher->pair->names;
	buf_set(&matcher->key, names_text(names, new->defining_file));
	buf_printf(&matcher->key, ":%" PRId64, new->line);
	if (new->column > 0)
		buf_printf(&matcher->key, ":%" PRId64, new->column);
	matcher->facts[BASE][old->entry].defining_file =
	        matcher->facts[CAND][new->entry].defining_file =
	                names_add(names, buf_str(&matcher->key));
}

/* Pairs those that the shift explains, and takes them out. */
static void pair_by_shift(struct matcher *matcher, struct defined_entries *base,
                          struct defined_entries *cand, int64_t shift)
{
	struct defined_entries old = *base;
	struct defined_entries new = *cand;
	base->len = cand->len = 0;
	for (size_t i = 0, j = 0; i < old.len || j < new.len;) {
		int order = i == old.len   ? 1
		            : j == new.len ? -1
		                           : ORDER(shift, new.at[j].line - old.at[i].line);
		if (order == 0 && may_pair(old, new, i, j))
			give_defining_file(matcher, &old.at[i++], &new.at[j++]);
		else if (order < 0)
			base->at[base->len++] = old.at[i++];
		else
			cand->at[cand->len++] = new.at[j++];
	}
}

static struct defined_entries take_side(struct defined_entries *rest,
                                        const struct defined_entry *group, enum side side)
{
	struct defined_entries taken = {rest->at, 0};
	while (taken.len < rest->len && rest->at[taken.len].side == side &&
	       compare_groups(&rest->at[taken.len], group) == 0)
		taken.len++;
	*rest = (struct defined_entries){rest->at + taken.len, rest->len - taken.len};
	return taken;
}

void pair_definitions(struct matcher *matcher)
{
	enum {
		MOST_SHIFTS = 8 /* one for each edit between them */
	};
	step_begin(matcher);
	for (struct defined_entries rest = sorted_members(matcher); rest.len > 0;) {
		struct defined_entry group = rest.at[0];
		struct defined_entries base = take_side(&rest, &group, BASE);
		struct defined_entries cand = take_side(&rest, &group, CAND);
		int64_t shift = 0;
		for (size_t i = 0; i < MOST_SHIFTS && find_shift(base, cand, &shift); i++)
			pair_by_shift(matcher, &base, &cand, shift);
	}
}
