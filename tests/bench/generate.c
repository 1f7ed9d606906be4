/*
 * Writes a made-up profile.
 *
 *	generate KIND FUNCTIONS SIZE SIDE
 *
 * KIND is instr, callgrind, cachegrind, listing or one of those below. SIZE makes the profile
 * longer and adds no name; SIDE is 0 or 1. `collapsed` is a listing on one line. In `moved`, every
 * name has a long prefix, and is in another module on the other side. `edited` has SIZE lines to a
 * function, all in one file, and `patch` adds a line after each of them. `folded` has SIZE distinct
 * stacks, `wide` has one for each function, and `deep` has one of SIZE frames. `spread` is a patch
 * of FUNCTIONS files, and `spot` a profile that runs the one whose number is SIZE.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAME "engine::module%ld::Widget<alloc::vec::Vec<u8>, core::option::Option<u64>>::method%ld"

static long functions, size, side;

static long cost(long function, long line)
{
	return 1 + (function * 7 + line / 6 * 13) % 97 + (side == 1 && function % 10 == 0 ? 3 : 0);
}

static void callgrind(int by_instruction)
{
	long total = 0;
	printf("# callgrind format\nversion: 1\ncreator: callgrind-3.19.0\ncmd: ./made-up\npart: "
	       "1\n"
	       "positions: %s\nevents: Ir\n\nob=(1) /opt/made-up\n",
	       by_instruction ? "instr line" : "line");
	for (long f = 0; f < functions; f++)
		printf("fn=(%ld) " NAME "\n", f, f % 50, f);
	const char *here = by_instruction ? "* *" : "*";
	for (long f = 0; f < functions; f++) {
		printf("fl=(%ld) /src/module%ld.rs\nfn=(%ld)\n%s 0\n", f % 50, f % 50, f,
		       by_instruction ? "0x1000 10" : "10");
		for (long line = 0; line < size; line++) {
			printf("+%ld%s %ld\n", 1 + line * 5 % 7, by_instruction ? " 0" : "",
			       cost(f, line));
			total += cost(f, line);
			long callee = f + 1 + line / 40 % 3;
			if (line % 40 == 0 && callee < functions)
				printf("cfi=(%ld) /src/module%ld.rs\ncfn=(%ld)\ncalls=1 %s\n%s 1\n",
				       callee % 50, callee % 50, callee, here, here);
		}
	}
	printf("totals: %ld\n", total);
}

static void cachegrind(void)
{
	long total = 0;
	printf("desc: I1 cache: 32768 B, 64 B, 8-way associative\ncmd: ./made-up\nevents: Ir Dr "
	       "Dw\n");
	for (long f = 0; f < functions; f++) {
		printf("fl=/src/module%ld.rs\nfn=" NAME "\n", f % 50, f % 50, f);
		for (long line = 0; line < size; line++) {
			printf("%ld %ld 2 1\n", line, cost(f, line));
			total += cost(f, line);
		}
	}
	printf("summary: %ld %ld %ld\n", total, 2 * functions * size, functions * size);
}

static void listing(const char *line_end)
{
	static const char *const header[] = {
	        "Profile data file 'made-up'", "Events recorded: Ir", "Events shown: Ir",
	        "Event sort order: Ir",        "Thresholds: 100",     "Ir"};
	long each = 100 + side;
	for (size_t i = 0; i < sizeof header / sizeof *header; i++)
		printf("%s%s", header[i], line_end);
	printf("%ld (100.0%%) PROGRAM TOTALS%sIr file:function%s", each * functions * size,
	       line_end, line_end);
	for (long row = 0; row < functions * size; row++)
		printf("%ld (%5.2f%%) /src/lib.rs:" NAME " [/opt/made-up]%s", each,
		       100.0 / (double)(functions * size), row % functions % 50, row % functions,
		       line_end);
}

static void moved(void)
{
	printf("events: Ir\n");
	for (long f = 0; f < functions; f++)
		printf("fl=/%s/file%ld.rs\nfn=%s::Long%0*dPrefix::method%ld\n1 %ld\n",
		       side ? "new" : "old", f, side ? "new" : "old", (int)size, 0, f, cost(f, 0));
}

/* In the order of a walk, as sorting leaves them. Each function calls the same four. */
static void folded(void)
{
	enum {
		DEPTH = 10,
		BITS_A_LEVEL = 2
	};
	for (long stack = 0; stack < size; stack++) {
		printf("made-up;_start;__libc_start_main;main");
		long f = 0;
		for (int level = DEPTH - 1; level >= 0; level--) {
			f = (f * 5 + 1 + (stack >> level * BITS_A_LEVEL & 3)) % functions;
			printf(";engine::module%ld::Widget::method%ld", f % 50, f);
		}
		printf(" %ld\n", cost(f, stack));
	}
}

