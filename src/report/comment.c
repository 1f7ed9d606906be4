/*
 * Arranges a document as a pull-request comment or a job summary: the format "markdown".
 *
 * A reviewer gives it five seconds. So only the verdict, the benchmarks that failed or changed, and
 * what is to blame are in the open, and a pass takes at most eight lines. The rest is folded.
 *
 * GitHub refuses a comment of over 65,536 characters. One that comes out too long is printed again
 * with less of everything, so that no input, however hostile, needs a rule of its own.
 */
#include "markdown.h"

enum {
	COMMENT_BYTES = 58000,
	SUITE_BYTES = 28000, /* without the benchmarks' sections */
	SECTION_BYTES = 9000,
	ACCEPT_BYTES = 12000,
	MOST_ROWS = 2000, /* more could never fit */
	FEWEST_ROWS = 10,
	MOST_TEXT = 4096,
	LEAST_TEXT = 16,
	LISTED_ITEMS = 10,
	OPEN_ITEMS = 3, /* violations, warnings, or benchmarks' sections */
	OPEN_BENCHMARKS = 10,
	OPEN_BENCHMARKS_OF_A_PASS = 3,
	OPEN_ACCEPT_LINES = 5,
};

/* A job finds its earlier comment by this. */
#define MARKER "<!-- cgdelta -->"

struct comment {
	struct markdown markdown;
	size_t rows; /* of the folded table */
};

static struct comment comment_begin(struct arena *arena, const struct style *style, size_t rows)
{
	size_t width = style->comment_width;
	return (struct comment){
	        .markdown = {.out.arena = arena,
	                     .name_width = width > 0 && width < MOST_TEXT ? width : MOST_TEXT,
	                     .text_bytes = MOST_TEXT,
	                     .items = LISTED_ITEMS,
	                     .link = style->link},
	        .rows = rows < MOST_ROWS ? rows : MOST_ROWS};
}

/* Returns whether the comment is to be printed again. */
static bool shrink(struct comment *comment, size_t budget)
{
	struct markdown *markdown = &comment->markdown;
	if (markdown->out.len <= budget)
		return false;
	if (comment->rows > FEWEST_ROWS) {
		size_t rows = comment->rows * (budget * 9 / 10) / markdown->out.len;
		comment->rows = rows > FEWEST_ROWS ? rows : FEWEST_ROWS;
	} else if (markdown->text_bytes > LEAST_TEXT) {
		markdown->text_bytes /= 2;
		if (markdown->name_width > markdown->text_bytes)
			markdown->name_width = markdown->text_bytes;
	} else if (markdown->items > 0) {
		markdown->items /= 2;
	} else {
		return false;
	}
	markdown->out.len = 0;
	return true;
}

/* An input may quote the marker, but only the last line is to match it. */
static void add_without_marker(struct buf *out, struct str text)
{
	for (; text.len > 0; text = str_skip(text, 1)) {
		if (text.ptr[0] == '<' && str_starts(text, MARKER))
			buf_add_text(out, "\\x3c");
		else
			buf_add_byte(out, text.ptr[0]);
	}
}

static void open_fold(struct buf *out, const char *summary)
{
	buf_printf(out, "\n<details>\n<summary>%s</summary>\n", summary);
}

static void close_fold(struct buf *out)
{
	buf_add_text(out, "\n</details>\n");
}

static bool has_outcome(const struct document *document, const char *outcome)
{
	return document->outcome != NULL && strcmp(document->outcome, outcome) == 0;
}

static void print_all(struct markdown *markdown, const struct document *document,
                      enum section_name name)
{
	markdown_section(markdown, &document->sections[name], SIZE_MAX);
}

static size_t open_warnings(const struct document *document)
{
	return has_outcome(document, "PASS") ? 1 : OPEN_ITEMS;
}

