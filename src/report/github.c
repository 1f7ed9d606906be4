/*
 * The table, and then GitHub Actions' workflow commands, which put the price of an edit on its line
 * of the pull request. A runner shows ten errors and ten warnings, so an edit gets one annotation
 * however many benchmarks it slowed, and the dearest come first.
 */
#include "profile/shorten.h"
#include "writer.h"

enum {
	NAME_COLUMNS = 80
};

/* A note on the lines of a pull request. */
struct annotation {
	bool is_error;
	struct str file; /* or empty */
	uint32_t line, last_line;
	int64_t delta;
	struct str message;
	size_t other_benchmarks;
};

typedef VEC(struct annotation) annotation_list;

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

static struct str describe_edit(struct arena *arena, const struct benchmark *benchmark,
                                const struct brief_finding *edit)
{
	struct buf text = {.arena = arena};
	double percent = 0;
	buf_printf(&text, "This edit %s %s %.*s",
	           edit->is_measured ? "was measured at" : "costs about",
	           (edit->is_measured ? delta_text : estimate_text)(edit->amount).text,
	           STR_ARG(benchmark->event));
	if (count_percent(edit->amount, benchmark->total.cost[BASE], &percent))
		buf_printf(&text, " (%+.*f%%)",
		           percent >= 10    ? 0
		           : percent >= 0.1 ? 1
		                            : 3,
		           percent);
	if (benchmark->is_in_suite)
		buf_printf(&text, " in %.*s", STR_ARG(benchmark->name));
	struct str name = shorten_name(arena, edit->function, NAME_COLUMNS);
	if (name.len > 0)
		buf_printf(&text, ", in %.*s", STR_ARG(name));
	return buf_str(&text);
}

static struct str describe_violation(struct arena *arena, const struct benchmark *benchmark)
{
	struct block block = {0};
	struct buf text = {.arena = arena};
	say_result(&(struct writer){.document.arena = arena, .block = &block},
	           &benchmark->first_violation);
	if (benchmark->is_in_suite)
		buf_printf(&text, "%.*s is over: ", STR_ARG(benchmark->name));
	else
		buf_add_text(&text, "FAIL: ");
	block_as_text(&text, &block, &(struct style){0});
	if (benchmark->violations > 1)
		buf_printf(&text, ", and %zu more", benchmark->violations - 1);
	return buf_str(&text);
}

static void annotate(struct arena *arena, const struct benchmark *benchmark, annotation_list *list)
{
	bool is_error = benchmark->violations > 0;
	size_t before = list->len;
	for (size_t i = 0; i < benchmark->findings.len && (is_error || benchmark->total.delta > 0);
	     i++) {
		const struct brief_finding *finding = &benchmark->findings.at[i];
		if (finding->edit.file.len > 0 && finding->amount > 0)
			VEC_PUSH(arena, *list,
			         (struct annotation){is_error, finding->edit.file,
			                             finding->edit.line, finding->edit.last_line,
			                             finding->amount,
			                             describe_edit(arena, benchmark, finding)});
	}
	/* If no edit is known, the failure goes on the pull request as a whole. */
	if (is_error && list->len == before)
		VEC_PUSH(arena, *list,
		         (struct annotation){.is_error = true,
		                             .delta = benchmark->first_violation.delta,
		                             .message = describe_violation(arena, benchmark)});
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

static void write_annotations(struct buf *out, annotation_list list)
{
	keep_costliest_of_each_place(&list);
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
	format_table.pair(out, report, style);
}

static void write_suite(struct buf *head, struct buf *tail, const struct suite *suite,
                        const struct style *style)
{
	format_table.suite(head, tail, suite, style);
}

static void write_commands(struct buf *out, const struct suite *suite)
{
	annotation_list list = {0};
	for (size_t i = 0; i < suite->benchmarks.len; i++)
		annotate(out->arena, &suite->benchmarks.at[i], &list);
	write_annotations(out, list);
}

const struct format format_github = {
        .is_for_people = true,
        .section_separator = "",
        .pair = write_pair,
        .suite = write_suite,
        .close = write_commands,
};
