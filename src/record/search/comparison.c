/* Compares two builds as the report would, and keeps only what steers a search. */
#include "blame/blame.h"
#include "diff/measured.h"
#include "patch/line_map.h"
#include "read/files.h"
#include "state.h"

enum {
	STEADY = 100,       /* a function that moves by under this part of its cost has not moved */
	MOST_JITTER = 10000 /* of start-up code, as when the loader has other symbols to look up */
};

static bool read_runs(struct reader *reader, const struct recipe *recipe,
                      const struct build *const pair[SIDES], size_t task)
{
	struct operands runs = {.has_runs = pair[CAND]->tasks.at[task].runs > 1};
	for (enum side side = BASE; side < SIDES; side++)
		for (int64_t run = 1; run <= pair[side]->tasks.at[task].runs; run++)
			VEC_PUSH(reader->arena, runs.sides[side],
			         build_recording(pair[side], recipe, run, task));
	return read_operands(reader, &runs);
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

/* Rises and falls, summed separately. Both are positive. */
struct movement {
	int64_t rises, falls;
};

static void add_movement(struct movement *movement, int64_t delta)
{
	movement->rises = count_plus(movement->rises, count_max(delta, 0));
	movement->falls = count_plus(movement->falls, count_max(-delta, 0));
}

static double share_of_base(const struct diff *diff, int64_t delta)
{
	return magnitude((double)delta) / (double)count_max(diff->compared->total.cost[BASE], 1);
}

/* One line in one function. An edit whose lines do not pair one for one counts as one line. */
struct line_change {
	uint32_t function, edit; /* the function is NONE for the cost of the line's calls */
	int64_t delta;
};

/* Fills in `movements`, by function, and makes each edit suspect by what its own lines did. */
static void compare_lines(struct arena *arena, const struct diff *diff,
                          struct build_comparison *comparison, struct movement *movements)
{
	VEC(struct line_change) changes = {0};
	struct tuples keys = {.arena = arena, .width = 3};
	for (enum side side = BASE; side < SIDES; side++) {
		const struct profile *profile = &diff->pair->profiles[side];
		const struct matched_entry *entries = diff->matching.entries[side];
		const int64_t *costs = diff->compared->metric.events[side]->site_costs;
		for (size_t i = 0; i < profile->sites.len; i++) {
			const struct site *site = &profile->sites.at[i];
			const struct source_line *line =
			        &diff->lines->lines.at[diff->lines->sites[side][i]];
			const struct edit *edit =
			        line->edit != NONE ? &comparison->patch.edits.at[line->edit] : NULL;
			bool is_paired = edit == NULL || edit->count[BASE] == edit->count[CAND];
			uint32_t function =
			        site->callee != NONE ? NONE : entries[site->entry].function;
			const uint32_t key[] = {function, line->edit,
			                        is_paired ? line->shown_as : NONE};
			uint32_t id = tuples_add(&keys, key);
			if (id >= changes.len)
				VEC_PUSH(arena, changes,
				         (struct line_change){function, line->edit});
			changes.at[id].delta = count_plus(changes.at[id].delta,
			                                  side == CAND ? costs[i] : -costs[i]);
			if (line->patch_file != NONE)
				comparison->has_cost[line->patch_file] = true;
		}
	}
	for (const struct line_change *each = changes.at; each != VEC_END(changes); each++) {
		if (each->function != NONE)
			add_movement(&movements[each->function], each->delta);
		if (each->edit != NONE)
			comparison->leads[each->edit].suspicion += share_of_base(diff, each->delta);
	}
}

/* Start-up varies with the program's symbols, and a harness's fixed cost with its calls. */
static bool is_jitter(const struct diff *diff, int64_t delta, int64_t in_startup)
{
	static const double trace_of_a_harness = 0.0001;
	if (diff->pair->measured_calls > 0)
		return count_abs(delta) < diff->pair->measured_calls &&
		       share_of_base(diff, delta) < trace_of_a_harness;
	return count_abs(in_startup) <= MOST_JITTER &&
	       count_abs(count_minus(delta, in_startup)) <= count_abs(in_startup);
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
	change->is_compared = true;
	change->base = rescaled(event->total.cost[BASE], diff, change->calls);
	change->delta = rescaled(event->total.delta, diff, change->calls);
	change->sure_delta =
	        is_jitter(diff, sure, startup) ? 0 : rescaled(sure, diff, change->calls);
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

/* What it adds to the change is in `arena`, and outlives the comparison. */
static void take_finding(struct arena *arena, struct build_comparison *comparison,
                         const struct diff *diff, const struct finding *finding,
                         struct change *change)
{
	struct commit_edit kept = {arena_copy(arena, finding->edit.file),
	                           arena_copy(arena, finding->function->name), finding->edit.line,
	                           finding->edit.last_line,
	                           rescaled(finding->amount, diff, change->calls)};
	double size = share_of_base(diff, finding->amount);
	for (const uint32_t *e = finding->edits.at; e != VEC_END(finding->edits); e++) {
		comparison->leads[*e].finding += size;
		comparison->leads[*e].suspicion += size / (double)finding->edits.len;
		struct edit_place place = edit_place_of(&comparison->patch, *e, *e);
		place.file = arena_copy(arena, place.file);
		if (e != finding->edits.at)
			VEC_PUSH(arena, kept.others, place);
	}
	VEC_PUSH(arena, change->edits, kept);
}

/*
 * A macro, a struct or a compiler's flag has no cost of its own, and can still move everything. So
 * edits that nothing points to share what the others leave, and never less than a little.
 */
static void share_remainder(struct build_comparison *comparison, size_t benchmark_count)
{
	static const double least_remainder = 0.05, likelier = 10;
	const struct patch *patch = &comparison->patch;
	const struct change *changes = comparison->changes;
	double *odds = NEW(&comparison->arena, double, patch->edits.len);
	double moved = 0, accounted = 0, all = 0;
	for (size_t i = 0; i < benchmark_count; i++)
		moved += (double)changes[i].gross_change / (double)count_max(changes[i].base, 1);
	for (size_t i = 0; i < patch->edits.len; i++) {
		const struct edit *edit = &patch->edits.at[i];
		accounted += comparison->leads[i].suspicion;
		if (comparison->leads[i].suspicion == 0 && edit_changes_code(patch, edit, false))
			odds[i] = (edit_is_in_source(patch, edit) ? likelier : 1) *
			          (comparison->has_cost[edit->file] ? likelier : 1) /
			          patch->files.at[edit->file].edit_count;
		all += odds[i];
	}
	double remainder = fmax(moved - accounted, moved * least_remainder);
	for (size_t i = 0; i < patch->edits.len && all > 0; i++)
		comparison->leads[i].suspicion += remainder * odds[i] / all;
}

static void compare_benchmark(const struct search_state *search,
                              const struct build *const pair[SIDES],
                              struct build_comparison *comparison, size_t index)
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	struct diff_options options = *search->record->diff;
	options.by = BY_FUNCTION;
	options.inclusive = false;
	const struct patch *patch = comparison->leads != NULL ? &comparison->patch : NULL;
	struct read_options reading = search->options->read;
	reading.keep_lines = patch != NULL;
	reading.scratch = search->recorder->workspace.scratch;
	struct reader reader;
	reader_start(&reader, &arena, &diag, reading);
	struct diff diff;
	if (read_runs(&reader, &search->recorder->recipe, pair, index) &&
	    measured_equalise(reader.pair, &diag) &&
	    diff_join(&arena, reader.pair, &options, &diag, &diff) &&
	    (patch == NULL ||
	     line_map_fill(&diff, patch, search->provenance->why_no_lines, &diag)) &&
	    diff_add_up(&arena, &diff, &diag)) {
		struct change *change = &comparison->changes[index];
		change->event = arena_copy(&comparison->arena, diff.compared->metric.name);
		change->calls = search->whole != NULL ? search->whole->changes[index].calls
		                                      : reader.pair->measured_calls;
		change->output_differs =
		        pair[BASE]->run_info[index].output != pair[CAND]->run_info[index].output;
		struct movement *by_line =
		        NEW(&arena, struct movement, diff.matching.functions.len);
		if (patch != NULL && diff.lines->fits)
			compare_lines(&arena, &diff, comparison, by_line);
		measure_change(&diff, by_line, change);
		if (search->whole == NULL)
			find_steady(&diff, &comparison->arena, change);
		else
			change->skipped = skipped_work(&diff, &search->whole->changes[index]);
		finding_list findings =
		        patch != NULL ? blame_find(&arena, &diff, patch).edits : (finding_list){0};
		for (size_t i = 0; i < findings.len; i++)
			take_finding(search->diag->arena, comparison, &diff, &findings.at[i],
			             change);
	}
	diag_append(&comparison->diag, &diag, STR(""));
	arena_free(&arena);
}

struct build_comparison *compare_builds(const struct search_state *search, const struct build *from,
                                        const struct build *to, bool wants_edits)
{
	struct build_comparison *comparison = NEW(search->diag->arena, struct build_comparison, 1);
	struct arena *arena = comparison->diag.arena = &comparison->arena;
	comparison->changes = NEW(arena, struct change, search->benchmark_count);
	if (from->diag.failed || to->diag.failed ||
	    (wants_edits &&
	     !builds_diff(search->recorder, from, to, &comparison->diag, &comparison->patch)))
		return comparison;
	if (wants_edits) {
		comparison->leads = NEW(arena, struct lead, comparison->patch.edits.len);
		comparison->has_cost = NEW(arena, bool, comparison->patch.files.len);
	}
	for (size_t i = 0; i < search->benchmark_count; i++)
		if (has_benchmark(from, i) && has_benchmark(to, i) &&
		    (search->whole == NULL || search->whole->changes[i].is_compared))
			compare_benchmark(search, (const struct build *[]){from, to}, comparison,
			                  i);
	if (wants_edits)
		share_remainder(comparison, search->benchmark_count);
	return comparison;
}
