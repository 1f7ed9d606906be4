/* Compares two builds as the report would, and keeps only what steers a search. */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "blame/blame.h"
#include "diff/measured.h"
#include "patch/line_map.h"
#include "state.h"

enum {
	STEADY = 100,       /* a function that moves by under this part of its cost has not moved */
	MOST_JITTER = 10000 /* of start-up code, as when the loader has other symbols to look up */
};

/* What is gathered over the benchmarks, for the edits that no profile shows running. */
struct remainder {
	double suspicion;
	bool *has_cost; /* by file of the patch */
};

static bool read_runs(struct reader *reader, text_list runs, enum side side)
{
	for (size_t i = 0; i < runs.len && !reader->diag->failed; i++) {
		struct input input = {.fd = open(runs.at[i], O_RDONLY | O_CLOEXEC),
		                      .path = str_basename(str_from(runs.at[i])).ptr};
		if (input.fd < 0)
			return fail(reader->diag, "%s: %s", runs.at[i], strerror(errno));
		if (read_side(reader, &input, side) == READ_OK && runs.len > 1)
			reader_keep_run(reader, side);
		close(input.fd);
	}
	return !reader->diag->failed;
}

/* A search makes many comparisons, and in some of them two ranges will just miss by chance. */
static int64_t sure_change(const struct row *row)
{
	struct row wide = row_across_runs(row);
	int64_t sure = wide.delta_min > 0 ? wide.delta_min : count_min(wide.delta_max, 0);
	return count_abs(sure) > noise_width(row->noise) / 2 ? sure : 0;
}

/* Each pair of builds has its own number of calls, and their changes must add up all the same. */
static int64_t rescaled(int64_t count, const struct diff *diff, int64_t calls)
{
	if (diff->pair->measured_calls == 0)
		return count;
	int64_t size = count_scale(count_abs(count), calls, diff->pair->measured_calls).whole;
	return count < 0 ? -size : size;
}

/* What rose and fell apart. Both are positive. */
struct movement {
	int64_t rises, falls;
};

static void add_movement(struct movement *movement, int64_t delta)
{
	movement->rises = count_plus(movement->rises, count_max(delta, 0));
	movement->falls = count_plus(movement->falls, count_max(-delta, 0));
}

/* By function, over its lines. An edit whose lines do not pair one for one counts as one line. */
static struct movement *move_by_line(struct arena *arena, const struct diff *diff,
                                     const struct patch *patch)
{
	struct movement *movements = NEW(arena, struct movement, diff->matching.functions.len);
	if (patch == NULL || !diff->lines->fits)
		return movements;
	struct line_change {
		uint32_t function;
		int64_t delta;
	};
	VEC(struct line_change) changes = {0};
	struct tuples keys = {.arena = arena, .width = 3};
	for (enum side side = BASE; side < SIDES; side++) {
		const struct profile *profile = &diff->pair->profiles[side];
		const int64_t *costs = diff->compared->metric.events[side]->site_costs;
		for (size_t i = 0; i < profile->sites.len; i++) {
			if (profile->sites.at[i].callee != NONE)
				continue;
			const struct source_line *line =
			        &diff->lines->lines.at[diff->lines->sites[side][i].line];
			const uint32_t *counts =
			        line->edit != NONE ? patch->edits.at[line->edit].count : NULL;
			const uint32_t key[] = {
			        diff->matching.entries[side][profile->sites.at[i].entry].function,
			        line->edit,
			        counts != NULL && counts[BASE] != counts[CAND] ? NONE
			                                                       : line->shown_as};
			uint32_t id = tuples_add(&keys, key);
			if (id == changes.len)
				VEC_PUSH(arena, changes, (struct line_change){key[0]});
			changes.at[id].delta = count_plus(changes.at[id].delta,
			                                  side == CAND ? costs[i] : -costs[i]);
		}
	}
	for (size_t i = 0; i < changes.len; i++)
		add_movement(&movements[changes.at[i].function], changes.at[i].delta);
	return movements;
}

