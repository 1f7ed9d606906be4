#!/bin/sh
# Exhausted memory, failed writes, and input past the capacities.
. tests/support/lib.sh

# Fails the nth call, for each n until the program no longer gets that far.
sweep() { # VARIABLE MESSAGE ARGUMENT...
	variable=$1 message=$2 n=0
	shift 2
	cgdelta "$@" >wanted 2>/dev/null
	while env "$variable=$((n += 1))" "$BUILD/faulty" "$@" >out 2>err; status=$?; [ $status -eq 2 ]; do
		grep -q "$message" err || break
		[ "$variable" = FAIL_WRITE ] || [ ! -s out ] || break
	done
	[ "$n" -gt 2 ] && [ $status -eq "$wanted_status" ] && is_report out && same out wanted &&
		! grep -q "$message" err
	verdict "$variable at each of $((n - 1)) calls: $*"
}

mkdir base cand
cp testdata/base.txt base/words
cp testdata/cand.txt cand/words
failing sweep FAIL_ALLOCATION 'out of memory' testdata/base.out testdata/cand.out -n2 --width 70 --ignore x --fail-above 1%
sweep FAIL_ALLOCATION 'out of memory' base cand -fjson
failing sweep FAIL_WRITE 'cannot write the report' testdata/base.out testdata/cand.out --fail-above 1%
sweep FAIL_WRITE 'cannot write the report' base cand -fmarkdown
cgdelta --help >&- 2>err
[ $? -eq 2 ] && grep -q 'cannot write' err
verdict 'a closed standard output'

refuses 'binary' /dev/zero testdata/base.out
endless() { # TEXT HEAD BYTE
	{ printf '%b' "$2" && tr '\0' "$3" </dev/zero; } 2>/dev/null | cgdelta - testdata/base.out >out 2>err
	[ $? -eq 2 ] && [ ! -s out ] && grep -q "$1" err
	verdict "endless input ends with '$1'"
}
endless 'a word is longer' '' 0
endless 'more unrelated text' '' '\n'
endless 'a line is longer' 'events: Ir\nfn=' x
endless 'a line is longer' '> events: Ir\n> fn=' ' '
line=$(awk 'BEGIN { printf "%04000d.", 0 }')
for head in '' 'events: Ir\nfn=f\n1 1\ntotals: 1\n'; do
	{ printf '%b' "$head" && yes "x$line"; } 2>/dev/null | cgdelta - testdata/base.out >out 2>err
	[ $? -eq 2 ] && [ ! -s out ] && grep -q 'more unrelated text' err
	verdict 'endless prose ends'
done
awk 'BEGIN { printf "events:"; for (i = 0; i <= 128; i++) printf " e%d", i; print "\nfn=f" }' >events
refuses 'more events than the limit of 128' events events
awk 'BEGIN { print "events: Ir\nfn=(1) f"; for (i = 1; i < 30; i++) printf "fn=(%d) (%d)\047(%d)\n", i + 1, i, i }' >doubling
refuses 'a name is longer than the limit' doubling doubling --exact-names
listing head 5 100
{ cat head && printf '5  a.c:f(' && yes "a$line" | head -n 5000 | tr '\n' ' '; } 2>/dev/null >spaced
refuses 'a name is longer than the limit' spaced spaced
{ cat head && { printf '5  a.c:' && yes "a$line" | head -n 5000 | tr -d '\n'; } | fold -w 2000; } 2>/dev/null >wrapped
refuses 'a word is longer than the limit' wrapped wrapped

# Large enough for two threads, with names of 100 KB and more.
for side in 1 2; do
	awk -v side=$side 'BEGIN {
		for (name = "x"; length(name) < 100000;) name = name name
		print "events: Ir"; for (i = 0; i < 20; i++) print "fn=" name (side == 1 ? i : 19 - i) "\n1 " 100 + (i == 0)
	}' >long$side
done
reports - long2 -fcsv <long1 && mv out wanted && reports long1 long2 -fcsv && same out wanted &&
	[ "$(cut -c 131073- out | tr -d '\r' | tr '\n' ' ')" = ' 0,,,changed,101,100,-1,-1,-1,false 19,,,changed,100,101,1,1,1,false ' ]
verdict 'two threads give what one does'
prints '2,001 -> 938,470' long1 testdata/base.out --width 60
echo 'Killed' >>long2
refuses 'long2:42: not a line' long1 long2

# A collapsed listing that is longer than any buffer, in UTF-16 too.
awk 'BEGIN { printf "Ir 9,000 (100.0%%) PROGRAM TOTALS Ir file:function"
	for (i = 0; i < 9000; i++) printf " 1 ( 0.01%%) src/lib.rs:<T as U>::f%d [/opt/app]", i % 3 }' >collapsed
prints '<T as U>::f2,,,unchanged,3000,3000' collapsed collapsed -afcsv --strict
fold -w 80 collapsed | awk '{ print $0 "\r" }' >folded
changes '' collapsed folded --strict
if needs 'UTF-16' iconv; then
	iconv -f UTF-8 -t UTF-16 folded >utf16
	changes '' collapsed utf16 --strict
fi
