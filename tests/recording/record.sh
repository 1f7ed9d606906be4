#!/bin/sh
# --run, --record and --keep: what is measured, where it is put, and how a failure is told.
. tests/support/lib.sh
needs recording cc valgrind || exit 0

cat >app.c <<'END'
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;
static volatile long sink;
void *volatile block;

void *spin(void *unused)
{
	for (long i = 0; i < 10000; i++)
		sink += i;
	return unused;
}

/* Spins once, and then does what the first letter says. What it runs gets the other letters. */
int main(int argc, char **argv)
{
	char *again[] = {argv[0], argv[1] + 1, NULL};
	pthread_t thread;
	pid_t pid;
	spin(NULL);
	switch (argv[1][0]) {
	case 't': return pthread_create(&thread, NULL, spin, NULL) || pthread_join(thread, NULL);
	case 'f': if (fork() == 0) spin(NULL), _exit(0); break;
	case 'o': if (fork() == 0) sleep(1), spin(NULL); return 0;
	case 'v': if (vfork() == 0) execv(again[0], again), _exit(1); break;
	case 's': posix_spawn(&pid, again[0], NULL, NULL, again, environ); break;
	case 'e': return execv(again[0], again);
	case 'k': if ((pid = fork()) == 0) pause(); kill(pid, SIGKILL); break;
	case 'm': for (int i = 0; i < 7; i++) block = malloc(100); break;
	case 'a': fputs("giving up\n", stderr); abort();
	case 'w': return getenv("WANTED") == NULL;
	case 'p': dprintf(1, "%d\n", (int)getpid()); rename(argv[argc - 1], "paused"); pause();
	}
	wait(NULL);
	return 0;
}
END
cc -g -pthread app.c -o app || exit 2
mkdir 'tmp %p'
TMPDIR="$work/tmp %p"
export TMPDIR

# Whether the report in `out`, as CSV, gives spin that many times its cost in the base.
spins() { # TIMES
	awk -F, -v times="$1" '$1 == "spin" { ok = $5 > 0 && $6 == times * $5 } END { exit !ok }' out
}

run --record all --name once --run './app -' --name t --run './app t' --name f --run './app f' \
	--name o --run './app o' --name vsef --run './app vsef' --name eef --run './app eef'
for kind in t=2 f=2 o=2 vsef=5 eef=4; do
	reports --format csv all/once.out "all/${kind%=*}.out" && spins "${kind#*=}" && [ ! -s err ]
	verdict "each thread and process counts once: $kind"
done
exits 0 all/vsef.out all/once.out --fail-above 1%

echo --toggle-collect=spin >.valgrindrc
(
	VALGRIND_OPTS=--toggle-collect=spin OTHER=1
	export VALGRIND_OPTS OTHER
	changes '' --run './app f' --run './app f' -j 1 --keep kept
)
rm .valgrindrc
changes '' all/f.out 'kept/base/app f.out'
changes '' kept/base/*.out kept/cand/*.out

# An error of one line, and below it the output of what failed, which has a line with TEXT.
quotes() { # TEXT ARGUMENT...
	text=$1
	shift
	run "$@"
	[ "$status" -eq 2 ] && [ ! -s out ] && [ "$(grep -vc '^  | ' err)" -eq 1 ] &&
		grep '^  | ' err | grep -qF -e "$text"
	verdict "quotes '$text': $*"
}

quotes 'giving up' --run './app -' --run './app a' --keep kept
grep -q "the candidate's command './app a'.* signal 6" err && [ -s 'kept/cand/app f.out' ]
verdict 'a failure names the side, and leaves the earlier recording'
quotes './absent' --record r --run ./absent
refuses 'SIGKILL' --record r --run './app k'
quotes '--version' --record r --run=--version
printf 'a\tb;\r\n        ^\n::error::x\n ##[error]x\033[2J\r::y\n' >said
quotes '::error::x' --record r --run './app -' --build 'cat said; false'
grep -qx '  | a       b;' err && grep -qx '  |         ^' err && ! grep -qF '##[' err &&
	[ "$(tr -d '\n -~' <err)" = '' ]
verdict 'quoted output keeps its columns, and is only text'
refuses 'must choose' --record r --run './app -' --valgrind-option=--log-file=x
refuses 'not an option' --record r --run './app -' --valgrind-option ./app

reports --name n --run './app -' --run './app -' --format json && grep -q '"path": "base/n.out"' out &&
	! grep -qF "$TMPDIR" out err
verdict 'a report does not name the scratch directory'

"$BUILD/on-terminal" 30 cgdelta --record narrow --run './app -' >shown
if [ $? -ne 77 ]; then
	tr '\r' '\n' <shown >lines
	grep -qw environment lines && grep -qw emptied lines && ! grep -q '.\{30\}' lines
	verdict 'progress fits a narrow terminal, in whole words'
fi

cp app longer
warns paths-differ --run './app w' --run './longer w ;touch made' --env WANTED=1
reports --run './app -' --run './app m' -e totBk --format csv && grep -q '^main,.*,0,7,7,' out
verdict 'a heap event records allocations'
for mode in - m; do
	valgrind -q --tool=massif --xtree-memory=full ./app $mode >out 2>err && mv xtmemory.kcg.* ./heap$mode
done
reports heap- heapm -e totBk --format csv && grep -q '^main,.*,0,7,7,' out
verdict "Massif's trees give the same when they are recorded by hand"
reports --run './app -' --run './app f' -e D1mw --valgrind-option=--toggle-collect=spin \
	--format json && grep -q '"event": "D1mw"' out && ! grep -q '"name": "_dl_start' out
verdict 'a cache event turns the simulation on, and an option is passed on'

cp all/once.out all/saved.out
echo mine >all/notes.out
run --record all --runs 2 --name once --run './app -'
[ "$(find all -type f | sort | tr '\n' ' ')" = 'all/1/once.out all/2/once.out all/notes.out all/saved.out ' ]
verdict 'a recording replaces the one before it, and nothing else'
refuses 'is in the way' --record all --name notes --run './app -'

# The program says that it has started by renaming a file.
for signal in TERM=143 KILL=137; do
	rm -f paused
	: >ready
	cgdelta --record r --run './app p ready' >out 2>err &
	recorder=$!
	while [ ! -e paused ] && kill -0 $recorder; do sleep 1; done
	program=$(cat "$TMPDIR"/*/job0/output)
	kill -s "${signal%=*}" $recorder
	wait $recorder
	status=$?
	for _ in 1 2 3 4 5 6 7 8 9; do [ -z "$(ls "$TMPDIR")" ] || sleep 1; done
	[ $status -eq "${signal#*=}" ] && [ -n "$program" ] && [ -z "$(ls "$TMPDIR")$(ls r)" ] &&
		! ps -o stat= -p "$program" | grep -q '^[^Z]'
	verdict "SIG${signal%=*} ends the program and leaves no file"
done 2>/dev/null
