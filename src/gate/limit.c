/* A percentage is kept as a fraction of integers, so that no verdict depends on rounding. */
#include "gate/limit.h"

static bool parse_percentage(struct str text, struct limit *limit)
{
	bool in_fraction = false;
	bool has_digit = false;
	limit->denominator = 100;
	for (size_t i = 0; i < text.len; i++) {
		if (text.ptr[i] == '.' && !in_fraction) {
			in_fraction = true;
			continue;
		}
		if (!is_digit(text.ptr[i]) || limit->numerator > (INT64_MAX - 9) / 10 ||
		    limit->denominator > INT64_MAX / 10)
			return false;
		has_digit = true;
		limit->numerator = limit->numerator * 10 + (text.ptr[i] - '0');
		limit->denominator *= in_fraction ? 10 : 1;
	}
	return has_digit;
}

static bool parse_part(struct str part, struct limit *limit, bool *has_count)
{
	bool is_percentage = str_chop(&part, "%");
	bool *seen = is_percentage ? &limit->has_percentage : has_count;
	if (*seen)
		return false;
	*seen = true;
	if (is_percentage)
		return parse_percentage(part, limit);
	/* 0,500 is a decimal comma, not five hundred. */
	return !str_starts(part, "-") && !str_starts(part, "0,") &&
	       count_parse(part, &limit->count) == COUNT_OK;
}

bool limit_parse(const char *text, const char *option, struct limit *limit, struct diag *diag)
{
	*limit = (struct limit){.text = text};
	struct str rest = str_from(text);
	bool has_event = str_has(rest, "=");
	if (has_event)
		limit->event = str_trim(str_next_field(&rest, '='));
	bool has_count = false;
	bool has_two_parts = str_has(rest, "+");
	struct str first = str_trim(str_next_field(&rest, '+'));
	if ((!has_event || limit->event.len > 0) && parse_part(first, limit, &has_count) &&
	    (!has_two_parts || parse_part(str_trim(rest), limit, &has_count)))
		return true;
	if (str_has(first, ".") && parse_percentage(first, &(struct limit){0}))
		return fail(diag, "%s %s: a count is a whole number; did you mean %.*s%%?", option,
		            text, STR_ARG(first));
	return fail(diag,
	            "%s '%s': expected a percentage (2%%), a count (1000) or both (2%%+1000), "
	            "after EVENT= if it is for another event",
	            option, text);
}

struct limit limit_times(const struct limit *limit, int64_t iterations)
{
	struct limit all = *limit;
	if (iterations > 0)
		all.count = count_scale(limit->count, iterations, 1).whole;
	return all;
}

struct quotient limit_allowance(const struct limit *limit, int64_t base)
{
	struct quotient allowance = {0, true};
	if (limit->has_percentage)
		allowance = count_scale(count_abs(base), limit->numerator, limit->denominator);
	allowance.whole = count_add_clamped(allowance.whole, limit->count);
	return allowance;
}

const char *limit_size(const struct limit *limit)
{
	const char *equals = strchr(limit->text, '=');
	return equals != NULL ? equals + 1 : limit->text;
}

bool limit_is_above(const struct limit *limit, int64_t base, int64_t size)
{
	struct quotient allowance = limit_allowance(limit, base);
	return size < allowance.whole || (size == allowance.whole && !allowance.exact);
}
