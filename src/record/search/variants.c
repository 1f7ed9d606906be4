/*
 * Builds the candidate without each group of edits, the likeliest first. A group begins as one
 * edit, or as neighbours that blame takes for one, and takes in those that it does not build
 * without.
 */
#include "lab.h"

enum {
	MOST_RESCUES = 2,
	/* A half-reverted program can print the right output, and still be nonsense. */
	MOST_TIMES_THE_GROSS_CHANGE = 3,
	/* As fractions: of the base, what is too little to matter; of the change, what is much. */
	TRIFLE = 1000,
	MUCH = 5,
	CHEAP = 50 /* of the movement */
};

enum group_state {
	GROUP_WAITING,
	GROUP_TRIED,
	GROUP_ABSORBED
};

struct group {
	struct reverted_build reverted; /* with no price */
	enum group_state state;
	double suspicion;
	bool has_run;
	size_t rescues;
	struct probe *probe;
	int64_t *prices; /* by benchmark */
};

struct trials {
	struct lab *lab;
	const struct patch *patch;
	VEC(struct group) groups; /* the likeliest first */
	size_t *group_of;         /* by edit */
};

static int compare_groups(const void *left, const void *right)
{
	const struct group *a = left, *b = right;
	int order = ORDER(b->suspicion, a->suspicion);
	return order != 0 ? order : ORDER(a->reverted.first_edit, b->reverted.first_edit);
}

static void make_groups(struct trials *trials)
{
	struct arena *arena = trials->lab->diag->arena;
	const struct lead *leads = trials->lab->whole->leads;
	for (uint32_t e = 0; e < trials->patch->edits.len; e++) {
		if (e == 0 || !leads[e - 1].joins_next)
			VEC_PUSH(arena, trials->groups, (struct group){.reverted.first_edit = e});
		struct group *group = &trials->groups.at[trials->groups.len - 1];
		group->reverted.last_edit = e;
		VEC_PUSH(arena, group->reverted.edits, e);
		group->suspicion += leads[e].suspicion;
		group->has_run |= leads[e].has_run;
	}
	sort(trials->groups.at, trials->groups.len, sizeof *trials->groups.at, compare_groups);
	trials->group_of = NEW(arena, size_t, trials->patch->edits.len);
	for (size_t g = 0; g < trials->groups.len; g++)
		for (size_t i = 0; i < trials->groups.at[g].reverted.edits.len; i++)
			trials->group_of[trials->groups.at[g].reverted.edits.at[i]] = g;
}

static bool is_measured(const struct group *group)
{
	return group->state == GROUP_TRIED && group->reverted.outcome == REVERT_MEASURED;
}

static bool leaves_much(const struct trials *trials)
{
	for (size_t i = 0; i < trials->lab->benchmark_count; i++) {
		const struct change *whole = &trials->lab->whole->changes[i];
		int64_t rest = whole->delta;
		for (size_t g = 0; g < trials->groups.len; g++)
			if (is_measured(&trials->groups.at[g]))
				rest = count_minus(rest, trials->groups.at[g].prices[i]);
		if (whole->sure_delta != 0 && count_abs(rest) > count_abs(whole->delta) / MUCH &&
		    count_abs(rest) > whole->base / TRIFLE)
			return true;
	}
	return false;
}

/* An edit that was not seen to run is worth a build only while much is unexplained. */
static size_t choose(struct trials *trials, struct group *chosen[MOST_PROBES])
{
	size_t count = 0, room = lab_room(trials->lab);
	bool wants_unseen = leaves_much(trials);
	for (struct group *group = trials->groups.at;
	     group != VEC_END(trials->groups) && count < room; group++) {
		if (group->state != GROUP_WAITING ||
		    !(group->has_run || (wants_unseen && group->suspicion > 0)))
			continue;
		wants_unseen &= !group->has_run; /* that one may explain it */
		chosen[count++] = group;
	}
	return count;
}

static enum revert_outcome judge(const struct lab *lab, const struct probe *probe,
                                 const struct contrast *contrast)
{
	if (probe->outcome == PROBE_DOES_NOT_BUILD)
		return REVERT_DOES_NOT_BUILD;
	if (!lab_trusts(lab, probe, contrast, BASE))
		return REVERT_DOES_NOT_RUN;
	enum revert_outcome outcome = REVERT_MEASURED;
	for (size_t i = 0; i < lab->benchmark_count; i++) {
		const struct change *whole = &lab->whole->changes[i], *own = &contrast->changes[i];
		if (own->output_differs && !whole->output_differs)
			return REVERT_OTHER_OUTPUT;
		if (count_abs(own->sure_delta) / MOST_TIMES_THE_GROSS_CHANGE >
		    count_max(whole->gross_change, whole->base / TRIFLE))
			outcome = REVERT_IMPLAUSIBLE;
		/* It gave up on some work, perhaps after an error that only stderr shows. */
		if (own->sure_delta > whole->base / TRIFLE && own->skipped > own->delta / 2)
			outcome = REVERT_IMPLAUSIBLE;
	}
	return outcome;
}

