#!/bin/sh
# Two directories of profiles: how benchmarks pair, and what a missing or broken one means.
. tests/support/lib.sh

fresh() {
	rm -rf base cand
	mkdir -p base/tls cand/tls
	raw base/tls/handshake main=500 work=500
	raw cand/tls/handshake main=500 work=710
	raw base/callgrind.out.41 main=4000
	raw cand/callgrind.out.977 main=4000
	echo '# Notes' | tee base/notes.md >cand/notes.md
}

fresh
raw base/old main=5
raw cand/new main=5
# The mean of 1.21 and 1 is 1.1.
golden suite.txt base cand/
golden suite.json base cand -fjson --fail-above 20% --allow-incomplete
golden suite.md base cand -fmarkdown --fail-above 20% --allow-incomplete
golden suite.csv base cand -fcsv --fail-above 20% --allow-incomplete
doubts benchmark-removed 'old is missing from cand' base cand --fail-above 21%

fresh
prints 'PASS: 2 benchmarks are within the limit of 21%' base cand --fail-above 21%
prints '### PASS' base cand --fail-above 21% -fmarkdown
failing prints 'FAIL: 1 of 2 benchmarks is over a limit; in tls/handshake, instructions in work rose 42.00% (+210)' base cand --fail-function-above 9%+9
exits 0 base cand --only work
exits 0 base cand --only main
exits 0 base cand -fcsv --fail-above 21%
refuses 'matches no function' base cand --only wrok
refuses 'one pair' base cand --explain main
refuses 'base is a directory' base testdata/base.out
refuses 'cand is a directory' testdata/base.out cand
refuses 'no earlier results' base
mkdir empty
refuses 'nothing to compare' base empty
: >cand/tls/handshake
refuses 'cand/tls/handshake: the file is empty' base cand
refuses 'cand/tls/handshake: the file is empty' cand base

fresh
head -n 20 testdata/base.out >cand/added
refuses 'cut short' base cand
fresh
raw cand/callgrind.out.978 main=4000
refuses 'ambiguous' base cand
cp cand/callgrind.out.97? base
rm base/callgrind.out.41
prints '3 benchmarks' base cand
fresh
: | tee base/tls/callgrind.out.5 >cand/tls/callgrind.out.6
doubts benchmark-skipped 'named like a profile' base cand --fail-above 50%
echo notes >base/tls/callgrind.out.5
doubts benchmark-skipped 'base/tls/callgrind.out.5: not a Callgrind' base cand --fail-above 50%
printf '\037\213\010' >cand/tls/callgrind.out.6
doubts benchmark-skipped 'named like a profile, but cannot be read' base cand --fail-above 50%
echo notes >cand/tls/callgrind.out.6
doubts benchmark-skipped 'named like a profile' base cand --fail-above 50%
fresh
printf '\037\213\010' | tee base/logs.gz >cand/logs.gz
inconclusive compressed-skipped base cand --fail-above 50%

fresh
ln -s .. base/tls/up
ln -s loop cand/loop
mkfifo base/pipe cand/pipe
prints '2 benchmarks' base cand --strict
mkfifo cand/one
raw base/one main=1
refuses 'cand/one: not a regular file' base cand
fresh
mkdir -p "cand/$(awk 'BEGIN { for (i = 0; i < 101; i++) printf "d/" }')"
refuses 'limit of 100 directories' base cand
refuses 'limit of 100 directories' cand base

# Enough for the JSON to overflow into a temporary file, and Markdown to need trimming.
fresh
for side in 1 2; do
	awk -v side=$side 'BEGIN { print "events: Ir"; for (i = 0; i < 60; i++) printf "fn=f%0150d\n1 %d\n", i, side * 10 }' >side$side
done
n=0
while [ $((n += 1)) -le 200 ]; do
	ln side1 "base/b$n"
	ln side2 "cand/b$n"
done
reports base cand -fjson && [ "$(grep -c '"base": 10, "cand": 20, "delta": 10,' out)" -eq 12000 ] && [ "$(wc -c <out)" -gt 3000000 ]
verdict 'every row of a large suite'
(ulimit -f 100 && cgdelta base cand -fjson >out 2>err)
[ $? -eq 2 ] && [ ! -s out ] && grep -q 'cannot keep the report in a temporary file' err
verdict 'a temporary file that cannot grow'
failing reports base cand -fmarkdown --fail-function-above 0 && [ "$(wc -c <out)" -lt 60000 ] && grep -q 'no room here' out
verdict 'a large suite fits a comment'

# The mean of 8, 1/8 and 27 is 3; one that grew from nothing has no ratio, and is the worst.
rm -rf base cand && mkdir base cand
for benchmark in a:100:800 b:800:100 c:100:2700 d:0:5; do
	costs=${benchmark#*:}
	raw "base/${benchmark%%:*}" main="${costs%:*}"
	raw "cand/${benchmark%%:*}" main="${costs#*:}"
done
prints '"geomean_percent": 200.0,' base cand -fjson
reports base cand && [ "$(sed -n 's/^== \(.\).*/\1/p' out | tr -d '\n')" = dca ] && grep -q '3 worse and 1 better' out
verdict 'the worst three are detailed'
prints 'within the limit of 9000 for the total and 9000 for each function' base cand --fail-above 9000 --fail-function-above 9000
refuses 'benchmark a: the event Dr' base cand -e Dr
refuses 'benchmark a: the event Dr' base cand --fail-above Dr=1
rm base/c cand/c base/d cand/d
prints 'geometric mean 0%' base cand
raw base/b main=9000
warns candidate-tiny base cand
rm base/? cand/?
printf 'Ir file:function\n9 a.c:f\n' | tee base/callgrind.out.x >cand/callgrind.out.x
for n in 1 2 3 4 5 6; do echo notes >base/$n.md; done
prints 'and 1 more' base cand
prints '"geomean_percent": null' base cand -fjson
printf 'events: Time\nfn=f\n1 5\n' | tee base/php >cand/php
prints 'callgrind.out.x (Ir)' base cand

# Workers end in any order. The first pair is by far the largest, so it ends last.
rm -rf base cand && mkdir base cand
awk 'BEGIN { print "events: Ir"; for (i = 0; i < 40000; i++) print "fn=f" i "\n1 1" }' >base/b10
raw cand/b10 main=1
for n in 11 12 13 14 15 16 17 18 19; do raw base/b$n main=1000 && raw cand/b$n main=$n; done
reports base cand &&
	[ "$(sed 's/.*benchmark b\(..\):.*/\1/' err | tr -d '\n')" = 10111213141516171819 ]
verdict 'warnings come in the order of the names'
echo 'fn=f' >>base/b10 && echo '1 x' >>base/b10
printf 'events: Ir\nfn=f\n1 y\n' >base/b11
refuses 'benchmark b10: ' base cand

# The workers share one expression. If it missed a name, that function's rise would fail the gate.
rm -rf base cand && mkdir base cand
for side in base=10 cand=15; do
	awk -v cost="${side#*=}" 'BEGIN { print "events: Ir\nfn=main\n1 9999"
		for (i = 0; i < 1000; i++) printf "fn=m%d::W%d::W%d\n1 %d\n", i, i, i, cost }' >one
	for n in 1 2 3 4 5 6 7 8; do cp one "${side%=*}/$n.out"; done
done
run base cand --ignore '(\w+)::\1' --fail-above 0
if grep -q 'has no back-references' err; then
	refuses 'has no back-references' base cand --ignore '(\w+)::\1'
else
	exits 0 base cand --ignore '(\w+)::\1' --fail-above 0
fi
