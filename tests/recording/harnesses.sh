#!/bin/sh
# The recipes for benchmark harnesses, as they are printed, on functions that are made to do all
# their work twice.
. tests/support/lib.sh
needs 'the harnesses' valgrind git || exit 0
. "$root/tests/support/git.sh"
. "$root/tests/support/examples.sh"

has() { # NAME PATH
	[ -e "$2" ] || { echo "skip $1: no $2" && false; }
}

if needs google cmake c++ && has google /usr/include/benchmark/benchmark.h; then
	create google
	write google/CMakeLists.txt 'cmake_minimum_required(VERSION 3.13)' 'project(index CXX)' \
		'find_package(benchmark REQUIRED)' 'add_executable(bench bench.cpp index.cpp)' \
		'target_link_libraries(bench benchmark::benchmark_main)'
	write google/index.h 'struct Index { int get(int) const; void put(int); };'
	write google/index.cpp '#include "index.h"' 'static volatile int sink;' 'int Index::get(int n) const' '{' \
		'  for (int i = 0; i < n; i++)' '    sink = sink + i;' '  return sink;' '}' 'void Index::put(int n) { sink = n; }'
	write google/bench.cpp '#include <benchmark/benchmark.h>' '#include "index.h"' \
		'void BM_Get(benchmark::State &state) { for (auto _ : state) Index().get(100); }' 'BENCHMARK(BM_Get);' \
		'void BM_Put(benchmark::State &state) { for (auto _ : state) Index().put(100); }' 'BENCHMARK(BM_Put);'
	commit google
	recipe google >recipe.sh
	(cd google && sh ../recipe.sh) >out 2>err && grep -q '^PASS' out
	verdict 'the google recipe passes the same source'
	sed 's/i < n/i < 2 * n/' google/index.cpp >edited && cp edited google/index.cpp
	records_as_shown readme-bench google && [ "$status" -eq 1 ] &&
		grep -qE ' [+](9|10)[0-9][.][0-9]*% .* BM_Get' out
	verdict "the README's --bench fails twice the work, and prints what it shows"
fi

