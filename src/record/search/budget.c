/* Keeps to the limit on builds, reports progress, and says whether a build can be believed. */
#include "state.h"

#include "gate/gate.h"
#include "profile/warnings.h"

size_t search_room(const struct search_state *search)
{
	size_t builds = search->provenance->searched.builds;
	size_t left = search->most_builds > builds ? search->most_builds - builds : 0;
	return (size_t)count_min((int64_t)left,
	                         count_min(search->record->jobs, MOST_BUILDS_AT_ONCE));
}

void search_announce(const struct search_state *search, const char *format, ...)
{
	struct buf text = {.arena = search->diag->arena};
	va_list arguments;
	va_start(arguments, format);
	buf_vprintf(&text, format, arguments);
	va_end(arguments);
	search->record->announce(buf_terminated(&text));
}

void search_announce_cost(const struct search_state *search, size_t benchmark, int64_t delta,
                          const char *place)
{
	double percent = 0;
	struct str name = str_from(search->benchmark_count > 1
	                                   ? task_name(&search->sides[CAND].tasks.at[benchmark])
	                                   : "");
	if (count_percent(delta, search->whole->changes[benchmark].base, &percent))
		search_announce(search, "after %zu builds: %s%s%.*s at %s",
		                search->provenance->searched.builds, percent_text(percent).text,
		                name.len > 0 ? " in " : "", STR_ARG(name), place);
}

static bool has_warning(const struct diag *diag, const char *code)
{
	for (size_t i = 0; i < diag->warnings.len; i++)
		if (strcmp(diag->warnings.at[i].code, code) == 0)
			return true;
	return false;
}

/* What the sides show too is in the report already, and is no reason to pass over a build. */
static bool shows_new_trouble(const struct search_state *search, const struct diag *diag)
{
	for (size_t i = 0; i < diag->warnings.len; i++) {
		const char *code = diag->warnings.at[i].code;
		if (gate_means_broken_run(code) && strcmp(code, WARN_CANDIDATE_TINY) != 0 &&
		    !has_warning(search->diag, code) && !has_warning(&search->whole->diag, code))
			return true;
	}
	return diag->failed;
}

/* One commit may well gain tenfold, so it takes both sides to show that a build gave up early. */
static bool is_tiny(const struct change *whole, const struct change *own, enum side side)
{
	int64_t cost = side == BASE ? own->base : own->base + own->delta;
	return cost < count_min(whole->base, whole->base + whole->delta) / 10;
}

bool search_trusts(const struct search_state *search, const struct build *build,
                   const struct build_comparison *comparison, enum side side)
{
	if (shows_new_trouble(search, &build->diag) || shows_new_trouble(search, &comparison->diag))
		return false;
	for (size_t i = 0; i < search->benchmark_count; i++) {
		size_t faults = build->run_info[i].faults;
		const struct change *whole = &search->whole->changes[i],
		                    *own = &comparison->changes[i];
		if (own->is_compared != whole->is_compared || is_tiny(whole, own, side) ||
		    (faults > search->sides[BASE].run_info[i].faults &&
		     faults > search->sides[CAND].run_info[i].faults))
			return false;
	}
	return true;
}
