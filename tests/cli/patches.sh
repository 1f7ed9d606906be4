#!/bin/sh
# Every kind of patch is read alike, and a broken one is refused. Those in testdata/patches are as
# git and GNU diff wrote them: each adds line 11 to src/lex.c, among files of every other kind.
. tests/support/lib.sh
p=testdata/patches

program() { # FILE PATH LINE=COST...
	file=$1 path=$2
	shift 2
	{
		printf 'events: Ir\nfl=%s\nfn=lex\n' "$path"
		printf '%s\n' "$@" | tr '=' ' '
	} >"$file"
}
both() { # PATH
	program base "$1" 9=100 10=200 11=300 40=400
	program cand "$1" 9=100 10=200 11=5000 12=300 41=400
}
hunk() {
	printf '%s\n' '@@ -9,3 +9,4 @@ int lex(void)' ' {' '' '+slow();' ' return n;'
}
plain() { # OLD NEW
	printf '%s\n' "--- $1" "+++ $2"
	hunk
}

both /app/src/lex.c
added=/app/src/lex.c:11=5000
for kind in git bare colour show mail recursive; do
	changes $added base cand --by line --patch $p/$kind.diff
done
awk '{ printf "%s\r\n", $0 }' $p/mail.diff >crlf
changes $added base cand --by line --patch crlf
if needs UTF-16 iconv; then
	iconv -f UTF-8 -t UTF-16 $p/git.diff >wide
	changes $added base cand --by line --patch wide
fi
plain src/lex.c.orig src/lex.c >backup
changes $added base cand --by line --patch backup
plain a/src/lex.c b/src/lex.c >one
reports base cand --by line --patch - <one && grep -q '+5,000 .*lex.c:11$' out
verdict 'a patch on standard input'
: >empty
changes '' base base --by line --patch empty

program scan /app/src/scan.c 9=100 10=200 11=5000 12=300 41=400
changes /app/src/scan.c:11=5000 base scan --by line --patch $p/renamed.diff
# The original of a copy stays as it was, and all of the copy is new.
sed 's/^rename /copy /' $p/renamed.diff >copied
{ cat base && printf 'fl=/app/src/scan.c\nfn=scan\n10 7\n11 5\n'; } >with-copy
changes '/app/src/scan.c:10=7 /app/src/scan.c:11=5' base with-copy --by line --patch copied

mkdir old new
for name in a b; do cp base old/$name && cp cand new/$name; done
reports old new --by line --format csv --patch - <one && [ "$(grep -c 'lex.c:11,' out)" -eq 2 ] &&
	[ "$(wc -l <out)" -eq 3 ]
verdict 'one patch serves a suite'

refuses 'both the patch and a profile' base - --patch -
refuses 'both the patch and a profile' --patch -
refuses 'missing: No such file' base cand --patch missing
refuses "base: not a unified diff" base cand --patch base
printf '10a11\n> slow();\n' >normal
refuses "normal:1: this is not a unified diff; make it with 'diff -ru'" base cand --patch normal
printf 'BZh9' >packed
refuses 'compressed with bzip2' base cand --patch packed
sed '$d' one >short
refuses 'short:6: the patch is cut short: the hunk at line 3 still lacks 1' base cand --patch short
sed 2q one >headed
refuses 'has no hunk after it' base cand --patch headed
sed 2q $p/git.diff >indexed
refuses 'has no hunk after it' base cand --patch indexed
sed 's/^+slow/slow/' one >unmarked
refuses 'unmarked:6: the patch is damaged' base cand --patch unmarked
{ cat one && echo '+more();'; } >long
refuses 'long:8: the patch is damaged: a hunk has more lines' base cand --patch long
hunk >headless
refuses "headless:1: the patch is damaged: this hunk follows no file's" base cand --patch headless
{ cat one && hunk; } >overlapping
refuses 'overlapping:8: this hunk begins before' base cand --patch overlapping
sed 's/+9,4/+12,4/' one >gapped
refuses 'gapped:3: this hunk' base cand --patch gapped
sed 's/-9,3/-99999999999,3/' one >huge
refuses "huge:3: expected a hunk's header" base cand --patch huge
printf 'diff --cc src/lex.c\n' >merge
refuses "merge:1: this is a merge's combined diff" base cand --patch merge
cat one one >series
refuses 'series:8: src/lex.c is changed a second time' base cand --patch series
cat $p/renamed.diff >series && plain a/src/scan.c b/src/scan.c >>series
refuses 'src/scan.c is changed a second time' base cand --patch series

both '/app/my src/lé x.c'
added='/app/my src/lé x.c:11=5000'
plain '"a/my src/l\303\251 x.c"' '"b/my src/l\303\251 x.c"' >quoted
changes "$added" base cand --by line --patch quoted
plain "$(printf 'a/my src/lé x.c\t')" "$(printf 'b/my src/lé x.c\t')" >spaced
changes "$added" base cand --by line --patch spaced

both src/
plain a/src/ b/src/ >directory
prints 'is not explained by any edit' base cand --patch directory
