/* Says what will be built, measures the two sides, and runs the searches that were asked for. */
#include "state.h"

#include "profile/warnings.h"

enum {
	BUILDS_FOR_COMMITS = 32, /* with the two sides */
	BUILDS_FOR_REVERTS = 8
};

static size_t limit_on_builds(const struct search_state *search, size_t usual)
{
	int64_t given = search->options->most_builds;
	return given != UNKNOWN ? (size_t)count_min(given, INT32_MAX) : usual;
}

static void count_commits(struct searched *searched, commit_history history)
{
	searched->commit_count = history.len - 1 - (history.len > 1 && history.at[1].is_base_only);
	searched->has_uncommitted = history.at[history.len - 1].id == NULL;
}

static void announce_plan(const struct search_state *search, commit_history history)
{
	const struct searched *searched = &search->provenance->searched;
	const struct str *revisions = search->provenance->revisions;
	size_t most = searched->has_commits && history.len > SIDES ? history.len : SIDES;
	most = limit_on_builds(search, (most < BUILDS_FOR_COMMITS ? most : BUILDS_FOR_COMMITS) +
	                                       (searched->has_reverts ? BUILDS_FOR_REVERTS : 0));
	struct buf plan = {.arena = search->diag->arena};
	if (searched->has_commits && history.len > SIDES)
		buf_printf(&plan, ", then some of the %zu commit%s between", history.len - SIDES,
		           history.len - SIDES == 1 ? "" : "s");
	if (searched->has_reverts)
		buf_add_text(&plan, ", then the candidate without each likely edit");
	search_announce(search, "building %.*s and %.*s%s: at most %zu builds",
	                STR_ARG(revisions[BASE]), STR_ARG(revisions[CAND]), buf_terminated(&plan),
	                most);
}

static bool shares_a_benchmark(const struct build *build, const struct build *cand)
{
	for (size_t i = 0; i < build->tasks.len && i < cand->tasks.len; i++)
		if (has_benchmark(build, i) && has_benchmark(cand, i))
			return true;
	return false;
}

/* The benchmark may be younger than the base. Halving finds where it begins, and the search too. */
static void move_base(struct search_state *search, commit_history *history)
{
	struct str given = search->provenance->revisions[BASE];
	const struct build *first = NULL;
	size_t low = 0, high = history->len - 1;
	search_announce(search, "%.*s cannot be measured; looking for the first commit that can",
	                STR_ARG(given));
	while (high - low > 1 && search_room(search) > 0 && !search->diag->failed) {
		size_t middle = low + (high - low) / 2;
		struct build *build = build_of_commit(search, history->at[middle].id);
		search_measure(search, &build, 1);
		bool works = shares_a_benchmark(build, &search->sides[CAND]);
		*(works ? &high : &low) = middle;
		first = works ? build : first;
	}
	if (first == NULL)
		return;
	const struct diag *why = &search->sides[BASE].diag;
	struct str reason = why->failed ? why->error : STR("it lacks the benchmark");
	str_chop(&reason, "; its output ends:");
	warning_add(search->diag, WARN_BASE_MOVED,
	            "%.*s cannot be measured (%.*s), so the comparison starts %zu commit%s later, "
	            "at %.7s; to skip this search, give that commit to --against",
	            STR_ARG(given), STR_ARG(reason), high, high == 1 ? "" : "s",
	            history->at[high].id);
	build_make_base(search->recorder, first);
	*history = (commit_history){.at = history->at + high, .len = history->len - high};
	count_commits(&search->provenance->searched, *history);
}

static bool measure_sides(struct search_state *search, commit_history *history)
{
	bool may_move =
	        !gate_stops_for(search->record->gate, WARN_BASE_MOVED) && history->len > SIDES;
	record_measure(search->recorder, true, may_move);
	if (may_move && shares_a_benchmark(&search->sides[CAND], &search->sides[CAND]) &&
	    !shares_a_benchmark(&search->sides[BASE], &search->sides[CAND]))
		move_base(search, history);
	return record_check(search->recorder);
}

static bool run_searches(struct search_state *search, commit_history history)
{
	struct arena *arena = search->diag->arena;
	struct searched *searched = &search->provenance->searched;
	search->benchmark_count = search->sides[CAND].tasks.len;
	search->whole = compare_builds(search, &search->sides[BASE], &search->sides[CAND], true);
	struct build_comparison *whole = search->whole;
	if (whole->diag.failed)
		fail(search->diag, "%.*s", (int)whole->diag.error.len, whole->diag.error.ptr);
	for (size_t i = 0; i < search->benchmark_count; i++)
		VEC_PUSH(arena, searched->benchmarks,
		         (struct searched_benchmark){
		                 str_from(task_name(&search->sides[CAND].tasks.at[i])),
		                 whole->changes[i].event});
	if (searched->has_commits && !search->diag->failed)
		search_commits(search, history);
	search->most_builds = limit_on_builds(search, searched->builds + BUILDS_FOR_REVERTS);
	if (searched->has_reverts && !search->diag->failed)
		search_reverts(search);
	arena_absorb(arena, &whole->arena);
	return !search->diag->failed;
}

bool search_and_record(const struct search_options *options, const struct record_options *record,
                       struct diag *diag, struct recordings *recordings)
{
	if (!record_begin(record, diag, recordings))
		return false;
	struct search_state search = {options,
	                              record,
	                              recordings->recorder,
	                              diag,
	                              &recordings->provenance,
	                              .sides = recordings->recorder->builds};
	search.most_builds = limit_on_builds(&search, BUILDS_FOR_COMMITS);
	struct searched *searched = &recordings->provenance.searched;
	*searched = (struct searched){options->wants_commits, options->wants_reverts, SIDES};
	commit_history history = {0};
	if (options->wants_commits) {
		if (!history_list(search.recorder, &history))
			return false;
		count_commits(searched, history);
	}
	announce_plan(&search, history);
	return measure_sides(&search, &history) && run_searches(&search, history) &&
	       record_end(search.recorder);
}
