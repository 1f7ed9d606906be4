#!/bin/sh
# Raw profiles as each writer makes them, the rest of the format's grammar, and signs of a broken run.
. tests/support/lib.sh

dump() { # PID THREAD COST
	printf '%s\n' 'version: 1' 'creator: callgrind-3.19.0' "pid: $1" 'part: 1' ${2:+"thread: $2"} \
		'events: Ir' fn=f "1 $3" "totals: $3"
}

{ dump 11 '' 100 && dump 12 '' 100; } >two
{ dump 21 '' 100 && dump 22 '' 100; } >other_two
{ dump 11 1 100 && dump 11 2 100; } >threads
dump 13 '' 150 >one
dump 13 1 150 >thread
doubts partial-run 'fewer processes' two one --fail-above 2%
doubts partial-run 'fewer threads' threads thread --fail-above 2%
exits 0 two other_two --fail-above 0 --strict
exits 0 threads one --fail-above 0 --strict
exits 1 one two --fail-above 0 --strict
raw plain f=100
cat plain plain >twice
doubts partial-run 'fewer processes' twice plain --fail-above 0

write lacking 'events: Ir' fn=f '1 100' cfn=g 'calls=1 1' '1 50'
doubts partial-run 'costs are missing' plain lacking --fail-above 0
{ echo 'creator: pprofile' && cat lacking; } >filtered
exits 0 plain filtered --fail-above 0 --strict

for creator in 'xdebug 3.2.0' yappi; do
	write a "creator: $creator" 'events: T' "fn=o'neil/a" '1 1' "fn=o'neil/b" '1 9' "fn=o'2" '1 1' 'summary: 11'
	write b "creator: $creator" 'events: T' "fn=o'neil/a" '1 9' "fn=o'neil/b" '1 2' "fn=o'2" '1 2' 'summary: 13'
	changes "o'neil/a=8 o'neil/b=-7 o'2=1" a b
done

awk 'BEGIN { for (i = 0; i < 5000; i++) print "fn=function_number_" i "\n1 1" }' >filler
for name in "$(printf 'a\302\240b')" 'a&lt;b&gt;' 'a&quot;b' "$(printf 'a\342\200\213b')" 'a<br>'; do
	{ printf 'events: Ir\nfn=%s\n1 5\n' "$name" && cat filler; } >a
	{ echo 'events: Ir' && cat filler && printf 'fn=%s\n1 5\n' "$name"; } >b
	changes '' a b
done

total() { # TOTAL LINE...
	wanted=$1
	shift
	write p "$@"
	prints "\"total\": {\"base\": $wanted," p p -fjson --strict
}
total 17 'cmd: a' 'events: Ir' fn=main '1 10' cfn=f 'calls=1 5' '2 7' fn=f '5 7'
prints 'main,,,unchanged,17,17' p p --inclusive -afcsv
total 10 '# callgrind format' 'cmd: a' 'events: Ir' fn=main '1 10'
total 17 'cmd: a' 'events: Ir' 'summary: 17' fn=main '1 17'
total 17 'events: Ir' 'totals: 17' fn=main '1 17'
total 10 'events:Ir' 'novel: field' fn=main '1 10'
total 15 'events: Ir' 'fn=(0x1f) main' '1 10' 'fn=(31)' '1 5'
prints 'main,,,unchanged,15,15' p p -afcsv
total 7 'events: Ir' fn=f '1 3' 'positions: instr line' 'events: Ir' fn=f '0x10 1 4'
total 3 'creator: pprofile' 'event: usphit :microseconds/hit' 'events: hits microseconds usphit' 'cmd: a.py' fn=f:1 '1 3 20 6'
total 8 'version: 1' 'events: MemorySize BlocksCount' fn=f '1 8 2' 'total: 8 2'
sed '$d' p >short
refuses "'total:' line is missing" p short
total 28 'creator: stackprof' 'events: Instructions' 'summary: 28' fn=f '2 20' cfn=c 'calls=8 2' '0 8' fn=c 'totals: 28'
sed 's/: 28/: 90/' p >slower
exits 1 p slower --fail-above 10%
total 6 'cmd: a' 'events: A' fl=a.c fn=f '1 9' fn=g '1 -4' fl=b.c '1 1' 'summary: 6'
prints '<unspecified>,,,unchanged,1,1' p p -afcsv
printf 'creator: yappi\nevents: Ticks\nfn=(1) f a.py:1\n\nfn=(1)\n1 5' >p
exits 0 p p --strict
write p 'creator: xdebug 2.5.0' 'events: Time' fn=f 'summary: 5' '1 5' fn=f 'summary: 900' '1 0'
warns summary-mismatch p p
write p 'events: Ir' 'totals: 17' fn=main '1 16'
refuses 'add up to 16' p p
for position in '1:=?' 1zz 0x '*1' +; do
	write p 'positions: instr line' 'events: Ir' fn=f "$position 1 5"
	refuses 'expected a position' p p
