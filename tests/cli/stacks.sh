#!/bin/sh
# The stacks that each kind of input gives, as --format folded writes them.
. tests/support/lib.sh

gives() { # NAME LINES ARGUMENT...
	name=$1 lines=$2
	shift 2
	run "$@" -f folded
	[ "$status" -eq 0 ] && [ "$(LC_ALL=C sort out | tr '\n' '|')" = "$lines" ]
	verdict "$name"
}
call() { printf 'cfn=%s\ncalls=1 1\n1 %s\n' "$@"; }

# a and b share lib, which spends half of its cost in leaf; in the candidate, b's share is all own.
graph() { # B'S-CALL LIB'S-OWN
	printf 'events: Ir\nfn=main\n1 10\n' && call a 100 && call b "$1"
	printf 'fn=a\n' && call lib 100
	printf 'fn=b\n' && call lib "$1"
	printf 'fn=lib\n1 %s\n' "$2" && call leaf 200
	printf 'fn=leaf\n1 200\n'
}
graph 300 200 >base
graph 700 600 >cand
gives 'a shared callee is divided by its proportions, and an unchanged caller shows no change' \
	'main 10 10|main;a;lib 50 50|main;a;lib;leaf 50 50|main;b;lib 150 525|main;b;lib;leaf 150 175|' base cand
grep -q 'estimate' err
verdict 'estimated stacks are said to be so'

sed 's/leaf/fresh/; s/^1 200$/1 100/; s/^1 600$/1 700/' cand >replaced
run base replaced -f folded --no-renames && grep -q 'fresh 0 [1-9]' out && ! grep -q 'leaf [0-9]* [1-9]' out
verdict 'no share is given to a function that is gone'
raw hostile '::error::x=5'
gives 'no line begins as a command of a CI log' '\x3a:error::x 5 5|' hostile hostile

{ printf 'events: Ir\nfn=main\n1 1\n' && call ping 30 && printf 'fn=ping\n1 10\n' && call pong 25 &&
	printf 'fn=pong\n1 20\n' && call ping 15; } >cycle
gives 'a cycle hangs under the member that was called' 'main 1 1|main;ping 10 10|main;ping;pong 20 20|' cycle cycle

with_callers() { # LIB'S-COST-FOR-A
	printf 'creator: callgrind-3.19.0\nevents: Ir\n'
	printf 'fn=%s\n1 %s\n' main 1 "a'main" 2 "lib'a" "$1" "b'main" 4 "lib'b" 50
	echo "totals: $((57 + $1))"
}
with_callers 30 >base
with_callers 35 >cand
cut='(further callers not recorded)'
gives 'recorded callers are stacks, as far as they go' "$cut;a;lib 30 35|$cut;b;lib 50 50|main 1 1|main;a 2 2|main;b 4 4|" base cand
gives 'an ignored function is left out' 'main 1 1|main;a 2 2|main;b 4 4|' base cand --ignore lib

listing old 1000 90 a.c:main=900 a.c:f=50 a.c:g=10
listing new 1100 90 a.c:main=1000 a.c:f=50 a.c:h=11
gives 'a listing has places, and what its cut-off may hide is no change of a function' \
	'(below the threshold) 50 50|a.c;f 50 50|a.c;main 900 1000|' old new

for pair in "testdata/demo/base.out testdata/demo/cand.out" "testdata/base.out testdata/cand.out"; do
	# shellcheck disable=SC2086 # two paths
	run $pair -f folded && [ "$(awk '{ b += $(NF - 1); c += $NF } END { print b, c }' out)" = \
		"$(sed -n 's/^totals: \([0-9]*\).*/\1/p' $pair | tr '\n' ' ' | sed 's/ $//')" ]
	verdict "the stacks add up to Callgrind's totals: $pair"
done

mkdir suite && cp base suite
refuses 'give the two files of one' suite suite -f folded

# Each of 50,000 lines would repeat all of its callers, in 8 GB.
awk 'BEGIN { print "events: Ir"; for (i = 0; i < 50000; i++) printf "fn=f%d\n1 1\ncfn=f%d\ncalls=1 1\n1 %d\n", i, i + 1, 50000 - i
	print "fn=f50000\n1 1" }' >chain
refuses 'longer than the limit of 256 MiB' chain chain -f folded