static void print_open_warnings(struct markdown *markdown, const struct document *document)
{
	const struct section *warnings = &document->sections[SECTION_WARNINGS];
	size_t count = warnings->blocks.len + warnings->omitted;
	if (open_warnings(document) > 1 || count == 0) {
		markdown_section(markdown, warnings, OPEN_ITEMS);
		return;
	}
	markdown_line(markdown, warnings->blocks.at);
	if (count > 1)
		buf_printf(&markdown->out, ", and %s more", count_text((int64_t)count - 1).text);
	buf_add_text(&markdown->out, "\n");
}

/* The lists that were cut short in the open. */
static void print_long_lists(struct markdown *markdown, const struct document *document)
{
	if (document->sections[SECTION_VERDICT].blocks.len > OPEN_ITEMS)
		print_all(markdown, document, SECTION_VERDICT);
	if (document->sections[SECTION_WARNINGS].blocks.len > open_warnings(document))
		print_all(markdown, document, SECTION_WARNINGS);
}

/* The section on accepting starts with what is accepted already. */
static struct section accepted_of(const struct document *document)
{
	struct section section = document->sections[SECTION_ACCEPT];
	size_t count = 0;
	while (count < section.blocks.len && section.blocks.at[count].kind == BLOCK_ACCEPTED)
		count++;
	section.blocks.len = count;
	return section;
}

/*
 * The lines to paste, each whole or not at all. None can close the fence, as each begins with our
 * own word and has its line breaks escaped.
 */
static void print_accept_lines(struct markdown *markdown, const struct document *document)
{
	const struct section *section = &document->sections[SECTION_ACCEPT];
	struct buf *out = &markdown->out;
	size_t hint = accepted_of(document).blocks.len;
	if (hint == section->blocks.len)
		return;
	bool is_folded = section->blocks.len - hint - 1 > OPEN_ACCEPT_LINES;
	if (is_folded)
		open_fold(out, "How to accept this");
	markdown_line(markdown, &section->blocks.at[hint]);
	buf_add_text(out, "\n\n```\n");
	size_t most = out->len + ACCEPT_BYTES;
	size_t left_out = 0;
	for (size_t i = hint + 1; i < section->blocks.len; i++) {
		size_t start = out->len;
		escape_text(out, section->blocks.at[i].spans.at[0].text);
		buf_add_byte(out, '\n');
		if (out->len > most) {
			out->len = start;
			left_out++;
		}
	}
	buf_add_text(out, "```\n");
	if (left_out > 0)
		buf_printf(out, "\nThere is no room here for %s more; --format table has all.\n",
		           count_text((int64_t)left_out).text);
	if (is_folded)
		close_fold(out);
}

static void print_opening(struct markdown *markdown, const struct document *document)
{
	print_all(markdown, document, SECTION_INPUTS);
	print_all(markdown, document, SECTION_CAVEATS);
}

static void print_pair(struct markdown *markdown, const struct document *document,
                       const struct report *report)
{
	struct section accepted = accepted_of(document);
	bool is_pass = has_outcome(document, "PASS");
	bool are_rows_open = report->explanation.function != NULL && !is_pass;

	markdown_heading(markdown, document);
	if (!is_pass)
		print_opening(markdown, document);
	print_open_warnings(markdown, document);
	print_all(markdown, document, SECTION_COMMITS);
	print_all(markdown, document, is_pass ? SECTION_HEADLINE : SECTION_CAUSES);
	if (!is_pass)
		print_all(markdown, document, SECTION_PACKAGES);
	if (are_rows_open)
		print_all(markdown, document, SECTION_ROWS);

	open_fold(&markdown->out, "Details");
	print_long_lists(markdown, document);
	if (is_pass)
		print_opening(markdown, document);
	print_all(markdown, document, SECTION_SUMMARY);
	if (is_pass) {
		print_all(markdown, document, SECTION_CAUSES);
		print_all(markdown, document, SECTION_PACKAGES);
	}
	if (!are_rows_open)
		print_all(markdown, document, SECTION_ROWS);
	close_fold(&markdown->out);

	markdown_section(markdown, &document->sections[SECTION_VERDICT], OPEN_ITEMS);
	print_all(markdown, document, SECTION_ADVICE);
	markdown_section(markdown, &accepted, OPEN_ITEMS);
	print_accept_lines(markdown, document);
}

