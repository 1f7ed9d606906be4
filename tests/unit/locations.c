/* Splitting a listed row's name into its file, function and object. */
#include "../../src/read/listing/location.h"
#include "check.h"

static struct str joined(bool is_found, struct location location)
{
	struct buf text = text_new();
	if (is_found)
		buf_printf(&text, "%.*s|%.*s|%.*s",
		           STR_ARG(location.file.len > 0 ? location.file : STR("")),
		           STR_ARG(location.function),
		           STR_ARG(location.object.len > 0 ? location.object : STR("")));
	return buf_str(&text);
}

void test_locations(void)
{
	static const char *const file_first[][2] = {
	        {"a.c:<[u8; 32] as T>::f", "a.c|<[u8; 32] as T>::f|"},
	        {"a.cc:operator[](int) [/lib/x.so]", "a.cc|operator[](int)|/lib/x.so"},
	        {"a.cc:f() [clone .isra.0]", "a.cc|f() [clone .isra.0]|"},
	        {UNKNOWN_TEXT ":::encrypt [" UNKNOWN_TEXT "]",
	         UNKNOWN_TEXT "|::encrypt|" UNKNOWN_TEXT},
	        {"../odd dir [v2]/a:b.cpp:odd() [/o [1]/app]",
	         "../odd dir [v2]/a:b.cpp|odd()|/o [1]/app"},
	        {"C:\\My Project\\win.cpp:f()", "C:\\My Project\\win.cpp|f()|"},
	        {"/usr/include/c++/12/new:std::a.b:c", "/usr/include/c++/12/new|std::a.b:c|"},
	        {"php:internal:php::strlen", "php:internal|php::strlen|"},
	        {"a.php(8) : eval()'d code:eval", "a.php(8) : eval()'d code|eval|"},
	        {"a.php(8) : eval()'d code(1) : eval()'d code:A::f",
	         "a.php(8) : eval()'d code(1) : eval()'d code|A::f|"},
	        {"a.c++:f", "a.c++|f|"},
	        {"more to come: soon", ""},
	};
	static const char *const function_first[][2] = {
	        {"geo::sum(int):a.cpp", "a.cpp|geo::sum(int)|"},
	        {"odd():/tmp/a:b.cpp", "/tmp/a:b.cpp|odd()|"},
	        {"f():C:\\win.cpp", "C:\\win.cpp|f()|"},
	        {"geo::sum:", "|geo::sum|"},
	        {"f:/a.c", "/a.c|f|"},
	        {"geo::f:/a.c", "/a.c|geo::f|"},
	        {"geo::su", ""},
	};
	static const char *const last_names[][2] = {
	        {"f Thanks (really)! 2 more", "f"},
	        {"<T as U>::f see above", "<T as U>::f"},
	        {"void A::f(int, long) const [clone .cold] Any ideas?",
	         "void A::f(int, long) const [clone .cold]"},
	        {"f(int)::{lambda()#1} a::b > thanks", "f(int)::{lambda()#1} a::b >"},
	        {"unsigned a::b", "unsigned a::b"},
	        {"operator new(unsigned long)", "operator new(unsigned long)"},
	};
	struct location location;
	for (size_t i = 0; i < LENGTH(file_first); i++) {
		bool is_found = location_file_first(str_from(file_first[i][0]), &location);
		check_text(joined(is_found, location), file_first[i][1], file_first[i][0]);
	}
	for (size_t i = 0; i < LENGTH(function_first); i++) {
		bool is_found = location_function_first(str_from(function_first[i][0]), &location);
		check_text(joined(is_found, location), function_first[i][1], function_first[i][0]);
	}
	for (size_t i = 0; i < LENGTH(last_names); i++)
		check_text(location_without_prose(str_from(last_names[i][0])), last_names[i][1],
		           last_names[i][0]);
}
