/*
 * Guesses about one line of a listing, from its look alone. They need only be good enough to tell a
 * line that the script printed from the tail of a wrapped one, or from prose; rows.c does the real
 * parsing.
 */
#include "shape.h"

#include "labels.h"

enum {
	RULE_DASHES = 20 /* the scripts print 80, but wrapping may leave fewer on a line */
};

static bool is_dash(char c)
{
	return c == '-';
}

static bool is_count_part(char c)
{
	return is_digit(c) || c == ',';
}

static bool is_figure_part(char c)
{
	return is_count_part(c) || is_blank(c) || is_one_of(c, ".-()%");
}

static bool is_amount_part(char c)
{
	return is_count_part(c) || is_blank(c) || is_one_of(c, ".-()%*<>");
}

size_t shape_find_rule(struct str line)
{
	/* Every run that is long enough covers one of the bytes tried. */
	for (size_t at = RULE_DASHES - 1; at < line.len; at += RULE_DASHES) {
		if (!is_dash(line.ptr[at]))
			continue;
		size_t start = at - str_span_back(str_head(line, at), is_dash);
		if (str_span(str_skip(line, start), is_dash) >= RULE_DASHES)
			return start;
	}
	return NOT_FOUND;
}

bool shape_is_dashes(struct str line)
{
	line.len -= str_span_back(line, is_blank);
	return is_dash(str_last(line)) && str_all(str_trim(line), is_dash);
}

bool shape_ends_block(struct str text)
{
	return str_starts(text, "```") || str_starts(text, "~~~") || str_starts(text, "</") ||
	       str_starts(text, "=====");
}

bool shape_starts_row(struct str line)
{
	line = str_trim(line);
	if (str_eat(&line, "> ") || str_eat(&line, "< "))
		line = str_trim(line);
	if (str_starts(line, ". "))
		return true;
	str_eat(&line, "-");
	size_t count = is_digit(str_at(line, 0)) ? str_span(line, is_count_part) : 0;
	if (count == 0 || line.ptr[count - 1] == ',' || !is_blank(str_at(line, count)))
		return false;
	/*
	 * The tail of a wrapped name can start with a number too, as in "32 as T>". In a listed
	 * row, the count is followed by a wide gap, another count, a percentage or a file.
	 */
	struct str rest = str_skip(line, count + 1);
	struct str word = str_next_word(&(struct str){rest.ptr, rest.len});
	if (word.ptr != rest.ptr || is_digit(str_at(word, 0)))
		return true;
	if (str_starts(word, "("))
		return str_has(str_head(rest, 16), "%") || str_starts(word, "(n/a");
	return is_one_of(str_at(word, 0), "-./?") || (str_has(word, ":") && !str_starts(word, ">"));
}

static bool is_label_part(char c)
{
	return is_alnum(c) || c == ' ' || c == '-';
}

/* Anything like "Trigger: ", known to us or not. */
static bool starts_label(struct str line)
{
	size_t end = str_span(line, is_label_part);
	return is_upper(str_at(line, 0)) && end < 20 && str_at(line, end) == ':' &&
	       (end + 1 == line.len || is_blank(line.ptr[end + 1]));
}

bool shape_starts_record(struct str line)
{
	line = str_trim(line);
	return shape_starts_row(line) || str_starts(line, "-----") || str_starts(line, "-- ") ||
	       starts_label(line) || labels_start_listing(line) || shape_ends_block(line);
}

bool shape_is_only_counts(struct str line)
{
	/* Most lines start with counts, so their last byte settles it soonest. */
	return !is_alpha(str_last(line)) && str_last(line) != ']' && str_all(line, is_amount_part);
}

static bool is_percentage_part(char c)
{
	return is_digit(c) || c == '.' || c == '-';
}

bool shape_is_cut_between(struct str line, struct str next)
{
	struct str number = str_tail(line, str_span_back(line, is_percentage_part));
	bool is_open_percentage =
	        number.len > 0 && str_ends(str_trim(str_head(line, line.len - number.len)), "(");
	return shape_is_only_counts(line) &&
	       (is_open_percentage || is_one_of(str_at(next, 0), "%), "));
}

bool shape_is_flowed_between(struct str line, struct str next)
{
	struct str count = str_tail(line, str_span_back(line, is_count_part));
	bool ends_an_amount = str_ends(line, "%)") || str_ends(line, " 0") ||
	                      str_ends(line, " .") ||
	                      (count.len > 4 && count.ptr[count.len - 4] == ',');
	return ends_an_amount && shape_is_only_counts(line) &&
	       (is_alnum(str_at(next, 0)) || is_one_of(str_at(next, 0), "-/?(") ||
	        str_starts(next, ". "));
}