static void write_pair(struct buf *out, const struct report *report, const struct style *style)
{
	struct arena arena = {0};
	bool is_section = report->is_in_suite;
	struct comment comment = comment_begin(&arena, style, report->view.rows.len);
	do {
		struct document document = document_of_pair(&arena, report, comment.rows);
		print_pair(&comment.markdown, &document, report);
	} while (shrink(&comment, is_section ? SECTION_BYTES : COMMENT_BYTES));
	add_without_marker(out, buf_str(&comment.markdown.out));
	buf_add_text(out, is_section ? "" : "\n" MARKER "\n");
	arena_free(&arena);
}

static void print_highlights(struct markdown *markdown, const struct document *document,
                             const struct suite *suite)
{
	bool is_pass = has_outcome(document, "PASS");
	size_t most = OPEN_BENCHMARKS;
	if (is_pass) /* a warning takes one of its lines */
		most = OPEN_BENCHMARKS_OF_A_PASS - (suite->diag->warnings.len > 0);
	struct highlights highlights = highlights_of_suite(document->arena, suite, most);
	if (highlights.table.lines.len > 0)
		markdown_table(markdown, &highlights.table, highlights.reasons);
	if (suite->failed > most)
		buf_printf(&markdown->out, "\nAnd %s more over a limit.\n",
		           count_text((int64_t)(suite->failed - most)).text);
}

static bool are_sections_folded(const struct document *document, const struct suite *suite)
{
	size_t count = 0;
	for (size_t i = 0; i < suite->benchmarks.len; i++)
		count += suite->benchmarks.at[i].is_detailed;
	return count > (has_outcome(document, "PASS") ? 0 : OPEN_ITEMS);
}

/* Returns the place in the text where the benchmarks' sections go. */
static size_t print_suite(struct markdown *markdown, const struct document *document,
                          const struct suite *suite)
{
	struct buf *out = &markdown->out;
	struct section accepted = accepted_of(document);
	bool is_folded = are_sections_folded(document, suite);

	markdown_heading(markdown, document);
	print_all(markdown, document, SECTION_VERDICT);
	print_open_warnings(markdown, document);
	print_highlights(markdown, document, suite);
	if (is_folded)
		open_fold(out, suite->failed > 0 ? "The failures, one by one"
		                                 : "The changes, one by one");
	size_t sections_at = out->len;
	if (suite->undetailed_failures > 0)
		buf_printf(out,
		           "\nThere is no room here for the functions of %zu more that are over a "
		           "limit.\n",
		           suite->undetailed_failures);
	if (is_folded)
		close_fold(out);
	print_accept_lines(markdown, document);

	open_fold(out, "All benchmarks");
	print_long_lists(markdown, document);
	markdown_section(markdown, &accepted, SIZE_MAX);
	print_opening(markdown, document);
	print_all(markdown, document, SECTION_SUMMARY);
	print_all(markdown, document, SECTION_ROWS);
	close_fold(out);
	return sections_at;
}

static void write_suite(struct buf *head, struct buf *tail, const struct suite *suite,
                        const struct style *style)
{
	struct arena arena = {0};
	struct comment comment = comment_begin(&arena, style, suite->benchmarks.len);
	size_t sections_at = 0;
	do {
		struct document document = document_of_suite(&arena, suite, comment.rows);
		sections_at = print_suite(&comment.markdown, &document, suite);
	} while (shrink(&comment, SUITE_BYTES));
	struct str text = buf_str(&comment.markdown.out);
	add_without_marker(head, str_head(text, sections_at));
	add_without_marker(tail, str_skip(text, sections_at));
	buf_add_text(tail, "\n" MARKER "\n");
	arena_free(&arena);
}

const struct format format_markdown = {
        .is_for_people = true,
        .section_budget = COMMENT_BYTES - SUITE_BYTES,
        .section_separator = "",
        .pair = write_pair,
        .suite = write_suite,
};
