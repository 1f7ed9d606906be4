/*
 * Prints a document as a pull-request comment or a job summary. GitHub refuses one of over 65,536
 * characters.
 */
#include "document.h"
#include "shorten.h"

enum {
	COMMENT_BYTES = 58000,
	SUITE_HEAD_BYTES = 28000,
	SECTION_BYTES = 9000,
	OPEN_ROWS = 10, /* the rest is folded away */
	OPEN_BENCHMARKS = 20,
	LISTED_ITEMS = 10,
	NAME_IN_PROSE = 120,
};

/*
 * How much of everything to print. A document that comes out too long is printed again with less,
 * so that no input, however hostile, needs a rule of its own.
 */
struct printer {
	struct buf out;
	size_t folded_rows;
	size_t items;       /* of a list */
	struct style style; /* its width is for names */
};

static bool shrink(struct printer *printer, size_t budget)
{
	if (printer->folded_rows > 0) {
		double share = 0.9 * (double)budget / (double)printer->out.len;
		size_t rows = (size_t)((double)(OPEN_ROWS + printer->folded_rows) * share);
		printer->folded_rows = rows > OPEN_ROWS ? rows - OPEN_ROWS : 0;
	} else if (printer->style.width > 16) {
		printer->style.width /= 2;
	} else if (printer->items > 0) {
		printer->items /= 2;
	} else {
		return false;
	}
	return true;
}

static void write_name(struct buf *out, struct str name, size_t width, bool in_table)
{
	/* Combining marks take no columns, but they do take room. */
	escape_markdown(out, str_head(shorten_name(out->arena, name, width), 4 * width), in_table);
}

static void write_span(struct buf *out, struct span span, const struct style *style)
{
	if (span.kind == SPAN_NAME ||
	    span.kind ==
	            SPAN_LAST_NAME) { /* a sentence is for reading; the table has the whole name */
		write_name(out, span.text,
		           style->width < NAME_IN_PROSE ? style->width : NAME_IN_PROSE, false);
		return;
	}
	size_t most = span.kind == SPAN_SOURCE && style->width > NAME_IN_PROSE ? NAME_IN_PROSE
	                                                                       : style->width;
	escape_markdown(out, str_head(span.text, most), false);
	buf_add_text(out, span.text.len > most ? "..." : "");
}

/* Two tildes in one cell would strike it through. */
static void add_cell(struct buf *out, struct str cell, const char *emphasis)
{
	buf_printf(out, "| %s", cell.len > 0 ? emphasis : "");
	for (size_t i = 0; i < cell.len; i++) {
		buf_add_text(out, is_one_of(cell.ptr[i], "~<") ? "\\" : "");
		buf_add_byte(out, cell.ptr[i]);
	}
	buf_printf(out, "%s ", cell.len > 0 ? emphasis : "");
}

static void add_name_cell(struct printer *printer, const struct line *line)
{
	struct buf *out = &printer->out;
	buf_add_text(out, "| ");
	write_name(out, line->name, printer->style.width, true);
	const struct str extras[] = {line->owner, line->was};
	for (size_t i = 0; i < LENGTH(extras); i++) {
		if (extras[i].len > 0) {
			buf_add_text(out, i == 0 ? " (" : " (was ");
			write_name(out, extras[i], printer->style.width, true);
			buf_add_text(out, ")");
		}
	}
	if (line->remark != NULL)
		buf_printf(out, " **%s**", line->remark);
	buf_add_text(out, " ");
}

static void print_table(struct printer *printer, const struct table *table, size_t lines)
{
	struct buf *out = &printer->out;
	buf_add_text(out, "\n");
	for (size_t c = 0; c < COLUMNS; c++)
		if (table->headings[c] != NULL)
			buf_printf(out, "| %s ", table->headings[c]);
	buf_printf(out, "| %s |\n", table->name_heading);
	for (size_t c = 0; c < COLUMNS; c++)
		if (table->headings[c] != NULL)
			buf_add_text(out, c == COLUMN_WHY ? "|:--" : "|--:");
	buf_add_text(out, "|:--|\n");
	for (const struct line *line = table->lines.at; line < table->lines.at + lines; line++) {
		const char *emphasis = line->kind == LINE_TOTAL ? "**" : "";
		for (size_t c = 0; c < COLUMNS; c++)
			if (table->headings[c] != NULL)
				add_cell(out, str_from(cell_text(line->cells[c]).text), emphasis);
		if (line->kind == LINE_ROW)
			add_name_cell(printer, line);
		else
			add_cell(out, line->name, emphasis);
		buf_add_text(out, "|\n");
	}
}

static void print_folded_table(struct printer *printer, const struct table *table)
{
	if (printer->folded_rows == 0)
		return;
	buf_printf(&printer->out, "\n<details>\n<summary>The next %zu</summary>\n",
	           printer->folded_rows);
	print_table(printer, table, printer->folded_rows);
	buf_add_text(&printer->out, "\n</details>\n");
}

