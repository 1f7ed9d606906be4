/*
 * What an event measures. Profilers state only an event's name, and sometimes a description, so
 * this is the one place that goes by names; every later stage reads the event's fields. An event
 * may also be derived, as a weighted sum of others.
 */
#include "profile/profile.h"

static enum event_kind kind_of(struct str name)
{
	static const char *const sampled[] = {"Hits", "sample", NULL};
	static const char *const timed[] = {"time",  "Time",    "cpu",    "Cpu", "(ms)",
	                                    "Ticks", "seconds", "usphit", NULL};
	if (str_has_any(name, sampled))
		return EVENT_SAMPLED;
	return str_has_any(name, timed) || str_is(name, "ns") ? EVENT_TIMED : EVENT_COUNTED;
}

static enum event_subject subject_of(struct str name)
{
	/* Those of Valgrind's --xtree-memory, and then of its --xtree-leak. */
	static const char *const of_heap[] = {"curB", "curBk", "totB", "totBk", "totFdB", "totFdBk",
	                                      "RB",   "PB",    "IB",   "DB",    "DIB",    "RBk",
	                                      "PBk",  "IBk",   "DBk",  NULL};
	/* iDB and dDB are the increase and the decrease since the last search for leaks. */
	if (str_is_any(str_skip(name, is_one_of(str_at(name, 0), "id")), of_heap))
		return SUBJECT_HEAP;
	if (str_is(name, "Ir"))
		return SUBJECT_INSTRUCTIONS;
	if (str_ends(name, "mr") || str_ends(name, "mw")) /* D1mr, DLmw and so on */
		return SUBJECT_CACHE_MISSES;
	return str_starts(name, "sys") ? SUBJECT_SYSTEM_CALLS : SUBJECT_OTHER;
}

struct event event_named(struct str name)
{
	return (struct event){.name = name, .kind = kind_of(name), .subject = subject_of(name)};
}

struct event event_derived(struct arena *arena, struct str name, const struct profile *profile)
{
	return (struct event){.name = name,
	                      .is_derived = true,
	                      .costs = NEW(arena, int64_t, profile->entries.len),
	                      .call_costs = NEW(arena, int64_t, profile->calls.len),
	                      .frame_costs = NEW(arena, int64_t, profile->frames.len),
	                      .site_costs = NEW(arena, int64_t, profile->sites.len)};
}

void event_add_weighted(int64_t *sum, int64_t n, int64_t weight)
{
	if (*sum == UNKNOWN || n == UNKNOWN || (weight > 0 && count_abs(n) > INT64_MAX / weight) ||
	    !count_add(sum, n * weight))
		*sum = UNKNOWN;
}

static bool add_column(int64_t *sums, const int64_t *terms, size_t count, int64_t weight)
{
	for (size_t i = 0; i < count; i++) {
		event_add_weighted(&sums[i], terms[i], weight);
		if (sums[i] == UNKNOWN)
			return false;
	}
	return true;
}

bool event_add_term(struct event *sum, const struct event *term, int64_t weight,
                    const struct profile *profile)
{
	event_add_weighted(&sum->gross, term->gross, weight);
	if (sum->gross == UNKNOWN)
		return false;
	if (term->kind != EVENT_COUNTED)
		sum->kind = term->kind;
	event_add_weighted(&sum->listed, term->listed, weight);
	event_add_weighted(&sum->total, term->total, weight);
	event_add_weighted(&sum->row_bound, term->row_bound, weight);
	event_add_weighted(&sum->rest_bound, term->rest_bound, weight);
	for (size_t i = 0; i < profile->entries.len; i++)
		sum->costs[i] += term->costs[i] * weight;
	return add_column(sum->call_costs, term->call_costs, profile->calls.len, weight) &&
	       add_column(sum->frame_costs, term->frame_costs, profile->frames.len, weight) &&
	       add_column(sum->site_costs, term->site_costs, profile->sites.len, weight);
}
