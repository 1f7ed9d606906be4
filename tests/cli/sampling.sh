#!/bin/sh
# Folded stacks: a change that the chance of sampling could make is noise.
. tests/support/lib.sh

folded() { # FILE PERIOD STACK=SAMPLES...
	file=$1 period=$2
	shift 2
	for row; do echo "main;${row%=*} $((${row##*=} * period))"; done >"$file"
}

# 4,850 + 5,150 is 100 squared, so a change of 300 is three standard deviations, and 302 is more.
for weight in 1 1001001; do
	folded base $weight 'parse;lex=4850' print=3 idle=1
	folded edge $weight 'parse;lex=5150' print=3 idle=1
	folded over $weight 'parse;lex=5152' print=3 idle=1
	doubts too-noisy 'within noise' base edge --fail-above 0 --fail-function-above 0
	reports base edge --inclusive && grep -q ' noise .*parse$' out && ! grep -q 'cause' out
	verdict "inclusive costs are noise too, with a period of $weight"
	inconclusive too-noisy base edge --only lex --fail-above 0
	exits 1 base over --only lex --fail-above 0
	exits 1 base over --fail-above 0
	exits 1 base over --fail-function-above 0
	exits 0 over base --fail-above 0
done
prints 'a count of 1,001,001 for one sample' base edge
inconclusive too-noisy base edge --fail-above 2%

folded base 1 'parse;lex=4000' parse=50 print=3001
folded cand 1 'parse;lex=6000' parse=60 print=3050
reports base cand && grep -q 'cause: lex' out && ! grep -q 'cause: p' out
verdict 'a real change gets its cause'

# A machine that runs everything 15% slower is no function's fault.
folded base 1 lex=6001 print=2000 fold=2000
folded cand 1 lex=6901 print=2300 fold=2300
reports base cand && ! grep -q 'cause: ' out
verdict 'a function that only keeps pace with the rest is no cause'

folded base 1 lex=4850 print=3
folded cand 1 lex=5152 print=3
reports base cand && ! grep -qE 'within noise|No cause could' out
verdict 'too few samples for a cause do not show that there is none'

# Round counts are no evidence of a period.
folded base 1 work=5000
folded cand 1 work=10000
failing prints 'a count of 1 for one sample' base cand --fail-above 50%
folded base 1000 work=5 print=2 idle=1
folded cand 1000 work=10 print=2 idle=1
exits 1 base cand --fail-above 50%
folded base 2 work=500 print=20 idle=1
folded cand 2 work=510 print=20 idle=1
prints 'a count of 1 for one sample' base cand

# Weights that vary round 1,000,000: about 400 samples against 420, and against 800.
weighted() { # FILE COUNT
	folded "$1" 1 start=1 work="$2" a=950001 b=980003 c=1000000 d=1000000 e=1020007 f=1100009
}
weighted base 400000123
weighted cand 420000456
weighted over 800000789
doubts too-noisy 'within noise' base cand --fail-above 2%
exits 1 base over --fail-above 2%

# 3.4 standard deviations fail in one function alone, but not as one of 256 tries.
many() { # FILE COUNT
	awk -v n="$2" 'BEGIN { print "main;work", n; for (i = 1; i < 256; i++) print "main;f" i, 1000 + i }' >"$1"
}
many base 4830
many cand 5170
many over 5400
exits 1 base cand --fail-function-above 0 --only work
inconclusive too-noisy base cand --fail-function-above 0
exits 1 base over --fail-function-above 0

# A function with a handful of samples is no reason to warn.
folded base 1 work=100000 rare=2
folded cand 1 work=100100 rare=7
exits 0 base cand --fail-function-above 10% --strict

# With several runs, the wider of their range and chance counts.
folded b1 1 work=4850
folded b2 1 work=4851
folded b3 1 work=9000
folded c1 1 work=5000
folded c2 1 work=8000
doubts too-noisy 'within noise' b1 b2 --vs c1 --fail-above 0
doubts too-noisy 'within noise' b1 b2 b3 --vs c2 --fail-above 0
exits 1 b1 b2 --vs c2 --fail-above 0

# A line for each sample, of about 1,000 microseconds: 30 more among 400 are chance, and 200 are not.
singles() { # FILE SAMPLES
	awk -v n="$2" 'BEGIN { for (i = 0; i < n; i++) print "main;work", 990 + i % 21 }' >"$1"
}
singles usual 400
singles lucky 430
singles slowed 600
inconclusive too-noisy usual lucky --fail-above 2%
exits 1 usual slowed --fail-above 2%

# Austin's threads take turns, so no line repeats the one before it.
threads() { # FILE TICKS
	awk -v n="$2" 'BEGIN {
		print "# austin: 3.7.0\n# interval: 1000\n# mode: wall"
		for (i = 0; i < 3 * n; i++) print "P1;T0:" i % 3 ";a.py:f" i % 3 ":1", 1050 + i % 61
		print "# duration: 1"
	}' >"$1"
}
for ticks in 20 200; do
	threads usual $ticks && threads lucky $((ticks * 21 / 20)) && threads slowed $((ticks * 3))
	inconclusive too-noisy usual lucky --fail-above 2%
	exits 1 usual slowed --fail-above 2%
done
