/* Call graphs small enough to work out by hand. */
#include "check.h"

/*
 * Functions are separated by semicolons. Each is its name, its own cost, and then callee, calls and
 * cost for each call that it makes: "main 10 f 2 90; f 90".
 */
static struct str profile(const char *functions)
{
	struct buf text = text_new();
	buf_add_text(&text, "events: Ir\n");
	for (struct str rest = str_from(functions); rest.len > 0;) {
		struct str words = str_next_field(&rest, ';');
		for (size_t i = 0; str_trim(words).len > 0; i++) {
			struct str word = str_next_word(&words);
			const char *key = i == 0       ? "fn="
			                  : i % 3 == 1 ? "1 "
			                  : i % 3 == 2 ? "cfn="
			                               : "calls=";
			buf_printf(&text, "%s%.*s\n", key, STR_ARG(word));
		}
	}
	return buf_str(&text);
}

static const struct {
	const char *what, *base, *cand, *found;
} cases[] = {
        {"a slower leaf", "main 10 f 1 1000; f 100 g 10 900; g 900",
         "main 10 f 1 1900; f 100 g 10 1800; g 1800", "g +900"},
        {"a callee called more", "main 10 f 1 1000; f 100 g 10 900; g 900",
         "main 10 f 1 1900; f 100 g 20 1800; g 1800", "f +900"},
        {"a new callee", "main 10 f 1 100; f 100", "main 10 f 1 1000; f 100 g 1 900; g 900",
         "f +900"},
        {"a slower leaf with two callers",
         "main 0 a 1 100 b 1 100; a 0 g 1 100; b 0 g 1 100; g 200",
         "main 0 a 1 300 b 1 300; a 0 g 1 300; b 0 g 1 300; g 600", "g +400"},
        {"a regression and an improvement", "main 10 f 1 500 g 1 500; f 500; g 500",
         "main 10 f 1 900 g 1 200; f 900; g 200", "f +400 g -300"},
        {"a larger copy", "main 10 f 1 1000; f 100 memcpy 1 900; memcpy 900",
         "main 10 f 1 9100; f 100 memcpy 1 9000; memcpy 9000", "f +8,100"},
        {"a C++ namespace called core", "main 10 core::f() 1 900; core::f() 900",
         "main 10 core::f() 1 1900; core::f() 1900", "core::f() +1,000"},
        {"a slower callback", "main 10 std::sort 1 1000; std::sort 500 less 50 500; less 500",
         "main 10 std::sort 1 1500; std::sort 500 less 50 1000; less 1000", "less +500"},
        {"a library's jitter", "main 10 __strcmp_avx2 100 2000; __strcmp_avx2 2000",
         "main 10 __strcmp_avx2 100 4000; __strcmp_avx2 4000", ""},
        {"start-up noise", "_dl_start 900; main 100", "_dl_start 1900; main 100", ""},
        {"noise", "main 1000000 f 1 500; f 500", "main 1000000 f 1 550; f 550", ""},
        {"a diffuse change", "a 10; b 10; c 10; d 10; e 10; f 10; g 10; h 10; i 10",
         "a 12; b 12; c 12; d 12; e 12; f 12; g 12; h 12; i 12", ""},
        {"work in a cycle",
         "main 0 a 1 300; a 50 b 1 250; b 50 a'2 1 200; a'2 100 b'2 2 200; b'2 100 a'2 1 100",
         "main 0 a 1 600; a 50 b 1 550; b 150 a'2 1 400; a'2 100 b'2 2 500; b'2 300 a'2 1 200",
         "b +300"},
        {"a cycle entered twice as often",
         "main 1 a 1 300; a 50 b 1 250; b 50 a'2 1 200; a'2 100 b'2 2 200; b'2 100 a'2 1 100",
         "main 2 a 2 600; a 100 b 2 500; b 100 a'2 2 400; a'2 200 b'2 4 400; b'2 200 a'2 2 200",
         "main +301"},
        {"a slower function under a new adaptor",
         "main 10 core::fold 1 1000; core::fold 100 f 10 900; f 900",
         "main 10 core::map 1 1900; core::map 100 f 10 1800; f 1800", "f +900"},
        {"a closure inlined into a generic", "main 10 core::fold 1 10000; core::fold 10000",
         "main 10 core::fold 1 11000; core::fold 11000", "main +1,000"},
        {"inlining", "main 0 f 1 1100; f 100 g 10 1000; g 1000", "main 0 f 1 900; f 900",
         "g -200 inlined:g -200"},
        {"inlining undone", "main 0 f 1 900; f 900", "main 0 f 1 1100; f 100 g 10 1000; g 1000",
         "g +200 apart:g +200"},
        {"inlining into two callers, which take over its calls",
         "main 0 a 1 1000 b 1 2000; a 100 g 10 900; b 200 g 20 1800; g 2100 h 30 600; h 600",
         "main 0 a 1 900 b 1 1800; a 700 h 10 200; b 1400 h 20 400; h 600",
         "g -300 inlined:g -300"},
        {"a callee that went with its calls",
         "main 0 f 1 3100 h 1 5; f 100 g 10 3000; g 1000 h 10 2000; h 2005",
         "main 0 f 1 900 h 1 5; f 900; h 5", "f -2,200"},
        {"a caller that was rewritten", "main 0 f 1 1100; f 100 g 10 1000; g 1000",
         "main 0 f 1 2900; f 900 h 10 2000; h 2000", "f +1,800"},
        {"two inlinings, one of a library's function",
         "main 0 a 1 1100 b 1 2100; a 100 core::g 10 1000; core::g 1000; b 100 h 10 2000; h 2000",
         "main 0 a 1 900 b 1 1700; a 900; b 1700",
         "h -400 a -200 inlined:h -400 inlined:core::g -200"},
        {"a small change in a large function", "main 1000000", "main 1000090", ""},
        {"a larger change in it", "main 1000000", "main 1002000", "main +2,000"},
        {"a ripple beside a regression", "main 10 f 1 500 g 1 500; f 500; g 500",
         "main 10 f 1 9500 g 1 600; f 9500; g 600", "f +9,000"},
        {"a callee that only vanished", "main 0 f 1 1100; f 100 g 10 1000; g 1000",
         "main 0 f 1 90; f 90", "f -1,010"},
        {"a removed call to the C library", "main 0 f 1 1100; f 100 memcpy 10 1000; memcpy 1000",
         "main 0 f 1 900; f 900", "f -200"},
        {"a tiny function that one caller dropped", "main 0 a 1 2200; a 1000 g 100 1200; g 1200",
         "main 0 a 1 800; a 800", "a -1,400"},
        {"a function that grew too large to be inlined", "main 0 f 1 1500; f 1000 h 10 500; h 500",
         "main 0 f 1 9400; f 900 g 10 8500; g 8000 h 10 500; h 500", "g +7,900 apart:g +7,900"},
        {"a new callee that took nothing over", "main 0 f 1 1500; f 1000 h 10 500; h 500",
         "main 0 f 1 9400; f 900 g 10 8000 h 10 500; g 8000; h 500", "f +7,900"},
        {"a renamed caller and callee", "main 5 old 2 90; old 50 aux 4 40; aux 40",
         "main 5 new 2 90; new 50 help 4 40; help 40", ""},
};

