/* Exact arithmetic. The large expected values were worked out with bc. */
#include "check.h"

static void test_allowances(void)
{
	static const struct {
		const char *limit;
		int64_t base, allowed;
		bool exact;
	} cases[] = {
	        {"1%", 10000, 100, true},
	        {"0.07%", 10000, 7, true},
	        {"0.29%", 10000, 29, true},
	        {".5%", 999, 4, false},
	        {"2%+1,000", 50, 1001, true},
	        {"1000+2%", 50, 1001, true},
	        {"7", UNKNOWN, 7, true},
	        {"1%", INT64_MAX, 92233720368547758, false},
	        {"99.999999999999%", INT64_MAX, 9223372036854683573, false},
	        {"100%", INT64_MAX, INT64_MAX, true},
	        {"300%+5", INT64_MAX, INT64_MAX, true},
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		struct diag diag = {.arena = &test_arena};
		struct limit limit;
		bool is_parsed = limit_parse(cases[i].limit, "limit", &limit, &diag);
		struct quotient got = limit_allowance(&limit, cases[i].base);
		check(is_parsed && got.whole == cases[i].allowed && got.exact == cases[i].exact,
		      "%s of %s", cases[i].limit, count_text(cases[i].base).text);
	}
	static const char *const wrong[] = {"",
	                                    "%",
	                                    "5%%",
	                                    "-1",
	                                    "1e3",
	                                    "nan%",
	                                    "1%+2%",
	                                    "1+2",
	                                    "1%+",
	                                    "=5",
	                                    "0,500",
	                                    "0.5",
	                                    "1.2.3%",
	                                    "99999999999999999999",
	                                    "0.00000000000000000001%"};
	for (size_t i = 0; i < LENGTH(wrong); i++) {
		struct diag diag = {.arena = &test_arena};
		struct limit limit;
		check(!limit_parse(wrong[i], "limit", &limit, &diag), "'%s' is no limit", wrong[i]);
	}
}

void test_counts(void)
{
	int64_t n = 0;
	check(count_parse(STR("-9,223,372,036,854,775,807"), &n) == COUNT_OK && n == -INT64_MAX,
	      "the smallest count");
	check(count_parse(STR("9223372036854775808"), &n) == COUNT_TOO_LARGE,
	      "one past the largest count");
	check(count_parse(STR("1,23"), &n) == COUNT_MALFORMED &&
	              count_parse(STR("1234,567"), &n) == COUNT_MALFORMED,
	      "commas stand between thousands");
	n = INT64_MAX;
	check(!count_add(&n, 1) && count_add(&n, -1) && n == INT64_MAX - 1,
	      "a sum stops at the largest count");
	check_text(str_from(delta_text(INT64_MAX).text), "+9,223,372,036,854,775,807",
	           "the largest delta");

	static const struct {
		double percent;
		const char *text;
	} percentages[] = {{0, "0%"},
	                   {250, "+250.00%"},
	                   {-0.889, "-0.89%"},
	                   {0.0063, "+0.006%"},
	                   {2116856.25, "+2,116,856%"},
	                   {-1e-9, "<0.001%"},
	                   {-99.999, "-99.99%"},
	                   {-100, "-100.00%"}};
	for (size_t i = 0; i < LENGTH(percentages); i++)
		check_text(str_from(percent_text(percentages[i].percent).text), percentages[i].text,
		           "a percentage");
	test_allowances();
}
