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
