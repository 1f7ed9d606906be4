/*
 * An average over calls says something only if both sides made the same kinds of call in the same
 * proportions. If the compiler inlines the function at the place that makes the costly calls, the
 * cheap ones are left, and that would read as a gain.
 */
#include "diff/measured.h"

/* Under this, a change of mix cannot move the cost per call by enough to matter to a gate. */
static const double most_effect = 0.005;

/* The calls from one line to one symbol. */
struct source_of_calls {
	double calls, cost;
};

typedef VEC(struct source_of_calls) source_list;

static int compare_sources(const void *left, const void *right)
{
	const struct source_of_calls *a = left, *b = right;
	return ORDER(b->cost * a->calls, a->cost * b->calls);
}

/* The costliest per call first. Lines shift, so that order is what pairs the two sides'. */
static source_list list_sources(struct arena *arena, const struct profile *profile,
                                const bool *is_start)
{
	source_list sources = {0};
	struct tuples places = {.arena = arena, .width = 3};
	for (size_t i = 0; i < profile->sites.len; i++) {
		const struct site *site = &profile->sites.at[i];
		if (site->callee == NONE || !is_start[site->callee])
			continue;
		uint32_t id = tuples_add(&places,
		                         (const uint32_t[]){site->entry, site->line, site->callee});
		if (id >= sources.len)
			VEC_PUSH(arena, sources, (struct source_of_calls){0});
		sources.at[id].calls += (double)site->calls;
		sources.at[id].cost += (double)profile->events.at[0].site_costs[i];
	}
	/* Such as one call in a benchmark's set-up. */
	size_t kept = 0;
	for (size_t i = 0; i < sources.len; i++)
		if (sources.at[i].calls > 0 &&
		    (sources.at[i].calls > most_effect / 5 * (double)profile->measured.calls ||
		     sources.at[i].cost > most_effect / 5 * (double)profile->events.at[0].listed))
			sources.at[kept++] = sources.at[i];
	sources.len = kept;
	sort(sources.at, sources.len, sizeof *sources.at, compare_sources);
	return sources;
}

static double calls_of(source_list sources)
{
	double calls = 0;
	for (size_t i = 0; i < sources.len; i++)
		calls += sources.at[i].calls;
	return calls;
}

/* The average that `prices` would have in the proportions of `mix`, which is as long. */
static double average(source_list prices, source_list mix)
{
	double sum = 0;
	for (size_t i = 0; i < prices.len; i++)
		sum += prices.at[i].cost / prices.at[i].calls * mix.at[i].calls;
	return sum / calls_of(mix);
}

/* How far the other side's mix could move this side's average, as a share of it. */
static double effect_of_mix(source_list own, source_list other)
{
	if (own.len < 2)
		return 0;
	const struct source_of_calls *last = &own.at[own.len - 1];
	double actual = average(own, own);
	if (own.len == other.len)
		return magnitude(average(own, other) / actual - 1);
	return (own.at[0].cost / own.at[0].calls - last->cost / last->calls) / actual;
}

static int compare_shares(const void *left, const void *right)
{
	return ORDER(((const struct source_of_calls *)left)->calls,
	             ((const struct source_of_calls *)right)->calls);
}

/* An edit may change which place is costliest, and that alone is no change of mix. */
static bool have_same_shares(struct arena *arena, const source_list sources[SIDES])
{
	if (sources[BASE].len != sources[CAND].len)
		return false;
	source_list sorted[SIDES] = {{0}};
	for (enum side side = BASE; side < SIDES; side++) {
		VEC_APPEND(arena, sorted[side], sources[side]);
		sort(sorted[side].at, sorted[side].len, sizeof *sorted[side].at, compare_shares);
	}
	double scale = calls_of(sources[BASE]) / calls_of(sources[CAND]);
	for (size_t i = 0; i < sorted[BASE].len; i++)
		if (magnitude(sorted[CAND].at[i].calls * scale / sorted[BASE].at[i].calls - 1) >
		    most_effect)
			return false;
	return true;
}

/* Work that the function does, and that its recording lacks. */
static void check_whole(const struct names *names, const struct profile *profile, struct diag *diag)
{
	struct str function = profile->measured.function;
	for (size_t i = 0; i < profile->measured.symbols.len; i++)
		if (str_has(profile->measured.symbols.at[i], ".part."))
			warning_add(diag, WARN_REGION_PARTIAL,
			            "the start of %.*s was inlined into its callers, and is not "
			            "counted; mark the function noinline, or measure a caller",
			            STR_ARG(function));
	for (size_t i = 0; i < profile->entries.len; i++)
		if (profile->events.at[0].costs[i] > 0 &&
		    str_starts(entry_symbol(names, &profile->entries.at[i]), "pthread_create"))
			warning_add(diag, WARN_REGION_PARTIAL,
			            "%.*s starts threads, whose work is not counted; measure the "
			            "function that the threads run",
			            STR_ARG(function));
}

void mix_check(const struct names *names, const struct profile *const profiles[SIDES],
               struct diag *diag)
{
	struct arena arena = {0};
	source_list sources[SIDES];
	for (enum side side = BASE; side < SIDES; side++) {
		const struct profile *profile = profiles[side];
		check_whole(names, profile, diag);
		sources[side] = list_sources(
		        &arena, profile,
		        measured_mark_starts(&arena, names, profile, profile->measured.symbols));
	}
	if ((effect_of_mix(sources[BASE], sources[CAND]) > most_effect ||
	     effect_of_mix(sources[CAND], sources[BASE]) > most_effect) &&
	    !have_same_shares(&arena, sources))
		warning_add(diag, WARN_UNEVEN_CALLS,
		            "calls to %.*s from different places differ in cost, and the sides "
		            "have a different mix of those calls, so the cost per call says "
		            "little; mark the function noinline, or run one benchmark at a time",
		            STR_ARG(profiles[CAND]->measured.function));
	arena_free(&arena);
}
