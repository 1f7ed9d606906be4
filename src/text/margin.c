#include "margin.h"

#include "shape.h"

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
	/* GitLab adds the stream: 01O for output, 01E for errors. */
	if (eat_form(line, "00O") || eat_form(line, "00E"))
		*line = str_skip(*line, 1);
	return true;
}

bool is_timestamp(struct str word)
{
	return str_at(word, strlen("0000-00-00")) == 'T' && eat_timestamp(&word);
}

static struct str without_timestamp(struct str line)
{
	if (eat_timestamp(&line))
		return line;
	/* `gh run view --log` puts the job and the step first. */
	struct str rest = line;
	str_next_field(&rest, '\t');
	str_next_field(&rest, '\t');
	return eat_timestamp(&rest) ? rest : line;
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
	for (size_t i = 0; is_one_of(str_at(line, i), "> "); i++)
		if (line.ptr[i] == '>')
			end = i + 1 + (str_at(line, i + 1) == ' ');
	return end;
}

static void learn(struct margin *margin, struct str text)
{
	if (text.len <= sizeof margin->text) {
		memcpy(margin->text, text.ptr, text.len);
		margin->len = text.len;
	}
}

struct str margin_remove(struct margin *margin, struct str line)
{
	static const char *const raw_starts[] = {
	        "# callgrind format", "version:", "desc:", "cmd:", "positions:", "event", NULL};
	line = without_timestamp(line);
	if (str_trim(line).len == 0)
		return line;
	if (margin->len > 0 && eat_margin(margin, &line))
		return without_timestamp(line);
	/* Quoted text that was wrapped afterwards has lines with no mark. */
	if (margin->text[0] != '>' || shape_starts_listing(line))
		margin->len = 0;

	size_t quoted = quotation_length(line);
	size_t rule = shape_find_rule(line);
	if (quoted > 0) {
		struct str rest = without_timestamp(str_skip(line, quoted));
		if (rule == NOT_FOUND && !str_starts_any(rest, raw_starts) &&
		    !shape_starts_listing(rest) && !str_has(rest, "file:function"))
			return line;
		learn(margin, str_head(line, quoted));
		return rest;
	}
	size_t indent = str_span(line, is_blank);
	if (rule != NOT_FOUND && (indent > 1 || line.ptr[0] == '\t')) {
		learn(margin, str_head(line, indent));
		return str_skip(line, indent);
	}
	/* This may be no margin but re-flowed text, so the line itself stays whole. */
	if (rule != NOT_FOUND && str_trim(str_head(line, rule)).len > 0 &&
	    shape_is_dashes(str_skip(line, rule)))
		learn(margin, str_head(line, rule));
	return line;
}
