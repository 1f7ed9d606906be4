/* Arithmetic that must not round, and counts to and from text in any locale. */
#include "base/count.h"

#include <stdio.h>

struct quotient count_scale(int64_t n, int64_t numerator, int64_t denominator)
{
	/* Long multiplication by the bits of n, so that no wider integer type is needed. */
	uint64_t divisor = (uint64_t)denominator;
	int64_t step = numerator / denominator;
	uint64_t step_rest = (uint64_t)(numerator % denominator);
	int64_t whole = 0;
	uint64_t rest = 0;
	for (int bit = 62; bit >= 0; bit--) {
		whole = count_add_clamped(whole, whole);
		rest *= 2;
		if (rest >= divisor) {
			rest -= divisor;
			whole = count_add_clamped(whole, 1);
		}
		if ((n >> bit & 1) == 0)
			continue;
		whole = count_add_clamped(whole, step);
		rest += step_rest;
		if (rest >= divisor) {
			rest -= divisor;
			whole = count_add_clamped(whole, 1);
		}
	}
	return (struct quotient){whole, rest == 0};
}

enum count_syntax count_parse(struct str text, int64_t *count)
{
	bool negative = str_eat(&text, "-");
	if (!is_digit(str_at(text, 0)))
		return COUNT_MALFORMED;
	bool grouped = !str_all(text, is_digit);
	bool fits = true;
	int64_t value = 0;
	for (size_t i = 0; i < text.len; i++) {
		bool comma_due = grouped && (text.len - i) % 4 == 0;
		if (comma_due ? text.ptr[i] != ',' : !is_digit(text.ptr[i]))
			return COUNT_MALFORMED;
		if (comma_due)
			continue;
		int digit = text.ptr[i] - '0';
		fits = fits && (value < INT64_MAX / 10 || value <= (INT64_MAX - digit) / 10);
		if (fits)
			value = value * 10 + digit;
	}
	*count = negative ? -value : value;
	return fits ? COUNT_OK : COUNT_TOO_LARGE;
}

static struct figure grouped_text(int64_t n, bool with_plus)
{
	char reversed[sizeof(struct figure)];
	size_t len = 0;
	int64_t rest = count_abs(n);
	do {
		if (len % 4 == 3)
			reversed[len++] = ',';
		reversed[len++] = (char)('0' + rest % 10);
		rest /= 10;
	} while (rest > 0);
	if (n < 0 || (n > 0 && with_plus))
		reversed[len++] = n < 0 ? '-' : '+';
	struct figure figure = {{0}};
	for (size_t i = 0; i < len; i++)
		figure.text[i] = reversed[len - 1 - i];
	return figure;
}

struct figure count_text(int64_t n)
{
	return n == UNKNOWN ? (struct figure){"?"} : grouped_text(n, false);
}

struct figure delta_text(int64_t n)
{
	return n == UNKNOWN ? (struct figure){"?"} : grouped_text(n, true);
}

bool count_percent(int64_t delta, int64_t base, double *percent)
{
	if (delta == UNKNOWN || base == UNKNOWN || (base == 0 && delta != 0))
		return false;
	*percent = delta == 0 ? 0 : 100 * (double)delta / (double)count_abs(base);
	return true;
}

struct figure percent_text(double percent)
{
	struct figure figure = {"0%"};
	double size = magnitude(percent);
	char sign = percent < 0 ? '-' : '+';
	if (percent > -100 && percent < -99.99)
		size = 99.99;
	if (size >= 1e18)
		snprintf(figure.text, sizeof figure.text, "%c%.0f%%", sign, size);
	else if (size >= 1000)
		snprintf(figure.text, sizeof figure.text, "%c%.24s%%", sign,
		         count_text((int64_t)(size + 0.5)).text);
	else if (size >= 0.001)
		snprintf(figure.text, sizeof figure.text, "%c%.*f%%", sign, size >= 0.01 ? 2 : 3,
		         size);
	else if (size > 0)
		figure = (struct figure){"<0.001%"};
	return figure;
}

int64_t count_precision(int64_t n)
{
	int64_t unit = 1;
	while (count_abs(n) / unit >= 100)
		unit *= 10;
	return unit;
}

int64_t count_to_nearest(int64_t n, int64_t unit)
{
	int64_t size = count_add_clamped(count_abs(n), unit / 2) / unit * unit;
	return n < 0 ? -size : size;
}

int64_t count_each_precision(int64_t n, int64_t among)
{
	return among > 1 && count_abs(n) / among >= 10 ? count_precision(n / among) * among
	                                               : count_precision(n);
}

struct figure estimate_each_text(int64_t n, int64_t among)
{
	return delta_each_text(
	        n == UNKNOWN ? n : count_to_nearest(n, count_each_precision(n, among)), among);
}

struct figure count_each_text(int64_t n, int64_t among)
{
	if (among <= 1 || n % among == 0)
		return count_text(n / count_max(among, 1));
	double each = (double)n / (double)among;
	if (magnitude(each) < 0.005)
		return (struct figure){"<0.01"};
	struct figure figure = count_text(count_round(each));
	double fraction = magnitude(each - (double)count_round(each));
	if (magnitude(each) < 1000 && (magnitude(each) < 0.5 || fraction >= 0.005))
		snprintf(figure.text, sizeof figure.text, magnitude(each) < 1 ? "%.2f" : "%.1f",
		         each);
	return figure;
}

struct figure delta_each_text(int64_t n, int64_t among)
{
	struct figure figure, each = count_each_text(n, among);
	snprintf(figure.text, sizeof figure.text, "%s%.30s",
	         n > 0 && each.text[0] != '<' ? "+" : "", each.text);
	return among > 1 ? figure : delta_text(n);
}
