#include "../../src/report/fit.h"
#include "check.h"

static void test_look_alikes(void)
{
	struct str names[] = {STR("sort<std::vector<std::pair<int, Apple>>>(int, int, int)"),
	                      STR("sort<std::vector<std::pair<int, Mango>>>(int, int, int)"),
	                      STR("sort<std::vector<std::pair<int, Mango>>>(int, int, long)")};
	const size_t widths[] = {24, 24, 24};
	fit_names(&test_arena, names, widths, LENGTH(names));
	check(str_has(names[0], "Apple") && str_has(names[1], "Mango"),
	      "look-alikes show what differs");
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
	        {"/usr/include/bits/vector.h", 16, "..bits/vector.h"},
	        {"a_very_long_c_function_name", 14, "a_very_l..name"},
	        {"\xe6\x97\xa5\xe6\x9c\xac\xe8\xaa\x9e\xe3\x81\xae\xe5\x90\x8d\xe5\x89\x8d", 8,
	         "\xe6\x97\xa5\xe6\x9c\xac..\xe5\x89\x8d"},
	};
	for (size_t i = 0; i < LENGTH(cases); i++)
		check_text(fit_name(&test_arena, str_from(cases[i].name), cases[i].width),
		           cases[i].fitted, cases[i].name);
	check(text_columns(STR("e\xcc\x81\xe6\x97\xa5\xf0\x9f\x94\xa5")) == 5,
	      "marks take no column, and wide characters two");

	struct buf huge = text_new();
	buf_add_text(&huge, "void engine::Scheduler<");
	buf_repeat(&huge, "std::map<std::string, std::vector<int> >, ", 50);
	buf_add_text(&huge, "int>::dispatch(std::function<void (int)> const&)");
	check_text(fit_name(&test_arena, buf_str(&huge), 30), "Scheduler<..>::dispatch(..)",
	           "a name of 2,000 characters");
	test_look_alikes();
}
