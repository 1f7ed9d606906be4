/* Measures probes within the limit on builds, and says whether a result can be believed. */
#include "lab.h"

#include "gate/gate.h"
#include "profile/warnings.h"

size_t lab_room(const struct lab *lab)
{
	size_t builds = lab->provenance->searched.builds;
	size_t left = lab->most_builds > builds ? lab->most_builds - builds : 0;
	return left < lab->places ? left : lab->places;
}

void lab_measure(struct lab *lab, struct probe *const *probes, size_t count)
{
	probes_measure(lab->recorder, probes, count);
	lab->provenance->searched.builds += count;
}

void lab_announce(const struct lab *lab, const char *format, ...)
{
	struct buf text = {.arena = lab->diag->arena};
	va_list arguments;
	va_start(arguments, format);
	buf_vprintf(&text, format, arguments);
	va_end(arguments);
	lab->options->announce(buf_terminated(&text));
}

struct probe *lab_probe_of_step(const struct lab *lab, const struct step *step)
{
	struct buf owner = {.arena = lab->diag->arena};
	buf_printf(&owner, "%.7s's", step->commit);
	return probe_of_commit(lab->recorder, step->commit, buf_terminated(&owner));
}

static bool has_warning(const struct diag *diag, const char *code)
{
	for (size_t i = 0; i < diag->warnings.len; i++)
		if (strcmp(diag->warnings.at[i].code, code) == 0)
			return true;
	return false;
}

/* What the sides show too is in the report already, and is no reason to pass over a probe. */
static bool shows_new_trouble(const struct lab *lab, const struct diag *diag)
{
	for (size_t i = 0; i < diag->warnings.len; i++) {
		const char *code = diag->warnings.at[i].code;
		if (gate_means_broken_run(code) && strcmp(code, WARN_CANDIDATE_TINY) != 0 &&
		    !has_warning(lab->diag, code) && !has_warning(&lab->whole->diag, code))
			return true;
	}
	return diag->failed;
}

/* One commit may well gain tenfold, so it takes both sides to show that a probe gave up early. */
static bool is_tiny(const struct change *whole, const struct change *own, enum side side)
{
	int64_t cost = side == BASE ? own->base : own->base + own->delta;
	return cost < count_min(whole->base, whole->base + whole->delta) / 10;
}

bool lab_trusts(const struct lab *lab, const struct probe *probe, const struct contrast *contrast,
                enum side side)
{
	if (shows_new_trouble(lab, probe->diag) || shows_new_trouble(lab, &contrast->diag))
		return false;
	for (size_t i = 0; i < lab->benchmark_count; i++) {
		size_t faults = probe->benchmarks.at[i].faults;
		const struct change *whole = &lab->whole->changes[i], *own = &contrast->changes[i];
		if (own->is_compared != whole->is_compared || is_tiny(whole, own, side) ||
		    (faults > lab->sides[BASE]->benchmarks.at[i].faults &&
		     faults > lab->sides[CAND]->benchmarks.at[i].faults))
			return false;
	}
	return true;
}
