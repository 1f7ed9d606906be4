/*
 * Arranges a document as a pull-request comment or a job summary: the format "markdown".
 *
 * A reviewer gives it five seconds. So only the verdict, the benchmarks that failed or changed, and
 * what is to blame are in the open, and a pass takes at most eight lines. The rest is collapsed.
 *
 * GitHub refuses a comment of over 65,536 characters. One that comes out too long is printed again
 * with less of everything, so that no input, however hostile, needs a rule of its own.
 */
#include "report/comment.h"

#include "report/describe.h"

enum {
	SECTION_BYTES = 9000,
	ACCEPT_BYTES = 12000,
	MOST_ROWS = 2000, /* more could never fit */
	FEWEST_ROWS = 10,
	MOST_TEXT = 4096,
	LEAST_TEXT = 16,
	LISTED_ITEMS = 10,
	OPEN_ACCEPT_LINES = 5,
};

struct comment comment_begin(struct arena *arena, const struct style *style, size_t rows)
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

bool comment_shrink(struct comment *comment, size_t budget)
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
void comment_copy(struct buf *out, struct str text)
{
	for (; text.len > 0; text = str_skip(text, 1)) {
		if (text.ptr[0] == '<' && str_starts(text, COMMENT_MARKER))
			buf_add_text(out, "\\x3c");
		else
			buf_add_byte(out, text.ptr[0]);
	}
}

void comment_open_details(struct buf *out, const char *summary)
{
	buf_printf(out, "\n<details>\n<summary>%s</summary>\n", summary);
}

void comment_close_details(struct buf *out)
{
	buf_add_text(out, "\n</details>\n");
}

void comment_section(struct markdown *markdown, const struct document *document,
                     enum section_name name)
{
	markdown_section(markdown, &document->sections[name], SIZE_MAX);
}

static size_t open_warnings(const struct document *document)
{
	return document->outcome == OUTCOME_PASS ? 1 : OPEN_ITEMS;
}

void comment_open_warnings(struct markdown *markdown, const struct document *document)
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
void comment_long_lists(struct markdown *markdown, const struct document *document)
{
	if (document->sections[SECTION_VERDICT].blocks.len > OPEN_ITEMS)
		comment_section(markdown, document, SECTION_VERDICT);
	if (document->sections[SECTION_WARNINGS].blocks.len > open_warnings(document))
		comment_section(markdown, document, SECTION_WARNINGS);
}

/* The section on accepting starts with what is accepted already. */
struct section comment_accepted(const struct document *document)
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
void comment_accept_lines(struct markdown *markdown, const struct document *document)
{
	const struct section *section = &document->sections[SECTION_ACCEPT];
	struct buf *out = &markdown->out;
	size_t hint = comment_accepted(document).blocks.len;
	if (hint == section->blocks.len)
		return;
	bool is_collapsed = section->blocks.len - hint - 1 > OPEN_ACCEPT_LINES;
	if (is_collapsed)
		comment_open_details(out, "How to accept this");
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
	if (is_collapsed)
		comment_close_details(out);
}

void comment_opening(struct markdown *markdown, const struct document *document)
{
	comment_section(markdown, document, SECTION_INPUTS);
	comment_section(markdown, document, SECTION_CAVEATS);
}

static void print_pair(struct markdown *markdown, const struct document *document,
                       bool has_explanation)
{
	struct section accepted = comment_accepted(document);
	bool is_pass = document->outcome == OUTCOME_PASS;
	bool has_findings = document->sections[SECTION_CAUSES].blocks.len > 0 &&
	                    document->sections[SECTION_CAUSES].blocks.at[0].kind == BLOCK_CAUSE;
	bool are_rows_open = has_explanation && !is_pass;

	markdown_heading(markdown, document);
	if (!is_pass)
		comment_opening(markdown, document);
	comment_open_warnings(markdown, document);
	comment_section(markdown, document, SECTION_COMMITS);
	comment_section(markdown, document,
	                is_pass || !has_findings ? SECTION_HEADLINE : SECTION_CAUSES);
	if (!is_pass)
		comment_section(markdown, document, SECTION_PACKAGES);
	if (are_rows_open)
		comment_section(markdown, document, SECTION_ROWS);

	comment_open_details(&markdown->out, "Details");
	comment_long_lists(markdown, document);
	if (is_pass)
		comment_opening(markdown, document);
	comment_section(markdown, document, SECTION_SUMMARY);
	if (is_pass || !has_findings)
		comment_section(markdown, document, SECTION_CAUSES);
	if (is_pass)
		comment_section(markdown, document, SECTION_PACKAGES);
	if (!are_rows_open)
		comment_section(markdown, document, SECTION_ROWS);
	comment_section(markdown, document, SECTION_NOTES);
	comment_close_details(&markdown->out);

	markdown_section(markdown, &document->sections[SECTION_VERDICT], OPEN_ITEMS);
	comment_section(markdown, document, SECTION_ADVICE);
	markdown_section(markdown, &accepted, OPEN_ITEMS);
	comment_accept_lines(markdown, document);
}

void comment_of_pair(struct buf *out, const struct report *report, const struct document *additions,
                     const struct style *style)
{
	struct arena arena = {0};
	bool is_section = report->is_in_suite;
	struct comment comment = comment_begin(&arena, style, report->view.rows.len);
	do {
		struct document document = describe_pair(&arena, report, additions, comment.rows);
		print_pair(&comment.markdown, &document,
		           additions->sections[SECTION_ROWS].blocks.len > 0);
	} while (comment_shrink(&comment, is_section ? SECTION_BYTES : COMMENT_BYTES));
	comment_copy(out, buf_str(&comment.markdown.out));
	buf_add_text(out, is_section ? "" : "\n" COMMENT_MARKER "\n");
	arena_free(&arena);
}
