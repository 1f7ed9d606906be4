/* Lines in raw profiles: sites and their hosts, where functions begin, and where calls are made. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "check.h"
#include "profile/package.h"
#include "read/read.h"

#define CALLGRIND "creator: callgrind-3.19.0\n"
#define MAIN "events: Ir\nfl=a.c\nfn=main\n"

static struct reader reader_of(const char *text, bool keep_lines)
{
	struct diag *diag = NEW(&test_arena, struct diag, 1);
	diag->arena = &test_arena;
	struct reader reader;
	reader_start(&reader, &test_arena, diag, (struct read_options){.keep_lines = keep_lines});
	FILE *file = tmpfile();
	if (file == NULL || fputs(text, file) == EOF || fflush(file) != 0 ||
	    lseek(fileno(file), 0, SEEK_SET) != 0)
		abort();
	read_side(&reader, &(struct input){.fd = fileno(file), .path = "p"}, BASE);
	fclose(file);
	return reader;
}

static const char *name_of(const struct reader *reader, name_id id)
{
	return names_text(reader->pair->names, id).ptr;
}

/* Each as FILE:LINE[>CALLEE*CALLS][@HOST]=COSTS, or else the error. */
static struct str sites_of(const struct reader *reader)
{
	const struct profile *profile = &reader->pair->profiles[BASE];
	const struct entry *entries = profile->entries.at;
	if (reader->diag->failed)
		return reader->diag->error;
	struct buf text = text_new();
	buf_add_text(&text, profile->has_sites ? "" : "none");
	for (size_t i = 0; i < profile->sites.len; i++) {
		const struct site *site = &profile->sites.at[i];
		buf_printf(&text, "%s%s:%u", i > 0 ? " " : "",
		           name_of(reader, entries[site->entry].place.file), site->line);
		if (site->callee != NONE)
			buf_printf(&text, ">%s*%s",
			           name_of(reader, entries[site->callee].place.function),
			           count_text(site->calls).text);
		if (site->inlined_at_line != 0)
			buf_printf(&text, "@%s:%u", name_of(reader, site->inlined_at_file),
			           site->inlined_at_line);
		for (size_t event = 0; event < profile->events.len; event++)
			buf_printf(&text, "%s%s", event == 0 ? "=" : "/",
			           count_text(profile->events.at[event].site_costs[i]).text);
	}
	return buf_str(&text);
}

/* Each entry as NAME:FIRST_LINE, and then each call as >LINE, with a + if it has others. */
static struct str lines_of(const struct reader *reader)
{
	const struct profile *profile = &reader->pair->profiles[BASE];
	struct buf text = text_new();
	for (size_t i = 0; i < profile->entries.len; i++)
		buf_printf(&text, "%s%s:%u", i > 0 ? " " : "",
		           name_of(reader, profile->entries.at[i].place.function),
		           profile->entries.at[i].first_line);
	for (size_t i = 0; i < profile->calls.len; i++)
		buf_printf(&text, " >%u%s", profile->calls.at[i].line,
		           profile->calls.at[i].has_other_lines ? "+" : "");
	return buf_str(&text);
}

/* The same profile, with a tab after each cost line's first field: no fast way takes those. */
static const char *with_tabs(const char *profile)
{
	struct buf text = text_new();
	for (struct str rest = str_from(profile); rest.len > 0;) {
		struct str line = str_next_field(&rest, '\n');
		if (is_one_of(str_at(line, 0), "0123456789+-*")) {
			buf_add(&text, str_next_field(&line, ' '));
			buf_add_text(&text, "\t");
		}
		buf_add(&text, line);
		buf_add_text(&text, "\n");
	}
	return buf_terminated(&text);
}

struct example {
	const char *name, *profile, *wanted;
};

static void check_example(const struct example *example, bool keep_lines,
                          struct str (*describe)(const struct reader *))
{
	struct reader plain = reader_of(example->profile, keep_lines);
	struct reader tabbed = reader_of(with_tabs(example->profile), keep_lines);
	check_text(describe(&plain), example->wanted, example->name);
	check(str_is(describe(&tabbed), example->wanted), "%s, with tabs", example->name);
}

