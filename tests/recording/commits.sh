#!/bin/sh
# --commits. Each function turns as often as a file says, so a commit's cost follows by arithmetic.
# shellcheck disable=SC2016 # for the build's shell
. tests/support/lib.sh
needs 'searching commits' valgrind git cc || exit 0
. "$root/tests/support/git.sh"
. "$root/tests/support/examples.sh"

# Valgrind starts several times sooner with no loader to run.
linking=-static
echo 'int main(void) { return 0; }' | cc -x c $linking - -o probe 2>/dev/null || linking=

program() { # PARSE RENDER [LINE]
	for name in parse render; do
		printf '%s\n' 'extern volatile long sink;' "void $name(void)" '{' \
			"	for (long i = 0; i < $1; i++)" '		sink += i;' '}' >p/$name.c
		shift
	done
	write p/main.c '#include <stdlib.h>' 'volatile long sink;' 'void parse(void), render(void);' \
		'int main(int argc, char **argv)' '{' "	${1-}" '	parse();' '	if (argc > 1)' '		render();' '}'
}
step() { echo >>p/notes && commit p "$1" && git -C p tag "$1"; }
idle() { for n in $(seq "$1"); do echo "$n" >>p/notes && commit p; done; }
id() { git -C p rev-parse "$1"; }
start() { rm -rf p && create p && program 100000 100000 && step v1; }
search() { # BASE ARGUMENT...
	rm -f built
	run_in p --against "$@" --commits --build "echo >>'$work/built' && cc -O0 -g $linking *.c -o bench"
}
# As "kind:subject:count", in their order.
found() { awk -F, 'NR > 1 && $1 != "commit-edit" { printf "%s%s:%s:%s", sep, $1, $3, $4; sep = " " }' out; }
delta_of() { awk -F, -v subject="$1" '$3 == subject { print $9 }' out; }
build_count() { wc -l <built; }

start && idle 5
program 150000 100000 && step loss && idle 9
program 150000 50000 && step gain && idle 4
search v1 --run './bench all' -f csv
[ "$(found | tr ' ' '\n' | sort | xargs)" = 'commit:gain:1 commit:loss:1 other-commits::18' ] &&
	[ "$(delta_of loss)" -ge 150000 ] && [ $(($(delta_of loss) % 50000)) -eq 0 ] &&
	[ $(($(delta_of loss) + $(delta_of gain))) -eq 0 ]
verdict 'a loss that a gain hides is found, at a whole number of instructions a turn'
[ "$status" -eq 0 ] && [ "$(build_count)" -le 6 ]
verdict 'the suspects are built first, where halving would take ten builds'
grep -q "^commit-edit,$(id loss),,,parse.c,4,4,parse,[0-9]*,false" out
verdict 'a commit has its own edits'
head -n 1 steps | grep -q 'then some of the 19 commits between: at most 21 builds' &&
	grep -q "after [0-9] builds: +[0-9.]*% at $(id loss | cut -c 1-7) loss" steps
verdict 'the plan comes first, and each find as it is made'
cp out first
run_in p --last -f csv && same first out
verdict '--last has what was found'
run_in p --last -f json && grep -q "^  \"builds\": $(build_count)," out &&
	grep -q "\"commit\": \"$(id gain)\", \"subject\": \"gain\", \"from\": \"$(id gain~1)\"" out &&
	grep -q '"other_commits": {"count": 18, "delta": 0}' out
verdict 'JSON has the builds and the commits'
has_documented_fields out && [ "$(head -n 1 first | tr -d '\r')" = "$(recipe search-csv)" ]
verdict 'the manual has their fields, and the CSV header'
run_in p --last && grep -q "^20 commits, $(build_count) builds\$" out &&
	grep -q "^+[0-9,]*  +[0-9.]*%  $(id loss | cut -c 1-7)  loss\$" out && grep -q '^  *0  *(18 other commits)$' out
verdict 'the table has them'
run_in p --last -f folded && grep -q '  loss$' err && ! grep -q loss out
verdict 'stacks have no place for them, so standard error does'
sed 's/	loss$/	toss/' p/.git/cgdelta/last/about >about && cp about p/.git/cgdelta/last/about
run_in p --last
[ "$status" -eq 2 ] && grep -q damaged err
verdict 'a changed record of the search is refused'

search v1 --run './bench all' --max-builds 2
grep -q '20 commits, from after' out && grep -q 'not split: the search used all its builds' out && [ "$(build_count)" -eq 2 ]
verdict 'an interval that the limit leaves whole says so'
search v1 --run './bench all' --min-delta 50% -f csv
[ "$(found)" = other-commits::20 ] && [ "$(build_count)" -eq 2 ]
verdict 'what moves less than --min-delta is not searched'
search v1 --run './bench all' --ignore render -f csv
[ "$(found)" = 'commit:loss:1 other-commits::19' ]
verdict 'an ignored function does not steer'
search v1 --name one --run ./bench --name both --run './bench all' -f csv
[ "$(awk -F, '$2 == "commit" { print $1 ":" $4 }' out | sort | xargs)" = 'both.out:gain both.out:loss one.out:loss' ] &&
	[ "$(build_count)" -le 6 ]
