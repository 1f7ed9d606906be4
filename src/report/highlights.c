/* The few benchmarks of a suite that a reviewer should see, each with what is most to blame. */
#include "writer.h"

/* The largest edit or cause that goes the way of the total. */
struct culprit culprit_of(struct arena *arena, const struct report *report)
{
	const struct diff *diff = &report->diff;
	int64_t delta = diff->compared->total.delta;
	if (delta == 0 || delta == UNKNOWN || spread_is_noise(diff->compared->spread))
		return (struct culprit){0};
	if (!report_blames_edits(report)) {
		for (size_t i = 0; i < report->causes.list.len; i++) {
			const struct cause *cause = &report->causes.list.at[i];
			if ((cause->blame > 0) == (delta > 0))
				return (struct culprit){
				        .function = arena_copy(arena, cause->function->name),
				        .delta = cause->blame};
		}
		return (struct culprit){0};
	}
	for (size_t i = 0; i < report->prices.edits.len; i++) {
		const struct priced_edit *edit = &report->prices.edits.at[i];
		if ((edit->delta > 0) != (delta > 0))
			continue;
		struct culprit culprit = {.place = place_of_edit(diff->options->patch, edit),
		                          .delta = edit->delta};
		culprit.place.file = arena_copy(arena, edit->file);
		return culprit;
	}
	return (struct culprit){0};
}

static double size_of_change(const struct benchmark *benchmark)
{
	double percent = 100; /* of one that grew from nothing */
	count_percent(benchmark->total.delta, benchmark->total.cost[BASE], &percent);
	return magnitude(percent);
}

/* 0 for a benchmark that is not worth a line. */
static int urgency(const struct benchmark *benchmark)
{
	if (benchmark->violations > 0)
		return 3;
	if (benchmark->accepted > 0)
		return 2;
	return !benchmark->is_noise && benchmark->total.delta != 0 &&
	       benchmark->total.delta != UNKNOWN;
}

static int compare_interest(const void *left, const void *right)
{
	const struct benchmark *a = *(const struct benchmark *const *)left;
	const struct benchmark *b = *(const struct benchmark *const *)right;
	int order = ORDER(urgency(b), urgency(a));
	if (order == 0)
		order = ORDER(size_of_change(b), size_of_change(a));
	return order != 0 ? order : ORDER(a, b);
}

/* With its figure, as it may be only a part of the change. */
static void say_culprit(struct writer *writer, const struct culprit *culprit)
{
	if (culprit->delta == 0)
		return;
	if (culprit->place.file.len > 0)
		say_place(writer, culprit->place);
	else
		say_span(writer, SPAN_NAME, culprit->function);
	say(writer, " %s", delta_text(culprit->delta).text);
}

struct highlights highlights_of_suite(struct arena *arena, const struct suite *suite, size_t most)
{
	VEC(const struct benchmark *) chosen = {0};
	for (size_t i = 0; i < suite->benchmarks.len; i++)
		if (urgency(&suite->benchmarks.at[i]) > 0)
			VEC_PUSH(arena, chosen, &suite->benchmarks.at[i]);
	sort(chosen.at, chosen.len, sizeof(const struct benchmark *), compare_interest);

	struct highlights highlights = {.table = table_of_benchmarks(arena, suite, 0, 0)};
	highlights.table.headings[COLUMN_BASE] = highlights.table.headings[COLUMN_CAND] = NULL;
	struct block *reasons = NEW(arena, struct block, most);
	for (size_t i = 0; i < chosen.len && i < most; i++) {
		size_t at = (size_t)(chosen.at[i] - suite->benchmarks.at);
		struct line line = table_of_benchmarks(arena, suite, at, at + 1).lines.at[0];
		VEC_PUSH(arena, highlights.table.lines, line);
		say_culprit(&(struct writer){.document.arena = arena, .block = &reasons[i]},
		            &chosen.at[i]->culprit);
		if (reasons[i].spans.len > 0)
			highlights.reasons = reasons;
	}
	return highlights;
}
