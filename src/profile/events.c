/*
 * What an event measures. Profilers state only an event's name, and sometimes a description, so
 * this is the one place that goes by names; every later stage reads the event's fields.
 */
#include "profile.h"

static bool has_any(struct str name, const char *const *words)
{
	for (; *words != NULL; words++)
		if (str_has(name, *words))
			return true;
	return false;
}

static enum event_kind kind_of(struct str name)
{
	static const char *const sampled[] = {"Hits", "sample", NULL};
	static const char *const timed[] = {"time", "Time", "cpu", "Cpu", "(ms)", NULL};
	if (has_any(name, sampled))
		return EVENT_SAMPLED;
	return has_any(name, timed) || str_is(name, "ns") ? EVENT_TIMED : EVENT_COUNTED;
}

static enum event_subject subject_of(struct str name)
{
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

bool event_description_has_unit(struct str description)
{
	return str_has(description, "(");
}