done

write a 'event: Twice = 0x2 * Sum' 'event: Sum = Ir + 2 Dr : Both' 'event: Loop = Loop' 'events: Dr Ir' \
	fl=a.c fn=main '1 5 10' cfn=f 'calls=1 7' '2 1 3' fn=f '7 1 3'
sed 's/ 1 3$/ 4 3/; s/Ir + 2 Dr/2*Dr+Ir/' a >b
changes '' a b
changes f=6 a b -e Sum
changes f=12 a b -e Twice
prints 'main,,,changed,25,31' a b -e Sum --inclusive -fcsv
prints ',changed,5,11,6' a b -e Sum --by line -fcsv
exits 1 a b --fail-above Sum=5
exits 0 a b --fail-above Sum=6
refuses 'Loop is not on both sides' a b -e Loop
sed 's/2 Dr/3 Dr/' a >b
refuses 'Sum=3*Dr+1*Ir' a b -e Sum
write p 'events: Ir I1mr D1mr D1mw ILmr DLmr DLmw Ge' fn=f '1 1000 0 0 0 0 0 0 100'
prints '{"name": "CEst", "base": 3000,' p p -fjson

write clean 'events: curB totB' fn=f '1 0 1500'
write more 'events: curB totB' fn=f '1 0 1600'
write leaky 'events: curB totB' fn=f '1 500 2000'
write crashed 'events: curB totB' fn=f '1 500 100'
changes f=100 clean more --strict
write unallocated 'creator: xtree-1' 'events: curB totB' 'totals: (null)'
changes f=1500 unallocated clean -e totB
exits 1 unallocated clean --fail-above totB=0
inconclusive nothing-measured unallocated unallocated --fail-above totB=0
prints 'linked dynamically' unallocated unallocated --fail-above totB=0 --allow-incomplete -f json
write miscounted 'creator: xtree-1' 'events: curB totB' fn=f '1 0 1500' 'totals: (null)'
refuses miscounted:5 miscounted clean
write snapshots 'desc: (none)' 'cmd: ./app' 'time_unit: i' '#-----------' snapshot=0
refuses --xtree-memory=full snapshots snapshots
exits 0 leaky clean -e totB --fail-above 2%
exits 0 leaky clean --fail-above totB=2%
exits 1 clean leaky --fail-above curB=0
doubts candidate-tiny 'under a tenth' leaky crashed -e totB --fail-above 2%
doubts candidate-tiny 'under a tenth' leaky crashed --fail-above totB=2%

# CodSpeed's marks of inlined code are no calls, but may number a name that is used later.
write plain 'events: Ir' fl=a.c fn=main '1 500' fn=dot '1 7'
write marked 'events: Ir' fl=a.c 'fn=(1) main' '1 500' 'cfni=(2) dot' '4 80' 'cfni=???' '2 20' 'fn=(2)' '1 9'
changes 'main=100 dot=2' plain marked --strict
