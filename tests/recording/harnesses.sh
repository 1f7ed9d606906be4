#!/bin/sh
# The recipes for benchmark harnesses, as they are printed, on functions that are made to do all
# their work twice.
. tests/support/lib.sh
needs 'the harnesses' valgrind git || exit 0
. "$root/tests/support/git.sh"

has() { # NAME PATH
	[ -e "$2" ] || { echo "skip $1: no $2" && false; }
}

# The recipe passes the same source, and fails the edit at between 1.5 and 2.5 times the cost.
follows() { # RECIPE FILE SED-COMMAND
	sed -n "/recipe: $1\$/,/^\.Ed/p" "$root"/man/* | sed '/^\./d; s/\\e/\\/g' >recipe.sh
	commit "$1"
	(cd "$1" && sh ../recipe.sh) >out 2>err && grep -q '^PASS' out
	verdict "the $1 recipe passes the same source"
	sed "$3" "$1/$2" >edited && cp edited "$1/$2"
	(cd "$1" && sh ../recipe.sh) >out 2>err
	[ $? -eq 1 ] && head -n 1 out | grep -qE '[(][+]([5-9]|1[0-4])[0-9][.]'
	verdict "the $1 recipe fails twice the work"
}

if needs google cmake c++ && has google /usr/include/benchmark/benchmark.h; then
	create google
	write google/CMakeLists.txt 'cmake_minimum_required(VERSION 3.13)' 'project(index CXX)' \
		'find_package(benchmark REQUIRED)' 'add_executable(bench bench.cpp index.cpp)' \
		'target_link_libraries(bench benchmark::benchmark_main)'
	write google/index.h 'struct Index { int get(int) const; };'
	write google/index.cpp '#include "index.h"' 'static volatile int sink;' \
		'int Index::get(int n) const { for (int i = 0; i < n; i++) sink = sink + i; return sink; }'
	write google/bench.cpp '#include <benchmark/benchmark.h>' '#include "index.h"' \
		'void BM_Get(benchmark::State &state) { for (auto _ : state) Index().get(100); }' 'BENCHMARK(BM_Get);'
	follows google index.cpp 's/i < n/i < 2 * n/'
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
	write criterion/src/lib.rs '#[inline(never)]' 'pub fn tokens(text: &str) -> usize {' \
		"    (0..1).map(|_| std::hint::black_box(text).split(' ').count()).sum()" '}'
	write criterion/benches/lexing.rs 'fn lexing(c: &mut criterion::Criterion) {' \
		'    c.bench_function("tokens", |b| b.iter(|| lex::tokens("a few short words to be split")));' '}' \
		'criterion::criterion_group!(all, lexing);' 'criterion::criterion_main!(all);'
	follows criterion src/lib.rs 's/0[.][.]1/0..2/'
fi

if has python /usr/bin/python3; then
	create python && mkdir python/src
	write python/src/words.py 'def count(n):' '    return len({str(i) for i in range(n)})'
	write python/bench.py 'import words' 'for _ in range(200):' '    words.count(1000)'
	follows python src/words.py 's/range(n)/range(2 * n)/'
fi
