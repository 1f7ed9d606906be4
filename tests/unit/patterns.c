/* The expected values are what Perl's s/// gives. */
#include "check.h"

void test_patterns(void)
{
	static const struct {
		const char *rewrite, *text, *result;
	} cases[] = {
	        {"s/^T\\.\\d+_(\\w+)/gen_$1/", "T.345_step", "gen_step"},
	        {"s/(a)(b)?/\\1${2}$&/g", "aba", "ababaa"},
	        {"s/(a)/\\${x}${1}/", "a", "${x}a"},
	        {"s/A/x/", "banana", "banana"},
	        {"s/A/x/i", "banana", "bxnana"},
	        {"s/^a/x/g", "aaa", "xaa"},
	        {"s/x*/-/g", "ab", "-a-b-"},
	        {"s|/old/|/new/|", "/old/a.c", "/new/a.c"},
	        {"s/\\/old\\//\\//", "/old/a.c", "/a.c"},
	        {"s/[\\d\\-\\]]+/N/g", "a[1-2]b", "a[Nb"},
	        {"s/[^[:digit:]]\\s\\D//", "1a b2", "12"},
	        {"s/[\\.\\-]/_/g", "a.b-c", "a_b_c"},
	        {"s/\\<T\\>//", "f<T>", "f"},
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		struct diag diag = {.arena = &test_arena};
		pattern_list list = {0};
		struct buf text = text_new();
		struct buf spare = text_new();
		buf_add_text(&text, cases[i].text);
		pattern_add_rewrite(&list, cases[i].rewrite, "option", &diag);
		patterns_rewrite(&list, &text, &spare);
		check_text(diag.failed ? diag.error : buf_str(&text), cases[i].result,
		           cases[i].rewrite);
		patterns_free(&list);
	}
	static const char *const wrong[] = {
	        "a/b/c/", "sxaxbx",  "s/a",       "s/[a/b/",  "s/a/b",    "s//b/",    "s/a/b/x",
	        "s/(/b/", "s/a/$1/", "s/(?:a)//", "s/a+?/b/", "s/\\pL//", "s/[[:]/_/"};
	for (size_t i = 0; i < LENGTH(wrong); i++) {
		struct diag diag = {.arena = &test_arena};
		pattern_list list = {0};
		check(!pattern_add_rewrite(&list, wrong[i], "option", &diag), "%s is refused",
		      wrong[i]);
		patterns_free(&list);
	}
}
