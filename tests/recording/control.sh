#!/bin/sh
# The control, and a fresh tree for each run. Each rule has an honest look-alike beside it.
# shellcheck disable=SC2016
. tests/support/lib.sh
needs 'the control' valgrind git cc || exit 0
# shellcheck source=tests/support/git.sh
. "$root/tests/support/git.sh"

# A counter in a file stands for a seed, so that no check depends on luck.
create app
cat >app/b.c <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#define TURNS 100000
volatile long sink;
void work(long n) { while (n-- > 0) sink++; }
static double now(void) { struct timespec t; clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &t); return t.tv_sec + t.tv_nsec / 1e9; }
static long draw(const char *path) { FILE *f = fopen(path, "a"); fputc(1, f); fflush(f); return ftell(f); }
static void timed(void) { for (double end = now() + .3; now() < end;) work(20000); }
int main(int argc, char **argv)
{
	const char *how = argv[1];
	if (strstr(how, "clock")) now();
	if (strstr(how, "seed")) work(draw(SEED) % 3 * atol(argv[2]));
	if (strstr(how, "poll") && draw(SEED) == 2) work(10000);
	if (strstr(how, "race")) { int has_lost = draw(SEED) > 1; if (fork() == 0) _exit(has_lost); wait(NULL); }
	if (strstr(how, "timed")) timed();
	if (strstr(how, "mix")) { work(9000000); timed(); }
	if (strstr(how, "print")) puts("done");
	if (strstr(how, "loud")) printf("%d\n", TURNS);
	work(strstr(how, "big") ? TURNS * 9 : TURNS);
}
END
commit app
build="cc -g -DSEED='\"$work/seed\"' b.c -o b"
turns() { git -C app show main:b.c | sed "s/TURNS 100000/TURNS $1/" >app/b.c; }
gate() { rm -f seed && run_in app --against main --build "$build" --fail-above 2% "$@"; }
ran() { [ "$(grep -c '[.] measuring' steps)" -eq "$1" ]; }
passes() { [ "$status" -eq 0 ] && is_report out && [ ! -s err ]; }

gate --run './b clock' -f json && passes && ran 3 && ! grep -q '"runs"' out
verdict 'a steady program gets one more run, and is reported as one run a side'
[ "$(wc -l <steps)" -eq 6 ] && [ "$(grep -c -e --env steps)" -eq 1 ] && ! grep -q 'b[.]c' steps
verdict 'a log has one short line for each build and run, and one about the environment'
gate --run './b seed 30000' --runs 1 && ran 2 && is_report out
verdict '--runs 1 has no control'
gate --run './b seed 30000' --runs 2 -j 1 && ran 5 && grep -q 'medians of 2 and 2' out
verdict '--runs 2 is obeyed'

gate --run './b clock,seed 30000' -j 1 --keep "$work/kept"
is_inconclusive too-noisy && grep -q 'medians of 5 and 5' out
verdict 'a seed gets five runs, and is not self-timed for reading the clock'
[ "$(cd kept && echo */*)" = 'base/b clock,seed 30000.out cand/b clock,seed 30000.out' ]
verdict '--keep still writes one run'
run_in app --last && grep -q 'medians of 5 and 5' out
verdict '--last recalls them all'
gate --run './b clock,poll' -j 1 && passes && grep -q 'medians of 5 and 5' out
verdict 'nor is a small program whose control alone polls for a while'
gate --run './b race' -j 1 && passes
verdict "a child's status that the control does not repeat is not the change's doing"
gate --name noisy --run './b seed 100' --name steady --run './b -' -j 1 -f json
passes && ran 14 && [ "$(grep -c '"runs"' out)" -eq 1 ]
verdict 'in a suite, only the benchmark that varies gets more runs'
turns 200000 && gate --run './b seed 100' -j 1 && ! grep -q medians out && grep -q '^FAIL' out
verdict 'a small seed beside a large regression needs no more runs'
git -C app checkout -q b.c && sed 's/strstr(how, "seed")/1/' app/b.c >edited && cp edited app/b.c
gate --run './b - 30000' -j 1 && is_inconclusive too-noisy
verdict 'a seed that only the candidate has does not fail on one run'

