/* The state that the steps of matching share. match.c runs them in the order of this file. */
#ifndef CGDELTA_MATCH_MATCHER_H
#define CGDELTA_MATCH_MATCHER_H

#include "match.h"

/* In a set of sides, each is the bit of its number. */
enum {
	BOTH_SIDES = 1 << BASE | 1 << CAND
};

/* All the entries that have one stable name. Renames then merge symbols under a leader. */
struct symbol {
	name_id name;
	name_id was; /* or NONE */
	uint32_t leader;
	enum side pooled_side; /* where one row stands for any number on the other side; or SIDES */
	bool is_listed[SIDES];
	int64_t cost[SIDES];
	int64_t largest_row[SIDES];
};

struct entry_facts {
	uint32_t symbol;
	uint32_t parts; /* from stable_name */
	name_id home;   /* stable, or NONE */
};

struct matcher {
	struct arena *arena;
	struct diag *diag;
	const struct pair *pair;
	const struct metric *metric;
	const struct match_options *options;
	VEC(struct symbol) symbols;
	struct entry_facts *facts[SIDES];
	struct matching result;
};

/* paths.c: sets each entry's file, home and object. */
void match_paths(struct matcher *matcher);

/* symbols.c */
void symbols_collect(struct matcher *matcher);
uint32_t symbol_leader(struct matcher *matcher, uint32_t symbol);

/* The only side that has this leader, or SIDES. In a difference, the sign tells. */
enum side symbol_only_side(const struct matcher *matcher, uint32_t symbol);

/* Symbols sorted by a key: each bucket is a list that goes through `next`. */
struct buckets {
	struct names keys;
	VEC(uint32_t) first;
	uint32_t *next;
};

struct bucket_census {
	size_t count[SIDES];
	uint32_t some[SIDES];
	int64_t net; /* what the members of a difference add up to */
};

struct buckets buckets_new(const struct matcher *matcher, struct arena *arena);
void buckets_add(struct buckets *buckets, struct str key, uint32_t symbol);
struct bucket_census bucket_census(const struct matcher *matcher, const struct buckets *buckets,
                                   size_t bucket);

/* One to one, the result is a rename. Otherwise it is a pool, and `label` names it. */
void bucket_merge(struct matcher *matcher, const struct buckets *buckets, size_t bucket,
                  struct str label);

/* damaged.c */
void pool_wrapped_names(struct matcher *matcher);
void pool_eaten_generics(struct matcher *matcher);

void pool_renumbered_lambdas(struct matcher *matcher); /* lambdas.c */
void pool_rust_schemes(struct matcher *matcher);       /* rust_schemes.c */

/* renames.c */
void rename_by_stem(struct matcher *matcher);
bool without_spaces(struct str name, struct buf *stem);

void rename_by_graph(struct matcher *matcher); /* twins.c */

/* owners.c: makes the functions, and sets each entry's. */
void split_by_owner(struct matcher *matcher);

/* partners.c: sets what a cut-off may hide of each entry. */
void find_partners(struct matcher *matcher);

static inline struct str symbol_name(const struct matcher *matcher, uint32_t symbol)
{
	return names_text(matcher->pair->names, matcher->symbols.at[symbol].name);
}

/* Whether a cut-off may hide any row of either side. */
bool pair_is_cut(const struct pair *pair);

#endif
