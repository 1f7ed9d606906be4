/*
 * Splits the range at measured commits until no interval is left that both moves and can be split.
 * An interval moves if its lines do, whatever its total does, so a gain cannot hide a loss.
 */
#include "state.h"

/* Commits between two that are broken are probably broken too. */
static const double if_between_broken = 0.1;

/* The share of the weight, beyond an even one, that makes a commit stand out. */
static const double stands_out = 0.25;

/* The tree after a commit. */
struct point {
	struct build *build; /* or NULL, until it is tried */
	bool is_broken;
	/* At a sound point, the interval that leads to the next one. */
	size_t end;
	struct build_comparison *comparison;
	double *weights; /* by commit, counted from this point; or NULL until they are needed */
};

struct bisection {
	struct search_state *search;
	commit_history history;
	struct point *points; /* by commit */
};

static int64_t threshold(const struct search_state *search, size_t benchmark)
{
	static const struct limit one_percent = {
	        .has_percentage = true, .numerator = 1, .denominator = 100};
	const struct change *whole = &search->whole->changes[benchmark];
	struct limit given = limit_times(&search->options->min_delta,
	                                 search->record->is_bench ? whole->calls : 0);
	struct quotient least =
	        limit_allowance(given.text != NULL ? &given : &one_percent, whole->base);
	return count_max(count_add_clamped(least.whole, !least.exact), 1);
}

/* Of an interval, in thresholds, by the benchmark that moves most. */
static double gross_change_of(const struct bisection *bisection, size_t start)
{
	const struct change *changes = bisection->points[start].comparison->changes;
	double most = 0;
	for (size_t i = 0; i < bisection->search->benchmark_count; i++)
		most = fmax(most, (double)changes[i].gross_change /
		                          (double)threshold(bisection->search, i));
	return most;
}

static size_t count_broken(const struct bisection *bisection, size_t start)
{
	size_t broken = 0;
	for (size_t at = start + 1; at < bisection->points[start].end; at++)
		broken += bisection->points[at].is_broken;
	return broken;
}

static bool can_be_split(const struct bisection *bisection, size_t start)
{
	return count_broken(bisection, start) + 1 < bisection->points[start].end - start;
}

/* Two points that were tried, with only untried ones between them. */
struct gap {
	size_t low, high;
	double weight;
};

static struct gap heaviest_gap(const struct bisection *bisection, size_t start)
{
	const struct point *points = bisection->points;
	struct gap best = {0}, gap = {start};
	double best_odds = -1;
	for (gap.high = start + 1; gap.high <= points[start].end; gap.high++) {
		gap.weight += points[start].weights[gap.high - start];
		if (points[gap.high].build == NULL)
			continue;
		bool is_enclosed = points[gap.low].is_broken && points[gap.high].is_broken;
		double odds = gap.weight * (is_enclosed ? if_between_broken : 1);
		if (gap.high - gap.low > 1 && odds > best_odds) {
			best = gap;
			best_odds = odds;
		}
		gap = (struct gap){gap.high, gap.high};
	}
	return best;
}

static size_t weighted_median(const double *weights, struct gap gap)
{
	size_t best = gap.low + 1;
	double before = 0, nearest = gap.weight;
	for (size_t at = gap.low + 1; at < gap.high; at++) {
		before += weights[at - gap.low];
		if (magnitude(before - gap.weight / 2) < nearest) {
			nearest = magnitude(before - gap.weight / 2);
			best = at;
		}
	}
	return best;
}

/*
 * A commit that stands out needs the points on both its sides, so those come first. Otherwise it is
 * the point that halves the weight. Returns how many there are.
 */
static size_t choose_in(struct bisection *bisection, size_t start, size_t choices[2])
{
	struct point *point = &bisection->points[start];
	if (point->weights == NULL)
		point->weights = weigh_commits(bisection->search,
		                               (commit_history){.at = bisection->history.at + start,
		                                                .len = point->end - start + 1},
		                               point->comparison);
	struct gap gap = heaviest_gap(bisection, start);
	const double *weights = point->weights + (gap.low - start);
	size_t length = gap.high - gap.low, heaviest = 1, count = 0;
	for (size_t commit = 2; commit <= length; commit++)
		heaviest = weights[commit] > weights[heaviest] ? commit : heaviest;
	if (weights[heaviest] < gap.weight * (stands_out + (1 - stands_out) / (double)length)) {
		choices[0] = weighted_median(weights, gap);
		return 1;
	}
	if (heaviest > 1)
		choices[count++] = gap.low + heaviest - 1;
	if (heaviest < length)
		choices[count++] = gap.low + heaviest;
	return count;
}

/* A long stretch of broken commits must not use up the builds, so it waits. */
static bool is_more_urgent(const struct bisection *bisection, size_t one, size_t other)
{
	int order = ORDER(count_broken(bisection, other), count_broken(bisection, one));
	return order != 0 ? order > 0
	                  : gross_change_of(bisection, one) > gross_change_of(bisection, other);
}

/* The start of the interval to split next, apart from that one; or SIZE_MAX. */
static size_t most_urgent(const struct bisection *bisection, size_t taken)
{
	size_t best = SIZE_MAX;
	for (size_t at = 0; at + 1 < bisection->history.len; at = bisection->points[at].end)
		if (at != taken && can_be_split(bisection, at) &&
		    gross_change_of(bisection, at) >= 1 &&
		    (best == SIZE_MAX || is_more_urgent(bisection, at, best)))
			best = at;
	return best;
}