static void test_inclusive_costs(void)
{
	/* a calls b calls a calls b, with and without marks on the inner two. */
	struct str marked = profile(
	        "main 7 a 1 1111; a 1 b 1 1110; b 10 a'2 1 1100; a'2 100 b'2 1 1000; b'2 1000");
	struct str unmarked = profile("main 7 a 1 1111; a 101 b 2 2110; b 1010 a 1 1100");
	struct trial *trial = trial_run(marked, unmarked, "--inclusive -a");
	const struct row *a = trial_row(trial, "a");
	const struct row *b = trial_row(trial, "b");
	check(a != NULL && b != NULL && a->cost[BASE] == 1111 && b->cost[BASE] == 1110,
	      "marked recursion counts once");
	check(a != NULL && b != NULL && a->cost[CAND] == 1111 && b->cost[CAND] == 1111,
	      "unmarked recursion stops at the cycle's cost");
	trial_free(trial);
}

static void check_report(const char *base, const char *cand, const char *options,
                         const char *wanted)
{
	struct trial *trial = trial_run(profile(base), profile(cand), options);
	check(str_has(trial->has_report ? buf_str(&trial->report) : trial->diag.error, wanted),
	      "%s says %s", options, wanted);
	trial_free(trial);
}

static void test_reports(void)
{
	const char *apart = "main 0 a 1 1000 b 1 2000; a 100 core::g 10 900; b 200 core::g 20 "
	                    "1800; core::g 2700";
	const char *joined = "main 0 a 1 900 b 1 1800; a 900; b 1800";
	check_report(apart, joined, "",
	             "moved: core::g is now inlined into b and 1 more, for a net of about -300");
	check_report(joined, apart, "-fmarkdown", "**Moved:** `core::g` is now split out of `b`");
	check_report(
	        apart, joined, "-fjson",
	        "\"caller\": \"b\", \"inlined_in\": \"cand\", \"net\": -300, \"doubtful\": false}");
	apart = "main 0 f 1 1100; f 100 g 10 1000; g 1000";
	check_report(apart, "main 0 f 1 900; f 900", "",
	             "cause: g about -200\n  now inlined into f\n  -1,000  in its own code\n"
	             "  +800    in its caller\n  via main > f\n");
	check_report(apart, "main 0 f 1 3100; f 100 g 20 3000; g 3000", "",
	             "called more, more per call  g");
	check_report(apart, "main 0 f 1 200; f 100 g 1 100; g 100", "",
	             "-900  in 9 fewer calls to g");
	check_report(apart, "main 0 f 1 1200; f 100 g 11 1100; g 1100", "--explain main",
	             "+100                          (from no one caller)");
	check_report("main 0 a 1 100 b 1 100 c 1 100; a 0 g 1 100; b 0 g 1 100; c 0 g 1 100; g 300",
	             "main 0 a 1 200 b 1 200 c 1 200; a 0 g 1 200; b 0 g 1 200; c 0 g 1 200; g 600",
	             "", "via main > a, among others");
	/* f costs 200 a call instead of 100. Its 2 added calls, at 200 each, are main's doing. */
	check_report("main 0 f 10 1000; f 1000", "main 0 f 12 2400; f 2400", "",
	             "cause: f about +1,000\n  +1,400  in its own code\n"
	             "  -400    counted for its callers, which make 2 more calls\n");
	/* f is entered again through both a and b, for 10 and 20. */
	check_report("main 1",
	             "main 1 f 1 37; f 1 a 1 12 b 1 24; a 2 f'2 1 10; b 4 f'2 1 20; f'2 30",
	             "--explain f -fjson", "\"delta\": 37, \"self\": 31, \"overlap\": 30");
	const char *many = "m 0 x1 1 1 x2 1 1 x3 1 1 x4 1 1 x5 1 1 x6 1 1 x7 1 1 x8 1 1 x9 1 1 xa "
	                   "1 1 xb 1 1 xc 1 1 xd 1 1";
	check_report("m 0", many, "--explain m", "   +1                          (1 more)");
	check_report("m 0", many, "--explain x", "matches 13 functions");
}

