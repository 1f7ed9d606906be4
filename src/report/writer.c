/* Puts sentences together from our words and an input's text, keeping the two apart. */
#include "writer.h"

void say_begin(struct writer *writer, enum section_name name, enum block_kind kind,
               const char *label)
{
	struct section *section = &writer->document.sections[name];
	VEC_PUSH(writer->document.arena, section->blocks,
	         (struct block){.kind = kind, .label = label});
	writer->block = &section->blocks.at[section->blocks.len - 1];
}

void say_span(struct writer *writer, enum span_kind kind, struct str text)
{
	VEC_PUSH(writer->document.arena, writer->block->spans,
	         (struct span){.kind = kind, .text = text});
}

void say(struct writer *writer, const char *format, ...)
{
	struct buf words = {.arena = writer->document.arena};
	va_list arguments;
	va_start(arguments, format);
	buf_vprintf(&words, format, arguments);
	va_end(arguments);
	say_span(writer, SPAN_WORDS, buf_str(&words));
}

const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

void say_function(struct writer *writer, struct str name, struct str owner)
{
	say_span(writer, SPAN_NAME, name);
	if (owner.len > 0) {
		say(writer, " (");
		say_span(writer, SPAN_NAME, owner);
		say(writer, ")");
	}
}

/* Most events have a plain name, which needs no marking as a profile's text. */
void say_event(struct writer *writer, struct str name)
{
	say_span(writer, str_all(name, is_alnum) && name.len < 32 ? SPAN_WORDS : SPAN_TEXT, name);
}

void say_delta(struct writer *writer, struct sums sums)
{
	double percent = 0;
	say(writer, "%s", delta_text(sums.delta).text);
	if (sums.delta != 0 && count_percent(sums.delta, sums.cost[BASE], &percent))
		say(writer, " (%s)", percent_text(percent).text);
}

void say_amount(struct writer *writer, int64_t amount, bool is_exact)
{
	say(writer, is_exact ? " %s" : " about %s",
	    (is_exact ? delta_text : estimate_text)(amount).text);
}
