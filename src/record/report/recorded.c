/* Looks up what a recording knows of a benchmark, and puts it into sentences. */
#include "commits.h"
#include "report/describe.h"

/* How a candidate moved since the last comparison, or UNKNOWN. */
static int64_t since_last(const struct provenance *provenance, const struct total *now)
{
	for (size_t i = 0; i < provenance->earlier.len; i++) {
		const struct total *then = &provenance->earlier.at[i];
		if (str_equal(then->benchmark, now->benchmark) &&
		    str_equal(then->event, now->event))
			return count_minus(
			        now->cost,
			        then->calls > 0
			                ? count_scale(then->cost, now->calls, then->calls).whole
			                : then->cost);
	}
	return UNKNOWN;
}

struct total total_of(const struct report *report)
{
	const struct event_diff *event = report->diff.compared;
	return (struct total){report->name, event->metric.name, event->total.cost[CAND],
	                      report->diff.pair->measured_calls};
}

struct recorded recorded_find(const struct provenance *provenance, const struct report *report)
{
	struct total now = total_of(report);
	struct recorded recorded = {provenance, .since_last = since_last(provenance, &now)};
	for (size_t i = 0; i < provenance->other_outputs.len; i++)
		recorded.output_differs |=
		        str_equal(provenance->other_outputs.at[i], now.benchmark);
	for (size_t i = 0; i < provenance->steady.len; i++)
		recorded.is_steady |=
		        !report->is_in_suite || str_equal(provenance->steady.at[i], now.benchmark);
	for (size_t i = 0; i < provenance->system_calls.len; i++)
		if (!report->is_in_suite ||
		    str_equal(provenance->system_calls.at[i].benchmark, now.benchmark))
			recorded.system_calls = &provenance->system_calls.at[i];
	for (size_t i = 0; i < provenance->searched.benchmarks.len; i++) {
		const struct searched_benchmark *each = &provenance->searched.benchmarks.at[i];
		if (str_equal(each->name, now.benchmark) && str_equal(each->event, now.event))
			recorded.searched = each;
	}
	return recorded;
}

static void describe_builds(struct document *doc, const struct searched *searched)
{
	if (searched->builds == 0)
		return;
	size_t commits = searched->commit_count - searched->has_uncommitted;
	doc_begin(doc, SECTION_INPUTS, BLOCK_REMARK, NULL);
	if (searched->has_commits)
		doc_words(doc, "%s commit%s%s, ", count_text((int64_t)commits).text,
		          plural(commits),
		          searched->has_uncommitted ? " and uncommitted work" : "");
	doc_words(doc, "%zu builds", searched->builds);
}

static void describe_provenance(struct document *doc, const struct provenance *provenance)
{
	describe_builds(doc, &provenance->searched);
	if (!provenance->is_incremental)
		return;
	doc_begin(doc, SECTION_SUMMARY, BLOCK_REMARK, NULL);
	doc_words(doc,
	          "The builds were incremental, so this holds only if they noticed each change.");
}

static void describe_move(struct document *doc, struct total now, int64_t delta)
{
	if (delta == 0)
		doc_words(doc, "no change");
	else
		doc_delta_per_call(doc, (struct sums){1, {now.cost - delta, now.cost}, delta},
		                   now.calls);
}

/* By at least a hundred, and a tenth. */
static bool moved_much(const struct system_calls *calls)
{
	int64_t size = count_abs(calls->count[CAND] - calls->count[BASE]);
	return size >= 100 && size >= calls->count[BASE] / 10;
}

static void describe_system_calls(struct document *doc, const struct system_calls *calls,
                                  bool names_benchmark)
{
	if (calls == NULL || !moved_much(calls))
		return;
	doc_begin(doc, SECTION_SUMMARY, BLOCK_REMARK, "note");
	if (names_benchmark) {
		doc_words(doc, "in ");
		doc_span(doc, SPAN_TEXT, calls->benchmark);
		doc_words(doc, ", ");
	}
	doc_words(doc,
	          "system calls %s from %s to %s, and the kernel's work on them is not counted",
	          calls->count[CAND] > calls->count[BASE] ? "rose" : "fell",
	          count_text(calls->count[BASE]).text, count_text(calls->count[CAND]).text);
}

void recorded_describe(struct document *doc, const struct recorded *recorded,
                       const struct report *report)
{
	if (!report->is_in_suite)
		describe_provenance(doc, recorded->provenance);
	if (recorded->since_last != UNKNOWN && !report->is_in_suite) {
		doc_begin(doc, SECTION_INPUTS, BLOCK_REMARK, "since the last comparison");
		describe_move(doc, total_of(report), recorded->since_last);
	}
	/* A harness prints its times, so for a measured function that would always be said. */
	if (recorded->output_differs && report->diff.pair->measured_calls == 0) {
		doc_begin(doc, SECTION_SUMMARY, BLOCK_REMARK, "note");
		doc_words(doc, "the two sides printed different output");
	}
	if (!report->is_in_suite)
		describe_system_calls(doc, recorded->system_calls, false);
	if (recorded_has_commits(recorded))
		describe_commits(doc, recorded, report);
}

static void describe_moves_since_last(struct document *doc, const struct provenance *provenance,
                                      total_list totals)
{
	enum {
		MOST = 10
	};
	size_t moved = 0;
	for (size_t i = 0; i < totals.len; i++) {
		int64_t delta = since_last(provenance, &totals.at[i]);
		/* Under 0.005 for each call, a move would be printed as none. */
		if (delta == UNKNOWN || count_abs(delta) <= totals.at[i].calls / 200 ||
		    moved++ >= MOST)
			continue;
		if (moved == 1)
			doc_begin(doc, SECTION_INPUTS, BLOCK_REMARK, "since the last comparison");
		doc_words(doc, "%s", moved > 1 ? "; " : "");
		doc_span(doc, SPAN_TEXT, totals.at[i].benchmark);
		doc_words(doc, " ");
		describe_move(doc, totals.at[i], delta);
	}
	if (moved > MOST)
		doc_words(doc, "; and %zu more", moved - MOST);
}

void provenance_describe_suite(struct document *doc, const struct provenance *provenance,
                               total_list totals)
{
	if (provenance->revisions[BASE].len > 0) {
		doc_begin(doc, SECTION_INPUTS, BLOCK_REMARK, NULL);
		describe_sides(doc, provenance->revisions);
	}
	describe_provenance(doc, provenance);
	describe_moves_since_last(doc, provenance, totals);
	for (size_t i = 0; i < provenance->system_calls.len; i++)
		describe_system_calls(doc, &provenance->system_calls.at[i], true);
	if (totals.at[0].calls == 0)
		doc_list(doc, BLOCK_ASIDE, "printed different output", &provenance->other_outputs);
}
