#!/bin/sh
# What the trace of system calls shows, and beside each fault the honest set-up most like it.
# shellcheck disable=SC2016
. tests/support/lib.sh
needs 'watching a run' git valgrind cc || exit 0
# shellcheck source=tests/support/git.sh
. "$root/tests/support/git.sh"

cat >do.c <<'END'
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Obeys its arguments, which are pairs of a verb and a path or a number. */
int main(int argc, char **argv)
{
	int at = AT_FDCWD;
	for (int i = 1; i + 1 < argc; i += 2) {
		const char *verb = argv[i], *it = argv[i + 1];
		if (!strcmp(verb, "read")) close(openat(at, it, O_RDONLY));
		if (!strcmp(verb, "make")) close(openat(at, it, O_WRONLY | O_CREAT, 0600));
		if (!strcmp(verb, "mkdir")) mkdir(it, 0700);
		if (!strcmp(verb, "remove")) unlink(it);
		if (!strcmp(verb, "list")) readdir(opendir(it));
		if (!strcmp(verb, "at")) at = dup(open(it, O_RDONLY));
		if (!strcmp(verb, "cd") && chdir(it) != 0) return 1;
		if (!strcmp(verb, "fcd") && fchdir(open(it, O_RDONLY)) != 0) return 1;
		if (!strcmp(verb, "fork") && fork() != 0) return wait(NULL) < 0;
		if (!strcmp(verb, "twin")) fork();
		if (!strcmp(verb, "close")) for (int fd = 3; fd < 2000; fd++) close(fd);
		if (!strcmp(verb, "fail")) return access(it, F_OK) == 0;
		if (!strcmp(verb, "alarm") && access(it, F_OK) == 0) raise(SIGALRM);
		if (!strcmp(verb, "allocate") && malloc((size_t)atoi(it)) == NULL) return 1;
		if (!strcmp(verb, "exec")) return execv(it, argv + i + 1);
		if (!strcmp(verb, "call")) for (int n = atoi(it); n > 0; n--) access("no\n(such) file", F_OK);
	}
	while (wait(NULL) > 0)
		continue;
	return 0;
}
END
cc -g do.c -o act || exit 2
here=$(pwd -P)
app=$here/app
odd='a (b), 0x1(
c) '

create app
mkdir -p app/pkg/__pycache__ app/corpus app/sub/deep app/tools app/docs site
printf '__pycache__\ntools\n*.dat\n' >app/.gitignore
echo 'def work(): return "the old way"' | tee app/pkg/lib.py >site/lib.py
touch app/pkg/same.py app/corpus/.gitkeep app/sub/deep/kept app/docs/page
commit app
echo 'def work(): return "the new way"' >app/pkg/lib.py
touch app/pkg/__pycache__/lib.cpython-311.pyc app/pkg/__pycache__/same.cpython-311.pyc \
	app/corpus/a.dat app/sub/b.dat app/docs/c.dat "app/sub/$odd.dat"
cp act app/tools/act
ln -s "$app/pkg" site/linked

gate() { # ARGUMENTS-OF-ACT OPTION...
	gate_command=$1
	shift
	run_in app --against main --runs 1 --run "$here/act $gate_command" --fail-above 20% "$@"
}
is_stopped() { is_inconclusive "$1" && grep -qF -e "$2" err; }
is_sound() { [ "$status" -eq 0 ] && grep -q '^PASS' out; }

gate "read $here/site/linked/lib.py"
is_stopped used-working-tree "used $app/pkg/lib.py"
verdict 'an edited file is read from the working tree, through a link'
gate "cd $app/pkg read __pycache__/lib.cpython-311.pyc"
is_stopped used-working-tree "used $app/pkg/lib.py"
verdict 'or its bytecode is'
gate "read pkg/lib.py read $app/pkg/same.py read $app/pkg/__pycache__/same.cpython-311.pyc read $app/sub/b.dat read /proc/self/cwd/pkg/lib.py"
is_sound
verdict 'but what the change leaves alone may be'

gate "read $here/site/lib.py"
is_stopped ran-from-elsewhere 'a copy of the pkg/lib.py'
verdict 'an installed copy of an edited file is read'
gate "read $here/site/lib.py read pkg/lib.py"
is_sound
verdict "but it may be, beside the tree's own"

run_in app --against main --runs 1 --run "$app/tools/act" --fail-above 20%
is_stopped same-program "$app/tools/act"
verdict 'only a program of the working tree runs'
run_in app --against main --runs 1 --run "$app/tools/act read pkg/lib.py" --fail-above 20%
is_sound
verdict "but a tool there may work on the tree's files"

gate "read $here/site/put" --build "cp pkg/lib.py $here/site/put"
is_stopped built-outside "wrote $here/site/put"
verdict 'a file that the builds wrote outside is read'
gate "read $here/site/tree/pkg/lib.py" -j 1 --build "ln -sfn \"\$PWD\" $here/site/tree"
is_stopped built-outside "the other side's pkg/lib.py"
verdict 'the builds link one place to their trees'
mkdir site/__pycache__ && : >site/old.py
gate "read $here/site/put make $here/site/log read $here/site/log read $here/site/__pycache__/old.pyc" \
	--build ": >$here/site/unread; : >$here/site/__pycache__/old.pyc"
is_sound
verdict 'but an older file may be read, or its new bytecode, or one that the run wrote'

