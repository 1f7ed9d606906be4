#!/bin/sh
# One text that holds a diff for each benchmark, as a bot's comment does, is a suite.
# shellcheck source=tests/support/lib.sh
. tests/support/lib.sh

rule=--------------------------------------------------------------------------------
named_diff() { # NAME TOTAL ROW...
	printf '%s\n' "#### $1" '```' Ir $rule "$2  PROGRAM TOTALS" '' $rule 'Ir  file:function' $rule
	shift 2
	printf '%s\n' "$@" '' '```'
}
table() { # ROW...
	printf '%s\n' '| Case | Old | New | Change |' '| --- | ---: | ---: | ---: |' "$@"
}
{
	printf '%s\n' '# Results' '## Large changes'
	table '| parse_1.2 | 50000 | 51500 | ⚠️ 1500 (3.00%) |' '| base | 90000 | 90900 | 900 (1.00%) |' \
		'| print | 80000 | 79200 | ✅ -800 (-1.00%) |'
	printf '%s\n' '<details>' '<summary>Each case</summary>' ''
	named_diff parse_1.2 1,500 '1,700  a.c:lex' ' -200  a.c:peek'
	named_diff base 900 '900  b.c:grow'
	named_diff print -800 '-800  c.c:emit'
	printf '%s\n' '</details>' '' '## Small changes'
	table '| idle | 70000 | 70070 | 70 (0.10%) |'
} >comment
sed -e '/^```/d; /^| ---/d; /^<.*details>/d; s/<[^>]*>//g; s/^#* //; s/^| //; s/ |$//' \
	-e "s/ | /$(printf '\t')/g" comment >page
sed 's/^/> /; s/$/\r/' comment >quoted
cat -n comment >numbered
sed 's/^/web_1  | /' comment >logged
tr '\t' ' ' <page | grep . >spaced
grep -v '^|' comment >untabled
grep -v "$(printf '\t')" page >untabled-page
sed 's|^#### \(.*\)|<details><summary><b>\1</b></summary>|' comment >folded-away

for form in comment page quoted numbered logged spaced untabled untabled-page folded-away; do
	reports --format csv <$form && [ "$(sed 1d out | cut -d, -f1,2,8 | sort | tr '\n' ' ')" = \
		'base,grow,900 parse_1.2,lex,1700 parse_1.2,peek,-200 print,emit,-800 ' ]
	verdict "each row of $form is under its benchmark"
	failing prints '1 of 3 benchmarks is over a limit; in parse_1.2' $form --fail-above 1000
done
for form in comment page logged; do
	prints '"base": 50000, "cand": 51500, "delta": 1500' $form --format json
	failing prints 'FAIL: 1 of 3' $form --fail-above 2%
	prints 'Not judged: 1 with no diff' $form --fail-above 4% --strict
done
failing prints 'parse_1.2' comment --fail-function-above 1600 --format markdown
refuses 'but this format is for one' comment --format svg
refuses 'but --base-total is for one' comment --base-total 9

# It may be longer than what is read to recognise it.
{ sed '/^#### print/,$d' comment && yes 'Some words.' | head -n 9000 && sed -n '/^#### print/,$p' comment; } >long
prints '3 benchmarks' <long

# One diff stays a pair, and so do two sides under headings.
named_diff only -800 '-800  c.c:emit' >one
changes emit=-800 one
{ table '| grown | 90000 | 90900 | 900 (1.00%) |' && named_diff grown 900 '900  b.c:grow'; } >one-tabled
prints '90,000 -> 90,900' one-tabled
{ named_diff main 900 '900  b.c:grow' && named_diff topic 950 '950  b.c:grow'; } >sides
changes grow=50 sides

# Nothing is dropped in silence.
sed '/^#### print/,$d' comment >shortened
doubts benchmark-skipped 'print changed by -800' shortened --fail-above 4%
sed 's/70070 | 70/77000 | 7000/' comment >hidden
doubts benchmark-skipped 'idle changed by +7,000' hidden --fail-above 4%
sed 's/51500 | ⚠️ 1500/59000 | 9000/' comment >disagreeing
doubts summary-mismatch 'the table says +9,000' disagreeing --fail-above 4%
{ cat untabled && printf '%s\n' '#### crashed' '```' 'cg_diff failed' '```'; } >broken
refuses 'benchmark crashed: broken' broken
sed 's/^900  PROGRAM/99999999999999999999  PROGRAM/' comment >overflowing
refuses "benchmark base: overflowing:$(grep -n 9999 overflowing | cut -d: -f1):" overflowing
cat comment comment >twice
refuses 'a second diff is named parse_1.2' twice
{ sed 1d one && cat comment; } >nameless
refuses 'a diff has no name' nameless
