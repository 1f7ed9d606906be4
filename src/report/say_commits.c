/* A line for each commit that --commits found, and one for all others. They add up to the total. */
#include "writer.h"

enum {
	SHORT_ID = 7,
	MOST_EDITS = 2, /* for each commit */
	LESSER = 5      /* an edit that has under this part of the dearest's price is not shown */
};

/* The widths of the two columns of figures. */
struct columns {
	size_t delta, percent;
	int64_t base;
};

struct sums report_other_commits(const struct report *report)
{
	struct sums rest = {report->diff.options->provenance.searched.commit_count,
	                    .delta = report->diff.compared->total.delta};
	for (size_t i = 0; i < report->searched->commits.len; i++) {
		rest.count -= report->searched->commits.at[i].count;
		rest.delta = count_minus(rest.delta, report->searched->commits.at[i].delta);
	}
	return rest;
}

bool report_is_noisy(const struct report *report)
{
	struct row total = row_across_runs(&report->diff.compared->chosen);
	return total.delta_min != total.delta_max;
}

void say_builds(struct writer *writer, const struct searched *searched)
{
	if (searched->builds == 0)
		return;
	size_t commits = searched->commit_count - searched->has_uncommitted;
	say_begin(writer, SECTION_INPUTS, BLOCK_REMARK, NULL);
	if (searched->has_commits)
		say(writer, "%s commit%s%s, ", count_text((int64_t)commits).text, plural(commits),
		    searched->has_uncommitted ? " and uncommitted work" : "");
	say(writer, "%zu builds", searched->builds);
}

static struct figure percent_of(int64_t delta, int64_t base)
{
	double percent = 0;
	return delta != 0 && count_percent(delta, base, &percent) ? percent_text(percent)
	                                                          : (struct figure){""};
}

static void widen(struct columns *columns, int64_t delta)
{
	size_t widths[] = {strlen(delta_text(delta).text),
	                   strlen(percent_of(delta, columns->base).text)};
	columns->delta = widths[0] > columns->delta ? widths[0] : columns->delta;
	columns->percent = widths[1] > columns->percent ? widths[1] : columns->percent;
}

static void say_cell(struct writer *writer, struct figure figure, size_t width)
{
	struct buf padding = {.arena = writer->document.arena};
	buf_repeat(&padding, " ", width - strlen(figure.text));
	say_span(writer, SPAN_PADDING, buf_str(&padding));
	say(writer, "%s ", figure.text);
	say_span(writer, SPAN_PADDING, STR(" "));
}

static void begin_line(struct writer *writer, struct columns columns, int64_t delta)
{
	say_begin(writer, SECTION_COMMITS, BLOCK_COMMIT, NULL);
	say_cell(writer, delta_text(delta), columns.delta);
	say_cell(writer, percent_of(delta, columns.base), columns.percent);
}

static void say_id(struct writer *writer, struct str id)
{
	say_span(writer, SPAN_TEXT, str_head(id, SHORT_ID));
}

static void say_title(struct writer *writer, const struct found_commit *commit)
{
	if (commit->kind == COMMITS_BASE_ONLY) {
		say(writer, "undoing what only the base has, since ");
		say_id(writer, commit->id);
		return;
	}
	bool is_stretch = commit->kind != COMMITS_ONE;
	if (is_stretch) {
		say(writer, "%s commits, from after ", count_text((int64_t)commit->count).text);
		say_id(writer, commit->from);
		say(writer, " to ");
	}
	if (commit->id.len == 0)
		say(writer, "the uncommitted work");
	else
		say_id(writer, commit->id);
	if (!is_stretch && commit->subject.len > 0) {
		say(writer, " ");
		say_span(writer, SPAN_PADDING, STR(" "));
		say_span(writer, SPAN_SOURCE, commit->subject);
	}
}

static void add_notes(struct writer *writer, const struct found_commit *commit,
                      const struct report *report)
{
	if (commit->kind == COMMITS_UNSPLIT) {
		say_begin(writer, SECTION_COMMITS, BLOCK_DETAIL, "not split");
		say(writer, "the builds ran out; --max-builds allows more");
	} else if (commit->kind == COMMITS_SKIPPED) {
		say_begin(writer, SECTION_COMMITS, BLOCK_DETAIL, "not split");
		say(writer, "all but the last do not build, or fail to run a benchmark");
	}
	/* A harness prints its times, so for a region that would always be said. */
	if (commit->output_differs && report->diff.pair->measured_calls == 0) {
		say_begin(writer, SECTION_COMMITS, BLOCK_DETAIL, "note");
		say(writer, "the output changed too");
	}
}

static void add_edits(struct writer *writer, const struct found_commit *commit)
{
	size_t large = 0;
	while (large < commit->edits.len && count_abs(commit->edits.at[large].delta) >=
	                                            count_abs(commit->edits.at[0].delta) / LESSER)
		large++;
	for (size_t i = 0; i < large && i < MOST_EDITS; i++) {
		const struct commit_edit *edit = &commit->edits.at[i];
		say_begin(writer, SECTION_COMMITS, BLOCK_DETAIL, "edit");
		/* A link would lead to the candidate's file, where the lines may have moved. */
		say_place(writer, (struct edit_place){edit->file, edit->line, edit->last_line,
		                                      .is_gone = commit->id.len > 0});
		say_amount(writer, edit->delta, false);
		if (edit->function.len > 0) {
			say(writer, ", in ");
			say_span(writer, SPAN_LAST_NAME, edit->function);
		}
	}
	if (large > MOST_EDITS) {
		say_begin(writer, SECTION_COMMITS, BLOCK_DETAIL, NULL);
		say(writer, "(%s more edit%s)", count_text((int64_t)(large - MOST_EDITS)).text,
		    plural(large - MOST_EDITS));
	}
}

void say_commits(struct writer *writer, const struct report *report)
{
	const commit_list *commits = &report->searched->commits;
	if (commits->len == 0) {
		say_begin(writer, SECTION_COMMITS, BLOCK_REMARK, NULL);
		say(writer, "No commit was found to move the total by much, but one that is undone "
		            "later is not looked for. A search with a lower --min-delta finds "
		            "smaller moves.");
		return;
	}
	if (report_is_noisy(report)) {
		say_begin(writer, SECTION_COMMITS, BLOCK_REMARK, NULL);
		say(writer, "Each commit's cost is as noisy as the total.");
	}
	struct sums others = report_other_commits(report);
	struct columns columns = {.base = report->diff.compared->total.cost[BASE]};
	widen(&columns, others.delta);
	for (size_t i = 0; i < commits->len; i++)
		widen(&columns, commits->at[i].delta);
	for (size_t i = 0; i < commits->len; i++) {
		begin_line(writer, columns, commits->at[i].delta);
		say_title(writer, &commits->at[i]);
		add_notes(writer, &commits->at[i], report);
		add_edits(writer, &commits->at[i]);
	}
	if (others.count == 0 && others.delta == 0)
		return;
	begin_line(writer, columns, others.delta);
	if (others.count > 0)
		say(writer, "(%s other commit%s)", count_text((int64_t)others.count).text,
		    plural(others.count));
	else
		say(writer, "(the rest)");
}
