/*
 * Decides how much of a function a threshold may hide, and so how wide its range is.
 *
 * A listing stops at a threshold. That hides rows, not functions: a function has a row for each
 * file inlined into it, and for each clone. So the rows of the two sides are paired first. A row
 * with a partner is known on both sides. A row without one may exist on the other side too, below
 * the threshold, where it costs anything from 0 to that side's row_bound. This file counts such
 * rows, in rows_alone; diff/tally.c multiplies by the bound, up to all that the listing leaves out.
 *
 * Say that the candidate hides no row above 50:
 *
 *	          base   cand
 *	a.c:f      900   1000   partners
 *	vec.h:f    200      -   alone, so 0 to 50 in the candidate
 *
 * Then f went from 1,100 to between 1,000 and 1,050: a change of -100 to -50.
 *
 * Partners have the same function, file and variant (see normalise_name). Where rows cannot be
 * counted against each other, rows_alone is ROWS_UNKNOWN, and the only bound is rest_bound.
 */
#include "matcher.h"

/* In sorting order. Rows that differ only in the WRITTEN name may be one row in two builds. */
enum {
	FUNCTION,
	SOURCE_FILE,
	VARIANT,
	WRITTEN,
	KEYS
};

struct partner_row {
	uint32_t key[KEYS];
	enum side side;
	uint32_t entry;
	uint32_t alone; /* how many of the entry's rows have no partner yet */
	bool is_pool;   /* it stands for any number of rows */
};

struct partner_rows {
	struct partner_row *at;
	size_t len;
};

static int compare_rows(const void *left, const void *right)
{
	const struct partner_row *a = left;
	const struct partner_row *b = right;
	for (size_t i = 0; i < KEYS; i++)
		if (a->key[i] != b->key[i])
			return ORDER(a->key[i], b->key[i]);
	return a->side != b->side ? ORDER(a->side, b->side) : ORDER(a->entry, b->entry);
}

static struct partner_rows sorted_rows(struct matcher *matcher, bool by_file)
{
	const struct profile *profiles = matcher->pair->profiles;
	step_begin(matcher);
	size_t most = profiles[BASE].entries.len + profiles[CAND].entries.len;
	struct partner_rows rows = {.at = NEW(&matcher->scratch, struct partner_row, most)};
	for (enum side side = BASE; side < SIDES; side++) {
		for (uint32_t i = 0; i < profiles[side].entries.len; i++) {
			const struct entry *entry = &profiles[side].entries.at[i];
			const struct matched_entry *matched = &matcher->result.entries[side][i];
			const struct entry_facts *facts = &matcher->facts[side][i];
			enum side pooled_side = matcher->symbols.at[facts->symbol].pooled_side;
			if (entry->rows > 0)
				rows.at[rows.len++] = (struct partner_row){
				        .key = {matched->function, by_file ? matched->file : 0,
				                facts->variant, entry->place.function},
				        .side = side,
				        .entry = i,
				        .alone = entry->rows,
				        .is_pool = entry->is_pool || pooled_side == side};
		}
	}
	sort(rows.at, rows.len, sizeof *rows.at, compare_rows);
	return rows;
}

/* Takes off the leading rows that agree in the keys up to and including `last`. */
static struct partner_rows next_run(struct partner_rows *rest, size_t last)
{
	struct partner_rows run = {rest->at, 0};
	while (run.len < rest->len &&
	       memcmp(run.at[0].key, run.at[run.len].key, (last + 1) * sizeof(uint32_t)) == 0)
		run.len++;
	rest->at += run.len;
	rest->len -= run.len;
	return run;
}

/*
 * Pairs as many rows as both sides have left, and returns whether there were any. With `whole`, one
 * row is the partner of any number on the other side.
 */
static bool pair_off(struct partner_rows run, bool whole)
{
	uint64_t waiting[SIDES] = {0};
	for (size_t i = 0; i < run.len; i++)
		waiting[run.at[i].side] += run.at[i].alone;
	if (waiting[BASE] == 0 || waiting[CAND] == 0)
		return false;
	for (size_t i = 0; i < run.len; i++) {
		struct partner_row *row = &run.at[i];
		uint64_t *partners = &waiting[other_side(row->side)];
		uint32_t paired =
		        whole || row->alone < *partners ? row->alone : (uint32_t)*partners;
		row->alone -= paired;
		*partners -= whole ? 0 : paired;
	}
	return true;
}

/* Pairs the rows of one function, and returns whether any found a partner. */
static bool pair_function(struct partner_rows rows, bool whole)
{
	bool has_partner = false;
	while (rows.len > 0) {
		struct partner_rows alike = next_run(&rows, VARIANT);
		bool keeps_spelling = false;
		for (struct partner_rows rest = alike; rest.len > 0;)
			keeps_spelling |= pair_off(next_run(&rest, WRITTEN), whole);
		/* If no name is spelt alike, hashes or clone numbers changed: pair any two. */
		has_partner |= keeps_spelling || pair_off(alike, whole);
	}
	return has_partner;
}

static bool names_no_file(struct partner_rows rows, enum side side)
{
	for (size_t i = 0; i < rows.len; i++)
		if (rows.at[i].side == side && rows.at[i].key[SOURCE_FILE] != NAME_UNKNOWN)
			return false;
	return true;
}

static void pair_by_file(struct matcher *matcher)
{
	struct partner_rows all = sorted_rows(matcher, true);
	bool lacks_debug_information[SIDES] = {false, false};
	for (struct partner_rows rest = all; rest.len > 0;) {
		struct partner_rows rows = next_run(&rest, FUNCTION);
		const bool *is_listed =
		        matcher->result.functions.at[rows.at[0].key[FUNCTION]].is_listed;
		if (pair_function(rows, false) || !is_listed[BASE] || !is_listed[CAND])
			continue;
		/* Both sides list it, yet no rows pair: they divide it into rows differently. */
		for (size_t i = 0; i < rows.len; i++)
			rows.at[i].alone = ROWS_UNKNOWN;
		for (enum side side = BASE; side < SIDES; side++)
			lacks_debug_information[side] |=
			        names_no_file(rows, side) && !names_no_file(rows, other_side(side));
	}
	for (const struct partner_row *row = all.at; row != VEC_END(all); row++) {
		/* Without debug information, one row holds what the other side splits by file. */
		bool may_be_split = row->alone > 0 && row->key[SOURCE_FILE] == NAME_UNKNOWN &&
		                    lacks_debug_information[row->side];
		matcher->result.entries[row->side][row->entry].rows_alone =
		        row->is_pool || may_be_split ? ROWS_UNKNOWN : row->alone;
	}
}

/*
 * Some listings give a function's whole cost if they give it at all. A row alone in its file is
 * then still covered by the other side's figure for the function, so this pairs without files.
 */
static void pair_whole_functions(struct matcher *matcher)
{
	struct partner_rows all = sorted_rows(matcher, false);
	for (struct partner_rows rest = all; rest.len > 0;)
		pair_function(next_run(&rest, FUNCTION), true);
	for (const struct partner_row *row = all.at; row != VEC_END(all); row++)
		matcher->result.entries[row->side][row->entry].is_covered =
		        row->alone == 0 &&
		        matcher->pair->profiles[other_side(row->side)].lists_whole_functions;
}

void find_partners(struct matcher *matcher)
{
	const struct pair *pair = matcher->pair;
	if (!matcher->has_threshold)
		return;
	pair_by_file(matcher);
	if (pair->profiles[BASE].lists_whole_functions ||
	    pair->profiles[CAND].lists_whole_functions)
		pair_whole_functions(matcher);
}
