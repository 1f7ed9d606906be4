/* Prints a document as plain text, for a terminal or a log: the format that users call "table". */
#include "layout.h"
#include "profile/shorten.h"
#include "report/formats.h"

enum {
	LEAST_ROOM = 16,       /* for a name, or a line of source */
	SOURCE_IN_A_PIPE = 200 /* generated code can have lines of any length */
};

/* Where a kind of block has a blank line before it. */
enum spacing {
	CLOSE,
	APART,
	APART_IF_FIRST /* in its section */
};

static const struct look {
	const char *prefix, *colour;
	enum spacing spacing;
} looks[BLOCK_KINDS] = {
        [BLOCK_TITLE] = {"", BOLD, CLOSE},
        [BLOCK_REMARK] = {"", PLAIN, CLOSE},
        [BLOCK_ASIDE] = {"", DIM, CLOSE},
        [BLOCK_INPUT] = {"", DIM, CLOSE},
        [BLOCK_SUBJECT] = {"explain: ", BOLD, APART},
        [BLOCK_TABLE] = {"", PLAIN, APART},
        [BLOCK_PARAGRAPH] = {"", PLAIN, APART},
        [BLOCK_FOOTNOTE] = {"~ ", DIM, APART_IF_FIRST},
        [BLOCK_NOTE] = {"", DIM, APART_IF_FIRST},
        [BLOCK_COMMIT] = {"", BOLD, APART_IF_FIRST},
        [BLOCK_CAUSE] = {"", BOLD, APART_IF_FIRST},
        [BLOCK_DETAIL] = {"  ", PLAIN, CLOSE},
        [BLOCK_PATH] = {"  ", DIM, CLOSE},
        [BLOCK_SOURCE] = {"    ", PLAIN, CLOSE},
        [BLOCK_FOOTER] = {"", DIM, CLOSE},
        [BLOCK_MOVED] = {"", PLAIN, APART_IF_FIRST},
        [BLOCK_HINT] = {"", DIM, APART},
        [BLOCK_ACCEPTED] = {"", PLAIN, APART_IF_FIRST},
        [BLOCK_ACCEPT_LINE] = {"", PLAIN, CLOSE},
};

static void write_span(struct buf *out, struct span span, const struct style *style)
{
	struct str text = layout_printable(out->arena, style, span.text);
	if (span.kind == SPAN_SOURCE) {
		size_t room = style->width == 0           ? SOURCE_IN_A_PIPE
		              : style->width < LEAST_ROOM ? LEAST_ROOM
		                                          : style->width;
		size_t used = text_columns(buf_str(out));
		room = room > used + LEAST_ROOM / 2 ? room - used : LEAST_ROOM / 2;
		struct str head = text_columns(text) > room
		                          ? str_head_columns(text, room - strlen(".."))
		                          : text;
		buf_add(out, head);
		buf_add_text(out, head.len < text.len ? ".." : "");
		return;
	}
	size_t width = span.kind == SPAN_NAME ? style->width - style->width * 2 / 5 : 0;
	if (span.kind == SPAN_LAST_NAME && style->width > 0) {
		size_t used = text_columns(buf_str(out));
		width = style->width > used + LEAST_ROOM ? style->width - used : LEAST_ROOM;
	}
	buf_add(out, shorten_name(out->arena, text, width));
}

void text_block(struct buf *line, const struct block *block, const struct style *style)
{
	enum {
		ITEMS_OF_AN_ASIDE = 5
	};
	if (block->label != NULL)
		buf_printf(line, "%s: ", block->label);
	size_t most_items = block->kind == BLOCK_ASIDE ? ITEMS_OF_AN_ASIDE : SIZE_MAX;
	size_t items = 0;
	for (size_t i = 0; i < block->spans.len; i++) {
		struct span span = block->spans.at[i];
		if (span.kind == SPAN_ITEM && ++items > most_items)
			continue;
		buf_add_text(line, span.kind == SPAN_ITEM && items > 1 ? ", " : "");
		if (span.kind == SPAN_WORDS || span.kind == SPAN_PADDING)
			buf_add(line, span.text);
		else
			write_span(line, span, style);
	}
	if (items > most_items)
		buf_printf(line, " and %zu more", items - most_items);
}

