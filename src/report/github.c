/*
 * The table, and then GitHub Actions' workflow commands, which put the price of an edit on its line
 * of the pull request. A runner shows ten errors and ten warnings, so an edit gets one annotation
 * however many benchmarks it slowed, and the dearest come first.
 */
#include "shorten.h"
#include "writer.h"

enum {
	NAME_COLUMNS = 80
};

static void add_encoded(struct buf *out, struct str text, const char *special)
{
	struct buf inert = {.arena = out->arena};
	escape_text(&inert, text);
	for (size_t i = 0; i < inert.len; i++) {
		char c = buf_str(&inert).ptr[i];
		if (is_one_of(c, special))
			buf_printf(out, "%%%02X", (unsigned)c);
		else
			buf_add_byte(out, c);
	}
}

static struct str describe_edit(struct arena *arena, const struct report *report,
                                const struct priced_edit *edit)
{
	const struct event_diff *event = report->diff.compared;
	struct buf text = {.arena = arena};
	double percent = 0;
	buf_printf(&text, "This edit costs about %s %.*s", delta_text(edit->delta).text,
	           STR_ARG(event->metric.name));
	if (count_percent(edit->delta, event->total.cost[BASE], &percent))
		buf_printf(&text, " (%s)", percent_text(percent).text);
	if (report->benchmark.len > 0)
		buf_printf(&text, " in %.*s", STR_ARG(report->benchmark));
	if (edit->function != NULL) {
		struct str name =
		        shorten_name(report->diag->arena, edit->function->name, NAME_COLUMNS);
		buf_printf(&text, ", in %.*s", STR_ARG(name));
	}
	return buf_str(&text);
}

static void annotate(struct arena *arena, const struct report *report, annotation_list *list)
{
	bool is_error = report->verdict.violations.len > 0;
	size_t before = list->len;
	for (size_t i = 0; i < report->prices.edits.len; i++) {
		const struct priced_edit *edit = &report->prices.edits.at[i];
		if (edit->delta > 0 && !spread_is_noise(report->diff.compared->spread) &&
		    (is_error || report->diff.compared->total.delta > 0))
			VEC_PUSH(
			        arena, *list,
			        (struct annotation){.is_error = is_error,
			                            .file = arena_copy(arena, edit->file),
			                            .line = edit->line,
			                            .last_line = edit->last_line,
			                            .delta = edit->delta,
			                            .message = describe_edit(arena, report, edit)});
	}
	if (!is_error || list->len > before)
		return;
	/* No edit is known, so the failure goes on the pull request as a whole. */
	struct buf verdict = {.arena = report->diag->arena};
	report_verdict(&verdict, report);
	struct str last = str_head(buf_str(&verdict), verdict.len - 1);
	size_t newline = str_find_last_byte(last, '\n');
	last = str_skip(last, newline != NOT_FOUND ? newline + 1 : 0);
	struct buf text = {.arena = arena};
	if (report->benchmark.len > 0)
		buf_printf(&text, "%.*s is ", STR_ARG(report->benchmark));
	buf_add(&text, last);
	VEC_PUSH(arena, *list,
	         (struct annotation){.is_error = true,
	                             .delta = report->verdict.violations.at[0].delta,
	                             .message = buf_str(&text)});
}

static int compare_prices(const void *left, const void *right)
{
	const struct annotation *a = left;
	const struct annotation *b = right;
	if (a->is_error != b->is_error)
		return a->is_error ? -1 : 1;
	return a->delta != b->delta ? ORDER(b->delta, a->delta)
	                            : str_compare(a->message, b->message);
}

static int compare_places(const void *left, const void *right)
{
	const struct annotation *a = left;
	const struct annotation *b = right;
	int order = str_compare(a->file, b->file);
	return order != 0           ? order
	       : a->line != b->line ? ORDER(a->line, b->line)
	                            : compare_prices(a, b);
}

static void keep_dearest_of_each_place(annotation_list *list)
{
	sort(list->at, list->len, sizeof *list->at, compare_places);
	size_t kept = 0;
	for (size_t i = 0; i < list->len; i++) {
		const struct annotation *next = &list->at[i];
		if (kept > 0 && next->file.len > 0 && next->line == list->at[kept - 1].line &&
		    str_equal(next->file, list->at[kept - 1].file))
			list->at[kept - 1].other_benchmarks++;
		else
			list->at[kept++] = *next;
	}
	list->len = kept;
}

static void write_annotations(struct buf *out, annotation_list list)
{
	keep_dearest_of_each_place(&list);
	sort(list.at, list.len, sizeof *list.at, compare_prices);
	for (size_t i = 0; i < list.len; i++) {
		const struct annotation *each = &list.at[i];
		buf_add_text(out, each->is_error ? "::error " : "::warning ");
		if (each->file.len > 0) {
			buf_add_text(out, "file=");
			add_encoded(out, each->file, "%\r\n:,");
			buf_printf(out, ",line=%u,endLine=%u,", (unsigned)each->line,
			           (unsigned)(each->last_line > each->line ? each->last_line
			                                                   : each->line));
		}
		buf_add_text(out, "title=cgdelta::");
		add_encoded(out, each->message, "%\r\n");
		if (each->other_benchmarks > 0)
			buf_printf(out, "; it also slows %zu more benchmark%s",
			           each->other_benchmarks, plural(each->other_benchmarks));
		buf_add_byte(out, '\n');
	}
}

static void write_pair(struct buf *out, const struct report *report, const struct style *style)
{
	annotation_list list = {0};
	format_table.pair(out, report, style);
	if (report->benchmark.len == 0)
		annotate(out->arena, report, &list);
	write_annotations(out, list);
}

static void keep(struct arena *arena, const struct report *report, const struct style *style,
                 struct benchmark *benchmark)
{
	annotate(arena, report, &benchmark->annotations);
	if (style->step_summary == NULL || (benchmark->changed == 0 && benchmark->violations == 0))
		return;
	struct buf section = {.arena = report->diag->arena};
	format_markdown.pair(&section, report, style);
	benchmark->summary_section = arena_copy(arena, buf_str(&section));
}

static void write_suite(struct buf *head, struct buf *tail, const struct suite *suite,
                        const struct style *style)
{
	annotation_list list = {0};
	format_table.suite(head, tail, suite, style);
	for (size_t i = 0; i < suite->benchmarks.len; i++)
		for (size_t j = 0; j < suite->benchmarks.at[i].annotations.len; j++)
			VEC_PUSH(tail->arena, list, suite->benchmarks.at[i].annotations.at[j]);
	write_annotations(tail, list);
}

void github_suite_summary(struct buf *out, const struct suite *suite, const struct style *style)
{
	struct suite own = *suite;
	own.benchmarks.at = NEW(out->arena, struct benchmark, own.benchmarks.len);
	for (size_t i = 0; i < own.benchmarks.len; i++) {
		own.benchmarks.at[i] = suite->benchmarks.at[i];
		own.benchmarks.at[i].section_bytes = own.benchmarks.at[i].summary_section.len;
	}
	suite_choose_details(&own, &format_markdown);
	struct buf tail = {.arena = out->arena};
	format_markdown.suite(out, &tail, &own, style);
	for (size_t i = 0; i < own.benchmarks.len; i++)
		if (own.benchmarks.at[i].is_detailed)
			buf_add(out, own.benchmarks.at[i].summary_section);
	buf_add(out, buf_str(&tail));
}

const struct format format_github = {
        .is_for_people = true,
        .section_separator = "",
        .pair = write_pair,
        .keep = keep,
        .suite = write_suite,
};
