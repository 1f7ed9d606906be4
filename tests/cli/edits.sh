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
prints 'now calls hash +200; own code +50' base cand --patch change.diff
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
prints 'more work in fill +3,000' base cand --patch change.diff

# With nothing to tie an edit to it, the same cost stays unexplained.
patch_of '10|int n = a;|int size = a;' '200|x = a;|x = b;'
prices 3000
prints 'no edit accounts for +3,000; it arose in fill +3,000 (not edited)' base cand --patch change.diff
: >change.diff
prices 3000
prints 'The patch changes no line' base cand --patch change.diff

# Unless only one edit changes any code, or a number. Comments change neither.
patch_of '2|#define SIZE 100|#define SIZE 400' '10|int n = a;|int size = a;'
prices '2=3000 0'
prints 'by elimination' base cand --patch change.diff
patch_of '2|#define SIZE SMALL|#define SIZE LARGE' '101|p[i] = 0; /* 1 */|p[i]  =  0; // 2'
prices '2=3000 0'
patch_of '101|p[i] = 0; /* 1 */|p[i]  =  0; // 2'
prices 3000

# A saving in one function is no reason for a larger loss in another.
profile cand fn=main '10 1' '30 100' cfn=fill 'calls=1 100' '30 1400' fn=fill '100 10' '101 1390'
patch_of '10|slow(a);|fast(b);' '200|x = a;|x = b;'
prices '10=-99 400'
patch_of '2|#define SIZE 100|#define SIZE 140' '10|slow(a);|fast(b);'
prices '2=400 10=-99 0'

# Other compiler options change every function, also on the lines of a renamed variable.
profile cand fn=main '10 300' '30 300' cfn=fill 'calls=1 100' '30 3000' fn=fill '100 30' '101 2970'
patch_of '10|use(a);|use(b);'
printf '%s\n' '--- a/Makefile' '+++ b/Makefile' '@@ -7 +7 @@' '-CFLAGS = -O2' '+CFLAGS = -O0' >>change.diff
prices '7=2400 0'

# Of two edits that look alike to the profile, one is a variable renamed in two places.
profile cand fn=main '10 100' '30 100' cfn=fill 'calls=1 100' '30 4000' fn=fill '100 10' '101 3990'
patch_of '99|int n;|int left;' '100|i = a;|i = b;' '101|p[n] = 0;|p[left] = 0;'
prices '100=3000 0'

# An edit makes an inlined function too large to inline: only the 500 that it adds is new.
profile base fn=main '10 100' '100 1000' '101 1000'
profile cand fn=main '10 100' cfn=step 'calls=100 100' '10 2500' fn=step '100 1000' '101 500' '102 1000'
patch_of '10|step(a);|step(b);' '100||n++;'
prices '101=500 0'
prints 'src/a.c:101 +500, in step' base cand --patch change.diff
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

# A copy made on a loop's first line is freed on its last, whose own edit is harmless.
profile base fn=main '10 100' '13 100' '15 100' '17 100'
profile cand fn=main '10 100' '13 100' cfn=copy 'calls=100 1' '13 6000' '15 100' '17 100' \
	'cfn=operator delete(void*)' 'calls=100 1' '17 5000' fl=??? fn=copy '0 6000' 'fn=operator delete(void*)' '0 5000'
patch_of '13|for (auto &e : all) {|for (Pair e : all) {' '17|sum += e.n;|sum = sum + e.n;'
prices '13=11000 0'
