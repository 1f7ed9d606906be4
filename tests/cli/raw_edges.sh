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
doubts partial-run 'in the middle of a call' plain unfinished --fail-above 0
{ cat unfinished && printf 'calls=1 1\n1 5\nfn=g\n1 5\n'; } >finished
changes g=5 plain finished --strict

part() { # FORMULA
	printf '%s\n' "event: S = $1" 'events: A B' fn=f '1 10 5' 'totals: 10 5'
}
{ part 'A + 2 B' && part 'A+2B'; } >agreeing
{ part 'A + 2 B' && part 'A + 9 B'; } >disagreeing
prints 'f,,,unchanged,40,40' agreeing agreeing -e S -afcsv
refuses 'S is not on both sides' agreeing disagreeing -e S

# Forty events, each at 1, in a formula that is longer than any message would quote.
events=$(awk 'BEGIN { for (i = 10; i < 50; i++) printf " Event%d", i }')
write long "event: Total1234 =$(echo "$events" | sed 's/ / + /g; s/ +//')" "events:$events" fn=f \
	"1$(echo "$events" | sed 's/Event../1/g')"
prints 'f,,,unchanged,40,40' long long -e Total1234 -afcsv
padding=$(printf '%0400d' 0)
{ part "A + ${padding}2 B" && part "A + ${padding}9 B"; } >disagreeing
refuses 'S is not on both sides' agreeing disagreeing -e S
# A formula beyond the limit still contradicts a later one.
{ part "A + $(printf '%05000d' 9) B" && part 'A + 2 B'; } >disagreeing
refuses 'S is not on both sides' agreeing disagreeing -e S
for size in 1 2; do write cache$size "desc: D1 cache: $padding$size B" 'events: Ir D1mr' fn=f '1 5 5'; done
warns caches-differ cache1 cache2 -e D1mr