if needs --bench c++ && has --bench /usr/include/benchmark/benchmark.h; then
	cat >kinds.cpp <<-'END'
		#include <benchmark/benchmark.h>
		#include <cstdlib>
		static volatile long sink;
		static const long more = atol(getenv("MORE"));
		// One call for each turn, so that the number of calls says what was counted.
		extern "C" __attribute__((noinline)) void turn() { sink = sink + 1; }
		static inline void spin(long n) { while (n-- > 0) turn(); }
		static void Plain(benchmark::State &s) { spin(5000); for (auto _ : s) spin(100 + more); spin(5000); }
		BENCHMARK(Plain)->Name("a <b>/(c|d)[e]{f}*+?.^$\\")->Repetitions(2)->ReportAggregatesOnly();
		BENCHMARK(Plain)->Name("fixed")->Iterations(70);
		BENCHMARK(Plain)->Name("Fixed")->Iterations(70);
		BENCHMARK(Plain)->Name("threaded")->Threads(2);
		BENCHMARK(Plain)->Name("unwanted");
		static void Batch(benchmark::State &s) { while (s.KeepRunningBatch(7)) spin(7 * (100 + more)); }
		BENCHMARK(Batch)->Iterations(10);
		static void Paused(benchmark::State &s) {
		    for (auto _ : s) { spin(60); s.PauseTiming(); spin(999); s.ResumeTiming(); spin(40 + more); }
		}
		BENCHMARK(Paused)->Iterations(9);
		static void Breaks(benchmark::State &s) { if (more) s.SkipWithError("no disk"); for (auto _ : s) turn(); }
		BENCHMARK(Breaks)->Iterations(9);
		// This has the harness make one more try, which is not the one that it reports.
		struct Memory : benchmark::MemoryManager {
		    void Start() {}
		    void Stop(Result *) {}
		    void Stop(Result &) {}
		} memory;
		static const int registered = (benchmark::RegisterMemoryManager(&memory), 0);
		BENCHMARK_MAIN();
	END
	c++ -O1 -g kinds.cpp -o kinds -lbenchmark
	records() { run --bench './kinds --benchmark_filter=-unwanted' --env "MORE=$2" --record "$1"; }
	# Each recording in the directory has that many calls to turn() for each iteration.
	turns_are() { # DIRECTORY TURNS
		for recording in "$1"/[aFfP]*.bench.out "$1"/Batch*; do
			awk -v turns="$2" '/^desc: Iterations/ { n = $3 } callee == "cfn=turn" { calls += substr($1, 7) }
				{ callee = $0 } END { exit !(n > 0 && calls == n * turns) }' "$recording" || return 1
		done
	}
	records before 0 && turns_are before 100 && grep -q 'threaded/threads:2 runs in several threads' err
	verdict '--bench counts just the timed iterations, and says what it leaves out'
	records after 10 && turns_are after 110 && grep -q 'Breaks/iterations:9 failed, saying "no disk"' err
	verdict '--bench says that a benchmark failed'
	run before after --fail-above 2%
	[ "$status" -eq 1 ] && grep -q '^FAIL: 5 of 5 benchmarks' out && ! grep -q unwanted out &&
		grep -qF ' a <b>/(c|d)[e]{f}*+?.^$\/repeats:2  FAIL' out && grep -q ' Fixed/iterations:70  FAIL' out
	verdict "--bench keeps the harness's names, and obeys its filter"
	# Ten more turns cost between 3 and 15 instructions each, on any processor.
	run before after --fail-above 30
	grep -q '^FAIL: 5 of 5 .* per iteration; the limit is 30' out
	verdict 'a count in a limit is for one iteration'
	run before after --fail-above 150
	is_inconclusive benchmark-removed
	verdict 'a benchmark that begins to fail is no gain'
	refuses 'has no benchmark to measure' --bench './kinds --benchmark_filter=none' --env MORE=0 --record none
	refuses '-test.benchtime' --bench true --record none
	refuses 'does not go with --run' --bench ./kinds --run ./kinds

	create searched && write searched/b.cpp '#include <benchmark/benchmark.h>' 'static volatile long sink;' \
		'static void Sum(benchmark::State &s) { for (auto _ : s) for (int i = 0; i < 100; i++) sink = sink + i; }' \
		'BENCHMARK(Sum);' 'BENCHMARK_MAIN();'
	commit searched && sed 's/100/200/' searched/b.cpp >edited && cp edited searched/b.cpp
	commit searched slower && echo '// a comment' >>searched/b.cpp && commit searched
	run_in searched --against HEAD~2 --commits --verify --build 'c++ -O1 -g b.cpp -o b -lbenchmark' --bench ./b
	grep -q '%  [0-9a-f]*  slower$' out && grep -q 'b.cpp:3 +[0-9,]* measured' out
	verdict 'both searches take --bench'
	# A hundred more turns cost under 2,000 instructions.
	run_in searched --against HEAD~2 --commits --build 'c++ -O1 -g b.cpp -o b -lbenchmark' --bench ./b \
		--min-delta 2000 -f markdown
	[ "$status" -eq 0 ] && ! grep -q slower out
	verdict 'a count in --min-delta is for one iteration there too'
	run_in searched --against HEAD~2 --commits --build 'c++ -O1 -g b.cpp -o b -lbenchmark' --bench ./b -f markdown
	grep -qE '^Top rows: .Sum[^ ]* [+](1,)?[0-9]{3}([^,0-9]|$)' out
	verdict "and so are a comment's top rows"

	# Cargo does as this one does if its settings have an absolute target-dir.
	cat >cargo <<-END
		#!/bin/sh
		c++ -O1 -g b.cpp -o "$work/one" -lbenchmark &&
		    echo '{"manifest_path":"'"\$PWD"'/Cargo.toml","profile":{"test":true},"executable":"$work/one"}'
	END
	chmod +x cargo
	run_in searched --against HEAD~2 --bench "$work/cargo bench" -j 1 --fail-above 2%
	is_inconclusive built-outside
	verdict 'cargo bench must not build both sides into one directory'
