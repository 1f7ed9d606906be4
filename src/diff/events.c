/*
 * Joins the two sides' events, by name and never by column, adds the estimate of cycles where it
 * can be made, and gives each event its total.
 */
#include "steps.h"

static const struct event *find_event(const struct profile *profile, struct str name)
{
	for (size_t i = 0; i < profile->events.len; i++)
		if (str_equal(profile->events.at[i].name, name))
			return &profile->events.at[i];
	return NULL;
}

/* sysTime may be in ms, us or ns. */
static bool units_differ(const struct event *a, const struct event *b)
{
	return a->unit.len > 0 && b->unit.len > 0 && !str_equal(a->unit, b->unit);
}

/* Whether each term of an event's formula is one of the other's too. */
static bool has_terms_within(const struct profile *profile, const struct event *event,
                             const struct profile *other_profile, const struct event *other)
{
	for (size_t i = 0; !profile->events.at[i].is_derived; i++) {
		const struct event *term = &profile->events.at[i];
		const struct event *match = find_event(other_profile, term->name);
		if (event->weights[i] != 0 &&
		    (match == NULL || match->is_derived || units_differ(term, match) ||
		     other->weights[match - other_profile->events.at] != event->weights[i]))
			return false;
	}
	return true;
}

static bool formulas_differ(const struct pair *pair, const struct metric *metric)
{
	const struct profile *profiles = pair->profiles;
	const struct event *base = metric->events[BASE];
	const struct event *cand = metric->events[CAND];
	return base->weights != NULL && cand->weights != NULL &&
	       !(has_terms_within(&profiles[BASE], base, &profiles[CAND], cand) &&
	         has_terms_within(&profiles[CAND], cand, &profiles[BASE], base));
}

/* KCachegrind's estimate of cycles. Branches and bus events count only if both sides have them. */
static const struct {
	const char *event;
	int64_t weight;
	bool is_optional;
} cycle_terms[] = {
        {"Ir", 1, false},     {"I1mr", 10, false},  {"D1mr", 10, false},  {"D1mw", 10, false},
        {"ILmr", 100, false}, {"DLmr", 100, false}, {"DLmw", 100, false}, {"Bcm", 10, true},
        {"Bim", 10, true},    {"Ge", 20, true},
};

static struct event_diff *exact_event(const struct diff *diff, struct str name)
{
	for (size_t i = 0; i < diff->events.len; i++)
		if (str_equal(diff->events.at[i].metric.name, name))
			return &diff->events.at[i];
	return NULL;
}

static void add_cycle_estimate(struct arena *arena, struct diff *diff)
{
	struct metric estimate = {.name = STR("CEst")};
	for (size_t i = 0; i < LENGTH(cycle_terms); i++)
		if (!cycle_terms[i].is_optional &&
		    exact_event(diff, str_from(cycle_terms[i].event)) == NULL)
			return;
	for (enum side side = BASE; side < SIDES; side++) {
		const struct profile *profile = &diff->pair->profiles[side];
		struct event *sum = NEW(arena, struct event, 1);
		*sum = event_derived(arena, estimate.name, profile);
		for (size_t i = 0; i < LENGTH(cycle_terms); i++) {
			struct event_diff *term = exact_event(diff, str_from(cycle_terms[i].event));
			if (term != NULL && !event_add_term(sum, term->metric.events[side],
			                                    cycle_terms[i].weight, profile))
				return;
		}
		estimate.events[side] = sum;
	}
	if (exact_event(diff, estimate.name) == NULL)
		VEC_PUSH(arena, diff->events, (struct event_diff){.metric = estimate});
}

static const char *event_list(const struct profile *profile, struct arena *arena)
{
	struct buf list = {.arena = arena};
	for (size_t i = 0; i < profile->events.len; i++) {
		const struct event *event = &profile->events.at[i];
		struct str name = event->unit.len > 0 ? event->unit : event->name;
		buf_printf(&list, "%s%.*s", i > 0 ? " " : "", STR_ARG(name));
		const char *joint = "=";
		for (size_t t = 0; event->weights != NULL && !profile->events.at[t].is_derived;
		     t++) {
			if (event->weights[t] == 0)
				continue;
			buf_printf(&list, "%s%s*%.*s", joint, count_text(event->weights[t]).text,
			           STR_ARG(profile->events.at[t].name));
			joint = "+";
		}
	}
	return buf_terminated(&list);
}

static const char *describe_events(const struct pair *pair, struct arena *arena)
{
	struct buf text = {.arena = arena};
	for (enum side side = first_side(pair); side < SIDES; side++)
		buf_printf(&text, "%s%s has %s", text.len > 0 ? "; " : "",
		           pair->profiles[side].path, event_list(&pair->profiles[side], arena));
	return buf_terminated(&text);
}