/* `line` holds what goes before the first block. */
static void print_section(struct buf *out, const struct section *section, struct buf *line,
                          const struct style *style)
{
	struct style unbroken = *style;
	unbroken.width = 0;
	for (size_t i = 0; i < section->blocks.len; i++, line->len = 0) {
		const struct block *block = &section->blocks.at[i];
		const struct look *look = &looks[block->kind];
		if (look->spacing == APART || (look->spacing == APART_IF_FIRST && i == 0))
			buf_add_byte(out, '\n');
		buf_add_text(line, look->prefix);
		text_block(line, block, style);
		if (block->kind == BLOCK_TABLE)
			layout_table(out, &block->table, style);
		else
			layout_sentence(out, block->kind == BLOCK_ACCEPT_LINE ? &unbroken : style,
			                look->colour, buf_str(line));
	}
}

/* Warnings go to standard error instead, and the verdict has a function of its own. */
void text_body(struct buf *out, const struct document *doc, const struct style *style)
{
	static const enum section_name order[] = {
	        SECTION_TITLE,  SECTION_INPUTS,   SECTION_CAVEATS, SECTION_SUMMARY, SECTION_COMMITS,
	        SECTION_CAUSES, SECTION_PACKAGES, SECTION_ROWS,    SECTION_NOTES,   SECTION_ADVICE};
	struct buf line = {.arena = doc->arena};
	if (doc->is_section) {
		buf_add_byte(out, '\n');
		buf_add_text(&line, "== ");
		write_span(&line, (struct span){.kind = SPAN_TEXT, .text = doc->name}, style);
		buf_add_text(&line, "  ");
	}
	for (size_t s = 0; s < LENGTH(order); s++)
		print_section(out, &doc->sections[order[s]], &line, style);
}

/* The worst comes last, and in a log it is one line however long, so that `tail -1` has it all. */
void text_verdict(struct buf *out, const struct document *doc, const struct style *style)
{
	const struct section *section = &doc->sections[SECTION_VERDICT];
	struct style unbroken = *style;
	unbroken.width = style->is_terminal ? style->width : 0;
	for (size_t i = section->blocks.len; i-- > 0;) {
		const struct block *block = &section->blocks.at[i];
		struct buf line = {.arena = doc->arena};
		buf_printf(&line, "%s: ",
		           i > 0 || doc->is_section
		                   ? (doc->outcome == OUTCOME_FAIL ? "over" : "in doubt")
		                   : outcome_name(doc->outcome));
		text_block(&line, block, style);
		size_t others = section->blocks.len - 1 + section->omitted;
		if (i == 0 && others > 0)
			buf_printf(&line, "; %s more %s over", count_text((int64_t)others).text,
			           others == 1 ? "is" : "are");
		const char *colour = doc->outcome == OUTCOME_PASS           ? BOLD ";" GREEN
		                     : doc->outcome == OUTCOME_INCONCLUSIVE ? BOLD ";" YELLOW
		                     : i > 0                                ? RED
		                                                            : BOLD ";" RED;
		layout_sentence(out, &unbroken, colour, buf_str(&line));
	}
}

void text_section(struct buf *out, const struct document *doc, enum section_name name,
                  const struct style *style)
{
	print_section(out, &doc->sections[name], &(struct buf){.arena = doc->arena}, style);
}

void text_ending(struct buf *out, const struct document *doc, const struct style *style)
{
	text_section(out, doc, SECTION_ACCEPT, style);
	buf_add_text(out,
	             doc->outcome != OUTCOME_NONE && doc->sections[SECTION_VERDICT].blocks.len > 0
	                     ? "\n"
	                     : "");
	text_verdict(out, doc, style);
}
