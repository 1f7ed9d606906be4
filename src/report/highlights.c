/* The few benchmarks of a suite that a reviewer should see, each with what is most to blame. */
#include "writer.h"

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
static void say_briefly(struct writer *writer, struct brief_finding finding)
{
	say(writer, "%s", writer->block->spans.len > 0 ? "; " : "");
	if (finding.edit.file.len > 0)
		say_place(writer, finding.edit);
	else
		say_span(writer, SPAN_NAME, finding.function);
	say_amount(writer, finding.amount, finding.is_exact);
	say(writer, "%s", finding.is_measured ? " measured" : "");
}

static void say_headline_of(struct writer *writer, const struct benchmark *benchmark)
{
	for (size_t i = 0; i < benchmark->findings.len; i++)
		if (benchmark->findings.at[i].is_headline)
			say_briefly(writer, benchmark->findings.at[i]);
}

void say_headline(struct writer *writer, const struct report *report)
{
	struct benchmark benchmark = benchmark_of(writer->document.arena, report);
	if (benchmark.findings.len > 0)
		say_begin(writer, SECTION_HEADLINE, BLOCK_REMARK,
		          report->blame.names_edits ? "edit" : "cause");
	say_headline_of(writer, &benchmark);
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
		say_headline_of(&(struct writer){.document.arena = arena, .block = &reasons[i]},
		                chosen.at[i]);
		if (reasons[i].spans.len > 0)
			highlights.reasons = reasons;
	}
	return highlights;
}
