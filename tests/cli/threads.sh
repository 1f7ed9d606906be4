#!/bin/sh
# Threads compare a suite's benchmarks, and read the two sides of a large pair. `make races` runs
# this script under ThreadSanitizer, so it gives the threads every kind of pattern to share.
. tests/support/lib.sh

# main costs 1,000, and each of the other functions costs the same.
profile() { # FUNCTIONS COST PREFIX
	awk -v functions="$1" -v cost="$2" -v prefix="$3" 'BEGIN {
		print "events: Ir\nfl=main.c\nfn=main\n1 1000\nfl=" prefix ".c"
		for (i = 0; i < functions; i++) printf "fn=%s%d::Widget%d::Widget%d\n1 %d\n", prefix, i, i, i, cost
	}'
}

# A search treats a long name differently from a short one.
long=$(printf 'long%0300d_' 0)
mkdir base cand renamed
for n in 1 2 3 4 5 6 7 8; do
	prefix=short
	[ $((n % 2)) -eq 0 ] || prefix=$long
	profile 100 10 "$prefix" >base/$n.out
	profile 100 15 "$prefix" >cand/$n.out
	profile 100 10 "new_$prefix" >renamed/$n.out
done

# Every function but main grew, so a pattern that misses one of them fails the gate.
failing prints 'FAIL: 8 of 8 benchmarks' base cand --fail-above 0
for pattern in Widget '^(short|long)' 't\d+::W.*[0-9]$'; do
	prints 'PASS: 8 benchmarks' base cand --ignore "$pattern" --fail-above 0
done
prints 'PASS: 8 benchmarks' base cand --only '^ma' --fail-above 0
write limits '* --ignore Widget --fail-above 0'
prints 'PASS: 8 benchmarks' base cand --limits limits

# Without the rewrite, each renamed function or file is new.
set -- base renamed --exact-names --fail-function-above 0
failing prints 'FAIL: 8 of 8 benchmarks' "$@"
prints 'PASS: 8 benchmarks' "$@" --mod-funcname 's/^NEW_(\w)/\1/i' --mod-filename 's/new_//g'

run base cand --ignore '(a)\1'
if [ "$status" -eq 2 ] && grep -q back-reference err; then
	echo 'skip back-references: this C library has none'
else
	prints 'PASS: 8 benchmarks' base cand --ignore '(Widget[0-9]+)::\1' --fail-above 0
	prints 'PASS: 8 benchmarks' "$@" --mod-funcname 's/.*(Widget[0-9]+)::\1/\1/' --mod-filename 's/new_//'
fi

# Files of some megabytes are read side by side.
profile 8000 10 "$long" >large-base
profile 8000 15 "$long" >large-cand
prints 'Ir: 81,000 -> 121,000' large-base large-cand
exits 0 large-base large-cand --ignore Widget --mod-funcname 's/0+_//' --fail-above 0
echo Killed | tee -a large-base >>large-cand
refuses 'large-base:16006: not a line' large-base large-cand