static void announce(const struct trials *trials, const struct group *group)
{
	const struct lab *lab = trials->lab;
	struct edit_place place =
	        edit_place_of(trials->patch, group->reverted.first_edit, group->reverted.last_edit);
	if (!is_measured(group))
		lab_announce(lab, "after %zu builds: without %.*s:%u, %s",
		             lab->provenance->searched.builds, STR_ARG(place.file),
		             (unsigned)place.line, revert_trouble(group->reverted.outcome));
	for (size_t i = 0; i < lab->benchmark_count && is_measured(group); i++) {
		struct str name = lab->benchmark_count > 1 ? lab->sides[CAND]->benchmarks.at[i].name
		                                           : STR("");
		if (group->prices[i] != 0 || name.len == 0)
			lab_announce(lab, "after %zu builds: %.*s:%u costs %s%s%.*s",
			             lab->provenance->searched.builds, STR_ARG(place.file),
			             (unsigned)place.line, delta_text(group->prices[i]).text,
			             name.len > 0 ? " in " : "", STR_ARG(name));
	}
}

static void take_result(const struct trials *trials, struct group *group)
{
	const struct lab *lab = trials->lab;
	struct contrast *contrast = contrast_make(lab, group->probe, lab->sides[CAND], false);
	group->state = GROUP_TRIED;
	group->reverted.outcome = judge(lab, group->probe, contrast);
	group->prices = NEW(lab->diag->arena, int64_t, lab->benchmark_count);
	for (size_t i = 0; i < lab->benchmark_count && is_measured(group); i++)
		group->prices[i] =
		        contrast->changes[i].sure_delta != 0 ? contrast->changes[i].delta : 0;
	arena_free(&contrast->arena);
	announce(trials, group);
}

/* Its own price would be lost in a larger group's. */
static bool is_worth_keeping(const struct lab *lab, const struct group *group)
{
	for (size_t i = 0; i < lab->benchmark_count && is_measured(group); i++)
		if (count_abs(group->prices[i]) > lab->whole->changes[i].gross_change / CHEAP)
			return true;
	return false;
}

static int compare_edits(const void *left, const void *right)
{
	return ORDER(*(const uint32_t *)left, *(const uint32_t *)right);
}

static void rescue(struct trials *trials, struct group *group)
{
	const struct lab *lab = trials->lab;
	struct arena *arena = lab->diag->arena;
	edit_list *edits = &group->reverted.edits;
	if (group->state != GROUP_TRIED || group->reverted.outcome != REVERT_DOES_NOT_BUILD ||
	    group->rescues++ >= MOST_RESCUES || lab_room(lab) == 0)
		return;
	edit_list needed =
	        find_needed_edits(arena, trials->patch, group->probe->build_output, *edits);
	for (size_t i = 0; i < needed.len; i++)
		if (is_worth_keeping(lab, &trials->groups.at[trials->group_of[needed.at[i]]]))
			return;
	for (size_t i = 0; i < needed.len; i++) {
		struct group *other = &trials->groups.at[trials->group_of[needed.at[i]]];
		for (size_t e = 0; other != group && e < other->reverted.edits.len; e++) {
			VEC_PUSH(arena, *edits, other->reverted.edits.at[e]);
			trials->group_of[other->reverted.edits.at[e]] =
			        (size_t)(group - trials->groups.at);
		}
		group->has_run |= other->has_run;
		other->state = GROUP_ABSORBED;
		group->state = GROUP_WAITING;
	}
	sort(edits->at, edits->len, sizeof *edits->at, compare_edits);
}

static void try_groups(struct trials *trials, struct group *const *chosen, size_t count)
{
	struct lab *lab = trials->lab;
	struct probe *probes[MOST_PROBES];
	size_t to_build = 0;
	for (size_t i = 0; i < count; i++) {
		struct buf owner = {.arena = lab->diag->arena};
		buf_printf(&owner, "variant %zu's",
		           lab->provenance->searched.builds + to_build - 1);
		chosen[i]->probe = probe_without(lab->recorder, trials->patch,
		                                 chosen[i]->reverted.edits, buf_terminated(&owner));
		if (probes_have_same_files(chosen[i]->probe, lab->sides[BASE]))
			chosen[i]->probe = lab->sides[BASE];
		else
			probes[to_build++] = chosen[i]->probe;
	}
	if (to_build > 0)
		lab_measure(lab, probes, to_build);
	for (size_t i = 0; i < count; i++)
		take_result(trials, chosen[i]);
	for (size_t i = 0; i < count; i++)
		rescue(trials, chosen[i]);
}

static bool has_moved(const struct lab *lab)
{
	for (size_t i = 0; i < lab->benchmark_count; i++)
		if (lab->whole->changes[i].gross_change > 0)
			return true;
	return false;
}

void search_reverts(struct lab *lab)
{
	struct trials trials = {lab, &lab->whole->patch};
	if (!has_moved(lab))
		return;
	make_groups(&trials);
	struct group *chosen[MOST_PROBES];
	for (size_t count; !lab->diag->failed && (count = choose(&trials, chosen)) > 0;)
		try_groups(&trials, chosen, count);
	for (const struct group *group = trials.groups.at; group != VEC_END(trials.groups);
	     group++) {
		/* One that waits to be built again still has what it came to the last time. */
		if (group->probe == NULL || group->state == GROUP_ABSORBED)
			continue;
		for (size_t i = 0; i < lab->benchmark_count; i++) {
			struct reverted_build reverted = group->reverted;
			reverted.price = group->prices[i];
			VEC_PUSH(lab->diag->arena,
			         lab->provenance->searched.benchmarks.at[i].reverted_builds,
			         reverted);
		}
	}
}