gate "cd sub/deep fork - read ../b.dat fcd ../.. at docs exec $here/act at docs read c.dat list corpus"
is_stopped missing-from-tree '--with sub/b.dat --with docs/c.dat --with corpus,'
verdict 'files are looked for that only the working tree has, from any directory or descriptor'
gate "twin - twin - call 500 read 'sub/$odd.dat' call 500"
is_stopped missing-from-tree "--with 'sub/a (b), 0x1("
verdict 'and one with a newline and parentheses, among the calls of four processes'
gate 'read sub/b.dat make sub/b.dat remove sub/b.dat read sub/../docs/c.dat remove docs/c.dat read nowhere list docs read pkg/__pycache__'
is_sound
verdict 'but not one that the run then makes or removes, nor one that is nowhere'
mkdir app/.cache app/.corpus && touch app/.env app/.cache/failed "app/.corpus/it's"
gate "read .env mkdir .cache read .cache/failed"
[ "$status" -eq 0 ] && grep -q '^PASS' out && [ "$(wc -l <err)" -eq 1 ] && grep -q -e '--with .env$' err
verdict "a hidden file of settings only warns, and the run's own cache may be fuller in the working tree"
gate "read \".corpus/it's\""
is_stopped missing-from-tree "--with '.corpus/it'\\''s',"
verdict 'but data in a hidden directory is missed, and is quoted for a shell'
touch app/.corpus/.index app/.second
gate "mkdir .corpus read \".corpus/it's\""
is_stopped missing-from-tree "--with '.corpus/it"
verdict 'also if the run makes that directory'
gate 'read .corpus/.index read .env read .second'
is_stopped missing-from-tree '--with .corpus/.index --with .second,'
verdict 'and so is a hidden file in it, or a second hidden file'
rm -r app/.cache app/.corpus app/.env app/.second
gate 'read nowhere' --name sound --run "$here/act read sub/b.dat" -f json
run_in app --last --fail-above 20% -f json
[ "$status" -eq 2 ] && [ "$(grep -c '"verdict": "pass"' out)" -eq 1 ]
verdict 'a doubt about one benchmark leaves the other alone, after --last too'

create mixed
echo 'int main(void) { return 0; }' | tee mixed/built.c >mixed/forgotten.c
commit mixed
(cd mixed && cc forgotten.c -o by-hand && cp ../act tool && echo '/* edited */' >>forgotten.c)
beside() { run_in mixed --against main --runs 1 --build 'cc built.c -o b' --run "$1 exec ./b" --fail-above 20%; }
beside "sh -c './b; $here/mixed/by-hand'"
is_stopped used-working-tree 'by-hand, which was compiled in the working tree'
verdict "the working tree's build of an edited file runs beside what was built"
beside "$here/mixed/tool"
is_sound
verdict 'but a tool there may'

: >flag
pair() { run --runs 1 --run "./act $1" --run "./act $2" --fail-above 20% ${3+"$3"}; }
pair 'fork - fail none' 'fork - fail flag'
is_stopped status-differs "candidate's command './act fork - fail flag', act ended with status 1"
verdict 'a child fails on one side'
pair 'fork - alarm flag' 'fork - alarm none'
is_stopped status-differs "base's command './act fork - alarm flag', act ended with status 142"
verdict 'or a signal ends it'
pair 'fork - fail flag' 'fork - fail flag'
is_sound
verdict 'but one may fail on both'

pair 'allocate 9 exec ./act' 'allocate 9000 exec ./act' --event=totB
is_stopped '[a-z,-]*' 'act calls exec, and Massif loses'
verdict 'exec under Massif'
run --runs 1 --run 'env ./act fork - exec ./act allocate 9' --run 'env ./act fork - exec ./act allocate 9' \
	--event=totB --fail-above 20%
is_sound
verdict 'but a launcher may call it, or a child that allocated nothing'

# Each of four processes makes 300 more calls.
pair 'twin - twin - call 100' 'twin - twin - call 400' --format=json
sed -n 's/.*"system_calls": {"base": \([0-9]*\), "cand": \([0-9]*\)}.*/\1 \2/p' out |
	awk '{ ok = $2 - $1 == 1200 } END { exit !ok }'
verdict 'no call is lost when processes write to the log at once'
gate 'call 0' --build 'true' && ! grep -q 'system calls' out
verdict 'a number of system calls that did not move is not mentioned'
echo "$here/act call 1" >app/calls.sh && commit app && echo "$here/act call 999" >app/calls.sh
run_in app --against main --runs 1 --run 'sh calls.sh' && run_in app --last
grep -q 'system calls rose from [0-9]* to 1,[0-9]*, and' out
verdict 'one that moved is, after --last too'

long=$(awk 'BEGIN { for (i = 0; i < 3000; i++) printf "nothing some/long/path " }')
run --record long --name long --run "./act close - twin - twin - exec ./act $long"
[ "$status" -eq 0 ] && [ ! -s err ] && [ "$(grep -c '^desc: Trigger: Program termination' long/*.out)" -eq 4 ]
verdict 'nor is a profile, when long lines meet, or a program closes all its descriptors'

printf 'void \316\264t(void) {}\nint main(void) { \316\264t(); return 0; }\n' >greek.c
cc -g greek.c -o greek && run --record greek.d --run ./greek --runs 2 -j 2 &&
	grep -q "$(printf '\316\264t')" greek.d/2/*.out
verdict 'a function whose name is not ASCII is measured, by runs that all crash at first'

# The loop ends only when told, so the time limit would pass while cgdelta is stopped.
cat >wait.sh <<'END'
echo $$ >pid
while [ ! -e resumed ]; do :; done
END
state() { ps -o stat= -p "$(cat pid)" | cut -c 1; }
cgdelta --record stopped --run 'sh wait.sh' --timeout 8 >out 2>err &
while [ ! -s pid ] && kill -0 $! 2>/dev/null; do sleep 1; done
kill -STOP $!
sleep 9
was=$(state)
: >resumed
kill -CONT $!
wait $! && [ "$was" = T ]
verdict 'the program stops when cgdelta does, and that time is not held against --timeout'