static void wide(void)
{
	for (long f = 0; f < functions; f++)
		printf("made-up;main;engine::module%ld::run;engine::module%ld::Widget::method%ld "
		       "%ld\n",
		       f / 1000, f / 1000, f, cost(f, 0));
}

static void deep(void)
{
	printf("main");
	for (long frame = 0; frame < size; frame++)
		printf(";method%ld", frame % functions);
	printf(" %ld\n", 1000 + side * 1000);
}

/* A hunk's edit is this many lines from the next, so that the two stay apart. */
enum {
	HUNK_SPACING = 20
};

static long line_before_hunk(long hunk, long of_side)
{
	return 1 + hunk * (HUNK_SPACING + of_side);
}

static void edited(void)
{
	long total = 0;
	printf("# callgrind format\nversion: 1\ncreator: callgrind-3.19.0\ncmd: ./made-up\n"
	       "events: Ir\n\nob=(1) /opt/made-up\nfl=(1) /work/src/big.c\n");
	for (long f = 0; f < functions; f++) {
		printf("fn=(%ld) function%ld\n", f, f);
		for (long hunk = f * size; hunk < (f + 1) * size; hunk++) {
			for (long added = 0; added <= side; added++) {
				long each = 1 + hunk % 97;
				printf("%ld %ld\n", line_before_hunk(hunk, side) + added, each);
				total += each;
			}
		}
	}
	printf("totals: %ld\n", total);
}

static void patch(void)
{
	printf("--- a/src/big.c\n+++ b/src/big.c\n");
	for (long hunk = 0; hunk < functions * size; hunk++)
		printf("@@ -%ld +%ld,2 @@\n \tbefore(%ld);\n+\tadded(%ld);\n",
		       line_before_hunk(hunk, 0), line_before_hunk(hunk, 1), hunk, hunk);
}

static void spot(void)
{
	printf("# callgrind format\nversion: 1\ncreator: callgrind-3.19.0\ncmd: ./made-up\n"
	       "events: Ir\n\nob=(1) /opt/made-up\nfl=(1) /work/src/file%ld.c\nfn=(1) function%ld\n"
	       "1 5000\n%stotals: %ld\n",
	       size, size, side ? "2 1000\n" : "", 5000 + side * 1000);
}

static void noise(void)
{
	for (long f = 0; f < functions; f++)
		printf("--- a/src/file%ld.c\n+++ b/src/file%ld.c\n@@ -1 +1,2 @@\n \tbefore(%ld);\n"
		       "+\tadded(%ld);\n",
		       f, f, f, f);
}

int main(int argc, char **argv)
{
	if (argc != 5)
		return 2;
	functions = strtol(argv[2], NULL, 10);
	size = strtol(argv[3], NULL, 10);
	side = strtol(argv[4], NULL, 10);
	if (strcmp(argv[1], "cachegrind") == 0)
		cachegrind();
	else if (strcmp(argv[1], "listing") == 0)
		listing("\n");
	else if (strcmp(argv[1], "collapsed") == 0)
		listing(" ");
	else if (strcmp(argv[1], "moved") == 0)
		moved();
	else if (strcmp(argv[1], "folded") == 0)
		folded();
	else if (strcmp(argv[1], "wide") == 0)
		wide();
	else if (strcmp(argv[1], "spot") == 0)
		spot();
	else if (strcmp(argv[1], "spread") == 0)
		noise();
	else if (strcmp(argv[1], "deep") == 0)
		deep();
	else if (strcmp(argv[1], "edited") == 0)
		edited();
	else if (strcmp(argv[1], "patch") == 0)
		patch();
	else
		callgrind(strcmp(argv[1], "instr") == 0);
	return 0;
}
