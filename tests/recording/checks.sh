#!/bin/sh
# Each sign of a broken recording, and beside it the honest set-up that looks most like it.
# shellcheck disable=SC2016
. tests/support/lib.sh
needs 'the signs of a broken recording' git valgrind cc || exit 0
# shellcheck source=tests/support/git.sh
. "$root/tests/support/git.sh"

create app
echo 'volatile long sink; void work(void) { for (long i = 0; i < 20000; i++) sink += i; }' >app/work.c
cat >app/main.c <<'END'
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
#include <valgrind/callgrind.h>

void work(void);

static void *idle(void *forever)
{
	while (forever != NULL)
		pause();
	return NULL;
}

/* Works once, and then does what each letter says. */
int main(int argc, char **argv)
{
	pthread_t thread;
	pthread_attr_t small;
	pthread_attr_init(&small);
	pthread_attr_setstacksize(&small, 1 << 17);
	work();
	for (const char *letter = argc > 1 ? argv[1] : ""; *letter != '\0'; letter++) {
		switch (*letter) {
		case 'w': work(); break;
		case 'c': if (fopen("crash", "r") != NULL) raise(SIGSEGV); break;
		case 'f': if (fork() == 0) _exit(0); wait(NULL); break;
		case 'e': return execlp("true", "true", (char *)NULL);
		case 'i': while (getchar() != EOF) work(); break;
		case 't': pthread_create(&thread, NULL, idle, NULL); pthread_join(thread, NULL); break;
		case 'T': for (int i = 0; i < 9; i++) pthread_create(&thread, &small, idle, argv); break;
		case 'z': CALLGRIND_ZERO_STATS; break;
		case 'd': CALLGRIND_DUMP_STATS; break;
		case 's': CALLGRIND_START_INSTRUMENTATION; break;
		case 'u': if (fork() == 0) return setuid(65534); wait(NULL); break;
		case 'D': if (fork() != 0) pause(); setsid(); signal(SIGTERM, SIG_IGN);
			dprintf(fileno(fopen("daemon", "w")), "%d\n", (int)getpid()); idle(argv);
		}
	}
	return 0;
}
END
printf 'abc' >app/input
commit app
build='cc -g -pthread main.c work.c -o bench'
shared='cc -g -shared -fPIC work.c -o libwork.so && cc -g -pthread main.c -L. -lwork -o bench'
mkdir installed
(cd app && cc -pthread main.c work.c -o ../installed/bench && cc -shared -fPIC work.c -o ../installed/libwork.so &&
	cc -g -pthread main.c work.c -o ../bench && cc -static -s -pthread main.c work.c -o ../bare) || exit 2

gate() { # BUILD COMMAND OPTION...
	gate_build=$1 gate_command=$2
	shift 2
	run_in app --against main --build "$gate_build" --run "$gate_command" --fail-above 2% "$@"
}
is_stopped() { is_inconclusive '[a-z,-]*' && grep -q -e "$1" err; }
is_sound() { [ "$status" -eq 0 ] && grep -q '^PASS' out && [ ! -s err ]; }

gate "$build" bench --env "PATH=$work/installed:$PATH"
is_stopped 'installed/bench, and not the bench that the build made'
verdict 'an installed copy runs'
gate "$build" "sh -c './bench; bench'" --env "PATH=$work/installed:$PATH"
is_sound
verdict 'but it may run beside the one that was built'
gate "$shared" ./bench --env "LD_LIBRARY_PATH=$work/installed"
is_stopped 'installed/libwork.so, and not the libwork.so'
verdict 'an installed library runs'
gate "$shared"' && cp "$(ldd bench | grep -o "/.*/libc.so.6")" . && mkdir lib && mv libwork.so lib &&
	echo "exec env \"\$@\"" >env && chmod +x env' 'env ./bench' --env LD_LIBRARY_PATH=lib
is_sound
verdict "but the build may copy a system's library, or make a wrapper of a tool's name"

gate "$build && cp bench $work/installed/one" "$work/installed/one" -j 1
is_stopped 'wrote .*/installed/one outside its checkout'
verdict 'one output path for both sides'
gate "$build"' && to='"$work"'/installed/${PWD##*/} && mv bench "$to" && ln -s "$to" bench' ./bench
[ "$status" -eq 0 ] && grep -q '^PASS' out
verdict 'but each tree may have a place of its own outside it'

: >app/crash && git -C app add -N crash
gate "$build" "sh -c './bench c | cat'"
is_stopped "candidate's command .* died of SIGSEGV"
verdict 'a child crashes in a pipeline'
gate "$build && : >crash" "sh -c './bench c | cat'"
is_sound
verdict 'but one may crash on both sides'
git -C app rm -qf crash