static void measure_change(const struct diff *diff, const struct movement *by_line,
                           struct change *change)
{
	const struct event_diff *event = diff->compared;
	struct movement all = {0};
	int64_t startup = 0, sure = sure_change(&event->chosen);
	for (const struct row *row = event->functions.at; row != VEC_END(event->functions); row++) {
		if (row->is_ignored)
			continue;
		add_movement(&all, sure_change(row));
		if (matching_role(&diff->matching, row->function) == ROLE_STARTUP)
			startup = count_plus(startup, row->delta);
		/* Lines have no ranges, so the function's has to serve. */
		int64_t cancelled =
		        count_min(by_line[row->function].rises, by_line[row->function].falls);
		if (cancelled / 2 > noise_width(row->noise))
			all = (struct movement){count_plus(all.rises, cancelled),
			                        count_plus(all.falls, cancelled)};
	}
	if (count_abs(startup) <= MOST_JITTER &&
	    count_abs(count_minus(sure, startup)) <= count_abs(startup))
		sure = 0;
	change->is_compared = true;
	change->base = rescaled(event->total.cost[BASE], diff, change->calls);
	change->delta = rescaled(event->total.delta, diff, change->calls);
	change->sure_delta = rescaled(sure, diff, change->calls);
	change->gross_change =
	        count_max(rescaled(count_max(all.rises, all.falls), diff, change->calls),
	                  count_abs(change->sure_delta));
}

static void find_steady(const struct diff *diff, struct arena *arena, struct change *whole)
{
	const row_list *rows = &diff->compared->functions;
	whole->steady.arena = arena;
	for (const struct row *row = rows->at; row != VEC_END(*rows); row++)
		if (count_abs(sure_change(row)) <= row->cost[BASE] / STEADY && row->cost[BASE] > 0)
			names_add(&whole->steady, row->name);
}

static int64_t skipped_work(const struct diff *diff, const struct change *whole)
{
	const row_list *rows = &diff->compared->functions;
	int64_t skipped = 0;
	for (const struct row *row = rows->at; row != VEC_END(*rows); row++)
		if (row->cost[BASE] < row->cost[CAND] / 2 &&
		    names_find(&whole->steady, row->name) != NONE)
			skipped = count_plus(skipped, row->delta);
	return rescaled(skipped, diff, whole->calls);
}

static void keep_edits(struct build_comparison *comparison, const struct diff *diff,
                       const struct blame *blame, struct change *change)
{
	struct arena *arena = &comparison->arena;
	for (size_t i = 0; i < blame->edits.len; i++) {
		const struct finding *finding = &blame->edits.at[i];
		struct str function = finding->function != NULL ? finding->function->name : STR("");
		VEC_PUSH(arena, change->edits,
		         (struct commit_edit){finding->edit.file, arena_copy(arena, function),
		                              finding->edit.line, finding->edit.last_line,
		                              rescaled(finding->amount, diff, change->calls)});
		for (size_t e = 1; e < finding->edits.len; e++)
			VEC_PUSH(arena, change->edits.at[change->edits.len - 1].others,
			         edit_place_of(&comparison->patch, finding->edits.at[e],
			                       finding->edits.at[e]));
	}
}

/* A benchmark has a say in proportion to how far it moved. */
static void add_suspicion(struct build_comparison *comparison, const struct diff *diff,
                          const struct blame *blame, const struct change *change,
                          struct remainder *remainder)
{
	static const double least_remainder = 0.05;
	double say = (double)change->gross_change / (double)count_max(change->base, 1);
	double accounted = 0;
	for (size_t i = 0; i < blame->suspects.len; i++)
		accounted += blame->suspects.at[i].weight;
	double moved = (double)change->gross_change;
	if (change->calls > 0)
		moved *= (double)diff->pair->measured_calls / (double)change->calls;
	double all = accounted > moved ? accounted : moved;
	if (all <= 0)
		return;
	for (size_t i = 0; i < blame->suspects.len; i++) {
		struct lead *lead = &comparison->leads[blame->suspects.at[i].edit];
		lead->has_run = true;
		lead->suspicion += say * blame->suspects.at[i].weight / all;
	}
	remainder->suspicion += say * (1 + least_remainder - accounted / all);
	for (size_t i = 0; i < diff->lines->lines.len; i++)
		if (diff->lines->lines.at[i].patch_file != NONE)
			remainder->has_cost[diff->lines->lines.at[i].patch_file] = true;
}

