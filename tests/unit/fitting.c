/* Scanning the brackets of names, fitting names to a width, and escaping them. */
#include "check.h"
#include "profile/shorten.h"
#include "profile/symbol.h"

static void test_scanning(void)
{
	static const struct {
		const char *piece;
		size_t before, after;
	} depths[] = {
	        {"f<a(b[c{", 0, 4},
	        {"}])>", 5, 1},
	        {")) (", 1, 1},
	        {"<fn() -> u8", 0, 1},
	        {"A::operator<<(", 0, 1},
	        {"A::operator>>=(", 2, 3},
	        {"A::operator->*()", 1, 1},
	        {"binary_operator<int", 0, 1},
	};
	for (size_t i = 0; i < LENGTH(depths); i++)
		check(symbol_depth_after(str_from(depths[i].piece), depths[i].before) ==
		              depths[i].after,
		      "%s leaves %zu brackets open", depths[i].piece, depths[i].after);
	check(symbol_group_length(STR("<a<b>>::c")) == 6 && symbol_group_length(STR("(a<b")) == 4,
	      "a group ends at its own bracket, or with the name");
	check(symbol_find_at_top(STR("<A as B>::C as D>"), " as ") == 11 &&
	              symbol_find_at_top(STR("[u8]>::f as"), " as") == 4,
	      "a search skips groups, and stays inside its own");
	bool is_cxx;
	check(symbol_path_start(STR("pair<a, b> (anonymous namespace)::f(a b)"), &is_cxx) == 11 &&
	              is_cxx,
	      "the path follows the return type");
}

static void test_escaping(void)
{
	static const char *const cases[][2] = {
	        {"\x7f\xc2\x9b", "\\x7f\\u009b"},
	        {"\xd8\x9c\xe2\x80\x8e\xe2\x80\x8f\xe2\x81\xa6\xe2\x81\xa9\xef\xbb\xbf",
	         "\\u061c\\u200e\\u200f\\u2066\\u2069\\ufeff"},
	        {"\xc0\x80\xf5", "\\xc0\\x80\\xf5"},
	        {"\xe0\x80\x80", "\\xe0\\x80\\x80"},
	        {"\xed\xa0\x80", "\\xed\\xa0\\x80"},
	        {"\xf4\x90\x80\x80", "\\xf4\\x90\\x80\\x80"},
	        {"a##b {closure#0}[", "a##b {closure#0}["},
	};
	for (size_t i = 0; i < LENGTH(cases); i++) {
		struct buf text = text_new();
		escape_text(&text, str_from(cases[i][0]));
		check_text(buf_str(&text), cases[i][1], "escaping");
	}
}

static void test_look_alikes(void)
{
	struct str names[] = {STR("sort<std::vector<std::pair<int, Apple>>>(int, int, int)"),
	                      STR("sort<std::vector<std::pair<int, Mango>>>(int, int, int)"),
	                      STR("sort<std::vector<std::pair<int, Mango>>>(int, int, long)")};
	const size_t widths[] = {24, 24, 24};
	shorten_names(&test_arena, names, widths, LENGTH(names));
	check(str_has(names[0], "Apple") && str_has(names[1], "Mango"),
	      "look-alikes show what differs");
	struct str same_word[] = {STR("sort<pair<pair<int, A>, A>>"),
	                          STR("sort<pair<pair<int, B>, A>>"),
	                          STR("sort<pair<pair<int, B>, B>>")};
	shorten_names(&test_arena, same_word, (const size_t[]){12, 12, 12}, LENGTH(same_word));
	check(str_ends(same_word[1], "[B]") && str_has(same_word[2], " [#") &&
	              text_columns(same_word[2]) <= 12,
	      "where the word is the same too, a checksum is shown");
	check(!str_equal(names[1], names[2]) && text_columns(names[2]) <= 24,
	      "no two rows look alike");
}

void test_fitting(void)
{
	static const struct {
		const char *name;
		size_t width;
		const char *fitted;
	} cases[] = {
	        {"app::conn::Conn::send", 21, "app::conn::Conn::send"},
	        {"app::conn::Conn::send", 20, "conn::Conn::send"},
	        {"app::conn::Conn::send", 10, "Conn::send"},
	        {"app::conn::Conn::send", 9, "..send"},
	        {"<app::io::File as app::codec::Read>::read", 22, "<File as Read>::read"},
	        {"<app::io::File as app::codec::Read>::read", 12, "File::read"},
	        {"app::parse_header::{{closure}}", 26, "parse_header::{{closure}}"},
	        {"void std::sort<std::pair<int, long>*>(std::pair<int, long>*) const", 18,
	         "sort<..>(..)"},
	        {"bool geo::operator<<Wide>(Wide const&, Wide const&)", 20, "operator<<Wide>(..)"},
	        {"a::b::<impl core::Fn<(u8, u16) -> u32> for F>::call", 24, "..call"},
	        {"std::vector<int> geo::Grid::operator->(long, long", 20, "Grid::operator->(..)"},
	        {"/usr/include/bits/vector.h", 16, "..bits/vector.h"},
	        {"a_very_long_c_function_name", 14, "a_very_l..name"},
	        {"\xe6\x97\xa5\xe6\x9c\xac\xe8\xaa\x9e\xe3\x81\xae\xe5\x90\x8d\xe5\x89\x8d", 8,
	         "\xe6\x97\xa5\xe6\x9c\xac..\xe5\x89\x8d"},
	};
	for (size_t i = 0; i < LENGTH(cases); i++)
		check_text(shorten_name(&test_arena, str_from(cases[i].name), cases[i].width),
		           cases[i].fitted, cases[i].name);
	check(text_columns(STR("e\xcc\x81\xe6\x97\xa5\xf0\x9f\x94\xa5")) == 5,
	      "marks take no column, and wide characters two");

	struct buf huge = text_new();
	buf_add_text(&huge, "void engine::Scheduler<");
	buf_repeat(&huge, "std::map<std::string, std::vector<int> >, ", 50);
	buf_add_text(&huge, "int>::dispatch(std::function<void (int)> const&)");
	check_text(shorten_name(&test_arena, buf_str(&huge), 30), "Scheduler<..>::dispatch(..)",
	           "a name of 2,000 characters");
	test_scanning();
	test_look_alikes();
	test_escaping();
}
