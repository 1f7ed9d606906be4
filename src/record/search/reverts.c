/*
 * Builds the candidate without each group of edits: those of the costliest finding first. A group
 * begins as one edit, and takes in those that it does not build without.
 */
#include "state.h"

enum {
	/* Further builds of a group that does not build, without the edits that its errors name. */
	MOST_RESCUES = 2,
	BUILD_OUTPUT_BYTES = 1 << 20, /* from its start, to look for errors in */
	/* A half-reverted program can print the right output, and still be nonsense. */
	MOST_TIMES_THE_GROSS_CHANGE = 3,
	/* As fractions: of the base, what is too little to matter; of the change, what is much. */
	TRIFLE = 1000,
	MUCH = 5,
	CHEAP = 50 /* of the gross change */
};

enum group_state {
	GROUP_WAITING,
	GROUP_TRIED,
	GROUP_ABSORBED
};

struct group {
	struct reverted_build reverted; /* with no price */
	enum group_state state;
	struct lead lead;
	size_t rescues;
	struct build *build;
	int64_t *prices; /* by benchmark */
};

struct builds {
	struct search_state *search;
	const struct patch *patch;
	VEC(struct group) groups; /* the likeliest first */
	struct group **group_of;  /* by edit */
};

static int compare_groups(const void *left, const void *right)
{
	const struct group *a = left, *b = right;
	int order = ORDER(b->lead.finding, a->lead.finding);
	order = order != 0 ? order : ORDER(b->lead.suspicion, a->lead.suspicion);
	return order != 0 ? order : ORDER(a->reverted.first_edit, b->reverted.first_edit);
}

static void make_groups(struct builds *builds)
{
	struct arena *arena = builds->search->diag->arena;
	for (uint32_t e = 0; e < builds->patch->edits.len; e++) {
		VEC_PUSH(arena, builds->groups,
		         (struct group){{e, e}, .lead = builds->search->whole->leads[e]});
		VEC_PUSH(arena, builds->groups.at[e].reverted.edits, e);
	}
	sort(builds->groups.at, builds->groups.len, sizeof *builds->groups.at, compare_groups);
	builds->group_of = NEW(arena, struct group *, builds->groups.len);
	for (size_t g = 0; g < builds->groups.len; g++)
		builds->group_of[builds->groups.at[g].reverted.first_edit] = &builds->groups.at[g];
}

static bool is_measured(const struct group *group)
{
	return group->state == GROUP_TRIED && group->reverted.outcome == REVERT_MEASURED;
}

static bool leaves_much(const struct builds *builds)
{
	for (size_t i = 0; i < builds->search->benchmark_count; i++) {
		const struct change *whole = &builds->search->whole->changes[i];
		int64_t rest = whole->delta;
		for (size_t g = 0; g < builds->groups.len; g++)
			if (is_measured(&builds->groups.at[g]))
				rest = count_minus(rest, builds->groups.at[g].prices[i]);
		if (whole->sure_delta != 0 && count_abs(rest) > count_abs(whole->delta) / MUCH &&
		    count_abs(rest) > whole->base / TRIFLE)
			return true;
	}
	return false;
}

/* An edit that no finding holds is worth a build only while much is unexplained. */
static size_t choose(struct builds *builds, struct group *chosen[MOST_BUILDS_AT_ONCE])
{
	size_t count = 0, room = search_room(builds->search);
	bool wants_others = leaves_much(builds);
	for (struct group *group = builds->groups.at;
	     group != VEC_END(builds->groups) && count < room; group++) {
		if (group->state != GROUP_WAITING ||
		    !(group->lead.finding > 0 || (wants_others && group->lead.suspicion > 0)))
			continue;
		wants_others &= group->lead.finding == 0; /* that one may explain it */
		chosen[count++] = group;
	}
	return count;
}

