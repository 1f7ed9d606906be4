/* Marks up a document's sentences and tables. comment.c decides which are shown, and where. */
#include "report/markdown.h"

#include "profile/shorten.h"

enum {
	SOURCE_COLUMNS = 100 /* about what a comment shows without scrolling */
};

static void write_code(struct markdown *markdown, struct str text, size_t most_bytes, bool in_table)
{
	escape_markdown(&markdown->out, str_head(text, most_bytes), in_table);
	buf_add_text(&markdown->out, text.len > most_bytes ? "..." : "");
}

/* Combining marks take no columns, but they do take room. */
static void write_shortened(struct markdown *markdown, struct str name, bool in_table)
{
	write_code(markdown, name, 4 * markdown->name_width, in_table);
}

static void write_name(struct markdown *markdown, struct str name, bool in_table)
{
	write_shortened(markdown, shorten_name(markdown->out.arena, name, markdown->name_width),
	                in_table);
}

static void add_url_byte(struct buf *out, char byte, const char *kept)
{
	if (is_alnum(byte) || is_one_of(byte, kept))
		buf_add_byte(out, byte);
	else
		buf_printf(out, "%%%02X", (unsigned)(unsigned char)byte);
}

static void add_url(struct buf *out, struct str pattern, struct span place)
{
	while (pattern.len > 0) {
		if (str_eat(&pattern, "{file}")) {
			for (size_t i = 0; i < place.file.len; i++)
				add_url_byte(out, place.file.ptr[i], "/-._~");
		} else if (str_eat(&pattern, "{line}")) {
			buf_printf(out, "%lu", (unsigned long)place.line);
		} else {
			add_url_byte(out, pattern.ptr[0], "/-._~:?#@!$&*+,;=%[]");
			pattern = str_skip(pattern, 1);
		}
	}
}

/* A browser follows ".." out of the repository even if the dots are encoded. */
static bool stays_in_repository(struct str path)
{
	return path.len > 0 && !str_starts(path, "/") && !str_is(path, "..") &&
	       !str_starts(path, "../") && !str_has(path, "/../") && !str_ends(path, "/..");
}

static void write_text(struct markdown *markdown, struct span span, bool in_table)
{
	bool is_link = markdown->link != NULL && stays_in_repository(span.file) &&
	               span.file.len <= markdown->text_bytes;
	buf_add_text(&markdown->out, is_link ? "[" : "");
	write_code(markdown, span.text, markdown->text_bytes, in_table);
	if (is_link) {
		buf_add_text(&markdown->out, "](");
		add_url(&markdown->out, str_from(markdown->link), span);
		buf_add_text(&markdown->out, ")");
	}
}

