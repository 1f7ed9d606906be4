#!/bin/sh
# --measure. The true cost of a call is what callgrind_annotate gives with --inclusive=yes.
. tests/support/lib.sh

# A recording of f, called from main at each LINE:CALLS:COST-PER-CALL.
recording() { # FILE PLACE...
	file=$1
	shift
	printf '%s\n' "$@" | awk -F: 'BEGIN {
			print "creator: callgrind-3.19.0\ndesc: Measured function: f\ndesc: Measured symbol: f"
			print "events: Ir\nfl=a.c\nfn=main"
		}
		{ printf "cfn=f\ncalls=%d 1\n%d %d\n", $2, $1, $2 * $3; all += $2 * $3 }
		END { printf "fn=f\n1 %d\ntotals: %d\n", all, all }' >"$file"
}
recording base 10:3000:50
recording cand 10:1000:60
changes f=10000 base cand
changes a.c:1=10000 base cand --by line
changes f=-10000 cand base
prints 'Ir: 50 -> 60 per call  +10 (+20.00%)' base cand
prints 'are for 1,000 calls; the sides made 3,000 and 1,000' base cand
prints '"region": {"function": "f", "calls": {"base": 3000, "cand": 1000}}' base cand -f json
exits 1 base cand --fail-above 19%
exits 0 base cand --fail-above 20%
recording few 10:500:50
prints '"runs": {"base": [25000, 25000], "cand": [30000]}' base few --vs cand -f json
reports base cand -f json && ! grep '"status"' out | grep -q '"calls"'
verdict 'a row has no count of calls, which would take in those outside the function'
failing prints 'Cgdelta-Accept: cand 20.5%' base cand --fail-above 2%
raw whole f=100
refuses 'base measures only f, but whole the whole program' base whole

# The dear calls were inlined, or a harness made fewer of them: neither is a gain.
recording mixed 10:1000:500 20:1000:50
refuses 'another mix' mixed base --fail-above 2%
recording shifted 10:800:500 20:1200:50
warns uneven-calls mixed shifted
# But the same mix may be longer, or dearer at one place; and even calls may come from anywhere.
recording longer 11:3000:500 21:3000:600
exits 0 mixed longer --strict
recording even 10:1000:50 20:700:50
exits 0 even base --strict --fail-above 0

refuses 'needs a --run' --measure f base cand
needs 'measuring a function' valgrind callgrind_annotate cc c++ || exit 0

cat >a.cpp <<'END'
#include <cstdlib>
#include <pthread.h>
#include <time.h>
#define APART __attribute__((noinline))
volatile long sink;
APART void step(long n) { for (long i = 0; i < n; i++) sink += i; }
APART void down(int n) { step(10); if (n) down(n - 1); sink++; }
APART void find(const char *) { step(30); sink++; }
APART void find(int) { find(""); step(sink & 0); sink++; }
APART __attribute__((cold)) void rare() { step(20); }
APART void split(long n) { if (n % 2) rare(); sink++; }
namespace lib {
template <class T> struct Box { APART T get() const { step(40); return sink; } };
struct Other { APART int get() const { step(1); return sink; } };
}
APART void shared() { step(50); sink++; }
void *worker(void *) { for (int i = 0; i < 5; i++) shared(); return 0; }
APART void spawn() { pthread_t t; pthread_create(&t, 0, worker, 0); pthread_join(t, 0); }
APART void timed(long turns) { timespec t; clock_gettime(CLOCK_MONOTONIC, &t); while (turns--) step(200); clock_gettime(CLOCK_MONOTONIC, &t); }
int main(int, char **argv) {
	long turns = atol(argv[1]);
	for (long i = 0; i < 10; i++) {
		down(3 + (sink & 0)); find(sink); split(i + (sink & 0)); shared();
		sink += lib::Box<int>().get() + lib::Box<long>().get() + lib::Other().get();
	}
	spawn();
	for (int i = 1; i < 4; i++) timed(i * turns);
}
END
c++ -O2 -g -pthread a.cpp -o a >out 2>err
valgrind -q --tool=callgrind --callgrind-out-file=truth ./a 100
callgrind_annotate --auto=no --inclusive=yes --threshold=100 truth >inclusive
truth() { # TEXT    the sum over the functions that have it in their names, and are no pieces
	grep -F "a.cpp:$1" inclusive | grep -F '[/' | grep -v "'2\|[.]cold" | tr -d , | awk '{ sum += $1 } END { print sum }'
}
measures() { # FUNCTION CALLS TEXT
	rm -rf kept && run --record kept --run './a 100' --measure "$1" &&
		reports kept/* kept/* -f json && grep -q "\"total\": {\"base\": $(truth "$3")," out &&
		grep -q "\"calls\": {\"base\": $2, \"cand\": $2}}\$\|\"calls\": {\"base\": $2, \"cand\": $2}},\$" out && [ ! -s err ]
	verdict "--measure $1 counts $2 calls, and all that they call"
}
measures down 10 'down(int)'
measures find 10 'find(int)'
measures 'find(char const *)' 10 'find(char const*)'
measures split 10 'split(long)'
measures Box::get 20 'lib::Box<'
measures 'lib::Box<long>::*' 10 'lib::Box<long>'
measures shared 15 'shared()'
refuses 'fits several functions' --record kept --run './a 1' --measure get
refuses 'these did run: shared' --record kept --run './a 1' --measure sharde
warns region-partial --run './a 1' --run './a 1' --measure spawn

# As a harness does that runs several sizes by the clock, each run has another mix.
write sizes.c '#include <stdio.h>' 'volatile int sink;' 'void work(int n) { while (n--) sink++; }' \
	'int main(void) { FILE *f = fopen("turns", "a"); fputc(1, f); for (long i = ftell(f); i >= 0; i--) work(i ? 10 : 9000); }'
cc -g sizes.c -o sizes
refuses 'in two runs of' --run ./sizes --run ./sizes --measure work -j1 --fail-above 2%

warns self-timed --run './a 100' --run './a 150'
exits 0 --run './a 100' --run './a 100' --strict
write pool.c '#include <stdlib.h>' '#include <time.h>' 'volatile int sink;' \
	'void refill(void) { for (int i = 0; i < 999; i++) sink++; }' \
	'void take(int i) { struct timespec now; if (i % 10 == 0) clock_gettime(CLOCK_MONOTONIC, &now), refill(); }' \
	'int main(int n, char **v) { for (int i = 0; i < 3000; i++) take(i < atoi(v[1]) ? 0 : i); }'
cc -g pool.c -o pool
reports --run './pool 0000' --run './pool 0100' && ! grep -q 'reads the clock' err
verdict "an allocator's slow path is no harness"
reports --run './a 100' --run './a 100' --measure down --measure shared --runs 2 -f csv --all &&
	[ "$(cut -d, -f1 out | uniq | tr '\n' ' ')" = 'benchmark down.out shared.out ' ]
verdict 'each function is a benchmark'
