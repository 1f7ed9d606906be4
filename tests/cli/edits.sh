#!/bin/sh
# The price of an edit. Each profile is small enough that its true prices follow by arithmetic.
. tests/support/lib.sh

profile() { # FILE LINE...    of src/a.c
	file=$1
	shift
	printf '%s\n' 'creator: x' 'events: Ir' 'fl=/ci/src/a.c' "$@" >"$file"
}

patch_of() { # LINE|OLD|NEW...    an empty OLD inserts NEW after that line
	printf '%s\n' "$@" | awk -F '|' 'BEGIN { print "--- a/src/a.c\n+++ b/src/a.c" }
		$2 == "" { printf "@@ -%d,0 +%d @@\n+%s\n", $1, $1 + ++added, $3; next }
		{ printf "@@ -%d +%d @@\n-%s\n+%s\n", $1, $1 + added, $2, $3 }' >change.diff
}

# As "line=delta" for each edit, and then what is unexplained.
prices() { # EXPECTED ARGUMENT...
	expected=$1
	shift
	reports base cand --patch change.diff -f json "$@" && [ "$expected" = "$(sed -n '
		s/.*"line": \([0-9]*\), "last_line".*"delta": \([-0-9]*\),.*/\1=\2/p
		s/.*"unexplained": \([-0-9]*\).*/\1/p' out | tr '\n' ' ' | sed 's/ $//')" ]
	verdict "prices are $expected"
}
priced=$(reports testdata/demo/base.out testdata/demo/cand.out && sed -n '1s/.*  +\([0-9,]*\) .*/\1/p' out | tr -d ,)
reports testdata/demo/base.out testdata/demo/cand.out --patch testdata/demo/change.diff -f json &&
	[ "$(sed -n 's/.*"last_line".*"delta": \([-0-9]*\),.*/\1/p; s/.*"unexplained": \([-0-9]*\).*/\1/p' out |
		awk '{ sum += $1 } END { print sum }')" = "$priced" ]
verdict 'edits and what is unexplained add up to the total'
golden edits.txt testdata/demo/base.out testdata/demo/cand.out --patch testdata/demo/change.diff --width 80
golden edits.md testdata/demo/base.out testdata/demo/cand.out --patch testdata/demo/change.diff -f markdown -n 3

# A new line costs 50 and makes ten calls of 20, to a function with a harmless edit in it.
profile base fn=main '10 100' '11 100' cfn=hash 'calls=10 100' '11 200' fn=hash '100 80' '101 120'
profile cand fn=main '10 100' '11 50' cfn=hash 'calls=10 101' '11 200' '12 100' cfn=hash 'calls=10 101' '12 200' \
	fn=hash '101 160' '102 240'
patch_of '10||hash(b);' '101|h += c;|h += byte;'
prices '11=250 0'
prints '+200  now calls hash' base cand --patch change.diff
prints '1 other edit has no separate price' base cand --patch change.diff

# The callee got dearer, and the harmless edit is on the line that calls it.
profile cand fn=main '10 100' '11 100' cfn=hash 'calls=10 100' '11 900' fn=hash '100 80' '101 820'
patch_of '11|hash(a);|hash(key);' '101|h += c;|h %= c;'
prices '101=700 0'

# Two edits in one function each keep their own lines.
profile base fn=main '10 100' '50 100'
profile cand fn=main '10 100' '11 9000' '51 100' '52 300'
patch_of '10||first();' '50||second();'
prices '11=9000 52=300 0'

# An argument makes an unedited callee do more. The C library's part goes to its caller likewise.
profile base fn=main '10 100' '30 100' cfn=fill 'calls=1 100' '30 1000' fn=fill '100 10' '101 990'
profile cand fn=main '10 100' '30 100' cfn=fill 'calls=1 100' '30 4000' fn=fill '100 10' '101 3990'
patch_of '10|int n = a;|int size = a;' '30|fill(100);|fill(400);'
prices '30=3000 0'
prints '+3,000  in more work in fill' base cand --patch change.diff

# With nothing to tie an edit to it, the same cost stays unexplained.
patch_of '10|int n = a;|int size = a;' '200|x = a;|x = b;'
prices 3000
prints 'no edit accounts for about +3,000; it arose in fill +3,000' base cand --patch change.diff
: >change.diff
prices 3000
prints 'The patch changes no line' base cand --patch change.diff

# Nor does a constant get it, although nothing else could: the profiles do not show that it ran.
patch_of '2|#define SIZE 100|#define SIZE 400' '10|int n = a;|int size = a;'
prices 3000
prints '"unexplained_in": [' base cand --patch change.diff -f json
for file in NEWS Makefile tests/t.c; do
	write change.diff "--- a/$file" "+++ b/$file" '@@ -7 +7 @@' '-CFLAGS = -O2' '+CFLAGS = -O0'
	prices 3000
done

# Where it is all that runs in the function that changed, even a mere rewording is believed.
patch_of '100|i = a;|i = b;'
prices '100=3000 0'
# But not a comment, nor parentheses.
patch_of '101|p[i] = 0; /* 1 */|p[i]  =  0; // 2'
prices 3000
patch_of '101|p[i] = a + b;|p[i] = (a + b);'
prices 3000
# A changed number beats a rewording, although the rewording is nearer to the cost.
profile base fn=main '10 100' '14 100' '15 1000'
profile cand fn=main '10 100' '14 100' '15 5000'
patch_of '10|n = 1;|n = 5;' '14|i = a;|i = b;'
prices '10=4000 0'

# A branch that never ran, and a function below the last line that did.
patch_of '12|fail(1);|fail(2, now());'
prices 4000
profile cand fn=main '10 100' '14 100' '15 1000' fi=/usr/include/c++/12/string '500 4000'
patch_of '18|return 1;|return twice(2);'
prices 4000

# A saving in one function is no reason for a larger loss in another.
profile base fn=main '10 100' '30 100' cfn=fill 'calls=1 100' '30 1000' fn=fill '100 10' '101 990'
profile cand fn=main '10 1' '30 100' cfn=fill 'calls=1 100' '30 1400' fn=fill '100 10' '101 1390'
patch_of '10|slow(a);|fast(b);' '200|x = a;|x = b;'
prices '10=-99 400'

# The compiler put the same code on other lines.
profile base fn=main '10 100' '50 900'
profile cand fn=main '10 600' '50 400'
patch_of '10|f(a);|f(a, 1);' '50|g(a);|g(a, 1);'
prices 0

# A price under a fiftieth of them all is within their error.
profile cand fn=main '10 100' '11 90000' '51 900' '52 300'
patch_of '10||first();' '50||second();'
prices '11=90000 300'

# A rebuild moves inlined library code from one edit's line to another's. Only 50 is new.
library=fi=/usr/include/c++/12/string
profile base fn=main '10 100' $library '500 7000' fe=/ci/src/a.c '90 100'
profile cand fn=main '10 150' '90 100' $library '500 7000'
patch_of '10|f(1);|f(2);' '90|g(1);|g(2);'
prices '10=50 0'

# A library's template keeps the cost of an edited closure that was inlined into it.
profile base fn=main '10 100' cfn=std::sort 'calls=1 1' '10 1500' fn=std::sort '50 500' $library '500 1000'
profile cand fn=main '10 100' cfn=std::sort 'calls=1 1' '10 2400' fn=std::sort '50 1400' $library '500 1000'
patch_of '50|return a < b;|return key(a) < key(b);'
prices '50=900 0'

# The call of a function that is really gone is where the saving is, and not its replacement.
profile base fn=main '10 100' cfn=checked 'calls=10 100' '10 5000' fn=checked '100 5000'
profile cand fn=main '10 100' '201 300'
patch_of '10|checked(a);|quick(a);' '200||p->next = a;'
prices '10=-5000 201=300 0'

# An edit makes an inlined function too large to inline: only the 500 that it adds is new.
profile base fn=main '10 100' '100 1000' '101 1000'
profile cand fn=main '10 100' cfn=step 'calls=100 100' '10 2500' fn=step '100 1000' '101 500' '102 1000'
patch_of '10|step(a);|step(b);' '100||n++;'
prices '101=500 0'
prints 'src/a.c:101 about +500, in step' base cand --patch change.diff
prints 'no longer inlined into main, for a net of +500' base cand --patch change.diff

# A line with no instruction of its own: all of it is a library's, inlined.
profile base fn=main '10 100' '12 100' '60 100' '90 100'
profile cand fn=main '10 100' '12 110' '60 100' '90 100' fi=/usr/include/c++/12/string '500 7000'
patch_of '11|use(name);|use(copy);' '60|n += a;|n += b;'
prices '11=7010 0'

# Cachegrind has no calls, so an edit gets only its own code.
printf '%s\n' 'cmd: a' 'events: Ir' fl=/ci/src/a.c fn=main '10 100' fn=malloc '900 50' 'summary: 150' >base
printf '%s\n' 'cmd: a' 'events: Ir' fl=/ci/src/a.c fn=main '10 100' '11 40' fn=malloc '901 450' 'summary: 590' >cand
patch_of '10||p = malloc(n);'
prices '11=40 400'

# A line of the patch is text, and is cut to the width.
patch_of "10||$(printf '\033')]0;x ##[error] $(printf '%0200d' 0)"
reports base cand --patch change.diff --width 80 && grep -qF '+ \x1b]0;x #\x23[error] 000' out &&
	! grep -q '.\{81\}' out
verdict 'a line of the patch is escaped and fitted'

# Every format names the same edit first, for a pair and for a suite of the same files.
mkdir before after
profile before/x.out fn=f '10 5000' fn=g '50 5000' fn=h '90 5000' fn=main '99 900000'
profile after/x.out fn=f '10 6200' fn=g '50 6300' fn=h '90 3000' fn=main '99 900000'
patch_of '10|old();|new();' '50|old();|new();' '90|old();|new();'
for format in table markdown github; do
	for file in '' /x.out; do
		reports "before$file" "after$file" --patch change.diff -f $format --fail-above 1% &&
			[ "$(grep -o 'src/a.c:[0-9]*' out | head -n 2 | tr '\n' ' ')" = 'src/a.c:90 src/a.c:50 ' ]
		verdict "the $format of after$file has the largest edit, and then the largest loss"
	done
done

# One engine: a function's blame is the price of the edit that has all of it.
reports testdata/demo/base.out testdata/demo/cand.out --patch testdata/demo/change.diff -f json &&
	[ "$(sed -n 's/.*"name": "add_word".*"line": [0-9]*, "blame": \([0-9]*\), "parts".*/\1/p' out)" = \
		"$(sed -n 's/.*"function": "add_word", "delta": \([0-9]*\),.*/\1/p' out)" ]
verdict 'a cause and its edit agree'
