/*
 * Makes recordings of a measured function comparable, although each made another number of calls.
 *
 * Only calls that begin the measured function are counted. Callgrind counts calls while collection
 * is off too, so no other count in such a profile can be trusted; but these turn collection on.
 */
#include "diff/measured.h"

/* To the nearest. */
static int64_t scaled(int64_t n, int64_t to, int64_t from)
{
	int64_t twice = n > 0 ? count_scale(n, count_plus(to, to), from).whole : 0;
	return twice / 2 + twice % 2;
}

/* Self costs are sums of the scaled lines, so that rows of any kind still add up to the total. */
static void scale_event(const struct profile *profile, struct event *event, int64_t to)
{
	int64_t from = profile->measured.calls;
	for (size_t i = 0; i < profile->calls.len; i++)
		event->call_costs[i] = scaled(event->call_costs[i], to, from);
	for (size_t i = 0; i < profile->entries.len; i++)
		event->costs[i] = profile->has_sites ? 0 : scaled(event->costs[i], to, from);
	for (size_t i = 0; i < profile->sites.len; i++) {
		event->site_costs[i] = scaled(event->site_costs[i], to, from);
		if (profile->sites.at[i].callee == NONE)
			event->costs[profile->sites.at[i].entry] += event->site_costs[i];
	}
	event->listed = event->gross = 0;
	for (size_t i = 0; i < profile->entries.len; i++) {
		event->listed += event->costs[i];
		event->gross += count_abs(event->costs[i]);
	}
	event->total = event->listed;
}

/* A call that was made stays one, or it would read as gone. */
static int64_t scaled_count(int64_t count, int64_t to, int64_t from)
{
	return count_max(scaled(count, to, from), count > 0);
}

static void scale(struct profile *profile, int64_t to)
{
	int64_t from = profile->measured.calls;
	for (size_t i = 0; i < profile->events.len; i++)
		scale_event(profile, &profile->events.at[i], to);
	for (size_t i = 0; i < profile->calls.len; i++)
		profile->calls.at[i].count = scaled_count(profile->calls.at[i].count, to, from);
	for (size_t i = 0; i < profile->sites.len; i++)
		profile->sites.at[i].calls = scaled_count(profile->sites.at[i].calls, to, from);
}

static bool count_calls(const struct names *names, struct profile *profile, struct diag *diag)
{
	const bool *is_start =
	        measured_mark_starts(diag->arena, names, profile, profile->measured.symbols);
	for (size_t i = 0; i < profile->calls.len; i++)
		if (is_start[profile->calls.at[i].callee])
			profile->measured.calls =
			        count_plus(profile->measured.calls, profile->calls.at[i].count);
	return profile->measured.calls > 0 ||
	       fail(diag, "%s: the profile measures %.*s, but holds no call to that function",
	            profile->path, STR_ARG(profile->measured.function));
}

bool measured_equalise(struct pair *pair, struct diag *diag)
{
	VEC(struct profile *) all = {0};
	for (enum side side = first_side(pair); side < SIDES; side++) {
		for (size_t run = 0; run < pair->runs[side].len; run++)
			VEC_PUSH(diag->arena, all, &pair->runs[side].at[run]);
		if (pair->runs[side].len == 0)
			VEC_PUSH(diag->arena, all, &pair->profiles[side]);
	}
	const struct profile *measured = NULL, *whole = NULL;
	for (size_t i = 0; i < all.len; i++)
		*(all.at[i]->measured.function.len > 0 ? &measured : &whole) = all.at[i];
	if (measured == NULL || pair->is_difference)
		return true;
	if (whole != NULL)
		return fail(diag,
		            "%s measures only %.*s, but %s the whole program; record both "
		            "with the same --measure",
		            measured->path, STR_ARG(measured->measured.function), whole->path);
	pair->measured_calls = INT64_MAX;
	for (size_t i = 0; i < all.len; i++) {
		if (!count_calls(pair->names, all.at[i], diag))
			return false;
		pair->measured_calls = count_min(pair->measured_calls, all.at[i]->measured.calls);
	}
	if (!measured->measured.is_benchmark)
		mix_check(pair->names, (const struct profile *[]){all.at[0], all.at[all.len - 1]},
		          diag);
	for (size_t i = 0; i < all.len; i++)
		if (all.at[i]->measured.calls > pair->measured_calls)
			scale(all.at[i], pair->measured_calls);
	/* With runs, these stand for the last of each side's, whose costs they share. */
	for (enum side side = BASE; side < SIDES; side++)
		if (pair->runs[side].len > 0)
			pair->profiles[side] = pair->runs[side].at[pair->runs[side].len - 1];
	return true;
}
