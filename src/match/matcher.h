/* The state that the steps of matching share. match.c has the overview, and runs the steps. */
#ifndef CGDELTA_MATCH_MATCHER_H
#define CGDELTA_MATCH_MATCHER_H

#include "match/match.h"
#include "profile/counter.h"

/* In a set of sides, each is the bit of its number. */
enum {
	BOTH_SIDES = 1 << BASE | 1 << CAND
};

/* All the entries, of both sides, that have one normalised name. */
struct symbol {
	name_id name;
	name_id was;           /* its name in the base, if it was renamed; or NONE */
	uint32_t merged_into;  /* the symbol that it is now part of; at first, itself */
	uint32_t next;         /* in its bucket */
	enum side pooled_side; /* where one row stands for any number on the other; or NO_SIDE */
	enum side only_side;   /* NO_SIDE if both have it, or neither, or it was merged */
	uint8_t listed;        /* the profiles that have a row for it */
	uint8_t sides;         /* the builds that have it, as far as the input tells */
	int64_t net;           /* what the others in a merge must cancel; see settle_symbol */
	int64_t cost[SIDES];
	int64_t largest_row[SIDES];
};

struct entry_facts {
	uint32_t symbol;
	uint32_t variant;      /* see normalise_name() */
	name_id defining_file; /* the normalised path of the function's own source file, or NONE */
};

/* The symbols to which a step gave one key, and which it may therefore merge. */
struct bucket {
	uint32_t first; /* a list, through symbol.next */
	uint32_t count[SIDES];
	uint32_t member[SIDES]; /* the first that each side has, if it has any */
	int64_t net;            /* the sum of the members' */
};

struct matcher {
	struct arena *arena;
	struct diag *diag;
	const struct pair *pair;
	const struct metric *metric;
	const struct match_options *options;
	struct entry_facts *facts[SIDES]; /* beside each profile's entries */
	VEC(struct symbol) symbols;
	VEC(uint32_t) unmatched; /* those that had an only_side at symbols_list_unmatched */
	struct counter_finder counters;

	/* What the inputs' formats imply, so that no rule has to look at a format. */
	bool has_threshold;       /* a listing may omit a row that the other side has */
	int64_t row_bound[SIDES]; /* the most that such a row costs in the metric; or UNKNOWN */

	/* These belong to the current step, and step_begin empties them. */
	struct arena scratch;
	struct buf key;
	struct names keys;
	VEC(struct bucket) buckets; /* by key */

	struct matching result;
};

/* symbols.c */
void step_begin(struct matcher *matcher);
uint32_t symbol_add(struct matcher *matcher, name_id name);
void symbols_collect(struct matcher *matcher);
void symbols_recount(struct matcher *matcher); /* after entries have changed symbols */
void symbols_list_unmatched(struct matcher *matcher);
void symbols_follow_merges(struct matcher *matcher); /* brings each entry's symbol up to date */
void bucket_add(struct matcher *matcher, struct str key, uint32_t symbol);

/*
 * Makes the members one symbol, and returns it. With one from each side, that is a rename.
 * Otherwise it is a pool, and the bucket's key names it unless there is a `label`.
 */
struct symbol *bucket_merge(struct matcher *matcher, uint32_t bucket, const struct str *label);

static inline bool bucket_is_one_to_one(const struct bucket *bucket)
{
	return bucket->count[BASE] == 1 && bucket->count[CAND] == 1;
}

static inline struct str symbol_name(const struct matcher *matcher, uint32_t symbol)
{
	return names_text(matcher->pair->names, matcher->symbols.at[symbol].name);
}

/* A name that the other side's threshold may merely hide is not known to be missing there. */
static inline bool symbol_is_above_threshold(const struct matcher *matcher, uint32_t symbol,
                                             enum side side)
{
	int64_t bound = matcher->row_bound[other_side(side)];
	return bound == 0 ||
	       (bound != UNKNOWN && matcher->symbols.at[symbol].largest_row[side] > bound);
}

/* A path that is part of a function's name. */
struct named_path {
	name_id path;
	enum side side;
};

typedef VEC(struct named_path) named_paths;

/* paths.c. By path: one name for each file, on both sides. It lasts as long as the current step. */
const name_id *match_named_paths(struct matcher *matcher, const named_paths *paths);

void match_paths(struct matcher *matcher);            /* paths.c */
void pool_wrapped_names(struct matcher *matcher);     /* damaged.c */
void pool_stripped_generics(struct matcher *matcher); /* damaged.c */
void pair_counters(struct matcher *matcher);          /* families.c */
void pool_rust_schemes(struct matcher *matcher);      /* rust_schemes.c */
void rename_by_stem(struct matcher *matcher);         /* renames.c */
void rename_by_graph(struct matcher *matcher);        /* renames.c */
void pair_definitions(struct matcher *matcher);       /* families.c */
void split_by_owner(struct matcher *matcher);         /* owners.c */
void find_partners(struct matcher *matcher);          /* partners.c */
void prepare_packages(struct matcher *matcher);       /* packages.c */

bool stem_without_spaces(struct str name, struct buf *stem); /* renames.c */

#endif