static const char *recording_hint(struct str name)
{
	static const char *const of_caches[] = {"CEst", "Dr",   "Dw",   "I1mr", "D1mr",
	                                        "D1mw", "ILmr", "DLmr", "DLmw"};
	static const char *const of_branches[] = {"Bc", "Bcm", "Bi", "Bim"};
	for (size_t i = 0; i < LENGTH(of_caches); i++)
		if (str_equal_any_case(name, str_from(of_caches[i])))
			return " (record it with --cache-sim=yes)";
	for (size_t i = 0; i < LENGTH(of_branches); i++)
		if (str_equal_any_case(name, str_from(of_branches[i])))
			return " (record it with --branch-sim=yes)";
	return "";
}

struct event_diff *diff_find_event(const struct diff *diff, struct str name, struct diag *diag)
{
	struct event_diff *exact = exact_event(diff, name);
	if (exact != NULL)
		return exact;
	for (size_t i = 0; i < diff->events.len; i++)
		if (str_equal_any_case(diff->events.at[i].metric.name, name))
			return &diff->events.at[i];
	fail(diag, "the event %.*s is not on both sides%s: %s", STR_ARG(name), recording_hint(name),
	     describe_events(diff->pair, diag->arena));
	return NULL;
}

/* Costs of one sign always have a difference that fits. */
static bool differences_fit(const struct metric *metric)
{
	const struct event *base = metric->events[BASE];
	const struct event *cand = metric->events[CAND];
	int64_t gross = base->gross;
	return (base->gross == base->listed && cand->gross == cand->listed) ||
	       count_add(&gross, cand->gross);
}

static struct sums event_total(const struct diff *diff, const struct event_diff *event)
{
	const struct event *const *events = event->metric.events;
	struct sums total = {.cost = {events[BASE]->total, events[CAND]->total}};
	total.delta = change(total.cost);
	if (!diff->has_sides) {
		total.cost[BASE] = event == diff->compared ? diff->options->base_total : UNKNOWN;
		total.cost[CAND] = count_plus(total.cost[BASE], total.delta);
	}
	return total;
}

static bool is_recorded(const struct event_diff *event)
{
	return !event->metric.events[BASE]->is_derived && !event->metric.events[CAND]->is_derived;
}

static bool is_zero(const struct event *event)
{
	return event->total == 0 && event->gross == 0;
}

/*
 * Ir or else the first, unless it is zero throughout, as is the heap of a program that frees all.
 */
static struct event_diff *default_event(const struct diff *diff)
{
	struct event_diff *first = exact_event(diff, STR("Ir"));
	if (first == NULL || !is_recorded(first))
		first = &diff->events.at[0];
	size_t start = (size_t)(first - diff->events.at);
	for (size_t i = 0; diff->has_sides && i < diff->events.len; i++) {
		struct event_diff *event = &diff->events.at[(start + i) % diff->events.len];
		if (is_recorded(event) &&
		    !(is_zero(event->metric.events[BASE]) && is_zero(event->metric.events[CAND])))
			return event;
	}
	return first;
}

bool events_join(struct arena *arena, struct diff *diff, struct diag *diag)
{
	static const struct event nothing = {0};
	const struct pair *pair = diff->pair;
	const struct profile *first = &pair->profiles[first_side(pair)];
	for (size_t i = 0; i < first->events.len; i++) {
		const struct event *event = &first->events.at[i];
		struct metric metric = {event->name,
		                        {diff->has_sides ? event : &nothing,
		                         find_event(&pair->profiles[CAND], event->name)}};
		if (metric.events[CAND] != NULL && !units_differ(event, metric.events[CAND]) &&
		    !formulas_differ(pair, &metric))
			VEC_PUSH(arena, diff->events, (struct event_diff){.metric = metric});
	}
	if (diff->events.len == 0)
		return fail(diag, "the sides have no event in common: %s",
		            describe_events(pair, arena));
	add_cycle_estimate(arena, diff);
	for (size_t i = 0; i < diff->events.len; i++)
		if (!differences_fit(&diff->events.at[i].metric))
			return fail(diag, "%s: the changes in %.*s do not fit in 64 bits",
			            pair->profiles[CAND].path,
			            STR_ARG(diff->events.at[i].metric.name));
	diff->primary = default_event(diff);
	const char *wanted = diff->options->event;
	diff->compared =
	        wanted != NULL ? diff_find_event(diff, str_from(wanted), diag) : diff->primary;
	for (size_t i = 0; i < diff->events.len; i++)
		diff->events.at[i].total = event_total(diff, &diff->events.at[i]);
	return diff->compared != NULL;
}
