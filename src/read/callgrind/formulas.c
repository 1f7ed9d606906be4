/*
 * "event:" lines. "event: t : time (ms)" gives a long name, which may hold a unit, and
 * "event: Sum = Ir + 2 Dr" defines an event that has no column.
 *
 * A formula may use other formulas, in any order, so each is first reduced to a weight for every
 * recorded event. One that is malformed, circular, too long, stated in two ways or uses an event
 * that the file lacks defines nothing, so only asking for its event is an error.
 */
#include "raw.h"

struct formula {
	struct str name, terms, description;
	bool is_unusable; /* it is too long, or another part's header contradicts it */
	int64_t *weights; /* by recorded event; NULL until it is reduced */
};

struct formulas {
	struct builder *builder;
	size_t recorded; /* how many of the profile's events have columns */
	size_t count;
	struct formula at[MAX_EVENTS];
};

static uint32_t find_recorded(const struct formulas *formulas, struct str name)
{
	for (uint32_t i = 0; i < formulas->recorded; i++)
		if (str_equal(formulas->builder->profile.events.at[i].name, name))
			return i;
	return NONE;
}

static uint32_t find_formula(const struct formulas *formulas, struct str name)
{
	for (uint32_t i = 0; i < formulas->count; i++)
		if (str_equal(formulas->at[i].name, name))
			return i;
	return NONE;
}

/* Takes the "2 *" off "2 * Dr". It is 1 if there is none, and UNKNOWN if it is too large. */
static int64_t take_factor(struct str *term)
{
	if (!is_digit(str_at(*term, 0)))
		return 1;
	uint32_t base = str_eat(term, "0x") ? 16 : 10;
	int64_t factor = 0;
	for (; digit_value(str_at(*term, 0)) < base; *term = str_skip(*term, 1)) {
		int64_t next = digit_value(term->ptr[0]);
		event_add_weighted(&next, factor, base);
		factor = next;
	}
	*term = str_trim(*term);
	str_eat(term, "*");
	*term = str_trim(*term);
	return factor;
}

static bool reduce(const struct formulas *formulas, struct formula *formula)
{
	int64_t weights[MAX_EVENTS] = {0};
	if (formula->weights != NULL || formula->is_unusable || str_last(formula->terms) == '+')
		return false;
	for (struct str rest = formula->terms; rest.len > 0;) {
		struct str term = str_trim(str_next_field(&rest, '+'));
		int64_t factor = take_factor(&term);
		uint32_t event = find_recorded(formulas, term);
		uint32_t inner = find_formula(formulas, term);
		const int64_t *inner_weights = inner != NONE ? formulas->at[inner].weights : NULL;
		if (factor == UNKNOWN || (event == NONE && inner_weights == NULL))
			return false;
		for (size_t i = 0; i < formulas->recorded; i++) {
			event_add_weighted(&weights[i],
			                   event != NONE ? i == event : inner_weights[i], factor);
			if (weights[i] == UNKNOWN)
				return false;
		}
	}
	formula->weights = NEW(formulas->builder->arena, int64_t, formulas->recorded);
	memcpy(formula->weights, weights, formulas->recorded * sizeof *weights);
	return true;
}

static void set_unit(struct arena *arena, struct event *event, struct str description)
{
	if (event->unit.len == 0 && str_has(description, "("))
		event->unit = arena_copy(arena, description);
}

static void add_event(const struct formulas *formulas, const struct formula *formula)
{
	struct arena *arena = formulas->builder->arena;
	struct profile *profile = &formulas->builder->profile;
	struct event sum = event_derived(arena, arena_copy(arena, formula->name), profile);
	sum.weights = formula->weights;
	set_unit(arena, &sum, formula->description);
	for (size_t i = 0; i < formulas->recorded; i++)
		if (sum.weights[i] != 0 &&
		    !event_add_term(&sum, &profile->events.at[i], sum.weights[i], profile))
			return;
	VEC_PUSH(arena, profile->events, sum);
}

void raw_describe_events(struct builder *builder, struct str descriptions)
{
	enum {
		LONGEST_FORMULA = 4096 /* bounds the work of reducing them in any order */
	};
	struct formulas formulas = {.builder = builder, .recorded = builder->profile.events.len};
	while (descriptions.len > 0) {
		struct str description = str_next_field(&descriptions, '\n');
		struct str terms = str_next_field(&description, ':');
		struct str name = str_trim(str_next_field(&terms, '='));
		terms = str_trim(terms);
		description = str_trim(description);
		uint32_t event = find_recorded(&formulas, name);
		uint32_t earlier = find_formula(&formulas, name);
		if (event != NONE)
			set_unit(builder->arena, &builder->profile.events.at[event], description);
		else if (earlier != NONE)
			formulas.at[earlier].is_unusable |=
			        terms.len > 0 &&
			        !str_equal_but_for_blanks(terms, formulas.at[earlier].terms);
		else if (name.len > 0 && terms.len > 0 &&
		         formulas.recorded + formulas.count < MAX_EVENTS)
			formulas.at[formulas.count++] =
			        (struct formula){.name = name,
			                         .terms = terms,
			                         .description = description,
			                         .is_unusable = terms.len > LONGEST_FORMULA};
	}
	for (bool has_progressed = true; has_progressed;) {
		has_progressed = false;
		for (size_t i = 0; i < formulas.count; i++)
			has_progressed |= reduce(&formulas, &formulas.at[i]);
	}
	for (size_t i = 0; i < formulas.count; i++)
		if (formulas.at[i].weights != NULL)
			add_event(&formulas, &formulas.at[i]);
}
