#!/bin/sh
# --format svg. The layout's geometry is tested in tests/unit/flames.c.
# With BLESS=1, as under `make bless`, this also draws the README's picture.
. tests/support/lib.sh

draws() { # ARGUMENT...
	run --format svg "$@"
	[ "$status" -eq "$wanted_status" ] && [ "$(tail -n 1 out)" = '</svg>' ] &&
		[ "$(wc -c <out)" -lt 2000000 ]
}

# The lines of a box's tooltip, joined by bars.
has_box() { # TOOLTIP
	tr '\n' '|' <out | grep -qF -e "<title>$1</title>"
}

draws testdata/demo/base.out testdata/demo/cand.out &&
	{ [ -z "${BLESS-}" ] || cp out testdata/demo/change.svg; } && same out testdata/demo/change.svg
verdict "the README's picture is current"

printf '%s\n' 'main;lex 40000' 'main;print;old 9000' 'main;still 701' 'main;idle 10000' >base
printf '%s\n' 'main;lex 52000' 'main;print;new 3000' 'main;still 701' 'main;idle 10200' >cand
draws base cand && has_box 'old|-9,000 (-100.00%), from 9,000 to 0' && ! grep -q still out
verdict 'vanished code has a box, and unchanged code has none'
draws base cand && has_box 'print|-6,000 (-66.67%), from 9,000 to 3,000|increases +3,000, decreases -9,000'
verdict 'a tooltip has the increases and the decreases'
draws base cand && has_box 'idle|+200 (+2.00%), from 10,000 to 10,200|within noise'
verdict 'a change within chance is called noise'
draws base cand && grep -q '>Largest change in self cost: lex +12,000<' out
verdict 'the heading names the largest change'
draws base base && grep -q 'No change' out && ! grep -q '<title>' out
verdict 'no change gives a picture that says so'
failing draws base cand --fail-above 1% && grep -q FAIL err
verdict 'the verdict goes to stderr'

graph() { # FILE COST    two callers of one function
	printf '%s\n' 'events: Ir' fn=a '1 1' cfn=shared 'calls=1 1' "1 $2" fn=b '1 1' cfn=shared \
		'calls=1 1' "1 $2" fn=shared "1 $2" cfn=leaf 'calls=2 1' "1 $2" fn=leaf "1 $2" >"$1"
}
graph base 100
graph cand 300
draws base cand && has_box 'leaf|+100 (+200.00%), from 50 to 150|an estimate' &&
	grep -q 'url(#estimate)' out && grep -q -e --separate-callers=N out
verdict 'what lies under a function with two callers is marked as an estimate'

raw base main=1
raw cand main=1 "$(printf '<b>&\001\377\357\277\277]]>')=50"
draws base cand && grep -qF '<title>&lt;b&gt;&amp;\x01\xff\uffff]]&gt;' out
verdict 'a name stays text'

raw base main=100000000 other=5
raw cand main=100000001 other=5
draws base cand && grep -qF '&lt;0.001%' out && ! grep -qF '<0' out
verdict 'a tiny percentage stays text'

# In the base, b.c:f is below the threshold, so it cost 0 to 10 there.
listing base 1000 90 a.c:f=500 a.c:g=440 a.c:h=10
listing cand 1450 90 a.c:f=800 a.c:g=490 b.c:f=100 a.c:h=10
hidden='not exact, as a threshold may hide some cost'
draws base cand && has_box "f|≈+400|$hidden" && has_box "a.c|≈+450|$hidden" &&
	has_box 'g|+50 (+11.36%), from 440 to 490' && has_box 'all|+450 (+45.00%), from 1,000 to 1,450'
verdict 'a range, and a sum of ranges, is no exact figure, but the total is'
draws base cand && grep -q '>Largest certain change in self cost: f +390 to +400<' out
verdict 'the heading gives a range as one'

# 300 boxes side by side, whose names take 10 KB each when escaped.
awk 'BEGIN {
	for (name = "&"; length(name) < 2000; ) name = name name
	for (i = 0; i < 300; i++) {
		stack = "main"
		for (j = 0; j < 4; j++) print (stack = stack ";f" i name), 1000, 2001
	}
}' >both
draws both && grep -q '+1,201,200' out
verdict 'long names do not make a large picture'

awk 'BEGIN { for (i = 0; i < 100000; i++) printf "f%d;", i; print "leaf 1 9000" }' >both
draws both && grep -q '>leaf +8,999<' out && grep -q '99999 frames' out
verdict 'a stack of 100,000 frames shows its last'

run testdata/demo/base.out testdata/demo/cand.out --patch testdata/demo/change.diff -f svg
grep -q '>cause: add_word about +370,000, edit at src/words.c:73-78<' out
verdict 'with a patch, the picture names the edit'