fi

set -- /usr/share/cargo/registry/criterion-[0-9]*
if needs criterion cargo && has criterion "$1"; then
	create criterion && mkdir criterion/src criterion/benches criterion/.cargo
	# Debian's crates, so that nothing is downloaded; and unoptimised, so that they build quickly.
	write criterion/.cargo/config.toml '[source.crates-io]' 'replace-with = "debian"' '[source.debian]' \
		'directory = "/usr/share/cargo/registry"'
	write criterion/Cargo.toml '[package]' 'name = "lex"' 'version = "0.1.0"' 'edition = "2021"' \
		'[dev-dependencies]' 'criterion = "*"' '[[bench]]' 'name = "lexing"' 'harness = false' \
		'[profile.bench.package."*"]' 'opt-level = 0' 'debug = false'
	cat >criterion/benches/lexing.rs <<-'END'
		use criterion::{BatchSize, BenchmarkId, Criterion};
		use lex::spin;
		fn lexing(c: &mut Criterion) {
		    std::fs::read(std::env::var("CARGO_MANIFEST_DIR").unwrap() + "/Cargo.toml").unwrap();
		    c.bench_with_input(BenchmarkId::new("a+(b)", 1000), &1000, |b, &n| {
		        spin(100_000);
		        b.iter(|| spin(n))
		    });
		    c.bench_function("batched", |b| b.iter_batched(|| spin(9000), |_| spin(1000), BatchSize::SmallInput));
		    c.bench_function("unwanted", |b| b.iter(|| panic!()));
		}
		criterion::criterion_group!(all, lexing);
		criterion::criterion_main!(all);
	END
	# Criterion is dear to build, so the recipe records each side in one directory.
	records() { # DIRECTORY TURNS
		write criterion/src/lib.rs '#[inline(always)]' \
			"pub fn spin(n: u64) { for i in 0..std::hint::black_box(n * $2) { std::hint::black_box(i); } }"
		recipe criterion | sed "s|--against.*--incremental|--record ../$1|; s/cargo bench/& -- b/" >recipe.sh
		(cd criterion && sh ../recipe.sh) >out 2>err
	}
	records once 1 && grep -q 'lex/lex is passed over' err && [ ! -e criterion/target/criterion ] && records twice 2
	verdict 'cargo bench is recorded with its filter, and without the harness of the library'
	# Each benchmark's cost for one turn of its loop, which is a few instructions.
	for file in once/*; do
		awk '/^desc: Iterations:/ { n = $3 } /^totals:/ { print int($2 / n / 1000 + 0.5) }' "$file"
	done >turns
	[ "$(wc -l <turns)" -eq 2 ] && [ "$(sort -n turns | tail -n 1)" -lt 10 ]
	verdict 'an iteration has no set-up, not even that of iter_batched'
	exits 1 once twice --fail-above 2% && grep -qF 'a+(b)/1000' out &&
		[ "$(grep -cE '^== .*[(][+](9|10)[0-9][.]' out)" -eq 2 ]
	verdict 'the criterion recipe fails twice the work, in a body that is inlined'
fi

if has python /usr/bin/python3; then
	create python && mkdir python/src
	write python/src/words.py 'def count(n):' '    return len({str(i) for i in range(n)})'
	write python/bench.py 'import words' 'for _ in range(200):' '    words.count(1000)'
	commit python
	recipe python >recipe.sh
	(cd python && sh ../recipe.sh) >out 2>err && grep -q '^PASS' out
	verdict 'the python recipe passes the same source'
	write python/src/words.py 'def count(n):' '    return len({str(i) for i in range(2 * n)})'
	(cd python && sh ../recipe.sh) >out 2>err
	[ $? -eq 1 ] && head -n 1 out | grep -qE '[(][+]([5-9]|1[0-4])[0-9][.]'
	verdict 'the python recipe fails twice the work'
fi
