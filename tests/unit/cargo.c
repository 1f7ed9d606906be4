/* What is asked of Cargo and Criterion, and what is made of their answers. */
#include <stdlib.h>

#include "../../src/record/bench/harness.h"
#include "base/words.h"
#include "check.h"

static text_list words_of(const char *text)
{
	text_list words = {0};
	words_split(&test_arena, str_from(text), false, &words, NULL);
	return words;
}

static struct str joined(text_list list)
{
	struct buf text = text_new();
	for (size_t i = 0; i < list.len; i++)
		buf_printf(&text, "%s%s", i > 0 ? "|" : "", list.at[i]);
	return str_from(buf_terminated(&text));
}

static void builds_with(const char *command, const char *wanted)
{
	const char *got = cargo_build_command(words_of(command), &test_arena);
	check(wanted == NULL ? got == NULL : got != NULL && strstr(got, wanted) != NULL,
	      "the build for %s", command);
}

/* The messages are written with ' for ". */
static program_list programs_of(const char *command, const char *messages)
{
	struct buf output = text_new();
	for (; *messages != '\0'; messages++)
		buf_add_byte(&output, (char)(*messages == '\'' ? '"' : *messages));
	program_list programs = {0};
	cargo_read_programs(words_of(command), str_from(buf_terminated(&output)),
	                    &(struct diag){.arena = &test_arena}, &programs);
	return programs;
}

#define ARTIFACT(id, directory, name, is_test, executable)                                         \
	"{'reason':'compiler-artifact','package_id':'" id "','manifest_path':'" directory          \
	"/Cargo.toml','target':{'kind':['bench'],'name':'" name "','test':true},"                  \
	"'profile':{'opt_level':'3','test':" is_test "},'executable':" executable "}\n"

static void test_messages(void)
{
	unsetenv("LD_LIBRARY_PATH");
	program_list programs = programs_of(
	        "cargo bench -p lex --bench=speed --features a fast -- --exact",
	        ARTIFACT("path+file:///w/z#zip@2.0.0", "/w/z", "speed", "true",
	                 "'/w/t/speed-2'") ARTIFACT("path+file:///w/lex#0.1.0", "/w/lex", "speed",
	                                            "true", "'/w/t/\\'a\\u0009'")
	                ARTIFACT("old 1.0.0 (path+file:///w/o)", "/w/o", "o", "true",
	                         "'/w/t/o-3'") ARTIFACT("path+file:///w/lex#0.1.0", "/w/lex",
	                                                "tool", "false", "'/w/t/tool'")
	                        ARTIFACT("path+file:///w/lex#0.1.0", "/w/lex", "lex", "false",
	                                 "null") "{'reason':'compiler-artifact','filenames':['/w/t/"
	                                         "d/libd.rlib','/w/t/d/libd.so']}\n"
	                                         "{'reason':'build-script-executed','package_id':'"
	                                         "path+file:///w/lex#0.1.0',"
	                                         "'linked_paths':['native=/w/t/build/lex/1/out','/"
	                                         "usr/lib'],'cfgs':['c'],"
	                                         "'env':[['A','1'],['B','2']],'out_dir':'/w/t/"
	                                         "build/lex/1/out'}\n"
	                                         "a macro printed this\n/r/lib/rustlib/x/lib\n");
	if (!check(programs.len == 3, "only programs that were built as tests are benchmarks"))
		return;
	check_text(joined((text_list){(const char *[]){programs.at[0].label, programs.at[1].label,
	                                               programs.at[2].label},
	                              3}),
	           "lex/speed|old/o|zip/speed", "each form of a package's id gives its name");
	const struct invocation *first = &programs.at[0].invocation;
	check_text(joined(first->words), "/w/t/\"a\t|fast|--exact", "a program gets the filter");
	check_text(str_from(first->directory), "/w/lex", "it runs in its package");
	check_text(joined(first->environment),
	           "CARGO_MANIFEST_DIR=/w/lex|CARGO_MANIFEST_PATH=/w/lex/"
	           "Cargo.toml|CARGO_PKG_NAME=lex|"
	           "CARGO_PKG_VERSION=0.1.0|OUT_DIR=/w/t/build/lex/1/out|A=1|B=2|"
	           "LD_LIBRARY_PATH=/w/t/d:/w/t/build/lex/1/out:/r/lib/rustlib/x/lib",
	           "with Cargo's variables");
}

#define ITER "criterion::bencher::Bencher<M>::iter"

/* Eight batches, each of `calls` calls that cost 300, and 50 for each of their iterations. */
static struct bench_run run_of(int calls, const char *output)
{
	struct bench_run run = {.request.stretch = 1, .output = str_from(output)};
	for (int i = 0; i < 8 * calls; i++) {
		VEC_PUSH(&test_arena, run.dumps,
		         (struct bench_dump){STR("--dump-before=" ITER), 9999});
		VEC_PUSH(&test_arena, run.dumps,
		         (struct bench_dump){STR("--dump-after=" ITER), 300 + (50 << i / calls)});
	}
	return run;
}

static void test_criterion(void)
{
	struct invocation invocation = {words_of("b --bench --profile-time 5 fast")};
	criterion.ask_for_list(&invocation, &test_arena);
	check_text(joined(invocation.words), "b|--bench|--list|fast", "a list keeps the filter");
	check_text(joined(criterion.read_list(
	                   STR("Gnuplot not found\na: b: bench\n\nc: benchmark\n"), &test_arena)),
	           "a: b|c", "old and new lists are read");
	struct bench_run run = run_of(1, "Benchmarking a: Profiling for 1.0000 s\n");
	int64_t cost = 0;
	bool is_measured = criterion.read_run(&run, &test_arena) == BENCH_MEASURED;
	for (size_t i = 0; i < run.dumps.len; i++)
		cost += run.dumps.at[i].weight * run.dumps.at[i].instructions;
	check(is_measured && cost > 0 && cost == 50 * run.iterations,
	      "an iteration has no overhead");
	run = run_of(2, "Benchmarking a: Profiling for 1.0000 s\n");
	check(criterion.read_run(&run, &test_arena) == BENCH_LEFT_OUT,
	      "two calls of iter are not counted");
	run = run_of(1,
	             "Benchmarking a: Profiling for 1 s\nBenchmarking a #2: Profiling for 1 s\n");
	check(criterion.read_run(&run, &test_arena) == BENCH_LEFT_OUT, "nor are two of one name");
}

void test_cargo(void)
{
	builds_with("cargo bench",
	            "BENCH_DEBUG=1 CARGO_PROFILE_BENCH_STRIP=false cargo bench --no-run ");
	builds_with("cargo +nightly -q bench -F 'a b' --no-run --message-format short -- x",
	            " cargo +nightly -q bench -F a\\ b --no-run "
	            "--message-format=json-render-diagnostics ");
	builds_with("cargo bench --profile=fat-lto", "CARGO_PROFILE_FAT_LTO_DEBUG=1 ");
	builds_with("cargo run bench", NULL);
	builds_with("./bench bench", NULL);
	test_messages();
	test_criterion();
}
