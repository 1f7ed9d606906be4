/* Says what will be built, measures the two sides, and runs the searches that were asked for. */
#include "lab.h"

#include "profile/warnings.h"

enum {
	BUILDS_FOR_COMMITS = 32, /* with the two sides */
	BUILDS_FOR_REVERTS = 8
};

static size_t limit_on_builds(const struct lab *lab, size_t usual)
{
	int64_t given = lab->options->most_builds;
	return given != UNKNOWN ? (size_t)count_min(given, INT32_MAX) : usual;
}

static void count_commits(struct searched *searched, step_list steps)
{
	searched->commit_count = steps.len - 1 - (steps.len > 1 && steps.at[1].is_base_only);
	searched->has_uncommitted = steps.at[steps.len - 1].commit == NULL;
}

static void announce_plan(const struct lab *lab, step_list steps)
{
	const struct searched *searched = &lab->provenance->searched;
	const struct str *revisions = lab->provenance->revisions;
	size_t most = searched->has_commits && steps.len > SIDES ? steps.len : SIDES;
	most = limit_on_builds(lab, (most < BUILDS_FOR_COMMITS ? most : BUILDS_FOR_COMMITS) +
	                                    (searched->has_reverts ? BUILDS_FOR_REVERTS : 0));
	struct buf plan = {.arena = lab->diag->arena};
	if (searched->has_commits && steps.len > SIDES)
		buf_printf(&plan, ", then some of the %zu commit%s between", steps.len - SIDES,
		           steps.len - SIDES == 1 ? "" : "s");
	if (searched->has_reverts)
		buf_add_text(&plan, ", then the candidate without each likely edit");
	lab_announce(lab, "building %.*s and %.*s%s: at most %zu builds", STR_ARG(revisions[BASE]),
	             STR_ARG(revisions[CAND]), buf_terminated(&plan), most);
}

static bool shares_a_benchmark(const struct probe *probe, const struct probe *cand)
{
	for (size_t i = 0; i < probe->benchmarks.len && i < cand->benchmarks.len; i++)
		if (probe->benchmarks.at[i].runs.len > 0 && cand->benchmarks.at[i].runs.len > 0)
			return true;
	return false;
}

/* The benchmark may be younger than the base. Halving finds where it begins, and the search too. */
static void move_base(struct lab *lab, step_list *steps)
{
	struct str given = lab->provenance->revisions[BASE];
	const struct probe *first = NULL;
	size_t low = 0, high = steps->len - 1;
	lab_announce(lab, "%.*s cannot be measured; looking for the first commit that can",
	             STR_ARG(given));
	while (high - low > 1 && lab_room(lab) > 0 && !lab->diag->failed) {
		size_t middle = low + (high - low) / 2;
		struct probe *probe = lab_probe_of_step(lab, &steps->at[middle]);
		lab_measure(lab, &probe, 1);
		bool works = shares_a_benchmark(probe, lab->sides[CAND]);
		*(works ? &high : &low) = middle;
		first = works ? probe : first;
	}
	if (first == NULL)
		return;
	const struct diag *why = lab->sides[BASE]->diag;
	struct str reason = why->failed ? why->error : STR("it lacks the benchmark");
	str_chop(&reason, "; its output ends:");
	warning_add(lab->diag, WARN_BASE_MOVED,
	            "%.*s cannot be measured (%.*s), so the comparison starts %zu commit%s later, "
	            "at %.7s",
	            STR_ARG(given), STR_ARG(reason), high, high == 1 ? "" : "s",
	            steps->at[high].commit);
	lab->sides[BASE] = probe_make_base(lab->recorder, first);
	*steps = (step_list){.at = steps->at + high, .len = steps->len - high};
	count_commits(&lab->provenance->searched, *steps);
}

static bool measure_sides(struct lab *lab, step_list *steps)
{
	bool may_move = lab->options->may_move_base && steps->len > SIDES;
	record_measure(lab->recorder, may_move);
	for (enum side side = BASE; side < SIDES; side++)
		lab->sides[side] = probe_of_side(lab->recorder, side);
	if (may_move && shares_a_benchmark(lab->sides[CAND], lab->sides[CAND]) &&
	    !shares_a_benchmark(lab->sides[BASE], lab->sides[CAND]))
		move_base(lab, steps);
	return record_check(lab->recorder);
}

static bool run_searches(struct lab *lab, step_list steps)
{
	struct arena *arena = lab->diag->arena;
	struct searched *searched = &lab->provenance->searched;
	lab->benchmark_count = lab->sides[CAND]->benchmarks.len;
	struct contrast *whole = contrast_make(lab, lab->sides[BASE], lab->sides[CAND], true);
	lab->whole = whole;
	if (whole->diag.failed)
		fail(lab->diag, "%.*s", (int)whole->diag.error.len, whole->diag.error.ptr);
	for (size_t i = 0; i < lab->benchmark_count; i++)
		VEC_PUSH(arena, searched->benchmarks,
		         (struct searched_benchmark){lab->sides[CAND]->benchmarks.at[i].name,
		                                     whole->changes[i].event});
	if (searched->has_commits && !lab->diag->failed)
		search_commits(lab, steps);
	lab->most_builds = limit_on_builds(lab, searched->builds + BUILDS_FOR_REVERTS);
	if (searched->has_reverts && !lab->diag->failed)
		search_reverts(lab);
	arena_absorb(arena, &whole->arena);
	return !lab->diag->failed;
}

bool search_and_record(const struct search_options *options, const struct record_options *record,
                       struct diag *diag, struct recordings *recordings)
{
	if (!record_begin(record, diag, recordings))
		return false;
	struct lab lab = {.options = options,
	                  .recorder = recordings->recorder,
	                  .diag = diag,
	                  .provenance = &recordings->provenance,
	                  .places = (size_t)count_min(record->jobs, MOST_PROBES)};
	lab.most_builds = limit_on_builds(&lab, BUILDS_FOR_COMMITS);
	struct searched *searched = &recordings->provenance.searched;
	*searched = (struct searched){options->wants_commits, options->wants_reverts, SIDES};
	step_list steps = {0};
	if (options->wants_commits) {
		if (!steps_list(lab.recorder, &steps))
			return false;
		count_commits(searched, steps);
	}
	announce_plan(&lab, steps);
	return measure_sides(&lab, &steps) && run_searches(&lab, steps) && record_end(lab.recorder);
}
