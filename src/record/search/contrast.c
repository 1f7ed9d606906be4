/* Compares two probes as the report would, and keeps only what steers a search. */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "blame/blame.h"
#include "diff/measured.h"
#include "lab.h"
#include "patch/line_map.h"

enum {
	STEADY = 100 /* a function that moves by under this part of its cost has not moved */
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

static int64_t sure_change(const struct row *row)
{
	struct row wide = row_across_runs(row);
	return wide.delta_min > 0 ? wide.delta_min : count_min(wide.delta_max, 0);
}

/* Each pair of probes has its own number of calls, and their changes must add up all the same. */
static int64_t rescaled(int64_t count, const struct diff *diff, int64_t calls)
{
	if (diff->pair->measured_calls == 0)
		return count;
	int64_t size = count_scale(count_abs(count), calls, diff->pair->measured_calls).whole;
	return count < 0 ? -size : size;
}

static void measure_change(const struct diff *diff, struct change *change)
{
	const struct event_diff *event = diff->compared;
	int64_t rises = 0, falls = 0;
	for (size_t i = 0; i < event->functions.len; i++) {
		const struct row *row = &event->functions.at[i];
		int64_t delta = row->is_ignored ? 0 : sure_change(row);
		rises = count_plus(rises, count_max(delta, 0));
		falls = count_plus(falls, count_max(-delta, 0));
	}
	change->is_compared = true;
	change->base = rescaled(event->total.cost[BASE], diff, change->calls);
	change->delta = rescaled(event->total.delta, diff, change->calls);
	change->sure_delta = rescaled(sure_change(&event->chosen), diff, change->calls);
	change->gross_change = count_max(rescaled(count_max(rises, falls), diff, change->calls),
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

static void keep_edits(struct contrast *contrast, const struct diff *diff,
                       const struct blame *blame, struct change *change)
{
	struct arena *arena = &contrast->arena;
	for (size_t i = 0; i < blame->edits.len; i++) {
		const struct finding *finding = &blame->edits.at[i];
		struct str function = finding->function != NULL ? finding->function->name : STR("");
		VEC_PUSH(arena, change->edits,
		         (struct commit_edit){finding->edit.file, arena_copy(arena, function),
		                              finding->edit.line, finding->edit.last_line,
		                              rescaled(finding->amount, diff, change->calls)});
		for (uint32_t e = finding->edit.first_edit; e < finding->edit.last_edit; e++)
			contrast->leads[e].joins_next = true;
	}
}

/* A benchmark has a say in proportion to how far it moved. */
static void add_suspicion(struct contrast *contrast, const struct diff *diff,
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
		struct lead *lead = &contrast->leads[blame->suspects.at[i].edit];
		lead->has_run = true;
		lead->suspicion += say * blame->suspects.at[i].weight / all;
	}
	remainder->suspicion += say * (1 + least_remainder - accounted / all);
	for (size_t i = 0; i < diff->lines->lines.len; i++)
		if (diff->lines->lines.at[i].patch_file != NONE)
			remainder->has_cost[diff->lines->lines.at[i].patch_file] = true;
}

/* A macro, a struct or a compiler's flag has no cost of its own, and can still move everything. */
static void share_remainder(struct contrast *contrast, struct remainder remainder)
{
	static const double if_file_has_cost = 10;
	const struct patch *patch = &contrast->patch;
	double *odds = NEW(&contrast->arena, double, patch->edits.len), all = 0;
	for (size_t i = 0; i < patch->edits.len; i++) {
		const struct edit *edit = &patch->edits.at[i];
		if (!contrast->leads[i].has_run)
			odds[i] = edit_odds_by_text(patch, edit) *
			          (remainder.has_cost[edit->file] ? if_file_has_cost : 1) /
			          patch->files.at[edit->file].edit_count;
		all += odds[i];
	}
	for (size_t i = 0; i < patch->edits.len && all > 0; i++)
		contrast->leads[i].suspicion += remainder.suspicion * odds[i] / all;
}

static void compare_benchmark(const struct lab *lab, const struct probed_benchmark *const *pair,
                              struct contrast *contrast, size_t index, struct remainder *remainder)
{
	struct arena arena = {0};
	struct diag diag = {.arena = &arena};
	struct diff_options options = lab->options->diff;
	options.by = BY_FUNCTION;
	options.inclusive = false;
	const struct patch *patch = contrast->leads != NULL ? &contrast->patch : NULL;
	struct read_options reading = lab->options->read;
	reading.keep_lines = patch != NULL;
	struct reader reader;
	reader_start(&reader, &arena, &diag, reading);
	struct diff diff;
	if (read_runs(&reader, pair[BASE]->runs, BASE) &&
	    read_runs(&reader, pair[CAND]->runs, CAND) && measured_equalise(reader.pair, &diag) &&
	    diff_join(&arena, reader.pair, &options, &diag, &diff) &&
	    (patch == NULL || line_map_fill(&diff, patch, lab->provenance->why_no_lines, &diag)) &&
	    diff_add_up(&arena, &diff, &diag)) {
		struct change *change = &contrast->changes[index];
		change->event = arena_copy(&contrast->arena, diff.compared->metric.name);
		change->calls = lab->whole != NULL ? lab->whole->changes[index].calls
		                                   : reader.pair->measured_calls;
		change->output_differs = pair[BASE]->output != pair[CAND]->output;
		measure_change(&diff, change);
		if (lab->whole == NULL)
			find_steady(&diff, &contrast->arena, change);
		else
			change->skipped = skipped_work(&diff, &lab->whole->changes[index]);
		if (patch != NULL) {
			struct blame blame = blame_find(&arena, &diff, patch);
			keep_edits(contrast, &diff, &blame, change);
			add_suspicion(contrast, &diff, &blame, change, remainder);
		}
	}
	diag_append(&contrast->diag, &diag, STR(""));
	arena_free(&arena);
}

struct contrast *contrast_make(const struct lab *lab, const struct probe *from,
                               const struct probe *to, bool wants_edits)
{
	struct contrast *contrast = NEW(lab->diag->arena, struct contrast, 1);
	struct arena *arena = contrast->diag.arena = &contrast->arena;
	contrast->changes = NEW(arena, struct change, lab->benchmark_count);
	struct remainder remainder = {0};
	if (from->outcome != PROBE_MEASURED || to->outcome != PROBE_MEASURED ||
	    (wants_edits &&
	     !probes_diff(lab->recorder, from, to, &contrast->diag, &contrast->patch)))
		return contrast;
	if (wants_edits) {
		contrast->leads = NEW(arena, struct lead, contrast->patch.edits.len);
		remainder.has_cost = NEW(arena, bool, contrast->patch.files.len);
	}
	for (size_t i = 0; i < lab->benchmark_count; i++) {
		const struct probed_benchmark *pair[] = {&from->benchmarks.at[i],
		                                         &to->benchmarks.at[i]};
		if (pair[BASE]->runs.len > 0 && pair[CAND]->runs.len > 0 &&
		    (lab->whole == NULL || lab->whole->changes[i].is_compared))
			compare_benchmark(lab, pair, contrast, i, &remainder);
	}
	if (wants_edits)
		share_remainder(contrast, remainder);
	return contrast;
}
