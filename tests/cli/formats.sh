#!/bin/sh
# A name stays text wherever it is written.
. tests/support/lib.sh

# shellcheck disable=SC2016 # the backticks are part of a name
printf '%s\n' '::error::boom' '##[error]boom' '##vso[task.complete]' '##teamcity[buildProblem]' '=1+cmd|x' \
	'@SUM(A1)' 'a`b|c"d,e' '`tick`' 'a\|b' 'operator||(A, A)' '<img src=x>' '</details>' 'Vec<T>::*f*_g_~h~' \
	'[a](http://example.com)' >names
{
	cat names
	printf '\033]0;title\007\ncaf\351\nbidi\342\200\256x\nna\303\257ve\n'
} >all
for cost in 100 900; do
	awk -v cost=$cost 'BEGIN { print "events: Ir" } { print "fn=" $0 "\n1 " cost }' all >$cost
done

for format in table markdown csv json; do
	failing reports 100 900 --format $format --fail-function-above 0 && cat err >>out &&
		grep -q boom out && [ "$(tr -d '\r\n -~\303\257' <out | wc -c)" -eq 0 ] &&
		! grep -qE '^ *::|##(vso|teamcity)?\[' out
	verdict "no control character or CI command in $format"
done
prints "'=1+cmd|x,,,changed,100,900,800" 100 900 -fcsv
# shellcheck disable=SC2016
prints '"a`b|c""d,e",,,changed' 100 900 -fcsv
prints 'caf\xe9' 100 900
prints 'bidi\u202ex' 100 900
printf 'events: ::error::x\nfn=main\n1 1\n' >event
prints '\x3a:error::x: 1 -> 1' event event

if needs 'JSON parses' jq; then
	reports 100 900 -fjson && [ "$(jq -r '.rows[].name' out | grep -cxF -f names)" -eq "$(wc -l <names)" ]
	verdict 'names come through JSON whole'
	reports testdata/base.txt testdata/cand.txt -fjson -n3 --ignore free &&
		[ "$(jq '[.rows[], .other, .ignored, .unlisted | .delta] | add' out)" = $((1203492 - 938470)) ]
	verdict 'JSON adds up'
fi

if needs 'Markdown renders' cmark-gfm; then
	reports 100 900 -fmarkdown -n0 && cmark-gfm --unsafe -e table -e strikethrough -e autolink out >html
	sed -n 's|^<td align="left"><code>\(.*\)</code></td>$|\1|p' html |
		sed 's/&lt;/</g; s/&gt;/>/g; s/&quot;/"/g; s/\\x23/#/; s/&amp;/\&/g' >out
	[ "$(grep -cxF -f names out)" -eq "$(wc -l <names)" ] && ! grep -qE '<(img|a|em|del)[ >]' html &&
		[ "$(grep -c '^</details>' html)" -eq 1 ]
	verdict 'names come through Markdown whole'
fi

for side in 1 2; do
	awk -v side=$side 'BEGIN { print "events: Ir"; for (i = 0; i < 2000; i++) printf "fn=f%0300d\n1 %d\n", i, side }' >long$side
	awk -v side=$side 'BEGIN {
		for (name = "|`"; length(name) < 100000;) name = name name
		print "events: Ir"; for (i = 0; i < 12; i++) print "fn=f" i name "\n1 " side
	}' >huge$side
done
for kind in long huge; do
	failing reports ${kind}1 ${kind}2 -fmarkdown -n0 --width 0 --fail-function-above 0 &&
		[ "$(wc -c <out)" -lt 60000 ] && [ "$(wc -c <out)" -gt 20000 ] && grep -q '\*\*total\*\*' out
	verdict "$kind names fit a comment"
done
