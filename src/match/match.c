/*
 * Decides which function of the base is which function of the candidate. The steps are:
 *
 * 1. Give each file and object one name on both sides (paths.c).
 * 2. Gather the entries that have one normalised name into a symbol (symbols.c).
 * 3. Merge symbols that are the same code under different names. A merge of one name from each side
 *    is a rename (families.c, renames.c). Where several names cannot be paired one to one, they
 *    become a pool, which is reported as one function (damaged.c, families.c, rust_schemes.c).
 * 4. Make a function of each symbol, or several if it has several owners (families.c,
 *    owners.c).
 * 5. Count the rows that the other side's threshold may hide (partners.c).
 * 6. Prepare to find the package of each function (packages.c).
 */
#include "matcher.h"

/* A text that ends without a newline may have lost the end of its last name, and nothing else. */
static void warn_of_a_cut_name(const struct matcher *matcher, enum side side)
{
	const struct profile *profile = &matcher->pair->profiles[side];
	if (profile->unterminated >= profile->entries.len)
		return;
	uint32_t last = matcher->facts[side][profile->unterminated].symbol;
	if (matcher->symbols.at[last].only_side != side)
		return;
	struct str cut = symbol_name(matcher, last);
	for (uint32_t i = 0; i < matcher->symbols.len; i++) {
		if ((matcher->symbols.at[i].listed & 1 << other_side(side)) != 0 &&
		    str_has_prefix(symbol_name(matcher, i), cut)) {
			warning_add(matcher->diag, WARN_MAYBE_CUT_SHORT,
			            "%s may be cut short in its last name, '%.*s'; copy the "
			            "listing again, or add a newline if that name is whole",
			            profile->path, STR_ARG(cut));
			return;
		}
	}
}

/* In a difference, each row already holds both sides, so its threshold hides no partner. */
static void note_thresholds(struct matcher *matcher)
{
	const struct pair *pair = matcher->pair;
	for (enum side side = BASE; !pair->is_difference && side < SIDES; side++) {
		matcher->row_bound[side] = matcher->metric->events[side]->row_bound;
		for (size_t i = 0; i < pair->profiles[side].events.len; i++)
			matcher->has_threshold |= pair->profiles[side].events.at[i].row_bound != 0;
	}
}

struct matching match_pair(struct arena *arena, const struct pair *pair,
                           const struct metric *metric, const struct match_options *options,
                           struct diag *diag)
{
	struct matcher matcher = {.arena = arena,
	                          .diag = diag,
	                          .pair = pair,
	                          .metric = metric,
	                          .options = options,
	                          .result.pair = pair};
	for (enum side side = BASE; side < SIDES; side++) {
		size_t entries = pair->profiles[side].entries.len;
		matcher.facts[side] =
		        arena_resize(arena, NULL, entries, sizeof(struct entry_facts));
		matcher.result.entries[side] =
		        arena_resize(arena, NULL, entries, sizeof(struct matched_entry));
	}
	note_thresholds(&matcher);
	match_paths(&matcher);
	symbols_collect(&matcher);
	if (!options->exact_names && !options->no_renames) {
		pool_wrapped_names(&matcher);
		pool_stripped_generics(&matcher);
		pair_counters(&matcher);
		symbols_list_unmatched(&matcher);
		pool_rust_schemes(&matcher);
		rename_by_stem(&matcher);
		rename_by_graph(&matcher);
	}
	for (enum side side = BASE; side < SIDES; side++)
		warn_of_a_cut_name(&matcher, side);
	symbols_follow_merges(&matcher);
	pair_definitions(&matcher);
	split_by_owner(&matcher);
	find_partners(&matcher);
	prepare_packages(&matcher);
	for (enum side side = BASE; side < SIDES; side++)
		arena_release(arena, matcher.facts[side]);
	arena_release(arena, matcher.symbols.at);
	arena_free(&matcher.scratch);
	return matcher.result;
}