doubts unmarked-process 'counts its parent' --run './bare f' --run './bare f' --fail-above 2%
doubts unmarked-process 'the cost until then is lost' --run './bare e' --run './bare e' --fail-above 2%
exits 0 --run './bare t' --run './bare t' --fail-above 50% --strict
exits 0 --run "sh -c './bench sf; (:); ./bench se'" --run "sh -c './bench sf; (:); ./bench se'" \
	--valgrind-option=--instr-atstart=no --fail-above 2% --strict

if needs 'a Go program that starts another' go; then
	printf 'package main\nimport "os/exec"\nfunc main() { exec.Command("true").Run() }\n' >spawn.go
	GOCACHE=$work/go go build -o spawn spawn.go
	exits 0 --run ./spawn --run ./spawn --env GODEBUG=asyncpreemptoff=1 --fail-above 1000%
fi

for command in './bench | cat' './bench >x' './bench - 2>/dev/null' './bench w; ./bench' './bench && ./bench' \
	'./bench - --n=$(nproc)' './bench w<x'; do
	run --record r --run "$command"
	grep -q 'no shell runs' err
	verdict "shell syntax is told: $command"
done
doubts shell-syntax 'no shell runs' --run './bench | cat' --run './bench | cat' --fail-above 2%
exits 0 --run "./bench - '|' \\; \"&&\" --x=a|b" --run "./bench - '|' \\; \"&&\" --x=a|b" --fail-above 2% --strict
refuses 'absent: No such file' --record r --run './bench <absent'

# Whether the report in `out`, as CSV, gives work that many times its cost in the base.
works() { # TIMES
	awk -F, -v times="$1" '$1 == "work" { ok = $5 > 0 && $6 == times * $5 } END { exit !ok }' out
}
run --record all --name once --run ./bench --name input --run './bench i < app/input' \
	--name zeroed --run './bench wtfzw' --name dumped --run './bench tdwtzw'
for kind in input=4 zeroed=1 dumped=2; do
	reports --all --format csv all/once.out "all/${kind%=*}.out" && works "${kind#*=}"
	verdict "work is done this often: $kind"
done

echo 'int i;' >small.c
run --record r --run "sh -c 'cc -E small.c; true'"
[ "$status" -eq 0 ] && grep -q 'runs a compiler' err && run --record r --run 'cc -E small.c' &&
	[ "$status" -eq 0 ] && [ ! -s err ]
verdict 'a compiler under another command only warns, and one that is the command does not'

refuses '--valgrind-option=--max-threads=' --record r --run './bench T' --valgrind-option=--max-threads=5
if [ "$(id -u)" -eq 0 ]; then
	refuses 'gives up root' --record r --run './bench u'
fi
if needs 'debug information that Valgrind may not read' clang; then
	gate 'clang -O2 -gdwarf-5 -pthread main.c work.c -o bench' ./bench
	is_sound || grep -q -e -gdwarf-4 err
	verdict 'DWARF 5 is read, or the cure is named'
fi
gate 'cc -pthread main.c work.c -o bench' ./bench
grep -q 'build it with -g' err && gate "$build" 'awk BEGIN{}' && grep -q 'no lines' err && ! grep -q -e ' -g' err
verdict '-g is advised only for a program that was built without it'

mkdir tmp
(TMPDIR=$work/tmp && export TMPDIR && run --record twice --runs 2 \
	--run "sh -c 'ls -A \$TMPDIR >>left; : >\$TMPDIR/file; echo \$TMPDIR >>told'") && [ ! -s left ] &&
	[ "$(sort -u told | grep -cF "$(cd tmp && pwd -P)/")" -eq 2 ]
verdict "each run gets an empty TMPDIR of its own, within the user's"

is_gone() { [ -s daemon ] && ! ps -o stat= -p "$(cat daemon)" | grep -q '^[^Z]'; }
run --record r --build './bench D' --run true --timeout 2
[ "$status" -eq 2 ] && grep -q "build './bench D' took over 2 s" err && is_gone
verdict '--timeout ends a build, and a child that called setsid'
refuses "'sleep 100' took over 1 s" --record r --run 'sleep 100' --timeout 1
refuses 'expected 1 or more' --record r --run true --timeout 0
rm -f daemon
cgdelta --record r --run './bench D' >out 2>err &
while [ ! -s daemon ] && kill -0 $! 2>/dev/null; do sleep 1; done
kill $! 2>/dev/null
wait $! 2>/dev/null
[ $? -eq 143 ] && is_gone
verdict 'and so does SIGTERM'