/* What make, GitHub Actions and GitLab print between the output of commands. */
static bool is_log_marker(struct str line)
{
	static const char *const starts[] = {
	        "::group::",   "::endgroup::", "::error ",   "::error::",      "::warning ",
	        "::warning::", "::notice ",    "::notice::", "section_start:", "section_end:",
	        "make[",       "**",           NULL};
	return str_starts_any(line, starts) &&
	       (!str_starts(line, "**") || is_alpha(str_at(line, 2)));
}

struct str shape_after_amounts(struct str line)
{
	return str_skip(line, str_span(line, is_amount_part));
}

struct str shape_before_totals(struct str line)
{
	size_t at = str_find(line, "PROGRAM TOTALS");
	struct str before = str_head(line, at != NOT_FOUND ? at : 0);
	struct str figures = str_tail(before, str_span_back(before, is_figure_part));
	return str_head(before, str_trim(figures).len > 0 ? before.len - figures.len : 0);
}

bool shape_is_ellipsis(struct str text)
{
	static const char *const starts[] = {"...",   "[...]",        "(...)", "[snip",
	                                     "<snip", "\xe2\x80\xa6", NULL};
	return str_starts_any(text, starts);
}

bool shape_is_prose(struct str line)
{
	static const char *const starts[] = {"$ ", "+ ", "#", "==", NULL};
	line = str_trim(line);
	if (str_starts_any(line, starts) || shape_is_ellipsis(line) || is_log_marker(line))
		return true;
	struct str first = str_next_word(&line);
	struct str second = str_next_word(&line);
	if (str_has(first, "@") && is_one_of(str_last(first), "$#")) /* a shell's prompt */
		return true;
	size_t letters = str_span(first, is_alpha);
	bool punctuated = letters + 1 == first.len && is_one_of(str_last(first), "!.,:?");
	if (letters == 0 || (letters < first.len && !punctuated))
		return false;
	/* A name can go on with "as T>" or "unsigned long", but not with three plain words. */
	return is_upper(first.ptr[0]) || str_last(first) == ':' ||
	       (str_all(second, is_alpha) && str_all(str_next_word(&line), is_alpha));
}

bool shape_surely_goes_on_a_name(struct str line)
{
	static const char *const starts[] = {"[/", "[./", "[../", "[?", "[clone", "const:", NULL};
	static const char *const qualifiers[] = {"const", "volatile", "&", "&&", NULL};
	struct str rest = line = str_trim(line);
	struct str first = str_next_word(&rest);
	if (shape_is_prose(line))
		return false;
	if (str_starts_any(line, starts) || str_is_any(first, qualifiers))
		return true;
	if (str_starts(line, "["))
		return rest.len == 0 && is_alpha(str_at(line, 1)) && str_has(line, "/") &&
		       str_last(line) == ']';
	/* A C++ function, after its return type. */
	struct str name = str_head(line, str_find_byte(line, '('));
	return name.len < line.len && !is_blank(str_last(name)) && !str_has(name, ": ") &&
	       !str_has(name, "/") && (name.len > 0 || str_starts(line, "(anonymous"));
}

bool shape_goes_on_a_name(struct str line)
{
	static const char *const starts[] = {"[/",    "[.",       "[?", "[clone",
	                                     "const", "volatile", "&",  NULL};
	struct str rest = line = str_trim(line);
	struct str first = str_next_word(&rest);
	return !shape_is_prose(line) &&
	       (str_starts_any(line, starts) || str_has(str_skip(line, 1), "(") ||
	        str_has(first, ":") || str_has(first, "/") ||
	        (str_starts(first, "[") && str_last(first) == ']' && rest.len == 0));
}

/* "...f [/lib/libc.so] 1,200 ( 3.0%)": a count follows an object, which ends a listed row. */
static bool has_count_after_object(struct str line)
{
	struct str object = str_skip(line, str_find(line, "[/"));
	struct str after = str_skip(object, str_find(object, "] "));
	return is_digit(str_at(after, 2)) && str_has(after, "%)");
}

/* "a.c:f 1,200 ( 3.0%) a.c:g": a percentage stands between two names. */
static bool has_percentage_between_names(struct str line)
{
	struct str after_name = str_skip(line, str_find_byte(line, ':'));
	size_t percent = str_find(after_name, "%) ");
	return percent != NOT_FOUND && str_has(str_skip(after_name, percent), ":");
}

bool shape_is_packed(struct str line, bool starts_row)
{
	size_t rule = shape_find_rule(line);
	if (rule != NOT_FOUND) { /* a rule has a line to itself */
		struct str after = str_skip(line, rule);
		after = str_skip(after, str_span(after, is_dash));
		return is_blank(str_at(after, 0)) && str_trim(after).len > 0;
	}
	return (!starts_row && labels_count(line) > 1) || has_count_after_object(line) ||
	       has_percentage_between_names(line);
}
