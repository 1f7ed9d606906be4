#include "matcher.h"

bool pair_is_cut(const struct pair *pair)
{
	for (enum side side = BASE; side < SIDES; side++)
		for (size_t i = 0; i < pair->profiles[side].events.len; i++)
			if (pair->profiles[side].events.at[i].row_bound != 0)
				return true;
	return false;
}

/* A text that ends without a newline may have lost the end of its last name, and nothing else. */
static void warn_of_a_cut_name(const struct matcher *matcher, enum side side)
{
	const struct profile *profile = &matcher->pair->profiles[side];
	if (profile->unterminated == NONE || matcher->pair->is_difference)
		return;
	uint32_t last = matcher->facts[side][profile->unterminated].symbol;
	if (symbol_only_side(matcher, last) != side)
		return;
	struct str cut = symbol_name(matcher, last);
	for (uint32_t i = 0; i < matcher->symbols.len; i++) {
		if (matcher->symbols.at[i].is_listed[other_side(side)] &&
		    str_has_prefix(symbol_name(matcher, i), cut)) {
			warning_add(matcher->diag, WARN_MAYBE_CUT_SHORT,
			            "%s may be cut short in its last name, '%.*s'", profile->path,
			            STR_ARG(cut));
			return;
		}
	}
}

struct matching match_pair(struct arena *arena, const struct pair *pair,
                           const struct metric *metric, const struct match_options *options,
                           struct diag *diag)
{
	struct matcher matcher = {arena, diag, pair, metric, options, .result.pair = pair};
	for (enum side side = BASE; side < SIDES; side++) {
		size_t entries = pair->profiles[side].entries.len;
		matcher.facts[side] = NEW(arena, struct entry_facts, entries);
		matcher.result.entries[side] = NEW(arena, struct matched_entry, entries);
	}
	match_paths(&matcher);
	symbols_collect(&matcher);
	if (!options->exact_names && !options->no_renames) {
		pool_wrapped_names(&matcher);
		pool_eaten_generics(&matcher);
		pool_renumbered_lambdas(&matcher);
		pool_rust_schemes(&matcher);
		rename_by_stem(&matcher);
		rename_by_graph(&matcher);
	}
	split_by_owner(&matcher);
	find_partners(&matcher);
	for (enum side side = BASE; side < SIDES; side++) {
		warn_of_a_cut_name(&matcher, side);
		arena_release(arena, matcher.facts[side]);
	}
	arena_release(arena, matcher.symbols.at);
	return matcher.result;
}