static const struct example positions[] = {
        {"relative lines", MAIN "10 1\n+2 2\n* 4\n-2 8\n+2 2\n+2 2\n10 1\n0x10 3\n+0xA 5\n",
         "a.c:10=10 a.c:12=8 a.c:14=2 a.c:16=3 a.c:26=5"},
        {"long steps", MAIN "40000 1\n1 2\n40000 1\n4294967295 4\n-1 8\n",
         "a.c:40000=2 a.c:1=2 a.c:4294967295=4 a.c:4294967294=8"},
        {"three positions",
         "positions: instr bb line\n" MAIN "0xA0 0xA0 7 1\n+3 * +1 2\n+9 +12 * 4\n",
         "a.c:7=1 a.c:8=6"},
        {"two events", "events: A B\nfl=a.c\nfn=f\n3 1 2\n* 4\n+1 0 8\n+1 0 0\n",
         "a.c:3=5/2 a.c:4=0/8"},
        {"Callgrind's calls and jumps",
         CALLGRIND MAIN "10 1\ncfn=f\ncalls=2 +30\n+1 50\n+2 2\njcnd=1/2 +9\n+5 \n+1 4\njump=1 "
                        "-9\n+5 \n+1 8\ntotals: 15\n",
         "a.c:10=1 a.c:11>f*2=50 a.c:12=2 a.c:13=4 a.c:14=8"},
        {"another writer's calls", MAIN "10 1\ncfn=f\ncalls=2 +30\n+1 50\n+2 2\n",
         "a.c:10=1 a.c:11>f*2=50 a.c:13=2"},
        {"repeated calls", MAIN "cfn=f\ncalls=2 1\n5 50\ncalls=0 1\n5 7\ncalls=1 1\n6 0\n",
         "a.c:5>f*2=57 a.c:6>f*1=0"},
        {"Cachegrind", "cmd: x\n" MAIN "3 1\n9 2\nfl=b.h\nfn=main\n3 4\nsummary: 7\n",
         "a.c:3=1 a.c:9=2 b.h:3=4"},
        {"parts with other events", MAIN "3 1\nevents: Dr Ir\nfl=a.c\nfn=main\n3 2 4\n",
         "a.c:3=5/2"},
        {"addresses alone", "positions: instr\n" MAIN "0x10 1\n", "none"},
        {"one part without lines", MAIN "3 1\nversion: 1\npositions: instr\n" MAIN "0x10 1\n",
         "none"},
        {"a line below 0", MAIN "3 1\n-4 1\n",
         "p:5: the position is not a line number from 0 to 4,294,967,295"},
        {"a line too high", MAIN "4294967296 1\n",
         "p:4: the position is not a line number from 0 to 4,294,967,295"},
        {"a line that is no number", MAIN "3x 1\n", "p:4: expected a position, found '3x'"},
};

static const struct example hosts[] = {
        {"hosts before", MAIN "5 1\nfi=/rustc/v\n9 2\nfe=a.c\n6 4\n0 8\nfi=/rustc/v\n9 16\n9 32\n",
         "a.c:5=1 /rustc/v:9@a.c:5=2 a.c:6=4 a.c:0@a.c:6=8 /rustc/v:9@a.c:6=48"},
        {"a host after",
         MAIN "0 1\nfi=/rustc/v\n9 2\ncfn=f\ncalls=3 1\n9 70\n8 4\n9 8\nfi=b.h\n6 16\n",
         "a.c:0@b.h:6=1 /rustc/v:9@b.h:6=10 /rustc/v:9>f*3@b.h:6=70 /rustc/v:8@b.h:6=4 b.h:6=16"},
        {"a host in another block", MAIN "5 1\nfn=f\n0 2\nfn=g\n7 4\nfn=h\n0 8\n",
         "a.c:5=1 a.c:0=2 a.c:7=4 a.c:0=8"},
};

