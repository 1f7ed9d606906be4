/*
 * A cg_diff's rows begin with "-" too, and a patch of the source may stand beside a listing. So it
 * takes marked totals, a marked row inside a hunk, a context diff's "!", or one name that is both
 * removed and added.
 */
#include "text_diff.h"

#include "shape.h"

enum {
	MAX_REMOVED_BYTES = 4096
};

static bool is_range_part(char c)
{
	return is_digit(c) || c == ',';
}

/* "@@ -13,11 +13,11 @@", or a plain diff's "21,22c21,22". */
static bool starts_hunk(struct str line)
{
	size_t range = str_span(line, is_range_part);
	if (range == 0)
		return str_starts(line, "@@ ");
	struct str rest = str_skip(line, range + 1);
	char action = str_at(line, range);
	return (action == 'a' || action == 'c' || action == 'd') && is_digit(str_at(rest, 0)) &&
	       str_all(str_next_word(&rest), is_range_part);
}

/* They show a diff behind any margin, and also where its lines were joined. */
static bool has_marked_totals(struct str line)
{
	for (size_t at; (at = str_find(line, "PROGRAM TOTALS")) != NOT_FOUND;
	     line = str_skip(line, at + 1)) {
		struct str before = shape_before_totals(line);
		if (is_one_of(str_last(before), "+!<") && str_span_back(before, is_not_blank) == 1)
			return true;
	}
	return false;
}

bool text_diff_shows(struct text_diff *diff, struct str line)
{
	diff->in_hunk = diff->in_hunk && (line.len == 0 || is_one_of(line.ptr[0], " -+<>!\\"));
	line = str_trim(line);
	char mark = str_at(line, 0);
	if (is_digit(mark) && !starts_hunk(line)) /* for speed: most rows */
		return false;
	if (has_marked_totals(line))
		return true;
	diff->in_hunk = diff->in_hunk || starts_hunk(line);
	/* git diff --word-diff: "[-938,470-]{+1,203,492+} (100.0%)  PROGRAM TOTALS". */
	if (str_starts(line, "[-") && str_has(line, "-]{+") &&
	    (str_has(line, "%)") || str_has(line, "PROGRAM TOTALS")))
		return true;
	bool is_marked = mark == '+' || mark == '!' ||
	                 (diff->in_hunk ? is_one_of(mark, "-<>")
	                                : mark == '-' && diff->removed.len < MAX_REMOVED_BYTES);
	if (!is_marked || !shape_starts_row(str_skip(line, 1)))
		return false;
	struct str name = shape_after_amounts(str_skip(line, 1));
	bool is_row = str_has(line, "%)") || str_has(name, ":") || str_has(name, "PROGRAM TOTALS");
	if (!is_row || diff->in_hunk || mark == '!')
		return is_row;
	if (mark == '-') {
		buf_printf(&diff->removed, "%.*s\n", STR_ARG(name));
		return false;
	}
	for (struct str names = buf_str(&diff->removed); names.len > 0;)
		if (str_equal(str_next_field(&names, '\n'), name))
			return true;
	return false;
}

bool text_diff_refuse(const struct stream *stream, uint64_t line)
{
	return fail_at(stream->diag, stream->input->path, line,
	               "this is a text diff of two listings, which leaves rows out; give the two "
	               "listings themselves, as in 'cgdelta BASE CAND'");
}
