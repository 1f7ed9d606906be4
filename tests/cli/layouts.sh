#!/bin/sh
# A benchmark in several files, and a directory that holds its earlier results too.
. tests/support/lib.sh

slice() { # FILE PID DUMP THREAD COST
	printf '%s\n' '# callgrind format' 'version: 1' 'creator: callgrind-3.19.0' "pid: $2" 'cmd: ./app' \
		"part: $3" "thread: $4" 'events: Ir' 'fn=(1) f' "1 $5" "totals: $5" >"$1"
}

fresh() {
	rm -rf base cand
	mkdir -p base/b cand/b
}

adds_up() { # NAME BASE CAND ARGUMENT...
	name=$1 row="$1,f,,,changed,$2,$3,"
	shift 3
	reports -fcsv "$@" && [ "$(wc -l <out)" -eq 2 ] && grep -qF "$row" out
	verdict "$name adds up: $*"
}

# Valgrind's threads and dumps, against a run in one file.
fresh
slice base/callgrind.out.41 41 1 1 100
: >cand/callgrind.out.97
slice cand/callgrind.out.97.1-01 97 1 1 1
slice cand/callgrind.out.97.1-02 97 1 2 20
slice cand/callgrind.out.97-01 97 2 1 300
slice cand/callgrind.out.97-02 97 2 2 4000
adds_up callgrind.out 100 4321 base cand --strict
adds_up callgrind.out 4321 100 cand base
echo 'fn=(2)' >>cand/callgrind.out.97-01
refuses 'cand/callgrind.out.97-01:12: ' base cand
: >cand/callgrind.out.97-01
refuses 'cand/callgrind.out.97-01: the file is empty' base cand
echo words >cand/callgrind.out.97-01
refuses 'cand/callgrind.out.97-01: named like a part' base cand
slice cand/callgrind.out.97-01 97 2 1 300
rm cand/callgrind.out.97.1-0?
doubts partial-run 'only part of a run' base cand --fail-above 1%

# Slices add up under equal names too, but not with what another run left.
for name in x.out callgrind.out; do
	fresh
	slice "base/$name.1" 41 1 1 10 && slice "base/$name" 41 2 1 200
	slice "cand/$name.1" 97 1 1 30 && slice "cand/$name" 97 2 1 400
	adds_up "$name" 210 430 base cand --strict
	slice "cand/$name.3" 55 3 1 5
	refuses 'left from an earlier run' base cand
done

# Whole runs stay apart, however they are numbered.
fresh
for name in x.out x.out.1 x.out.2 x.out-01 callgrind.sort.10.out callgrind.sort.20.out; do
	slice "base/$name" 41 1 1 10 && slice "cand/$name" 97 1 1 10
done
prints 'PASS: 6 benchmarks' base cand --fail-above 0 --strict
slice cand/callgrind.sort.30.out 97 1 1 10
prints 'PASS: 6 benchmarks' base cand --fail-above 0 --strict

# Nothing in Valgrind's files tells a child process from another run.
fresh
slice base/callgrind.out.41 41 1 1 10 && slice base/callgrind.out.42 42 1 1 200
slice cand/callgrind.out.97 97 1 1 30 && slice cand/callgrind.out.98 98 1 1 400
adds_up callgrind.out 210 430 base cand
doubts several-runs 'if they are separate runs' base cand --fail-above 1%
slice cand/callgrind.out.99 99 1 1 5
refuses 'ambiguous' base cand

# gungraun's names.
fresh
slice base/b/callgrind.b.out 41 1 1 100
slice cand/b/callgrind.b.97.t1.p1.out 97 1 1 1
slice cand/b/callgrind.b.97.t2.p1.out 97 1 2 20
slice cand/b/callgrind.b.98.t1.p1.out 98 1 1 300
adds_up b/callgrind.b.out 100 321 base cand --strict
refuses 'no earlier results' cand
slice cand/b/callgrind.b.41.out.old 41 1 1 7
slice cand/b/callgrind.b.42.out.old 42 1 1 80
slice cand/b/callgrind.b.out.base@main 41 1 1 55
adds_up b/callgrind.b.out 87 321 cand --strict
adds_up b/callgrind.b.out 55 321 cand --baseline main --strict
refuses "cgdelta: cand holds no profile that ends in .base@mian; --baseline can be 'main'" \
	cand --baseline mian
raw cand/callgrind.new.out f=1
prints '"added": ["callgrind.new.out"]' cand -fjson
refuses 'single directory' base cand --baseline main
refuses 'single directory' testdata/base.out --baseline main

# A first run is told apart from a damaged base.
rm -r base
refuses 'no earlier results: base does not exist' base cand
mkdir base
refuses 'no earlier results: base holds no profile' base cand
: >base/other.out
refuses 'nothing to compare' base cand
