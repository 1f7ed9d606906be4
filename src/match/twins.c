/* Renames that only the call graph shows: the same callers, the same calls and the same cost. */
#include "matcher.h"

struct signature {
	uint64_t callers; /* a sum of hashes, each weighted by its calls, so that order plays no
	                     part */
	uint64_t callee_calls, callee_cost;
	int64_t cost;
};

static void sign_side(struct matcher *matcher, enum side side, struct signature *signatures)
{
	const struct profile *profile = &matcher->pair->profiles[side];
	for (size_t i = 0; i < profile->calls.len; i++) {
		const struct call *call = &profile->calls.at[i];
		uint32_t caller = symbol_leader(matcher, matcher->facts[side][call->caller].symbol);
		uint32_t callee = symbol_leader(matcher, matcher->facts[side][call->callee].symbol);
		if (caller != callee)
			signatures[callee].callers +=
			        (hash_mix(1, caller + 2U) | 1) * (uint64_t)call->count;
		signatures[caller].callee_calls += (uint64_t)call->count;
		signatures[caller].callee_cost +=
		        (uint64_t)matcher->metric->events[side]->call_costs[i];
	}
}

static bool rename_once(struct matcher *matcher)
{
	struct arena arena = {0};
	struct signature *signatures = NEW(&arena, struct signature, matcher->symbols.len);
	sign_side(matcher, BASE, signatures);
	sign_side(matcher, CAND, signatures);
	struct buckets buckets = buckets_new(matcher, &arena);
	for (uint32_t id = 0; id < matcher->symbols.len; id++) {
		enum side side = symbol_only_side(matcher, id);
		if (side == SIDES)
			continue;
		struct signature *signature = &signatures[id];
		signature->cost = matcher->symbols.at[id].cost[side];
		if (signature->callers != 0 && signature->cost != 0)
			buckets_add(&buckets,
			            (struct str){(const char *)signature, sizeof *signature}, id);
	}
	bool renamed = false;
	for (size_t i = 0; i < buckets.first.len; i++) {
		struct bucket_census census = bucket_census(matcher, &buckets, i);
		if (census.count[BASE] == 1 && census.count[CAND] == 1) {
			bucket_merge(matcher, &buckets, i, STR(""));
			renamed = true;
		}
	}
	arena_free(&arena);
	return renamed;
}

void rename_by_graph(struct matcher *matcher)
{
	/* Once a caller is known by its new name, its renamed callees can be. */
	enum {
		MAX_ROUNDS = 16
	};
	const struct profile *profiles = matcher->pair->profiles;
	if (!profiles[BASE].has_call_counts || !profiles[CAND].has_call_counts)
		return;
	for (size_t round = 0; round < MAX_ROUNDS && rename_once(matcher);)
		round++;
}
