/* Runs every unit test. The exit status is 1 if a check failed. */
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

struct arena test_arena;
static bool has_failed;

bool check_at(const char *file, int line, bool holds, const char *format, ...)
{
	struct buf name = text_new();
	struct buf escaped = text_new();
	va_list arguments;
	va_start(arguments, format);
	buf_vprintf(&name, format, arguments);
	va_end(arguments);
	escape_text(&escaped, buf_str(&name));
	printf("%s %s:%d: %s\n", holds ? "ok" : "not ok", file, line, buf_terminated(&escaped));
	has_failed = has_failed || !holds;
	return holds;
}

void check_text_at(const char *file, int line, struct str got, const char *wanted, const char *name)
{
	if (!check_at(file, line, str_is(got, wanted), "%s gives %s", name, wanted))
		printf("# got %.*s\n", STR_ARG(got));
}

struct buf text_new(void)
{
	return (struct buf){.arena = &test_arena};
}

struct str file_text(const char *path)
{
	struct buf text = text_new();
	FILE *file = fopen(path, "rb");
	if (file == NULL) {
		perror(path);
		exit(2);
	}
	for (size_t got; (got = fread(buf_reserve(&text, BUFSIZ), 1, BUFSIZ, file)) > 0;)
		text.len += got;
	fclose(file);
	return buf_str(&text);
}

int main(void)
{
	/* So that a crash loses none of the lines before it. */
	setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
	test_counts();
	test_patterns();
	test_normalised_names();
	test_renames();
	test_locations();
	test_sites();
	test_cargo();
	test_fitting();
	test_causes();
	test_properties();
	test_sentences();
	test_graphs();
	test_flames();
	test_damage();
	test_cuts();
	arena_free(&test_arena);
	return has_failed ? 1 : 0;
}
