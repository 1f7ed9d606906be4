/*
 * A cut-off hides rows, not functions, and a function has a row for each file inlined into it. So
 * rows are paired first: one with no partner may stand, unlisted, on the other side too.
 */
#include "matcher.h"

/* In sorting order. Rows that agree up to WRITTEN could be the same row in two builds. */
enum {
	FUNCTION,
	SOURCE_FILE,
	PARTS,
	WRITTEN,
	KEYS
};

struct listed_row {
	uint32_t key[KEYS];
	enum side side;
	uint32_t entry;
	uint32_t count, alone;
	bool is_pool;
};

struct rows {
	struct listed_row *at;
	size_t len;
};

static int compare_rows(const void *left, const void *right)
{
	const struct listed_row *a = left;
	const struct listed_row *b = right;
	for (size_t i = 0; i < KEYS; i++)
		if (a->key[i] != b->key[i])
			return ORDER(a->key[i], b->key[i]);
	return a->side != b->side ? ORDER(a->side, b->side) : ORDER(a->entry, b->entry);
}

static struct rows sorted_rows(struct matcher *matcher, bool by_file)
{
	const struct profile *profiles = matcher->pair->profiles;
	struct rows rows = {NEW(matcher->arena, struct listed_row,
	                        profiles[BASE].entries.len + profiles[CAND].entries.len),
	                    0};
	for (enum side side = BASE; side < SIDES; side++) {
		for (uint32_t i = 0; i < profiles[side].entries.len; i++) {
			const struct entry *entry = &profiles[side].entries.at[i];
			const struct matched_entry *matched = &matcher->result.entries[side][i];
			uint32_t symbol = symbol_leader(matcher, matcher->facts[side][i].symbol);
			bool is_pool =
			        entry->is_pool || matcher->symbols.at[symbol].pooled_side == side;
			if (entry->rows > 0)
				rows.at[rows.len++] = (struct listed_row){
				        {matched->function, by_file ? matched->file : 0,
				         matcher->facts[side][i].parts, entry->place.function},
				        side,
				        i,
				        entry->rows,
				        entry->rows,
				        is_pool};
		}
	}
	sort(rows.at, rows.len, sizeof *rows.at, compare_rows);
	return rows;
}

/* Takes off the leading rows that agree in the keys up to and including `last`. */
static struct rows next_run(struct rows *rest, size_t last)
{
	struct rows run = {rest->at, 0};
	while (run.len < rest->len &&
	       memcmp(run.at[0].key, run.at[run.len].key, (last + 1) * sizeof(uint32_t)) == 0)
		run.len++;
	rest->at += run.len;
	rest->len -= run.len;
	return run;
}

/* Pairs as many as can be. With `whole`, one row answers for any number on the other side. */
static bool pair_off(struct rows run, bool whole)
{
	uint64_t waiting[SIDES] = {0};
	for (size_t i = 0; i < run.len; i++)
		waiting[run.at[i].side] += run.at[i].alone;
	if (waiting[BASE] == 0 || waiting[CAND] == 0)
		return false;
	for (size_t i = 0; i < run.len; i++) {
		struct listed_row *row = &run.at[i];
		uint64_t *partners = &waiting[other_side(row->side)];
		uint32_t paired =
		        whole || row->alone < *partners ? row->alone : (uint32_t)*partners;
		row->alone -= paired;
		*partners -= whole ? 0 : paired;
	}
	return true;
}

static bool pair_function(struct rows rows, bool whole)
{
	bool has_partner = false;
	while (rows.len > 0) {
		struct rows alike = next_run(&rows, PARTS);
		bool keeps_spelling = false;
		for (struct rows rest = alike; rest.len > 0;)
			keeps_spelling |= pair_off(next_run(&rest, WRITTEN), whole);
		/* If no spelling survived the rebuild, hashes or numbers changed: go by count. */
		has_partner |= keeps_spelling || pair_off(alike, whole);
	}
	return has_partner;
}

static bool names_no_file(struct rows rows, enum side side)
{
	for (size_t i = 0; i < rows.len; i++)
		if (rows.at[i].side == side && rows.at[i].key[SOURCE_FILE] != NAME_UNKNOWN)
			return false;
	return true;
}

static void pair_by_file(struct matcher *matcher)
{
	struct rows all = sorted_rows(matcher, true);
	bool lacks_debug_information[SIDES] = {false, false};
	for (struct rows rest = all; rest.len > 0;) {
		struct rows rows = next_run(&rest, FUNCTION);
		const bool *is_listed =
		        matcher->result.functions.at[rows.at[0].key[FUNCTION]].is_listed;
		if (pair_function(rows, false) || !is_listed[BASE] || !is_listed[CAND])
			continue;
		/* The two sides divide this function differently, so its rows say nothing of each
		 * other. */
		for (size_t i = 0; i < rows.len; i++)
			rows.at[i].alone = ROWS_UNKNOWN;
		for (enum side side = BASE; side < SIDES; side++)
			lacks_debug_information[side] |=
			        names_no_file(rows, side) && !names_no_file(rows, other_side(side));
	}
	for (const struct listed_row *row = all.at; row < all.at + all.len; row++) {
		bool may_be_split = row->alone > 0 && row->key[SOURCE_FILE] == NAME_UNKNOWN &&
		                    lacks_debug_information[row->side];
		matcher->result.entries[row->side][row->entry].rows_alone =
		        row->is_pool || may_be_split ? ROWS_UNKNOWN : row->alone;
	}
	arena_release(matcher->arena, all.at);
}

static void pair_whole_functions(struct matcher *matcher)
{
	struct rows all = sorted_rows(matcher, false);
	for (struct rows rest = all; rest.len > 0;)
		pair_function(next_run(&rest, FUNCTION), true);
	for (const struct listed_row *row = all.at; row < all.at + all.len; row++)
		matcher->result.entries[row->side][row->entry].is_covered =
		        row->alone == 0 &&
		        matcher->pair->profiles[other_side(row->side)].lists_whole_functions;
	arena_release(matcher->arena, all.at);
}

void find_partners(struct matcher *matcher)
{
	const struct pair *pair = matcher->pair;
	if (pair->is_difference || !pair_is_cut(pair))
		return;
	pair_by_file(matcher);
	if (pair->profiles[BASE].lists_whole_functions ||
	    pair->profiles[CAND].lists_whole_functions)
		pair_whole_functions(matcher);
}