static void write_spans(struct markdown *markdown, const struct block *block, bool in_table)
{
	size_t most_items = 1 + 5 * markdown->items;
	size_t items = 0;
	for (size_t i = 0; i < block->spans.len; i++) {
		struct span span = block->spans.at[i];
		if (span.kind == SPAN_PADDING || (span.kind == SPAN_ITEM && ++items > most_items))
			continue;
		buf_add_text(&markdown->out, span.kind == SPAN_ITEM && items > 1 ? ", " : "");
		if (span.kind == SPAN_WORDS)
			buf_add(&markdown->out, span.text);
		else if (span.kind == SPAN_NAME || span.kind == SPAN_LAST_NAME)
			write_name(markdown, span.text, in_table);
		else
			write_text(markdown, span, in_table);
	}
	if (items > most_items)
		buf_printf(&markdown->out, " and %zu more", items - most_items);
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

static void add_name_cell(struct markdown *markdown, const struct line *line, struct str name)
{
	struct buf *out = &markdown->out;
	buf_add_text(out, "| ");
	write_shortened(markdown, name, true);
	const struct str extras[] = {line->owner, line->was};
	for (size_t i = 0; i < LENGTH(extras); i++) {
		if (extras[i].len > 0) {
			buf_add_text(out, i == 0 ? " (" : " (was ");
			write_name(markdown, extras[i], true);
			buf_add_text(out, ")");
		}
	}
	if (line->remark != NULL)
		buf_printf(out, line->is_alarming ? " **%s**" : " %s", line->remark);
	buf_add_text(out, " ");
}

/* They are shortened together, so that no two look alike. */
static const struct str *short_names(const struct markdown *markdown, const struct table *table)
{
	struct str *names = NEW(table->arena, struct str, table->lines.len);
	size_t *widths = NEW(table->arena, size_t, table->lines.len);
	for (size_t i = 0; i < table->lines.len; i++) {
		names[i] = table->lines.at[i].name;
		widths[i] = markdown->name_width * (table->keeps_names_whole ? 4 : 1);
	}
	shorten_names(table->arena, names, widths, table->lines.len);
	return names;
}

void markdown_table(struct markdown *markdown, const struct table *table,
                    const struct block *reasons)
{
	struct buf *out = &markdown->out;
	const struct str *names = short_names(markdown, table);
	buf_add_text(out, "\n");
	for (size_t c = 0; c < COLUMNS; c++)
		if (table->headings[c] != NULL)
			buf_printf(out, "| %s ", table->headings[c]);
	buf_printf(out, "| %s |%s\n", table->name_heading,
	           reasons != NULL ? " largest cause |" : "");
	for (size_t c = 0; c < COLUMNS; c++)
		if (table->headings[c] != NULL)
			buf_add_text(out, c == COLUMN_WHY ? "|:--" : "|--:");
	buf_add_text(out, reasons != NULL ? "|:--|:--|\n" : "|:--|\n");
	for (size_t i = 0; i < table->lines.len; i++) {
		const struct line *line = &table->lines.at[i];
		const char *emphasis = line->kind == LINE_TOTAL ? "**" : "";
		for (size_t c = 0; c < COLUMNS; c++)
			if (table->headings[c] != NULL)
				add_cell(out, str_from(cell_text(line->cells[c]).text), emphasis);
		if (line->kind == LINE_ROW)
			add_name_cell(markdown, line, names[i]);
		else
			add_cell(out, line->name, emphasis);
		if (reasons != NULL) {
			buf_add_text(out, "| ");
			write_spans(markdown, &reasons[i], true);
			buf_add_text(out, " ");
		}
		buf_add_text(out, "|\n");
	}
}

/* What goes before each kind of sentence. Those that begin with a dash are items of a list. */
static const char *const prefixes[BLOCK_KINDS] = {
        [BLOCK_REMARK] = "\n",       [BLOCK_ASIDE] = "\n",     [BLOCK_INPUT] = "\n",
        [BLOCK_WARNING] = "- ",      [BLOCK_SUBJECT] = "\n",   [BLOCK_PARAGRAPH] = "\n",
        [BLOCK_FOOTNOTE] = "\n\\~ ", [BLOCK_NOTE] = "\n",      [BLOCK_COMMIT] = "- ",
        [BLOCK_CAUSE] = "- ",        [BLOCK_DETAIL] = "  - ",  [BLOCK_PATH] = "  - ",
        [BLOCK_FOOTER] = "\n",       [BLOCK_MOVED] = "- ",     [BLOCK_HINT] = "\n",
        [BLOCK_ACCEPTED] = "- ",     [BLOCK_VIOLATION] = "- ", [BLOCK_VERDICT] = "\n",
};

static bool is_item(const struct block *block)
{
	return prefixes[block->kind] != NULL && prefixes[block->kind][0] == '-';
}

static void write_sentence(struct markdown *markdown, const char *prefix, const struct block *block)
{
	const char *emphasis = is_item(block) ? "**" : "";
	buf_add_text(&markdown->out, prefix);
	if (block->label != NULL)
		buf_printf(&markdown->out, "%s%c%s:%s ", emphasis, block->label[0] - 'a' + 'A',
		           block->label + 1, emphasis);
	write_spans(markdown, block, false);
}

void markdown_line(struct markdown *markdown, const struct block *block)
{
	write_sentence(markdown, "\n", block);
}

/*
 * Lines of an edit go in a fenced block, inside the edit's item. None can close the fence, as each
 * begins with + or - and has its line breaks escaped.
 */
static void write_source(struct markdown *markdown, const struct section *section, size_t at)
{
	struct buf *out = &markdown->out;
	const struct block *block = &section->blocks.at[at];
	struct str line = block->spans.at[0].text;
	struct str head = str_head(str_head_columns(line, SOURCE_COLUMNS), markdown->text_bytes);
	buf_add_text(out, block[-1].kind != BLOCK_SOURCE ? "  ```diff\n  " : "  ");
	escape_text(out, head);
	buf_add_text(out, head.len < line.len ? "..\n" : "\n");
	if (at + 1 == section->blocks.len || block[1].kind != BLOCK_SOURCE)
		buf_add_text(out, "  ```\n");
}

void markdown_section(struct markdown *markdown, const struct section *section, size_t most_items)
{
	size_t items = 0;
	most_items = most_items < markdown->items ? most_items : markdown->items;
	for (size_t i = 0; i < section->blocks.len; i++) {
		const struct block *block = &section->blocks.at[i];
		buf_add_text(&markdown->out, i == 0 && is_item(block) ? "\n" : "");
		items += is_item(block);
		if (items > most_items || (block->kind == BLOCK_VERDICT && most_items == 0))
			continue;
		if (block->kind == BLOCK_TABLE) {
			markdown_table(markdown, &block->table, NULL);
		} else if (block->kind == BLOCK_SOURCE) {
			write_source(markdown, section, i);
		} else {
			write_sentence(markdown, prefixes[block->kind], block);
			bool has_twin = block->kind == BLOCK_INPUT && i + 1 < section->blocks.len &&
			                block[1].kind == BLOCK_INPUT;
			buf_add_text(&markdown->out, has_twin ? "<br>" : "\n");
		}
	}
	size_t left_out = section->omitted + (items > most_items ? items - most_items : 0);
	if (left_out > 0)
		buf_printf(&markdown->out, "- and %s more\n", count_text((int64_t)left_out).text);
}

void markdown_heading(struct markdown *markdown, const struct document *document)
{
	struct buf *out = &markdown->out;
	buf_add_text(out, document->is_section ? "\n#### " : "### ");
	if (document->outcome != OUTCOME_NONE)
		buf_printf(out, "%s: ", outcome_name(document->outcome));
	if (document->name.len > 0) {
		write_shortened(markdown, document->name, false);
		buf_add_text(out, " ");
	}
	write_spans(markdown, document->sections[SECTION_TITLE].blocks.at, false);
	buf_add_text(out, document->judges_a_part ? "; only part of the total is judged\n" : "\n");
}
