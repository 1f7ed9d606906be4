/*
 * Splits the range at measured commits until no interval is left that both moves and can be split.
 * An interval moves if its rows do, whatever its total does, so a gain cannot hide a loss.
 */
#include "lab.h"

/* Commits between two that are broken are probably broken too. */
static const double if_between_broken = 0.1;

/* The share of the weight, beyond an even one, that makes a step stand out. */
static const double stands_out = 0.25;

/* The tree after a step. */
struct point {
	struct probe *probe; /* or NULL, until it is tried */
	bool is_broken;
	/* At a sound point, the interval that leads to the next one. */
	size_t end;
	struct contrast *contrast;
	double *weights; /* by step, counted from this point; or NULL until they are needed */
};

struct history {
	struct lab *lab;
	step_list steps;
	struct point *points; /* by step */
};

static int64_t threshold(const struct lab *lab, size_t benchmark)
{
	static const struct limit one_percent = {
	        .has_percentage = true, .numerator = 1, .denominator = 100};
	const struct limit *given = &lab->options->min_delta;
	struct quotient least = limit_allowance(given->text != NULL ? given : &one_percent,
	                                        lab->whole->changes[benchmark].base);
	return count_max(count_add_clamped(least.whole, !least.exact), 1);
}

/* In thresholds, by the benchmark that moves most. */
static double gross_change_of(const struct lab *lab, const struct contrast *contrast)
{
	double most = 0;
	for (size_t i = 0; i < lab->benchmark_count; i++) {
		double times =
		        (double)contrast->changes[i].gross_change / (double)threshold(lab, i);
		most = times > most ? times : most;
	}
	return most;
}

static size_t count_broken(const struct history *history, size_t start)
{
	size_t broken = 0;
	for (size_t at = start + 1; at < history->points[start].end; at++)
		broken += history->points[at].is_broken;
	return broken;
}

static bool can_be_split(const struct history *history, size_t start)
{
	return count_broken(history, start) + 1 < history->points[start].end - start;
}

/* Two points that were tried, with only untried ones between them. */
struct gap {
	size_t low, high;
	double weight;
};