/* A function that is only a callee has no row, so later rows are not at their functions' numbers.
 */
static void test_suspects(void)
{
	static const char *const callers[] = {"fn=a\n1 5\n", "fn=a\n1 5\ncfn=b\ncalls=1 1\n1 0\n"};
	struct str patch = STR("--- a/x.c\n+++ b/x.c\n@@ -20 +20 @@\n-fill(1);\n+fill(10);\n");
	for (size_t i = 0; i < LENGTH(callers); i++) {
		struct buf sides[SIDES] = {text_new(), text_new()};
		for (int side = 0; side < SIDES; side++)
			buf_printf(&sides[side], "events: Ir\nfl=x.c\n%sfn=f\n20 %d\nfn=g\n90 %d\n",
			           callers[i], side == BASE ? 100 : 1000, side == BASE ? 50 : 70);
		struct trial *trial =
		        trial_run_patched(buf_str(&sides[BASE]), buf_str(&sides[CAND]), patch, "");
		const struct blame *blame = &trial->analysis.blame;
		double weight = 0;
		for (size_t s = 0; s < blame->suspects.len; s++)
			weight += blame->suspects.at[s].weight;
		/* The edit has all of f's 900, and none of g's 20. */
		check(count_round(weight) == 900, "an edit is weighed by its own function, %s",
		      i == 0 ? "when every function has a row" : "after a function that has none");
		trial_free(trial);
	}
}