static const struct example beginnings[] = {
        {"a call's target",
         CALLGRIND MAIN "10 1\n+2 1\ncfn=f\ncalls=1 +8\n* 5\nfn=f\n23 5\ntotals: 7\n",
         "main:10 f:20 >12"},
        {"a target after the block", MAIN "10 1\nfn=f\n3 1\ncfn=main\ncalls=1 8\n4 1\n",
         "main:8 f:3 >4"},
        {"a target of 0", MAIN "10 1\ncfn=f\ncalls=1 0 0\n11 5\nfn=f\n23 5\n", "main:10 f:23 >11"},
        {"ruby-prof's target", MAIN "10 1\ncfn=f\ncalls=1 11\n11 5\nfn=f\n23 5\n",
         "main:10 f:23 >11"},
        {"the dearest line, in sum",
         MAIN "cfn=f\ncalls=1 1\n5 4\ncalls=1 1\n6 5\ncalls=1 1\n7 9\ncalls=1 1\n6 5\n",
         "main:5 f:1 >6+"},
        {"the dearest line, first", MAIN "cfn=f\ncalls=1 1\n5 4\ncalls=1 1\n5 4\ncalls=1 1\n6 7\n",
         "main:5 f:1 >5+"},
        {"remembered steps",
         "positions: instr line\n" MAIN "0x10 9 1\n+1 +2 1\n+1 +2 1\n+1 7 1\n+1 +2 1\n+1 7 1\n+1 "
         "+2 1\ncfn=f\ncalls=1 0x90 +20\n* * 5\n",
         "main:9 f:29 >9"},
        {"no lines", "positions: instr\n" MAIN "16 1\ncfn=f\ncalls=1 64\n17 5\n", "main:0 f:0 >0"},
};

static void test_adoption(void)
{
	struct reader reader = reader_of("events: Ir\nfl=other.c\nfn=other\n1 1\n", true);
	struct reader other = reader_of(MAIN "5 1\n0 2\n", true);
	struct arena spare = {0};
	other.arena = &spare;
	reader_adopt(&reader, &other, BASE);
	check_text(sites_of(&reader), "a.c:5=1 a.c:0@a.c:5=2", "an adopted side");
}

static void test_library_paths(void)
{
	static const char *const libraries[] = {
	        UNKNOWN_TEXT,
	        "/usr/include/c++/12/bits/stl_vector.h",
	        "/opt/gcc/include/c++/14/vector",
	        "/rustc/0123abcd/library/core/src/cmp.rs",
	        "library/alloc/src/vec/mod.rs",
	        "/home/u/.cargo/registry/src/index/memchr-2.7.4/src/lib.rs",
	        "/usr/local/cargo/git/checkouts/a/src/lib.rs",
	        "/rust/deps/hashbrown-0.15.2/src/raw/mod.rs"};
	static const char *const programs[] = {
	        "src/lib.rs", "/usr/src/app/main.c", "/home/u/tool/include/tool.h",
	        "/home/u/mbedtls/library/aes.c", "/home/u/cargo/src/cargo/core/registry.rs"};
	for (size_t i = 0; i < LENGTH(libraries); i++)
		check(path_is_library(str_from(libraries[i])), "%s is a library's", libraries[i]);
	for (size_t i = 0; i < LENGTH(programs); i++)
		check(!path_is_library(str_from(programs[i])), "%s is the program's", programs[i]);
}

void test_sites(void)
{
	static const struct example unasked = {"lines not asked for", MAIN "3 1\n-4 1\n", "none"};
	for (size_t i = 0; i < LENGTH(positions); i++)
		check_example(&positions[i], true, sites_of);
	for (size_t i = 0; i < LENGTH(hosts); i++)
		check_example(&hosts[i], true, sites_of);
	for (size_t i = 0; i < LENGTH(beginnings); i++) {
		check_example(&beginnings[i], false, lines_of);
		check_example(&beginnings[i], true, lines_of);
	}
	check_example(&unasked, false, sites_of);
	test_adoption();
	test_library_paths();
}