verdict 'one build serves a whole suite'
search v1 --run './bench all' --measure render -f csv
[ "$(found)" = 'commit:gain:1 other-commits::19' ]
verdict 'a measured function has its own commits'

loops() { program 100000 100000 "$(printf '\tfor (long i = 0; i < %s; i++) sink++;\n' "$@")"; }
start && loops 100000 100000 && step loops && idle 5
loops 150000 100000 && step loss && idle 9
loops 150000 50000 && step gain && idle 4
search loops --run ./bench -f csv
[ "$(found | tr ' ' '\n' | sort | xargs)" = 'commit:gain:1 commit:loss:1 other-commits::18' ] &&
	[ $(($(delta_of loss) + $(delta_of gain))) -eq 0 ] && [ "$(build_count)" -le 6 ]
verdict 'a loss and a gain that cancel within one function are found by their lines'

start
program 100000 100000 '#error' && step broken
program 100000 100000 'abort();' && step crashes
program 100000 100000 'for (;;);' && step hangs
program 200000 100000 && commit p '::error [a](b) `c` <d>'
git -C p checkout -qb side && idle 2 && program 200000 160000 && step inner
git -C p checkout -q main && git -C p merge -q --no-ff -m merge side
program 200000 130000
fingerprint p >before
search v1 --run './bench all' --timeout 8 -f csv
[ "$(found)" = 'skipped:"::error [a](b) `c` <d>":4 commit:merge:1 commit::1 other-commits::0' ]
verdict 'broken commits share an entry with the next, a merge is one, and uncommitted work is last'
fingerprint p >after && same before after && [ "$status" -eq 0 ] && [ -s out ]
verdict 'the repository is as it was'
run_in p --last && grep -q ' 4 commits, from after ' out && grep -q 'not split: all but the last do not build' out
verdict 'the table does not charge the last of them alone'
commit p && git -C p commit -q --amend -m '::error [a](b) `c` <d>'
search HEAD~1 --run './bench all' -f markdown && grep -qF '`` ::error [a](b) `c` <d> ``' out
verdict 'a subject stays text in Markdown'
git -C p reset -q HEAD~1

git -C p checkout -q . && git -C p checkout -qb ahead inner && program 200000 400000 && step ahead
git -C p checkout -q side && idle 1
search ahead --run './bench all' -f csv
[ "$(found)" = 'base-only:inner:0 other-commits::1' ]
verdict 'what only the base has is no commit of the range'

git clone -q --depth 1 --no-single-branch "file://$work/p" shallow
run_in shallow --against origin/main --commits --run true
[ "$status" -eq 2 ] && grep -q 'git fetch --unshallow' err
verdict 'a shallow clone that lacks the way is told how to fetch it'

rm -rf p && create p && step v1 && idle 2
program 100000 100000 && step born && idle 2
program 200000 100000 && step loss
search v1 --run ./bench -f csv
[ "$(found)" = 'commit:loss:1 other-commits::2' ] &&
	grep -q "starts 3 commits later, at $(id born | cut -c 1-7)" err
verdict 'a benchmark that is younger than the base is searched from its start'
search v1 --run ./bench --fail-above 500%
[ "$status" -eq 2 ] && grep -q "the base's build" err
verdict 'but a limit is never judged against another base'

start && idle 12
program 100000 100000 'for (int n = getpid() * 7919 % 50000; n > 0; n--) sink++;'
{ echo '#include <unistd.h>' && cat p/main.c; } >main.c && mv main.c p/main.c && step noisy && idle 12
search noisy --run ./bench --runs 7 -f csv
[ "$(found)" = other-commits::12 ] && [ "$(build_count)" -le 4 ]
verdict 'with --runs, noise does not send it into every interval'

start && idle 2 && program 200000 100000 && step slower && idle 2
(cd p && exec cgdelta --against v1 --commits --run ./bench --build \
	"cc -g $linking *.c -o bench && if mkdir '$work/1' || mkdir '$work/2'; then :; else echo \$\$ >'$work/child'; exec sleep 60; fi") >out 2>err &
searcher=$!
while [ ! -s child ] && kill -0 $searcher 2>/dev/null; do sleep 1; done
kill $searcher 2>/dev/null
wait $searcher 2>/dev/null
[ -s child ] && ! kill -0 "$(cat child)" 2>/dev/null && [ ! -s out ] && [ -z "$(git -C p status --porcelain)" ]
verdict 'an interrupt ends the build in hand'
