#!/bin/sh
# Several runs of each side: the median is shown, and the whole range of the change is judged.
. tests/support/lib.sh

runs() { # PREFIX WORK HASH...
	prefix=$1 steady=$2 n=0
	shift 2
	for cost; do raw "$prefix$((n += 1))" hash="$cost" work="$steady"; done
}

runs b 1000 1030 1000 1010
runs c 1500 1020 990 1040 1000
set -- b1 b2 b3 --vs c1 c2 c3 c4
changes 'work=500 hash=-10' "$@"
prints '"runs": {"base": [2030, 2000, 2010], "cand": [2520, 2490, 2540, 2500]}' "$@" -f json
prints 'base 2,000 to 2,030; cand 2,490 to 2,540' "$@"
prints 'varies most: hash by 50' "$@"
reports "$@" && grep -q ' noise .*hash$' out && ! grep -q 'noise.*work' out && ! head -n 1 out | grep -q noise
verdict 'only the row whose ranges overlap is noise'
reports "$@" --by file && ! grep -q noise out
verdict 'other rows have spreads of their own'

# 2,490 - 2,030 is 460, and 23% allows 460 of the least base and 466 of the greatest.
failing prints 'rose by between 460 and 540; the limit is 459' "$@" --fail-above 459
inconclusive too-noisy "$@" --fail-above 460
doubts too-noisy 'which allows +460' "$@" --fail-above 23%
exits 0 "$@" --fail-above 540 --strict
inconclusive too-noisy "$@" --fail-above 0 --ignore work
exits 1 "$@" --fail-above 499 --only work
failing prints 'in work rose 50.00% (+500)' "$@" --fail-function-above 499

# Noise ranks after any change, however large it is, and has no cause.
runs b 1000 1000 1100 1900
runs c 1005 1000 1800 1900
set -- b1 b2 b3 --vs c1 c2 c3
changes 'work=5 hash=700' "$@"
reports "$@" --fail-function-above 1% --allow-incomplete=too-noisy && head -n 1 out | grep -q 'within noise' && ! grep -q 'cause: hash\|No one' out
verdict 'noise does not fail, and has no cause'

# A function that some runs lack costs nothing in those.
raw c2 hash=1000 work=1000 rare=5000
raw c1 hash=1000 work=1000 rare=5000
doubts too-noisy 'rare changed by between 0 and +5,000' "$@" --fail-function-above 10
raw c3 work=3
doubts candidate-tiny,too-noisy 'c3 costs under a tenth' "$@" --fail-above 1%
refuses '--vs needs' b1 b2 --vs
refuses '--vs needs' --vs b1 b2
refuses 'third input' b1 b2 b3

for run in b1:100:500 b2:110:500 c1:105:600 c2:109:600; do
	costs=${run#*:}
	mkdir -p "suite/${run%%:*}"
	raw "suite/${run%%:*}/noisy" f="${costs%:*}"
	raw "suite/${run%%:*}/steady" f="${costs#*:}"
done
set -- suite/b1 suite/b2 --vs suite/c1 suite/c2
failing prints '1 worse and 0 better' "$@" --fail-above 2%
rm suite/c2/noisy
refuses 'benchmark noisy: the run suite/c2 lacks it' "$@"
refuses 'must be one too' suite/b1 --vs c1

# A namesake that only some runs have makes no steady regression look like noise.
namesakes() { # FILE COST OTHER'S-COST
	printf 'events: Ir\nfl=m.c\nfn=main\n1 %s\nfl=a.c\nfn=work\n1 %s\n' "${4:-10}" "$2" >"$1"
	[ "$3" -eq 0 ] || printf 'fl=z.c\nfn=work\n1 %s\n' "$3" >>"$1"
}
namesakes b1 1000 3
namesakes c1 5000 3
namesakes c2 5000 0
namesakes c3 5000 3 11
failing prints 'FAIL: instructions in work' b1 b1 --vs c1 c2 c3 --fail-function-above 10%+5
failing prints 'FAIL: instructions in work' b1 b1 --vs c2 c3 --fail-function-above 10%+5
