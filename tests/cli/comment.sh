#!/bin/sh
# The pull-request comment: what is in the open, what is folded, its links and its last line.
# shellcheck disable=SC2016
. tests/support/lib.sh

# Leaves in the file "open" the lines of the report that are not folded.
unfolded() {
	awk '/^<details>$/ { depth++ } depth == 0 && NF > 0; /^<\/details>$/ { depth-- }
		END { exit depth != 0 }' out >open
}

is_marked() {
	[ "$(tail -n 1 out)" = '<!-- cgdelta -->' ] && [ "$(grep -cF '<!-- cgdelta -->' out)" -eq 1 ]
}

mkdir base cand
n=0
while [ $((n += 1)) -le 50 ]; do
	raw base/b$n work=1000
	raw cand/b$n work=$((1000 + 10 * n))
done
reports base cand -fmarkdown --fail-above 50% && unfolded && [ "$(wc -l <open)" -le 8 ] &&
	grep -qF '| +500 | +50.00% | `b50` | `work` +500 |' open && is_marked
verdict 'a passing suite is short, and names its largest change'
failing reports base cand -fmarkdown --fail-above 0 && unfolded && [ "$(wc -l <open)" -le 20 ] &&
	grep -q '^And 40 more over a limit' open && [ "$(wc -c <out)" -lt 60000 ] && is_marked
verdict 'fifty failures fit a screen'
failing reports base cand -fmarkdown --fail-above 0 --accept /dev/null &&
	[ "$(sed -n '/^```$/,/^```$/p' out | grep -c '^Cgdelta-Accept: b[0-9]* [0-9.]*%$')" -eq 50 ] &&
	[ "$(grep -c '^```$' out)" -eq 2 ]
verdict 'the lines to paste are one fenced block'
failing reports base cand -fmarkdown --fail-above 49% && unfolded &&
	grep -qF '**Cause:** `work` +500' open && ! grep -qF '**total**' open
verdict 'one failure shows its cause, and folds its functions'

# The heading puts the verdict beside the whole total, which a limit on a selection did not judge.
raw old main=1000 f=100
raw new main=2000 f=100
total='Ir: 1,100 -> 2,100  +1,000 (+90.91%)' part='; only part of the total is judged'
set -- old new -fmarkdown
prints "### PASS: $total$part" "$@" --fail-above 2% --only '^f$'
prints "### PASS: $total$part" "$@" --fail-above 2% --ignore main
failing prints "### FAIL: $total$part" "$@" --fail-above 95% --ignore '^f$'
reports "$@" --fail-above 95% --ignore absent && grep -qxF "### PASS: $total" out &&
	reports "$@" --ignore main && grep -qxF "### $total" out
verdict 'the heading speaks of a part only where a limit judged one'
mkdir old-suite new-suite
cp old old-suite/a && cp new new-suite/a && raw old-suite/b f=100 && raw new-suite/b f=100
set -- old-suite new-suite --fail-above 2% --ignore main
prints 'PASS: 2 benchmarks are within the limit of 2%; in 1, only the selected functions are judged' "$@"
prints "$part" "$@" -fmarkdown

set -- testdata/demo/base.out testdata/demo/cand.out --patch testdata/demo/change.diff -fmarkdown
reports "$@" --fail-above 50% && unfolded && [ "$(wc -l <open)" -le 8 ] &&
	grep -qF 'src/words.c:73' open && is_marked
verdict 'a passing pair is short, and names its dearest edit'

edited() { # PATH LINE
	printf 'events: Ir\nfl=/ci/%s\nfn=f\n10 200\n11 300\n' "$1" >before
	printf 'events: Ir\nfl=/ci/%s\nfn=f\n10 200\n11 5000\n12 300\n' "$1" >after
	printf '%s\n' "--- a/$1" "+++ b/$1" '@@ -10,0 +11 @@' "+$2" >change
}
set -- before after --patch change -fmarkdown --link 'https://host/r/{file}#L{line}'
edited 'src/a)#?%|.c' 'slow();'
prints '](https://host/r/src/a%29%23%3F%25%7C.c#L11)' "$@"
edited 'src/../../a.c' 'slow();'
reports "$@" && grep -qF ' Edit: ' out && ! grep -qF https: out
verdict 'a path that climbs gets no link'
edited a.c '``` </details> <img src=x> <!-- cgdelta -->'
reports "$@" && is_marked
verdict 'an input cannot repeat the marker'
if needs 'source stays text' cmark-gfm; then
	reports "$@" && cmark-gfm --unsafe -e table out >html && grep -q '&lt;img' html &&
		! grep -q '<img' html && [ "$(grep -c '</details>' html)" -eq 1 ]
	verdict 'source stays text'
fi

name="space::work<$(printf 'argument%s, ' 1 2 3 4 5 6 7 8 9)int>(char const*)"
raw small "$name=100"
raw large "$name=900"
reports small large -fmarkdown && grep -q 'work<' out && ! grep -qF "$name" out
verdict 'names are shortened'
prints "$name" small large -fmarkdown --width 0

: >empty
prints '--runs 5' before after --patch empty
reports before before --patch empty && ! grep -q -e --runs out
verdict 'no word of noise where nothing changed'