static struct gap heaviest_gap(const struct history *history, size_t start)
{
	const struct point *points = history->points;
	struct gap best = {0}, gap = {start};
	double best_odds = -1;
	for (gap.high = start + 1; gap.high <= points[start].end; gap.high++) {
		gap.weight += points[start].weights[gap.high - start];
		if (points[gap.high].probe == NULL)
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
 * A step that stands out needs the points on both its sides, so those come first. Otherwise it is
 * the point that halves the weight. Returns how many there are.
 */
static size_t choose_in(struct history *history, size_t start, size_t choices[2])
{
	struct point *point = &history->points[start];
	if (point->weights == NULL)
		point->weights = weigh_steps(
		        history->lab,
		        (step_list){.at = history->steps.at + start, .len = point->end - start + 1},
		        point->contrast);
	struct gap gap = heaviest_gap(history, start);
	const double *weights = point->weights + (gap.low - start);
	size_t length = gap.high - gap.low, heaviest = 1, count = 0;
	for (size_t step = 2; step <= length; step++)
		heaviest = weights[step] > weights[heaviest] ? step : heaviest;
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
static bool is_more_urgent(const struct history *history, size_t one, size_t other)
{
	size_t broken[] = {count_broken(history, one), count_broken(history, other)};
	return broken[0] != broken[1]
	               ? broken[0] < broken[1]
	               : gross_change_of(history->lab, history->points[one].contrast) >
	                         gross_change_of(history->lab, history->points[other].contrast);
}

/* The start of the interval to split next, apart from that one; or SIZE_MAX. */
static size_t most_urgent(const struct history *history, size_t taken)
{
	size_t best = SIZE_MAX;
	for (size_t at = 0; at + 1 < history->steps.len; at = history->points[at].end)
		if (at != taken && can_be_split(history, at) &&
		    gross_change_of(history->lab, history->points[at].contrast) >= 1 &&
		    (best == SIZE_MAX || is_more_urgent(history, at, best)))
			best = at;
	return best;
}

static size_t choose(struct history *history, size_t choices[MOST_PROBES])
{
	size_t room = lab_room(history->lab);
	size_t first = most_urgent(history, SIZE_MAX), second = most_urgent(history, first);
	if (room == 0 || first == SIZE_MAX)
		return 0;
	size_t count = choose_in(history, first, choices), more[2];
	if (second != SIZE_MAX) {
		choose_in(history, second, more);
		choices[1] = more[0];
		count = 2;
	}
	return count < room ? count : room;
}

static bool is_found(const struct history *history, size_t start, size_t benchmark)
{
	const struct change *change = &history->points[start].contrast->changes[benchmark];
	return (can_be_split(history, start)
	                ? change->gross_change
	                : count_abs(change->sure_delta)) >= threshold(history->lab, benchmark);
}

static void announce_if_found(const struct history *history, size_t start)
{
	const struct lab *lab = history->lab;
	const struct step *step = &history->steps.at[history->points[start].end];
	for (size_t i = 0; i < lab->benchmark_count && !can_be_split(history, start); i++) {
		double percent = 0;
		if (!is_found(history, start, i) ||
		    !count_percent(history->points[start].contrast->changes[i].delta,
		                   lab->whole->changes[i].base, &percent))
			continue;
		struct str name = lab->benchmark_count > 1 ? lab->sides[CAND]->benchmarks.at[i].name
		                                           : STR("");
		lab_announce(lab, "after %zu builds: %s%s%.*s at %.*s %.*s",
		             lab->provenance->searched.builds, percent_text(percent).text,
		             name.len > 0 ? " in " : "", STR_ARG(name),
		             step->commit != NULL ? 7 : 20,
		             step->commit != NULL ? step->commit : "the uncommitted work",
		             STR_ARG(step->commit != NULL ? step->subject : STR("")));
	}
}

static void split_at(struct history *history, size_t at)
{
	struct lab *lab = history->lab;
	struct point *point = &history->points[at];
	size_t start = 0;
	while (history->points[start].end < at)
		start = history->points[start].end;
	struct point *low = &history->points[start];
	struct contrast *before = contrast_make(lab, low->probe, point->probe, true);
	struct contrast *after =
	        contrast_make(lab, point->probe, history->points[low->end].probe, true);
	point->is_broken = !lab_trusts(lab, point->probe, before, CAND) ||
	                   !lab_trusts(lab, point->probe, after, BASE);
	if (point->is_broken) {
		lab_announce(lab, "skipping %.7s, which does not %s", history->steps.at[at].commit,
		             point->probe->outcome == PROBE_DOES_NOT_BUILD
		                     ? "build"
		                     : "run as the two sides do");
		arena_free(&before->arena);
		arena_free(&after->arena);
	} else {
		if (low->contrast != lab->whole)
			arena_free(&low->contrast->arena);
		*point = (struct point){point->probe, .end = low->end, .contrast = after};
		*low = (struct point){low->probe, .end = at, .contrast = before};
		announce_if_found(history, at);
	}
	announce_if_found(history, start);
}

static struct found_commit describe(const struct history *history, size_t start, size_t benchmark)
{
	struct arena *arena = history->lab->diag->arena;
	const struct point *point = &history->points[start];
	const struct change *change = &point->contrast->changes[benchmark];
	const struct step *first = &history->steps.at[start + 1],
	                  *last = &history->steps.at[point->end];
	struct found_commit found = {.kind = can_be_split(history, start) ? COMMITS_UNSPLIT
	                                     : last->is_base_only         ? COMMITS_BASE_ONLY
	                                     : last > first               ? COMMITS_SKIPPED
	                                                                  : COMMITS_ONE,
	                             .from = str_from(history->steps.at[start].commit),
	                             .id = str_from(last->commit != NULL ? last->commit : ""),
	                             .subject = last->commit != NULL ? last->subject : STR(""),
	                             .count = point->end - start - first->is_base_only,
	                             .delta = change->delta,
	                             .output_differs = change->output_differs};
	for (size_t i = 0; i < change->edits.len; i++) {
		struct commit_edit edit = change->edits.at[i];
		edit.file = arena_copy(arena, edit.file);
		edit.function = arena_copy(arena, edit.function);
		VEC_PUSH(arena, found.edits, edit);
	}
	return found;
}

static int compare_commits(const void *left, const void *right)
{
	const struct found_commit *a = left, *b = right;
	int order = ORDER(count_abs(b->delta), count_abs(a->delta));
	return order != 0 ? order : str_compare(a->from, b->from);
}

static void report(const struct history *history)
{
	const struct lab *lab = history->lab;
	struct searched *searched = &lab->provenance->searched;
	for (size_t at = 0; at + 1 < history->steps.len; at = history->points[at].end) {
		for (size_t i = 0; i < lab->benchmark_count; i++)
			if (is_found(history, at, i))
				VEC_PUSH(lab->diag->arena, searched->benchmarks.at[i].commits,
				         describe(history, at, i));
		if (history->points[at].contrast != lab->whole)
			arena_free(&history->points[at].contrast->arena);
	}
	for (size_t i = 0; i < lab->benchmark_count; i++) {
		commit_list *commits = &searched->benchmarks.at[i].commits;
		sort(commits->at, commits->len, sizeof *commits->at, compare_commits);
	}
}

void search_commits(struct lab *lab, step_list steps)
{
	struct history history = {lab, steps, NEW(lab->diag->arena, struct point, steps.len)};
	history.points[steps.len - 1].probe = lab->sides[CAND];
	history.points[0] =
	        (struct point){lab->sides[BASE], .end = steps.len - 1, .contrast = lab->whole};
	size_t choices[MOST_PROBES];
	for (size_t count; !lab->diag->failed && (count = choose(&history, choices)) > 0;) {
		struct probe *probes[MOST_PROBES];
		for (size_t i = 0; i < count; i++)
			probes[i] = history.points[choices[i]].probe =
			        lab_probe_of_step(lab, &steps.at[choices[i]]);
		lab_measure(lab, probes, count);
		for (size_t i = 0; i < count; i++)
			split_at(&history, choices[i]);
	}
	report(&history);
}
