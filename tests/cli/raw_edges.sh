#!/bin/sh
# Raw profiles with stray markup, a call left unfinished, or parts that disagree on a formula.
. tests/support/lib.sh

printf 'events: Ir\nfn=f\n1 100\n' >plain
printf 'events: Ir\nfn=f\n1 100\n\033[32m# a note\033[0m\n\033[0m\n2 7\n' >coloured
changes f=7 plain coloured --strict

# Names are scanned in blocks, so markup must be found at every offset.
awk 'BEGIN { for (i = 0; i < 40; i++) printf "fn=%0" i + 1 "d< >%0" 40 - i "d\n1 5\n", 0, 0 }' >names
cat plain names >clean
for edit in 's/</\&lt;/' "s/< /<$(printf '\302\240')/"; do
	{ cat plain && sed "$edit" names; } >marked
	changes '' clean marked --exact-names --no-renames
done

{ cat plain && echo cfn=g; } >unfinished
refuses 'in the middle of a call' plain unfinished --fail-above 0
{ cat unfinished && printf 'calls=1 1\n1 5\nfn=g\n1 5\n'; } >finished
changes g=5 plain finished --strict

part() { # FORMULA
	printf '%s\n' "event: S = $1" 'events: A B' fn=f '1 10 5' 'totals: 10 5'
}
{ part 'A + 2 B' && part 'A+2B'; } >agreeing
{ part 'A + 2 B' && part 'A + 9 B'; } >disagreeing
prints 'f,,,unchanged,40,40' agreeing agreeing -e S -afcsv
refuses 'S is not on both sides' agreeing disagreeing -e S
