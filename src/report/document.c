/* Puts sentences together from our words and an input's text, keeping the two apart. */
#include "report/document.h"

void doc_begin(struct document *doc, enum section_name name, enum block_kind kind,
               const char *label)
{
	struct section *section = &doc->sections[name];
	VEC_PUSH(doc->arena, section->blocks, (struct block){.kind = kind, .label = label});
	doc->block = &section->blocks.at[section->blocks.len - 1];
}

void doc_span(struct document *doc, enum span_kind kind, struct str text)
{
	VEC_PUSH(doc->arena, doc->block->spans, (struct span){.kind = kind, .text = text});
}

void doc_words(struct document *doc, const char *format, ...)
{
	struct buf words = {.arena = doc->arena};
	va_list arguments;
	va_start(arguments, format);
	buf_vprintf(&words, format, arguments);
	va_end(arguments);
	doc_span(doc, SPAN_WORDS, buf_str(&words));
}

const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

void doc_function(struct document *doc, struct str name, struct str owner)
{
	doc_span(doc, SPAN_NAME, name);
	if (owner.len > 0) {
		doc_words(doc, " (");
		doc_span(doc, SPAN_NAME, owner);
		doc_words(doc, ")");
	}
}

/* Most events have a plain name, which needs no marking as a profile's text. */
void doc_event(struct document *doc, struct str name)
{
	doc_span(doc, str_all(name, is_alnum) && name.len < 32 ? SPAN_WORDS : SPAN_TEXT, name);
}

void doc_delta_per_call(struct document *doc, struct sums sums, int64_t calls)
{
	double percent = 0;
	doc_words(doc, "%s", delta_each_text(sums.delta, calls).text);
	if (sums.delta != 0 && count_percent(sums.delta, sums.cost[BASE], &percent))
		doc_words(doc, " (%s)", percent_text(percent).text);
}

void doc_amount(struct document *doc, int64_t amount, bool is_exact)
{
	doc_words(doc, is_exact ? " %s" : " about %s",
	          (is_exact ? delta_each_text : estimate_each_text)(amount, doc->iterations).text);
}

void doc_table(struct document *doc, struct table table)
{
	doc_begin(doc, SECTION_ROWS, BLOCK_TABLE, NULL);
	doc->block->table = table;
	for (size_t i = 0; i < table.lines.len && doc->iterations > 0; i++)
		for (enum column column = 0; column < COLUMNS; column++)
			table.lines.at[i].cells[column].among = doc->iterations;
}

void doc_list(struct document *doc, enum block_kind kind, const char *label, const str_list *names)
{
	if (names->len > 0)
		doc_begin(doc, SECTION_SUMMARY, kind, label);
	for (size_t i = 0; i < names->len; i++)
		doc_span(doc, SPAN_ITEM, names->at[i]);
}

void doc_append(struct document *doc, const struct document *other)
{
	for (size_t s = 0; s < SECTIONS; s++)
		VEC_APPEND(doc->arena, doc->sections[s].blocks, other->sections[s].blocks);
}
