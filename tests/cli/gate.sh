#!/bin/sh
# Both sides of every boundary, and no pass for want of data.
. tests/support/lib.sh
d=testdata/dialects

raw base main=9000 f=1000
boundary() { # LIMIT GROWTH    the most that passes
	raw at main=9000 f=$((1000 + $2))
	raw over main=9000 f=$((1001 + $2))
	exits 0 base at "$1"
	exits 1 base over "$1"
}
boundary --fail-above=0 0
boundary --fail-above=1% 100
boundary --fail-above=0.07% 7
boundary --fail-above=0.295% 29
boundary --fail-above=50 50
boundary --fail-above=ir=1%+50 150
boundary --fail-function-above=10% 100
boundary --fail-function-above=Ir=10%+5 105

raw huge f=9000000000000000000
raw at f=9090000000000000000
raw over f=9090000000000000001
exits 0 huge at --fail-above 1% --fail-function-above 1%
exits 1 huge over --fail-above 1%
exits 1 huge over --fail-function-above 1%
raw largest f=9223372036854775807
exits 0 huge largest --fail-above 223372036854775807
exits 1 huge largest --fail-above 223372036854775806

raw cand main=9000 f=1000 g=40
exits 0 base cand --fail-function-above 10%+40
exits 1 base cand --fail-function-above 10%+39
raw cand main=9000 f=1900
failing reports base cand --fail-above 2% &&
	[ "$(tail -n 1 out)" = 'FAIL: instructions rose 9.00% (+900); the limit is 2%' ]
verdict 'the verdict is the last line'
exits 0 base cand --fail-above 0 --fail-function-above 0 --ignore '^f$'
exits 1 base cand --fail-above 89% --only '^f$'
exits 0 base cand --fail-above 90% --only '^f$'
exits 1 base cand --fail-above 89% --ignore main
doubts nothing-measured 'the gate has none to judge' base cand --fail-above 0 --ignore .
refuses "'mian' matches no function" base cand --fail-above 0 --only main --only mian
refuses 'did you mean 0.5%?' base cand --fail-above 0.5
refuses 'given twice for Ir' base cand --fail-above 1% --fail-above Ir=5
refuses 'D1mr is not on both sides' base cand --fail-above D1mr=1%
refuses 'is for a cg_diff' base cand --base-total 5
raw a main=1000 test::run=10
raw b main=1000 prod::run=9000
exits 1 a b --ignore '^test::' --fail-above 1%

# g is listed on one side only: it grew by 30 at least, and from a base of 50 at most.
listing a 1000 90 a.c:main=850 a.c:f=50
listing b 1030 90 a.c:main=850 a.c:g=80 a.c:f=50
inconclusive cannot-tell a b --fail-function-above 60%
exits 1 a b --fail-function-above 59%
failing prints 'rose by between 30 and 80' a b --fail-function-above 29
inconclusive cannot-tell a b --fail-function-above 30
exits 0 a b --only '^f' --fail-function-above 30
inconclusive cannot-tell a b --only '^f' --fail-above 30
refuses 'under --strict' a b --fail-function-above 30 --strict
# A limit on functions covers what the listings show, which for g is 80 at most.
inconclusive cannot-tell a b --fail-function-above 79
exits 0 a b --fail-function-above 80 --strict
inconclusive cannot-tell b a --ignore '^g' --fail-above 0

diff=$d/cg_diff-3.27.out
exits 0 $diff --fail-above 40315
exits 1 $diff --fail-above 40314
exits 0 $diff --fail-above 0 --ignore checksum --fail-function-above 4502
exits 0 $diff --base-total 403150 --fail-above 10%
exits 1 $diff --base-total 403149 --fail-above 10%
refuses 'has no base' $diff --fail-above 1%
refuses 'have no base' $diff --fail-function-above 1% --base-total 403150
refuses 'give a count' $diff --min-delta 1%
refuses 'cannot be right' $d/cg_annotate-3.19-of-cg_diff-sim.txt -e Dw --base-total 5
printf 'Ir Dr  file:function\n50 5  a.c:f\n' >excerpt
refuses 'total is unknown' excerpt excerpt --fail-above 5
printf 'Ir Dr  file:function\n50 5  a.c:g\n' >other
prints '"delta_min": null, "delta_max": 5' excerpt other -e Dr -fjson
inconclusive cannot-tell excerpt other --fail-function-above Dr=0

raw tenth main=1000
raw tiny main=999
exits 0 base tenth --fail-above 1%
doubts candidate-tiny 'under a tenth' base tiny --fail-above 1%
exits 0 base tiny --fail-above 1% --allow-incomplete
warns candidate-tiny base tiny
doubts nothing-measured 'measured nothing' $d/callgrind-3.19-base-nothing-collected.out $d/callgrind-3.19-base-nothing-collected.out --fail-above 1%

# A report longer than any pipe holds, whose reader leaves at once.
awk 'BEGIN { print "events: Ir"; for (i = 0; i < 9000; i++) print "fn=function_" i "\n1 9" }' >many
{ cgdelta base many -a --fail-above 0 2>err; echo $? >status; } | head -n 1 >out
[ "$(cat status)" -eq 1 ] && grep -q '^Ir: 10,000 -> 81,000 ' out && [ ! -s err ]
verdict 'a closed pipe changes no status'