turns 100000 && gate --run './b timed' && grep -q -e '--allow-incomplete=.*self-timed' err && grep -q -e --measure err
verdict 'a program that runs by the clock is self-timed'
gate --run './b timed' --measure timed && grep -q -e '--allow-incomplete=.*self-timed' err
verdict 'and so is a measured function that holds the timed loop'
gate --run './b mix' --measure work && grep -q -e '--allow-incomplete=.*uneven-calls' err
verdict 'calls of two sizes, in a mix that the clock chooses, are uneven'
sed '/TURNS [*] 9/d' app/b.c >edited && cp edited app/b.c && commit app
gate --run './b timed' --measure work && passes
verdict 'calls of one size are not'
git -C app reset -q --hard HEAD~1

turns 1 && gate --run './b big,print' && passes && run_in app --last --fail-above 2% && passes
verdict 'a tenfold gain with the same output is real, also for --last'
gate --run './b big' && is_inconclusive candidate-tiny
verdict 'but not if both sides print nothing'
gate --run './b big,loud' && is_inconclusive candidate-tiny
verdict 'or other things'
turns 100000

rm -f seed && run_in app --against main --build "$build" --run './b seed 100' -e totB -f json &&
	passes && ran 3 && ! grep -q '"runs"' out
verdict "a heap's control looks only at the heap"
for n in 1 2; do echo $n >app/README && commit app "Typo $n"; done
rm -f seed && run_in app --against HEAD~2 --commits --build "$build" --run './b seed 30000' -j 1 &&
	passes && grep -q 'medians of 5' out && ! grep -q Typo out && tr '\n' ' ' <out | grep -q 'none within the noise'
verdict 'a search names no commit for noise, and mentions the noise'

# The script fails unless it finds the tree as the build left it, and then spoils that.
create tree && echo 1 >tree/source && mkdir tree/data && echo 2 >tree/data/in && ln -s source tree/link
write tree/spoil.sh 'set -e' '[ ! -e cache ] && [ -f data/in ] && [ -h link ] && [ -x product ] && [ ! product -nt stamp ] || exit 1' \
	'read -r one <source; [ "$one" = 1 ]; [ -s large ]' ': >cache; echo 9 >source; echo 9 >product' \
	'[ "$1" = small ] || : >large' 'exec rm -r data link'
commit tree
make='echo >>"$seen" && echo 3 >product && chmod +x product && head -c 2000000 /dev/zero >large && : >stamp'
spoils() { rm -f "$seen" && run_in tree --against main --build "$make" "$@" && is_report out; }
spoils --run 'sh spoil.sh small' --runs 2 -j 4 && [ "$(wc -l <"$seen")" -eq 2 ]
verdict 'what a run adds, alters or removes is undone, with no other build'
spoils --run 'sh spoil.sh large' --runs 3 && [ "$(wc -l <"$seen")" -eq 4 ]
verdict 'a large file that a run alters costs one more build a side'
make="[ -e stamp ] || { $make; }"
spoils --run 'sh spoil.sh small' --runs 1 --incremental && spoils --run 'sh spoil.sh small' --runs 1 --incremental &&
	[ ! -e "$seen" ]
verdict '--incremental keeps the trees as they were built'
write tree/lock.sh 'set -eC' ': >lock' 'sleep 1' 'exec rm lock' && commit tree
spoils --run 'sh lock.sh' -j 3
verdict 'a run that failed for sharing its tree is done again alone'

mkdir own && write own/log.sh 'echo >>log'
run_in own --run 'sh log.sh' --run 'sh log.sh' && passes && [ "$(wc -l <own/log)" -eq 3 ]
verdict "two commands have a control, and nothing is undone in the user's directory"
