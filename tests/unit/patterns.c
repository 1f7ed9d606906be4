/* The expected values are what Perl's s/// gives. */
#include "check.h"

/* Where libc has no back-references, a pattern with one must be refused, and say why. */
static bool is_rightly_refused(const char *source, const struct diag *diag)
{
	regex_t regex;
	bool is_in_libc = false;
	if (regcomp(&regex, "(x)\\1", REG_EXTENDED) == 0) {
		is_in_libc = regexec(&regex, "xx", 0, NULL, 0) == 0;
		regfree(&regex);
	}
	return !is_in_libc && str_has(str_from(source), "\\1") &&
	       str_has(diag->error, "has no back-references");
}

/* A long text takes another way through the matcher, which must agree with the short one's. */
static void test_long_texts(void)
{
	static const struct {
		const char *search, *ending;
		bool matches;
	} cases[] = {{"std::.*alloc", "alloc", true},
	             {"std::.*alloc", "", false},
	             {"^x|end$", "end", true},
	             {"^x|end$", "endx", false},
	             {"(z)\\1", "zz", true},
	             {"(z)\\1", "zy", false},
	             {"f)x|g", "f)x", true},
	             {"f)x|g", "fx", false},
	             {"[)]y", ")y", true},
	             {"\\bnew", "renew", false}};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		struct diag diag = {.arena = &test_arena};
		pattern_list list = {0};
		struct buf text = text_new();
		buf_repeat(&text, "std::a, ", 100);
		buf_add_text(&text, cases[i].ending);
		buf_terminated(&text);
		bool is_taken = pattern_add_search(&list, cases[i].search, "option", &diag);
		check(is_taken ? pattern_matches(&list.at[0], buf_str(&text)) == cases[i].matches
		               : is_rightly_refused(cases[i].search, &diag),
		      "%s on a long text that ends in '%s'", cases[i].search, cases[i].ending);
		patterns_free(&list);
	}
}

/* The dash begins a word boundary only because of the match before it. */
static void test_boundary_in_a_long_text(void)
{
	struct diag diag = {.arena = &test_arena};
	pattern_list list = {0};
	struct buf text = text_new(), spare = text_new();
	buf_add_text(&text, "a-");
	buf_repeat(&text, ".", 300);
	pattern_add_rewrite(&list, "s/a|\\b-/X/g", "option", &diag);
	patterns_rewrite(&list, &text, &spare);
	check_text(str_head(buf_str(&text), 3), "XX.", "\\b after a match in a long text");
	patterns_free(&list);
}

void test_patterns(void)
{
	test_long_texts();
	test_boundary_in_a_long_text();
	static const struct {
		const char *rewrite, *text, *result;
	} cases[] = {
	        {"s/^T\\.\\d+_(\\w+)/gen_$1/", "T.345_step", "gen_step"},
	        {"s/(a)(b)?/\\1${2}$&/g", "aba", "ababaa"},
	        {"s/(a)/\\${x}${1}/", "a", "${x}a"},
	        {"s/\\b(\\w+)::\\1\\b/new $1/g", "n::Foo::Foo(A::AB)", "n::new Foo(A::AB)"},
	        {"s/(.*)::\\1/<$1>/", "a::b", "a<>b"},
	        {"s/(.)b+\\1$/<$1>/", "abbb", "a<b>"},
	        {"s/^(x)?\\1a|b/-/g", "abxxa", "a-xxa"},
	        {"s/(foo|ba{1,2}r)\\1{2,}/$1/i", "BaarbaaRBAARbar", "Baarbar"},
	        {"s/(a*)*b\\1/-/", "aab", "-"},
	        {"s/\\bfoo/X/g", "foofoo foo", "Xfoo X"},
	        {"s/\\b(\\w)/<$1>/g", "ab cd", "<a>b <c>d"},
	        {"s/\\b/|/g", "ab cd", "|ab| |cd|"},
	        {"s/a|\\b-/X/g", "a- -", "XX -"},
	        {"s/\\b(o)\\1/X/g", "oooo oo", "Xoo X"},
	        {"s/x*/-/g", "xax", "--a--"},
	        {"s/A/x/", "banana", "banana"},
	        {"s/A/x/i", "banana", "bxnana"},
	        {"s/^a/x/g", "aaa", "xaa"},
	        {"s/x*/-/g", "ab", "-a-b-"},
	        {"s|/old/|/new/|", "/old/a.c", "/new/a.c"},
	        {"s/\\/old\\//\\//", "/old/a.c", "/a.c"},
	        {"s/[\\d\\-\\]]+/N/g", "a[1-2]b", "a[Nb"},
	        {"s/[^[:digit:]]\\s\\D//", "1a b2", "12"},
	        {"s/[\\.\\-]/_/g", "a.b-c", "a_b_c"},
	        {"s/[\\^x]/_/g", "a^x", "a__"},
	        {"s/[\\^]/_/g", "a^x", "a_x"},
	        {"s/[\\^\\-]/_/g", "a^-", "a__"},
	        {"s/[^\\^]/_/g", "a^x", "_^_"},
	        {"s/[\\S]+/_/g", "a\xc3\xa9 S", "_ _"},
	        {"s/[^\\W_]/x/g", "a_-1", "x_-x"},
	        {"s/[\\w-x]/_/g", "a-`", "__`"},
	        {"s/[\\[.]/_/g", "a[.]", "a__]"},
	        {"s/[\\[-\\]]/_/g", "Z[\\]^", "Z___^"},
	        {"s/[]a]/_/g", "a]b", "__b"},
	        {"s/[\\t]/_/g", "t\t", "t_"},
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
		if (!is_rightly_refused(cases[i].rewrite, &diag))
			check_text(diag.failed ? diag.error : buf_str(&text), cases[i].result,
			           cases[i].rewrite);
		patterns_free(&list);
	}
	static const char *const wrong[] = {"a/b/c/",     "sxaxbx",    "s/a",      "s/[a/b/",
	                                    "s/a/b",      "s//b/",     "s/a/b/x",  "s/(/b/",
	                                    "s/a/$1/",    "s/(?:a)//", "s/a+?/b/", "s/\\pL//",
	                                    "s/[\\b]/_/", "s/[z-a]/_/"};
	for (size_t i = 0; i < LENGTH(wrong); i++) {
		struct diag diag = {.arena = &test_arena};
		pattern_list list = {0};
		check(!pattern_add_rewrite(&list, wrong[i], "option", &diag), "%s is refused",
		      wrong[i]);
		patterns_free(&list);
	}
}