static void test_deep_chain(void)
{
	enum {
		DEPTH = 100000
	};
	struct buf sides[SIDES] = {text_new(), text_new()};
	for (int side = 0; side < SIDES; side++) {
		int leaf = side == BASE ? 10 : 90000;
		buf_add_text(&sides[side], "events: Ir\n");
		for (int i = 0; i < DEPTH; i++)
			buf_printf(&sides[side], "fn=f%d\n1 1\ncfn=f%d\ncalls=1 1\n1 %d\n", i,
			           i + 1, DEPTH - 1 - i + leaf);
		buf_printf(&sides[side], "fn=f%d\n1 %d\n", DEPTH, leaf);
	}
	struct trial *trial = trial_run(buf_str(&sides[BASE]), buf_str(&sides[CAND]), "");
	check(str_has(buf_str(&trial->report),
	              "cause: f100000 +89,990 in its own code\n  via f0 > (99,996 more) > f99997"),
	      "a chain 100,000 calls deep");
	trial_free(trial);
}

static bool parts_add_up(const struct blame *blame)
{
	for (size_t c = 0; c < blame->causes.len; c++) {
		const struct finding *cause = &blame->causes.at[c];
		int64_t sum = 0;
		for (size_t i = 0; i < cause->parts.len; i++)
			sum += cause->parts.at[i].amount;
		if (sum != cause->amount || (c > 0 && count_abs(sum) > count_abs(cause[-1].amount)))
			return false;
	}
	return true;
}

void test_causes(void)
{
	for (size_t i = 0; i < LENGTH(cases); i++) {
		struct trial *trial = trial_run(profile(cases[i].base), profile(cases[i].cand), "");
		const struct blame *blame = &trial->analysis.blame;
		struct buf found = text_new();
		for (size_t c = 0; c < blame->causes.len; c++)
			buf_printf(&found, " %s %s", blame->causes.at[c].function->name.ptr,
			           delta_text(blame->causes.at[c].delta).text);
		for (size_t c = 0; c < blame->inlinings.len; c++) {
			const struct inlining *inlining = &blame->inlinings.at[c];
			buf_printf(&found, " %s:%s %s", inlining->is_inlined ? "inlined" : "apart",
			           inlining->callee->name.ptr, delta_text(inlining->net).text);
		}
		check_text(trial->has_report ? str_trim(buf_str(&found)) : trial->diag.error,
		           cases[i].found, cases[i].what);
		if (blame->causes.len > 0)
			check(parts_add_up(blame), "%s: the parts add up, the largest cause first",
			      cases[i].what);
		if (i + 1 == LENGTH(cases))
			check(trial->analysis.report.view.renamed.count == 2,
			      "the graph shows both renames");
		trial_free(trial);
	}
	test_inclusive_costs();
	test_reports();
	test_suspects();
	test_deep_chain();
}
