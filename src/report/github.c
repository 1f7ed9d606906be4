/*
 * GitHub Actions' workflow commands, which put a note on a line of the pull request. A runner shows
 * ten errors and ten warnings, so a line gets one annotation however many benchmarks it slowed, and
 * the costliest come first.
 */
#include "report/describe.h"
#include "report/formats.h"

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

void github_annotate_verdict(const struct document *doc, int64_t delta, annotation_list *list)
{
	const struct section *section = &doc->sections[SECTION_VERDICT];
	size_t others = section->blocks.len - 1 + section->omitted;
	struct buf text = {.arena = doc->arena};
	buf_printf(&text, "%s: ", outcome_name(doc->outcome));
	if (doc->is_section)
		buf_printf(&text, "in %.*s, ", STR_ARG(doc->name));
	text_block(&text, section->blocks.at, &(struct style){0});
	if (others > 0)
		buf_printf(&text, "; %zu more %s over", others, others == 1 ? "is" : "are");
	VEC_PUSH(doc->arena, *list,
	         (struct annotation){.is_error = true, .delta = delta, .message = buf_str(&text)});
}

void github_annotate_failure(struct arena *arena, const struct report *report,
                             annotation_list *list)
{
	const struct verdict *verdict = &report->verdict;
	bool has_error = false;
	for (size_t i = 0; i < list->len; i++)
		has_error |= list->at[i].is_error;
	if (verdict->outcome < OUTCOME_INCONCLUSIVE ||
	    (verdict->outcome == OUTCOME_FAIL && has_error))
		return;
	struct document doc = {
	        .arena = arena, .name = report->name, .is_section = report->is_in_suite};
	describe_verdict(&doc, report);
	github_annotate_verdict(
	        &doc, verdict->violations.len > 0 ? verdict->violations.at[0].delta_min : 0, list);
}

static int compare_costs(const void *left, const void *right)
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
	                            : compare_costs(a, b);
}

static void keep_costliest_of_each_place(annotation_list *list)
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

void github_write(struct buf *out, annotation_list list)
{
	keep_costliest_of_each_place(&list);
	sort(list.at, list.len, sizeof *list.at, compare_costs);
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
