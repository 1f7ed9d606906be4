/*
 * Removes line numbers. Rows and cost lines start with numbers of their own, so a number's look
 * proves nothing. We learn the numbering from a line that cannot start with a count, such as a rule
 * or a first label, and from then on remove only numbers that continue it. Whatever numbers are
 * left over, listing/rows.c refuses as columns that no event accounts for.
 */
#include "gutter.h"

#include "../listing/labels.h"
#include "../listing/shape.h"

enum {
	MAX_DIGITS = 10
};

struct numbered_line {
	uint64_t number;
	char separator;
	struct str text;
};

/* bat draws its bar with a box character, U+2502. */
static bool eat_bar(struct str *text)
{
	struct str rest = str_skip(*text, str_span(*text, is_blank));
	if (!str_eat(&rest, "|") && !str_eat(&rest, "\xe2\x94\x82"))
		return false;
	*text = rest;
	return true;
}

static bool split_number(struct str line, struct numbered_line *split)
{
	line = str_skip(line, str_span(line, is_blank));
	size_t digits = str_span(line, is_digit);
	char after = str_at(line, digits);
	if (digits == 0 || digits > MAX_DIGITS || after == ',')
		return false;
	*split = (struct numbered_line){.separator = '\n', .text = str_skip(line, digits)};
	for (size_t i = 0; i < digits; i++)
		split->number = split->number * 10 + digit_value(line.ptr[i]);
	if (eat_bar(&split->text)) {
		split->separator = '|';
	} else if (split->text.len > 0) {
		split->separator = after;
		split->text = str_skip(split->text, 1);
	}
	return is_blank(split->separator) || is_one_of(split->separator, "\n|:.-");
}

/* A line that the profiler or script printed, and that no count can stand before. */
static bool is_landmark(struct str text)
{
	text = str_trim(text);
	if (str_at(text, 0) == '(') /* most rows, at their percentage */
		return false;
	bool is_heading = str_ends(text, " file:function") || str_ends(text, " function:file");
	return labels_start_profile(text) || labels_start_listing(text) ||
	       (is_heading && !str_has(text, "PROGRAM TOTALS"));
}

static bool continues(const struct gutter *gutter, const struct numbered_line *line)
{
	if (gutter->number == 0)
		return false;
	bool is_next = line->number == gutter->number + 1;
	/* An empty line may have lost its separator, and grep marks context lines with "-". */
	if (line->separator != gutter->separator)
		return is_next && (line->separator == '\n' ||
		                   (line->separator == '-' && gutter->separator == ':'));
	/* grep skips lines. Only these separators are sure enough to allow for that. */
	return is_next || (line->number > gutter->number && is_one_of(line->separator, "\t|:") &&
	                   (gutter->is_confirmed || line->separator != '\t'));
}

static bool starts_numbering(const struct numbered_line *line, bool is_first_text)
{
	if (line->number == 0 || line->separator == '-')
		return false;
	if (is_first_text && line->number == 1)
		return !str_has(line->text, "PROGRAM TOTALS") || !is_blank(line->separator) ||
		       line->separator == '\t';
	return is_landmark(line->text) ||
	       (shape_is_dashes(line->text) && shape_find_rule(line->text) != NOT_FOUND);
}

static struct str without_gap(const struct gutter *gutter, struct str text)
{
	return str_skip(text, str_span(str_head(text, gutter->gap), is_blank));
}

/* A line with no number may be the tail of a wrapped one, so it need not end the numbering. */
static struct str pass_unnumbered(struct gutter *gutter, struct str line)
{
	if (gutter->separator == '\n' || str_trim(line).len == 0 || shape_is_dashes(line))
		return line;
	if (gutter->separator == '|' && eat_bar(&line))
		return without_gap(gutter, line);
	if (!gutter->is_confirmed || is_landmark(line))
		gutter->number = 0;
	return line;
}

struct str gutter_remove(struct gutter *gutter, struct str line)
{
	/* bat's frame is drawn with U+2500, and names the file above the first line. */
	if (str_starts(line, "\xe2\x94\x80\xe2\x94\x80")) {
		*gutter = (struct gutter){0};
		return str_head(line, 0);
	}
	bool is_first_text = !gutter->has_seen_text;
	if (is_first_text) {
		struct str title = line;
		if (eat_bar(&title) && str_starts(title, " File: "))
			return str_head(line, 0);
		gutter->has_seen_text = str_trim(line).len > 0;
	}
	struct numbered_line split;
	bool has_number = split_number(line, &split);
	if (has_number && continues(gutter, &split)) {
		gutter->is_confirmed = true;
	} else if (has_number && starts_numbering(&split, is_first_text)) {
		gutter->separator = split.separator;
		gutter->gap = str_span(split.text, is_blank);
		gutter->is_confirmed = false;
	} else {
		return gutter->number > 0 ? pass_unnumbered(gutter, line) : line;
	}
	gutter->number = split.number;
	return without_gap(gutter, split.text);
}
