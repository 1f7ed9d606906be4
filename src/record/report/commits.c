/* A line for each commit that --commits found, and one for all others. They add up to the total. */
#include "commits.h"

enum {
	SHORT_ID = 7,
	MOST_CAUSES = 2, /* for each commit */
	LESSER = 5       /* a cause of under this part of the largest is not shown */
};

/* The widths of the two columns of figures. */
struct columns {
	size_t delta, percent;
	int64_t base;
};

struct sums other_commits(const struct recorded *recorded, const struct report *report)
{
	struct sums rest = {recorded->provenance->searched.commit_count,
	                    .delta = report->diff.compared->total.delta};
	for (size_t i = 0; i < recorded->searched->commits.len; i++) {
		rest.count -= recorded->searched->commits.at[i].count;
		rest.delta = count_minus(rest.delta, recorded->searched->commits.at[i].delta);
	}
	return rest;
}

static struct figure percent_of(int64_t delta, int64_t base)
{
	double percent = 0;
	return delta != 0 && count_percent(delta, base, &percent) ? percent_text(percent)
	                                                          : (struct figure){""};
}

static void widen(const struct document *doc, struct columns *columns, int64_t delta)
{
	size_t widths[] = {strlen(delta_each_text(delta, doc->iterations).text),
	                   strlen(percent_of(delta, columns->base).text)};
	columns->delta = widths[0] > columns->delta ? widths[0] : columns->delta;
	columns->percent = widths[1] > columns->percent ? widths[1] : columns->percent;
}

static void describe_cell(struct document *doc, struct figure figure, size_t width)
{
	struct buf padding = {.arena = doc->arena};
	buf_repeat(&padding, " ", width - strlen(figure.text));
	doc_span(doc, SPAN_PADDING, buf_str(&padding));
	doc_words(doc, "%s ", figure.text);
	doc_span(doc, SPAN_PADDING, STR(" "));
}

static void begin_line(struct document *doc, struct columns columns, int64_t delta)
{
	doc_begin(doc, SECTION_COMMITS, BLOCK_COMMIT, NULL);
	describe_cell(doc, delta_each_text(delta, doc->iterations), columns.delta);
	describe_cell(doc, percent_of(delta, columns.base), columns.percent);
}

static void describe_id(struct document *doc, struct str id)
{
	doc_span(doc, SPAN_TEXT, str_head(id, SHORT_ID));
}

static void describe_title(struct document *doc, const struct found_commit *commit)
{
	if (commit->kind == COMMITS_BASE_ONLY) {
		doc_words(doc, "undoing what only the base has, since ");
		describe_id(doc, commit->id);
		return;
	}
	bool is_stretch = commit->kind != COMMITS_ONE;
	if (is_stretch) {
		doc_words(doc, "%s commits, from after ", count_text((int64_t)commit->count).text);
		describe_id(doc, commit->from);
		doc_words(doc, " to ");
	}
	if (commit->id.len == 0)
		doc_words(doc, "the uncommitted work");
	else
		describe_id(doc, commit->id);
	if (!is_stretch && commit->subject.len > 0) {
		doc_words(doc, " ");
		doc_span(doc, SPAN_PADDING, STR(" "));
		doc_span(doc, SPAN_SOURCE, commit->subject);
	}
}

static void add_notes(struct document *doc, const struct found_commit *commit,
                      const struct report *report)
{
	if (commit->kind == COMMITS_UNSPLIT) {
		doc_begin(doc, SECTION_COMMITS, BLOCK_DETAIL, "not split");
		doc_words(doc, "the search used all its builds; raise --max-builds");
	} else if (commit->kind == COMMITS_SKIPPED) {
		doc_begin(doc, SECTION_COMMITS, BLOCK_DETAIL, "not split");
		doc_words(doc, "all but the last do not build, or fail to run a benchmark");
	}
	/* A harness prints its times, so for a measured function that would always be said. */
	if (commit->output_differs && report->diff.pair->measured_calls == 0) {
		doc_begin(doc, SECTION_COMMITS, BLOCK_DETAIL, "note");
		doc_words(doc, "the output changed too");
	}
}

static void add_causes(struct document *doc, const struct found_commit *commit)
{
	size_t large = 0;
	while (large < commit->edits.len && count_abs(commit->edits.at[large].delta) >=
	                                            count_abs(commit->edits.at[0].delta) / LESSER)
		large++;
	for (size_t i = 0; i < large && i < MOST_CAUSES; i++) {
		const struct commit_edit *edit = &commit->edits.at[i];
		doc_begin(doc, SECTION_COMMITS, BLOCK_DETAIL, "cause");
		doc_span(doc, SPAN_NAME, edit->function);
		doc_amount(doc, edit->delta, false);
		doc_words(doc, ", edit at ");
		/* A link would lead to the candidate's file, where the lines may have moved. */
		describe_place(doc, (struct edit_place){edit->file, edit->line, edit->last_line,
		                                        .is_gone = commit->id.len > 0});
		if (edit->others.len > 0)
			doc_words(doc, " and %s more", count_text((int64_t)edit->others.len).text);
	}
	if (large > MOST_CAUSES) {
		doc_begin(doc, SECTION_COMMITS, BLOCK_DETAIL, NULL);
		doc_words(doc, "(%s more cause%s)", count_text((int64_t)(large - MOST_CAUSES)).text,
		          plural(large - MOST_CAUSES));
	}
}

void describe_commits(struct document *doc, const struct recorded *recorded,
                      const struct report *report)
{
	const commit_list *commits = &recorded->searched->commits;
	if (commits->len == 0) {
		doc_begin(doc, SECTION_COMMITS, BLOCK_REMARK, NULL);
		doc_words(doc,
		          "No commit was found to move the total by much, but one that is undone "
		          "later is not looked for. A search with a lower --min-delta finds "
		          "smaller moves");
		if (report_is_noisy(report))
			doc_words(
			        doc,
			        ", but none within the noise: the total varies by %s from run to "
			        "run",
			        count_text(noise_width(report->diff.compared->chosen.noise)).text);
		doc_words(doc, ".");
		return;
	}
	if (report_is_noisy(report)) {
		doc_begin(doc, SECTION_COMMITS, BLOCK_REMARK, NULL);
		doc_words(doc, "Each commit's cost is as noisy as the total.");
	}
	struct sums others = other_commits(recorded, report);
	struct columns columns = {.base = report->diff.compared->total.cost[BASE]};
	widen(doc, &columns, others.delta);
	for (size_t i = 0; i < commits->len; i++)
		widen(doc, &columns, commits->at[i].delta);
	for (size_t i = 0; i < commits->len; i++) {
		begin_line(doc, columns, commits->at[i].delta);
		describe_title(doc, &commits->at[i]);
		add_notes(doc, &commits->at[i], report);
		add_causes(doc, &commits->at[i]);
	}
	if (others.count == 0 && others.delta == 0)
		return;
	begin_line(doc, columns, others.delta);
	if (others.count > 0)
		doc_words(doc, "(%s other commit%s)", count_text((int64_t)others.count).text,
		          plural(others.count));
	else
		doc_words(doc, "(the rest)");
}