/* A macro, a struct or a compiler's flag has no cost of its own, and can still move everything. */
static void share_remainder(struct build_comparison *comparison, struct remainder remainder)
{
	static const double if_file_has_cost = 10;
	const struct patch *patch = &comparison->patch;
	double *odds = NEW(&comparison->arena, double, patch->edits.len), all = 0;
	for (size_t i = 0; i < patch->edits.len; i++) {
		const struct edit *edit = &patch->edits.at[i];
		if (!comparison->leads[i].has_run)
			odds[i] = edit_odds_by_text(patch, edit) *
			          (remainder.has_cost[edit->file] ? if_file_has_cost : 1) /
			          patch->files.at[edit->file].edit_count;
		all += odds[i];
	}
	for (size_t i = 0; i < patch->edits.len && all > 0; i++)
		comparison->leads[i].suspicion += remainder.suspicion * odds[i] / all;
}

static void compare_benchmark(const struct search_state *search,
                              const struct benchmark_result *const *pair,
                              struct build_comparison *comparison, size_t index,
                              struct remainder *remainder)
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	struct diff_options options = search->options->diff;
	options.by = BY_FUNCTION;
	options.inclusive = false;
	const struct patch *patch = comparison->leads != NULL ? &comparison->patch : NULL;
	struct read_options reading = search->options->read;
	reading.keep_lines = patch != NULL;
	struct reader reader;
	reader_start(&reader, &arena, &diag, reading);
	struct diff diff;
	if (read_runs(&reader, pair[BASE]->runs, BASE) &&
	    read_runs(&reader, pair[CAND]->runs, CAND) && measured_equalise(reader.pair, &diag) &&
	    diff_join(&arena, reader.pair, &options, &diag, &diff) &&
	    (patch == NULL ||
	     line_map_fill(&diff, patch, search->provenance->why_no_lines, &diag)) &&
	    diff_add_up(&arena, &diff, &diag)) {
		struct change *change = &comparison->changes[index];
		change->event = arena_copy(&comparison->arena, diff.compared->metric.name);
		change->calls = search->whole != NULL ? search->whole->changes[index].calls
		                                      : reader.pair->measured_calls;
		change->output_differs = pair[BASE]->output != pair[CAND]->output;
		measure_change(&diff, move_by_line(&arena, &diff, patch), change);
		if (search->whole == NULL)
			find_steady(&diff, &comparison->arena, change);
		else
			change->skipped = skipped_work(&diff, &search->whole->changes[index]);
		if (patch != NULL) {
			struct blame blame = blame_find(&arena, &diff, patch);
			keep_edits(comparison, &diff, &blame, change);
			add_suspicion(comparison, &diff, &blame, change, remainder);
		}
	}
	diag_append(&comparison->diag, &diag, STR(""));
	arena_free(&arena);
}

struct build_comparison *compare_builds(const struct search_state *search,
                                        const struct build_result *from,
                                        const struct build_result *to, bool wants_edits)
{
	struct build_comparison *comparison = NEW(search->diag->arena, struct build_comparison, 1);
	struct arena *arena = comparison->diag.arena = &comparison->arena;
	comparison->changes = NEW(arena, struct change, search->benchmark_count);
	struct remainder remainder = {0};
	if (from->outcome != RESULT_MEASURED || to->outcome != RESULT_MEASURED ||
	    (wants_edits &&
	     !builds_diff(search->recorder, from, to, &comparison->diag, &comparison->patch)))
		return comparison;
	if (wants_edits) {
		comparison->leads = NEW(arena, struct lead, comparison->patch.edits.len);
		remainder.has_cost = NEW(arena, bool, comparison->patch.files.len);
	}
	for (size_t i = 0; i < search->benchmark_count; i++) {
		const struct benchmark_result *pair[] = {&from->benchmarks.at[i],
		                                         &to->benchmarks.at[i]};
		if (pair[BASE]->runs.len > 0 && pair[CAND]->runs.len > 0 &&
		    (search->whole == NULL || search->whole->changes[i].is_compared))
			compare_benchmark(search, pair, comparison, i, &remainder);
	}
	if (wants_edits)
		share_remainder(comparison, remainder);
	return comparison;
}
