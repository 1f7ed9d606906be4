#!/bin/sh
# --measure. The true cost of a call is what callgrind_annotate gives with --inclusive=yes.
. tests/support/lib.sh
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

exits 0 --run './a 100' --run './a 150' --strict
reports --run './a 100' --run './a 100' --measure down --measure shared --runs 2 -f csv --all &&
	[ "$(cut -d, -f1 out | uniq | tr '\n' ' ')" = 'benchmark down.out shared.out ' ]
verdict 'each function is a benchmark'