static size_t choose(struct bisection *bisection, size_t choices[MOST_BUILDS_AT_ONCE])
{
	size_t room = search_room(bisection->search);
	size_t first = most_urgent(bisection, SIZE_MAX), second = most_urgent(bisection, first);
	if (room == 0 || first == SIZE_MAX)
		return 0;
	size_t count = choose_in(bisection, first, choices), more[2];
	if (second != SIZE_MAX) {
		choose_in(bisection, second, more);
		choices[1] = more[0];
		count = 2;
	}
	return count < room ? count : room;
}

static bool is_found(const struct bisection *bisection, size_t start, size_t benchmark)
{
	const struct change *change = &bisection->points[start].comparison->changes[benchmark];
	return (can_be_split(bisection, start)
	                ? change->gross_change
	                : count_abs(change->sure_delta)) >= threshold(bisection->search, benchmark);
}

static void announce_if_found(const struct bisection *bisection, size_t start)
{
	const struct search_state *search = bisection->search;
	const struct point *point = &bisection->points[start];
	const struct commit *commit = &bisection->history.at[point->end];
	const char *place = commit->id == NULL ? "the uncommitted work"
	                                       : text_printf(search->diag->arena, "%.7s %.*s",
	                                                     commit->id, STR_ARG(commit->subject));
	for (size_t i = 0; i < search->benchmark_count && !can_be_split(bisection, start); i++)
		if (is_found(bisection, start, i))
			search_announce_cost(search, i, point->comparison->changes[i].delta, place);
}

static void split_at(struct bisection *bisection, size_t at)
{
	struct search_state *search = bisection->search;
	struct point *point = &bisection->points[at];
	size_t start = 0;
	while (bisection->points[start].end < at)
		start = bisection->points[start].end;
	struct point *low = &bisection->points[start];
	struct build_comparison *before = compare_builds(search, low->build, point->build, true);
	struct build_comparison *after =
	        compare_builds(search, point->build, bisection->points[low->end].build, true);
	point->is_broken = !search_trusts(search, point->build, before, CAND) ||
	                   !search_trusts(search, point->build, after, BASE);
	if (point->is_broken) {
		search_announce(search, "skipping %.7s, which does not %s",
		                bisection->history.at[at].id,
		                does_not_build(point->build) ? "build" : "run as the two sides do");
		arena_free(&before->arena);
		arena_free(&after->arena);
	} else {
		if (low->comparison != search->whole)
			arena_free(&low->comparison->arena);
		*point = (struct point){point->build, .end = low->end, .comparison = after};
		*low = (struct point){low->build, .end = at, .comparison = before};
		announce_if_found(bisection, at);
	}
	announce_if_found(bisection, start);
}

static struct found_commit describe(const struct bisection *bisection, size_t start,
                                    size_t benchmark)
{
	const struct point *point = &bisection->points[start];
	const struct change *change = &point->comparison->changes[benchmark];
	const struct commit *first = &bisection->history.at[start + 1],
	                    *last = &bisection->history.at[point->end];
	return (struct found_commit){.kind = can_be_split(bisection, start) ? COMMITS_UNSPLIT
	                                     : last->is_base_only           ? COMMITS_BASE_ONLY
	                                     : last > first                 ? COMMITS_SKIPPED
	                                                                    : COMMITS_ONE,
	                             .from = str_from(bisection->history.at[start].id),
	                             .id = str_from(last->id != NULL ? last->id : ""),
	                             .subject = last->id != NULL ? last->subject : STR(""),
	                             .count = point->end - start - first->is_base_only,
	                             .delta = change->delta,
	                             .output_differs = change->output_differs,
	                             .edits = change->edits};
}

static int compare_commits(const void *left, const void *right)
{
	const struct found_commit *a = left, *b = right;
	int order = ORDER(count_abs(b->delta), count_abs(a->delta));
	return order != 0 ? order : str_compare(a->from, b->from);
}

static void report(const struct bisection *bisection)
{
	const struct search_state *search = bisection->search;
	struct searched *searched = &search->provenance->searched;
	for (size_t at = 0; at + 1 < bisection->history.len; at = bisection->points[at].end) {
		for (size_t i = 0; i < search->benchmark_count; i++)
			if (is_found(bisection, at, i))
				VEC_PUSH(search->diag->arena, searched->benchmarks.at[i].commits,
				         describe(bisection, at, i));
		if (bisection->points[at].comparison != search->whole)
			arena_free(&bisection->points[at].comparison->arena);
	}
	for (size_t i = 0; i < search->benchmark_count; i++) {
		commit_list *commits = &searched->benchmarks.at[i].commits;
		sort(commits->at, commits->len, sizeof *commits->at, compare_commits);
	}
}

void search_commits(struct search_state *search, commit_history history)
{
	struct bisection bisection = {search, history,
	                              NEW(search->diag->arena, struct point, history.len)};
	bisection.points[history.len - 1].build = &search->sides[CAND];
	bisection.points[0] = (struct point){&search->sides[BASE], .end = history.len - 1,
	                                     .comparison = search->whole};
	size_t choices[MOST_BUILDS_AT_ONCE];
	for (size_t count; !search->diag->failed && (count = choose(&bisection, choices)) > 0;) {
		struct build *builds[MOST_BUILDS_AT_ONCE];
		for (size_t i = 0; i < count; i++)
			builds[i] = bisection.points[choices[i]].build =
			        build_of_commit(search, history.at[choices[i]].id);
		search_measure(search, builds, count);
		for (size_t i = 0; i < count; i++)
			split_at(&bisection, choices[i]);
	}
	report(&bisection);
}