/* What goes before each kind of sentence. Those that begin with a dash are items of a list. */
static const char *const prefixes[BLOCK_KINDS] = {
        [BLOCK_TITLE] = "",       [BLOCK_REMARK] = "\n",    [BLOCK_LIST] = "\n",
        [BLOCK_ASIDE] = "\n",     [BLOCK_INPUT] = "\n",     [BLOCK_WARNING] = "- ",
        [BLOCK_SUBJECT] = "\n",   [BLOCK_PARAGRAPH] = "\n", [BLOCK_FOOTNOTE] = "\n\\~ ",
        [BLOCK_CAUSE] = "- ",     [BLOCK_DETAIL] = "  - ",  [BLOCK_PATH] = "  - ",
        [BLOCK_SOURCE] = "  - ",  [BLOCK_FOOTER] = "\n",    [BLOCK_MOVED] = "- ",
        [BLOCK_HINT] = "\n",      [BLOCK_ACCEPTED] = "- ",  [BLOCK_ACCEPT_LINE] = "- ",
        [BLOCK_VIOLATION] = "- ", [BLOCK_PASS] = "\n",      [BLOCK_FAIL] = "\nOver a limit: ",
};

static bool is_item(const struct block *block)
{
	return prefixes[block->kind] != NULL && prefixes[block->kind][0] == '-';
}

static void print_sentence(struct printer *printer, const struct block *block, const char *end)
{
	const char *emphasis = is_item(block) ? "**" : "";
	buf_add_text(&printer->out, prefixes[block->kind]);
	if (block->label != NULL)
		buf_printf(&printer->out, "%s%c%s:%s ", emphasis, block->label[0] - 'a' + 'A',
		           block->label + 1, emphasis);
	block_write(&printer->out, block, 1 + 5 * printer->items, write_span, &printer->style);
	buf_add_text(&printer->out, end);
}

static void print_section(struct printer *printer, const struct section *section)
{
	size_t items = 0;
	for (size_t i = 0; i < section->blocks.len; i++) {
		const struct block *block = &section->blocks.at[i];
		buf_add_text(&printer->out, i == 0 && is_item(block) ? "\n" : "");
		items += is_item(block);
		if (items > printer->items || (block->kind == BLOCK_PASS && printer->items == 0))
			continue;
		if (block->kind == BLOCK_TABLE)
			print_table(printer, &block->table, block->table.lines.len);
		else if (block->kind == BLOCK_FOLDED_TABLE)
			print_folded_table(printer, &block->table);
		else
			print_sentence(printer, block,
			               block->kind == BLOCK_INPUT && i == 0 ? "<br>" : "\n");
	}
	size_t left_out = section->omitted + (items > printer->items ? items - printer->items : 0);
	if (left_out > 0)
		buf_printf(&printer->out, "- and %s more\n", count_text((int64_t)left_out).text);
}

static void print_document(struct printer *printer, const struct document *document)
{
	static const enum section_name order[SECTIONS] = {
	        SECTION_TITLE,   SECTION_VERDICT, SECTION_ADVICE, SECTION_ACCEPT, SECTION_WARNINGS,
	        SECTION_SUMMARY, SECTION_CAUSES,  SECTION_ROWS,   SECTION_INPUTS};
	struct buf *out = &printer->out;
	buf_set(out, document->benchmark.len > 0 ? STR("\n#### ") : STR("### "));
	if (document->outcome != NULL)
		buf_printf(out, "%s: ", document->outcome);
	if (document->benchmark.len > 0) {
		write_span(out, (struct span){SPAN_TEXT, document->benchmark}, &printer->style);
		buf_add_text(out, " ");
	}
	for (size_t i = 0; i < SECTIONS; i++)
		print_section(printer, &document->sections[order[i]]);
}

static void print_within(struct buf *out, struct document document, size_t folded_rows,
                         size_t budget)
{
	/* More than these could never fit. */
	enum {
		MOST_ROWS = 2000 - OPEN_ROWS,
		NAME_COLUMNS = 4096
	};
	struct printer printer = {.out.arena = document.arena,
	                          .folded_rows = folded_rows < MOST_ROWS ? folded_rows : MOST_ROWS,
	                          .items = LISTED_ITEMS,
	                          .style.width = NAME_COLUMNS};
	do
		print_document(&printer, &document);
	while (printer.out.len > budget && shrink(&printer, budget));
	buf_add(out, buf_str(&printer.out));
	arena_free(document.arena);
}

static size_t beyond(size_t count, size_t open)
{
	return count > open ? count - open : 0;
}

static void write_pair(struct buf *out, const struct report *report, const struct style *style)
{
	(void)style;
	print_within(out, document_of_pair(&(struct arena){0}, report, OPEN_ROWS),
	             beyond(report->view.rows.len, OPEN_ROWS),
	             report->benchmark.len > 0 ? SECTION_BYTES : COMMENT_BYTES);
}

static void write_suite(struct buf *head, struct buf *tail, const struct suite *suite,
                        const struct style *style)
{
	(void)style;
	print_within(head, document_of_suite(&(struct arena){0}, suite, OPEN_BENCHMARKS),
	             beyond(suite->benchmarks.len, OPEN_BENCHMARKS), SUITE_HEAD_BYTES);
	if (suite->undetailed_failures > 0)
		buf_printf(tail,
		           "\nThere is no room here for the functions of %zu more that are over a "
		           "limit.\n",
		           suite->undetailed_failures);
}

const struct format format_markdown = {
        .is_for_people = true,
        .section_budget = COMMENT_BYTES - SUITE_HEAD_BYTES,
        .section_separator = "",
        .pair = write_pair,
        .suite = write_suite,
};
