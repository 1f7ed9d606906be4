/*
 * A margin is what a log, a reply or an indented block puts before every line. Timestamps are known
 * by their form. Any other margin has to be learnt, since "> " may be a quotation or the start of a
 * cg_annotate row: we take it from a line whose true start we know, such as a rule, a first label
 * or the totals, and remove it for as long as the lines repeat it.
 */
#include "margin.h"

#include "../listing/labels.h"
#include "../listing/shape.h"

/* In a form, 0 stands for any digit. */
static bool eat_form(struct str *text, const char *form)
{
	size_t i = 0;
	for (; form[i] != '\0'; i++)
		if (form[i] == '0' ? !is_digit(str_at(*text, i)) : str_at(*text, i) != form[i])
			return false;
	*text = str_skip(*text, i);
	return true;
}

static bool eat_stream_mark(struct str *text)
{
	return eat_form(text, "00O") || eat_form(text, "00E");
}

static bool eat_timestamp(struct str *line)
{
	if (!is_digit(str_at(*line, 1)))
		return false;
	struct str rest = *line;
	bool bracketed = str_eat(&rest, "[");
	if (!eat_form(&rest, "0000-00-00T"))
		eat_form(&rest, "0000-00-00 ");
	if (!eat_form(&rest, "00:00:00"))
		return false;
	if (eat_form(&rest, ".0") || eat_form(&rest, ",0"))
		rest = str_skip(rest, str_span(rest, is_digit));
	if (!str_eat(&rest, "Z") && !eat_form(&rest, "+00:00"))
		eat_form(&rest, "-00:00");
	if ((bracketed && !str_eat(&rest, "]")) || (rest.len > 0 && !is_blank(rest.ptr[0])))
		return false;
	*line = str_skip(rest, 1);
	return true;
}

bool is_timestamp(struct str word)
{
	/* A bare time may be an argument of the command. */
	return (str_at(word, strlen("0000-00-00")) == 'T' || str_starts(word, "[")) &&
	       eat_timestamp(&word);
}

bool is_stream_mark(struct str word)
{
	return eat_stream_mark(&word) && word.len == 0;
}

static struct str without_timestamp(struct margin *margin, struct str line)
{
	struct str rest = line;
	if (!eat_timestamp(&rest)) {
		/* `gh run view --log` puts the job and the step first. */
		str_next_field(&rest, '\t');
		str_next_field(&rest, '\t');
		if (!eat_timestamp(&rest))
			return line;
	}
	/* A log marks every line or none: a lone "47E" is the tail of a mangled name. */
	bool may_have_stream = !margin->lacked_stream;
	struct str after_stream = rest;
	margin->lacked_stream = !eat_stream_mark(&after_stream);
	return may_have_stream && !margin->lacked_stream ? str_skip(after_stream, 1) : rest;
}

/* Numbers in a margin, such as elapsed times, may differ from line to line. */
static bool eat_margin(const struct margin *margin, struct str *line)
{
	struct str wanted = {margin->text, margin->len};
	struct str rest = *line;
	while (wanted.len > 0) {
		size_t digits = str_span(wanted, is_digit);
		if (rest.len == 0 && str_trim(wanted).len == 0)
			break;
		if (digits > 0 ? !is_digit(str_at(rest, 0)) : str_at(rest, 0) != wanted.ptr[0])
			return false;
		rest = str_skip(rest, digits > 0 ? str_span(rest, is_digit) : 1);
		wanted = str_skip(wanted, digits > 0 ? digits : 1);
	}
	*line = rest;
	return true;
}

static size_t quotation_length(struct str line)
{
	size_t end = 0;
	for (size_t i = 0; str_at(line, i) == ' ' || str_at(line, i) == '>'; i++)
		if (line.ptr[i] == '>')
			end = i + 1 + (str_at(line, i + 1) == ' ');
	return end;
}

void margin_start(struct margin *margin, struct str text)
{
	if (text.len <= sizeof margin->text) {
		memcpy(margin->text, text.ptr, text.len);
		margin->len = text.len;
		margin->has_unmarked_tails = false;
	}
}

/*
 * If a quoted listing was wrapped afterwards, the tails of its rows have no "> ". A ">" that starts
 * such a tail is no margin: it closes a template.
 */
static bool is_unmarked_tail(const struct margin *margin, struct str after_mark)
{
	return margin->has_unmarked_tails && margin->in_row && str_trim(after_mark).len > 0 &&
	       !shape_starts_record(after_mark) && !shape_is_prose(after_mark);
}

/* Whether this is surely the start of a line of a profile or a listing. */
static bool is_known_start(struct str text)
{
	text = gutter_remove(&(struct gutter){.has_seen_text = true}, text);
	return labels_start_profile(text) || labels_start_listing(text) ||
	       str_has(text, "file:function");
}

/* Learns a new margin if the line shows one, and returns the line without it. */
static struct str discover(struct margin *margin, struct str line)
{
	size_t quoted = quotation_length(line);
	size_t rule = shape_find_rule(line);
	/* An excerpt may begin at its totals. A word just before them is an event's name. */
	if (rule == NOT_FOUND && !is_digit(str_at(line, str_span(line, is_blank)))) {
		struct str before = shape_before_totals(line);
		if (before.len > 0 && !is_identifier(str_last(before))) {
			margin_start(margin,
			             str_head(line, before.len + is_blank(line.ptr[before.len])));
			return line;
		}
	}
	if (quoted > 0) {
		struct str rest = without_timestamp(margin, str_skip(line, quoted));
		if (rule == NOT_FOUND && !is_known_start(rest))
			return line;
		margin_start(margin, str_head(line, quoted));
		return rest;
	}
	if (rule == NOT_FOUND)
		return line;
	size_t indent = str_span(line, is_blank);
	if (indent > 1 || line.ptr[0] == '\t') {
		margin_start(margin, str_head(line, indent));
		return str_skip(line, indent);
	}
	/* Words before a rule may be no margin but re-flowed text, so this line stays whole. */
	if (rule > indent && shape_is_dashes(str_skip(line, rule)))
		margin_start(margin, str_head(line, rule));
	return line;
}

static struct str without_margin(struct margin *margin, struct str line)
{
	if (str_span_back(line, is_blank) == line.len) {
		margin->in_row = false;
		return line;
	}
	struct str inner = line;
	if (margin->len > 0 && eat_margin(margin, &inner)) {
		inner = without_timestamp(margin, inner);
		if (is_unmarked_tail(margin, inner))
			return line;
		margin->in_row = shape_starts_row(inner);
		return inner;
	}
	/* A line without the margin ends it, unless it may be the unmarked tail of a quoted one. */
	if (margin->text[0] != '>' || labels_start_listing(line))
		margin->len = 0;
	margin->has_unmarked_tails |=
	        shape_is_dashes(line) || (margin->in_row && !shape_is_prose(line));
	return discover(margin, line);
}

struct str margin_remove(struct margin *margin, struct str line)
{
	line = without_timestamp(margin, line);
	struct str unnumbered = gutter_remove(&margin->outer_numbers, line);
	if (unnumbered.len < line.len)
		return without_margin(margin, without_timestamp(margin, unnumbered));
	line = without_margin(margin, line);
	return margin->len > 0 ? gutter_remove(&margin->inner_numbers, line) : line;
}
