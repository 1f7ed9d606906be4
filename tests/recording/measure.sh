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
refuses 'matches several functions' --record kept --run './a 1' --measure get
refuses 'these did run: shared' --record kept --run './a 1' --measure sharde
warns region-partial --run './a 1' --run './a 1' --measure spawn

exits 0 --run './a 100' --run './a 150' --strict
reports --run './a 100' --run './a 100' --measure down --measure shared --runs 2 -f csv --all &&
	[ "$(cut -d, -f1 out | uniq | tr '\n' ' ')" = 'benchmark down.out shared.out ' ]
verdict 'each function is a benchmark'
refuses 'the costliest that ran: step, timed' --record kept --run './a 100' --measure unheard_of

# Each doubt, and an honest program that looks like it. The first argument chooses which.
cat >b.cpp <<'END'
#include <cstdio>
#include <cstdlib>
#include <pthread.h>
#include <semaphore.h>
#include <string>
#include <unistd.h>
#define APART __attribute__((noinline))
volatile long sink;
sem_t go, done;
std::string how;
FILE *child;
APART void step(long n) { for (long i = 0; i < n; i++) sink += i; }
void *pool(void *) { for (;;) { sem_wait(&go); step(10000); sem_post(&done); } }
void *prepare(void *) { step(100000); return 0; }
APART void query() {
	step(5000);
	if (write(1, "", 0)) abort();
	if (how == "pool") sem_post(&go), sem_wait(&done);
	if (child) fputs("a\n", child), fflush(child);
}
APART void pure() { step(5000); sink++; }
APART void get(long) { step(1000); sink++; }
APART void get(const char *) { step(500); get(1L); sink++; }
APART void sum(volatile long &) { step(10); sink++; }
APART void sum(volatile long *p) { step(1000); sum(*p); sink++; }
APART void parse(const char *) { step(10); sink++; }
APART void parse(const char *, int) { step(20); sink++; }
APART void parse(const char *, char *) { step(30); sink++; }
extern "C" APART void f() { step(7); sink++; }
APART void cached() { step(access("cache", F_OK) ? 2000 : 1000); sink++; }
namespace criterion { namespace bencher { struct Bencher { APART void iter() { pure(); sink++; } }; } }
namespace benchmark { struct State { APART void StartKeepRunning() { sink++; } }; }
APART void body() { benchmark::State().StartKeepRunning(); step(100); sink++; }
APART void put(long n) { step(500 + n); sink++; }
int main(int, char **argv) {
	pthread_t t;
	how = argv[1];
	if (how == "pool" || how == "idle") pthread_create(&t, 0, pool, 0);
	if (how == "prepared") pthread_create(&t, 0, prepare, 0), pthread_join(t, 0);
	if (how == "logged") child = popen("exec ./b log", "w");
	if (how == "served") child = popen("exec ./b serve", "w");
	if (how == "log" || how == "serve") {
		while (getchar() != EOF) step(how == "serve" ? 10000 : 0);
		return 0;
	}
	for (int i = 0; i < 100; i++) {
		query(); criterion::bencher::Bencher().iter(); get(sink); sum(&sink); f(); cached(); body();
		parse(""); parse("", sink); parse("", argv[0]);
		if (i < 10) get("");
	}
	if (long parts = atol(argv[1]))
		for (long i = 0; i < 100 * parts; i++) put(atol(argv[2]));
	if (how == "caching") fclose(fopen("cache", "w"));
	if (child) pclose(child);
}
END
c++ -O1 -g -pthread b.cpp -o b -Wl,-z,now >out 2>err
doubts() { # CODE HOW FUNCTION
	warns "$1" --run "./b $2" --run "./b $2" --measure "$3" --runs 1
}
trusts() { # HOW FUNCTION
	exits 0 --run "./b $1" --run "./b $1" --measure "$2" --runs 1 --strict
}
doubts region-partial pool query
doubts region-partial served query
trusts pool pure
trusts idle query
trusts prepared query
trusts logged query
doubts region-partial plain get
doubts region-partial plain sum
trusts plain 'get(long)'
trusts plain parse
trusts plain f
doubts self-timed plain body
warns region-partial --run './b caching' --run './b caching' --measure cached --runs 2
trusts caching cached
warns calls-changed --run './b 1 1000' --run './b 4 250' --measure put --runs 1
exits 1 --run './b 4 250' --run './b 1 1000' --measure put --runs 1 --fail-above 2%
exits 0 --run './b 1 1000' --run './b 4 1000' --measure put --runs 1 --strict

cat >c.c <<'END'
volatile long sink;
static inline __attribute__((HOW)) void get(int k)
{
	sink += k;
}
__attribute__((noinline)) void put(void) { sink++; }
int main(void) {
	for (int i = 0; i < 100; i++) {
#ifndef UNCALLED
		get(i);
#endif
		put();
	}
}
END
cc -g -O1 -DHOW=always_inline c.c -o inlined && cc -g -O1 -DHOW=noinline c.c -o apart 2>err &&
	cc -g -O1 -DHOW=always_inline -DUNCALLED c.c -o uncalled
refuses 'get is no new benchmark' --run ./inlined --run ./apart --measure get --measure put --runs 1
exits 0 --run ./uncalled --run ./apart --measure get --measure put --runs 1 --fail-above 2%

# What marks a program as Go's is its runtime.
cat >go.c <<'END'
volatile long sink;
void start(void) __asm__("runtime.newproc");
void start(void) { sink++; }
int main(void) { start(); }
END
cc go.c -o go
refuses '-test.benchtime' --record kept --run ./go --measure main