static enum revert_outcome judge(const struct search_state *search, const struct build *build,
                                 const struct build_comparison *comparison)
{
	if (does_not_build(build))
		return REVERT_DOES_NOT_BUILD;
	if (!search_trusts(search, build, comparison, BASE))
		return REVERT_DOES_NOT_RUN;
	enum revert_outcome outcome = REVERT_MEASURED;
	for (size_t i = 0; i < search->benchmark_count; i++) {
		const struct change *whole = &search->whole->changes[i],
		                    *own = &comparison->changes[i];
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

static void announce(const struct builds *builds, const struct group *group)
{
	const struct search_state *search = builds->search;
	uint32_t first = group->reverted.first_edit;
	struct edit_place edit = edit_place_of(builds->patch, first, first);
	const char *place = text_printf(search->diag->arena, "%.*s:%u", STR_ARG(edit.file),
	                                (unsigned)edit.line);
	if (!is_measured(group))
		search_announce(search, "after %zu builds: without %s, %s",
		                search->provenance->searched.builds, place,
		                revert_trouble(group->reverted.outcome));
	for (size_t i = 0; i < search->benchmark_count && is_measured(group); i++)
		if (group->prices[i] != 0 || search->benchmark_count == 1)
			search_announce_cost(search, i, group->prices[i], place);
}

static void take_result(const struct builds *builds, struct group *group)
{
	const struct search_state *search = builds->search;
	struct build_comparison *comparison =
	        compare_builds(search, group->build, &search->sides[CAND], false);
	group->state = GROUP_TRIED;
	group->reverted.outcome = judge(search, group->build, comparison);
	group->prices = NEW(search->diag->arena, int64_t, search->benchmark_count);
	for (size_t i = 0; i < search->benchmark_count && is_measured(group); i++)
		group->prices[i] =
		        comparison->changes[i].sure_delta != 0 ? comparison->changes[i].delta : 0;
	arena_free(&comparison->arena);
	announce(builds, group);
}

/* Its own price would be lost in a larger group's. */
static bool is_worth_keeping(const struct search_state *search, const struct group *group)
{
	for (size_t i = 0; i < search->benchmark_count && is_measured(group); i++)
		if (count_abs(group->prices[i]) > search->whole->changes[i].gross_change / CHEAP)
			return true;
	return false;
}

static int compare_edits(const void *left, const void *right)
{
	return ORDER(*(const uint32_t *)left, *(const uint32_t *)right);
}

static void rescue(struct builds *builds, struct group *group)
{
	const struct search_state *search = builds->search;
	struct arena *arena = search->diag->arena;
	edit_list *edits = &group->reverted.edits;
	if (group->state != GROUP_TRIED || group->reverted.outcome != REVERT_DOES_NOT_BUILD ||
	    group->rescues++ >= MOST_RESCUES || search_room(search) == 0 ||
	    group->build->build_output == NULL)
		return;
	struct str errors = files_head(arena, group->build->build_output, BUILD_OUTPUT_BYTES);
	edit_list needed = find_needed_edits(arena, builds->patch, errors, *edits);
	for (size_t i = 0; i < needed.len; i++)
		if (is_worth_keeping(search, builds->group_of[needed.at[i]]))
			return;
	for (size_t i = 0; i < needed.len; i++) {
		struct group *other = builds->group_of[needed.at[i]];
		for (size_t e = 0; other != group && e < other->reverted.edits.len; e++) {
			VEC_PUSH(arena, *edits, other->reverted.edits.at[e]);
			builds->group_of[other->reverted.edits.at[e]] = group;
		}
		group->lead.finding += other->lead.finding;
		other->state = GROUP_ABSORBED;
		group->state = GROUP_WAITING;
	}
	sort(edits->at, edits->len, sizeof *edits->at, compare_edits);
}

static void try_groups(struct builds *builds, struct group *const *chosen, size_t count)
{
	struct search_state *search = builds->search;
	struct build *results[MOST_BUILDS_AT_ONCE];
	size_t to_build = 0;
	for (size_t i = 0; i < count; i++) {
		chosen[i]->build = build_without(
		        search, builds->patch, chosen[i]->reverted.edits,
		        text_printf(search->diag->arena, "reverted build %zu's",
		                    search->provenance->searched.builds + to_build - 1));
		if (!chosen[i]->build->diag.failed &&
		    strcmp(chosen[i]->build->snapshot->tree, search->sides[BASE].snapshot->tree) ==
		            0)
			chosen[i]->build = &search->sides[BASE];
		else
			results[to_build++] = chosen[i]->build;
	}
	if (to_build > 0)
		search_measure(search, results, to_build);
	for (size_t i = 0; i < count; i++)
		take_result(builds, chosen[i]);
	for (size_t i = 0; i < count; i++)
		rescue(builds, chosen[i]);
}

void search_reverts(struct search_state *search)
{
	struct builds builds = {search, &search->whole->patch};
	make_groups(&builds);
	struct group *chosen[MOST_BUILDS_AT_ONCE];
	for (size_t count; !search->diag->failed && (count = choose(&builds, chosen)) > 0;)
		try_groups(&builds, chosen, count);
	for (const struct group *group = builds.groups.at; group != VEC_END(builds.groups);
	     group++) {
		/* One that waits to be built again still has what it came to the last time. */
		if (group->build == NULL || group->state == GROUP_ABSORBED)
			continue;
		for (size_t i = 0; i < search->benchmark_count; i++) {
			struct reverted_build reverted = group->reverted;
			reverted.price = group->prices[i];
			VEC_PUSH(search->diag->arena,
			         search->provenance->searched.benchmarks.at[i].reverted_builds,
			         reverted);
		}
	}
}
