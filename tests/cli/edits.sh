#!/bin/sh
# Findings with a patch. Each profile is small enough that its true figures follow by arithmetic.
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

# As "line,line=delta" for each finding that has edits, and then what is unexplained.
finds() { # EXPECTED ARGUMENT...
	expected=$1
	shift
	reports base cand --patch change.diff -f json "$@" && [ "$expected" = "$(sed -n '
		/"by_elimination"/ {
			s/"last_line": [0-9]*//g
			s/\(.*\)\("delta": [-0-9]*\)\(.*\)"by_elimination".*/\1\3\2/
			s/"line": \([0-9]*\)/<\1>/g
			s/^[^<]*<//
			s/>[^<]*</,/g
			s/>.*"delta": /=/p
		}
		s/.*"unexplained": \([-0-9]*\).*/\1/p' out | tr '\n' ' ' | sed 's/ $//')" ]
	verdict "the findings are $expected"
}
total=$(reports testdata/demo/base.out testdata/demo/cand.out && sed -n '1s/.*  +\([0-9,]*\) .*/\1/p' out | tr -d ,)
reports testdata/demo/base.out testdata/demo/cand.out --patch testdata/demo/change.diff -f json &&
	[ "$(sed -n 's/.*"last_line".*"delta": \([-0-9]*\),.*/\1/p; s/.*"unexplained": \([-0-9]*\).*/\1/p' out |
		awk '{ sum += $1 } END { print sum }')" = "$total" ]
verdict 'edits and what is unexplained add up to the total'
golden edits.txt testdata/demo/base.out testdata/demo/cand.out --patch testdata/demo/change.diff --width 80
golden edits.md testdata/demo/base.out testdata/demo/cand.out --patch testdata/demo/change.diff -f markdown -n 3

# A new line costs 50 and makes ten calls of 20, to a function with a harmless edit in it.
profile base fn=main '10 100' '11 100' cfn=hash 'calls=10 100' '11 200' fn=hash '100 80' '101 120'
profile cand fn=main '10 100' '11 50' cfn=hash 'calls=10 101' '11 200' '12 100' cfn=hash 'calls=10 101' '12 200' \
	fn=hash '101 160' '102 240'
patch_of '10||hash(b);' '101|h += c;|h += byte;'
finds '11=250 0'
prints '+200  in 10 more calls to hash' base cand --patch change.diff
prints 'To measure each edit' base cand --patch change.diff
patch_of '10||hash(b);' '101|h += c;|h += c; // a comment'
reports base cand --patch change.diff && ! grep -q -e --verify out
verdict 'nothing is left to measure where only one edit changes code'

# The callee got dearer, and the harmless edit is on the line that calls it.
profile cand fn=main '10 100' '11 100' cfn=hash 'calls=10 100' '11 900' fn=hash '100 80' '101 820'
patch_of '11|hash(a);|hash(key);' '101|h += c;|h %= c;'
finds '101=700 0'
reports base cand --patch change.diff --ignore hash && ! grep -q 'not explained' out
verdict 'the cost of an ignored function is not called unexplained'

# Two edits in one function share its figure. The one whose lines changed most comes first.
profile base fn=main '10 100' '50 100'
profile cand fn=main '10 100' '11 9000' '51 100' '52 300'
patch_of '10||first();' '50||second();'
finds '11,52=9300 0'
prints 'To measure each edit, build both sides with --against REV --verify.' base cand --patch change.diff
failing reports base cand --patch change.diff -f github --fail-above 1% &&
	grep -q '^::error file=src/a.c,line=11,.*main changed by +9,300 Ir.*together with 1 other edit' out
verdict 'an annotation gives the figure to the function'

# An argument makes an unedited callee do more. The report says that the edit only calls it.
profile base fn=main '10 100' '30 100' cfn=fill 'calls=1 100' '30 1000' fn=fill '100 10' '101 990'
profile cand fn=main '10 100' '30 100' cfn=fill 'calls=1 100' '30 4000' fn=fill '100 10' '101 3990'
patch_of '10|int n = a;|int size = a;' '30|fill(100);|fill(400);'
finds '30=3000 0'
prints 'no edit ran in this function, but an edited line calls it' base cand --patch change.diff
prints 'To measure each edit' base cand --patch change.diff
prints 'and the edit here calls that function' base cand --patch change.diff -f github
patch_of '10|int n = a;|int size = a;' '200|x = a;|x = b;' '300|// one|// two'
finds 3000
prints 'no edit ran in this function' base cand --patch change.diff
prints 'About +3,000 is not explained by any edit. 1 edit never ran' base cand --patch change.diff
: >change.diff
finds 3000
prints 'The patch changes no line' base cand --patch change.diff

# Nor does a constant get it, although nothing else could: the profiles do not show that it ran.
patch_of '2|#define SIZE 100|#define SIZE 400' '10|int n = a;|int size = a;'
finds 3000
prints '"unexplained_in": [' base cand --patch change.diff -f json
for file in NEWS Makefile tests/t.c; do
	write change.diff "--- a/$file" "+++ b/$file" '@@ -7 +7 @@' '-CFLAGS = -O2' '+CFLAGS = -O0'
	finds 3000
done

# Any change of code counts, and is shown without its comment.
patch_of '100|i = a; // first|i = /* now */ b("//"); /* second */'
finds '100=3000 0'
reports base cand --patch change.diff && grep -qx '    - i = a;' out && grep -qxF '    + i = b("//");' out
verdict 'changed lines are shown without their comments'
# A change of comments and spacing does not.
patch_of '101|p[i] = 0; /* 1 */|p[i]  =  0; // 2'
finds 3000

# An edit that never ran may be at fault, so the one that ran gets no error.
patch_of '2|#define SIZE 100|#define SIZE 400' '100|i = a;|i = b;'
failing reports base cand --patch change.diff -f github --fail-above 1% && grep -q -e --verify out &&
	! grep -q '^::error file' out && grep -q '^::error' out && grep -q '^::[a-z]* file=src/a.c,line=100,' out
verdict 'a bystander gets no error'
prints 'An edit that never ran, such as one to a macro, could be at fault too.' base cand --patch change.diff

# Edits whose own lines cost the same are in the order of the patch.
profile base fn=main '10 100' '14 100' '15 1000'
profile cand fn=main '10 100' '14 100' '15 5000'
patch_of '10|n = 1;|n = 5;' '14|i = a;|i = b;'
finds '10,14=4000 0'

# A line with no cost between two that have some, and a function below the last line that does.
patch_of '12|int n;|long n;'
finds '12=4000 0'
profile cand fn=main '10 100' '14 100' '15 1000' fi=/usr/include/c++/12/string '500 4000'
patch_of '18|return 1;|return twice(2);'
finds 4000

# A saving in one function is no reason for a larger loss in another.
profile base fn=main '10 100' '30 100' cfn=fill 'calls=1 100' '30 1000' fn=fill '100 10' '101 990'
profile cand fn=main '10 1' '30 100' cfn=fill 'calls=1 100' '30 1400' fn=fill '100 10' '101 1390'
patch_of '10|slow(a);|fast(b);' '200|x = a;|x = b;'
finds '10=-99 400'

# The compiler put the same code on other lines.
profile base fn=main '10 100' '50 900'
profile cand fn=main '10 600' '50 400'
patch_of '10|f(a);|f(a, 1);' '50|g(a);|g(a, 1);'
finds 0

# An edit that was inlined into two functions is in one finding, which has both.
profile base fn=f '10 100' '100 1000' fn=g '50 100' '100 1000'
profile cand fn=f '10 100' '100 4000' fn=g '50 100' '100 3000'
patch_of '100|i++;|i = next(i);'
finds '100=5000 0'
prints '+2,000  in g, which shares an edit' base cand --patch change.diff

# It is named by its hunk's header, unless the hunk goes on into another function.
named() { # EXPECTED HEADER LINE_ABOVE
	write change.diff '--- a/src/a.c' '+++ b/src/a.c' "@@ -99,2 +99,2 @@ $2" " $3" '-  i++;' '+  i = next(i);'
	reports base cand --patch change.diff && grep -qx "  edit: src/a.c:100$1" out
	verdict "under '$2' and '$3', the edit is$1"
}
named ', in step' 'static API(int) step(int i)' '{'
named ', in step' 'pub(crate) fn step<T: Fn(u8)>(i: T) {' '  i--;'
named ', in later' 'int step(int i)' 'int later(void) {'
named '' 'int step(int i)' '}'
named '' 'int f(void)' '{'
named '' 'int f(void)' 'while (i < n)'

# Its other function keeps a finding of its own if another edit changed more there.
profile cand fn=f '10 100' '100 4000' fn=g '50 2100' '100 1000'
patch_of '50|a();|b();' '100|i++;|i = next(i);'
finds '100=3000 50=2000 0'
prints 'an edit of another cause ran here too' base cand --patch change.diff

# A rebuild moves inlined library code from one edit's line to another's. Only 50 is new.
library=fi=/usr/include/c++/12/string
profile base fn=main '10 100' $library '500 7000' fe=/ci/src/a.c '90 100'
profile cand fn=main '10 150' '90 100' $library '500 7000'
patch_of '10|f(1);|f(2);' '90|g(1);|g(2);'
finds '10,90=50 0'

# A library's template keeps the cost of an edited closure that was inlined into it.
profile base fn=main '10 100' cfn=std::sort 'calls=1 1' '10 1500' fn=std::sort '50 500' $library '500 1000'
profile cand fn=main '10 100' cfn=std::sort 'calls=1 1' '10 2400' fn=std::sort '50 1400' $library '500 1000'
patch_of '50|return a < b;|return key(a) < key(b);'
finds '50=900 0'

# The saving from a function that is really gone is its caller's.
profile base fn=main '10 100' cfn=checked 'calls=10 100' '10 5000' fn=checked '100 5000'
profile cand fn=main '10 100' '201 300'
patch_of '10|checked(a);|quick(a);' '200||p->next = a;'
finds '10,201=-4700 0'

# An edit makes an inlined function too large to inline: only the 500 that it adds is new.
profile base fn=main '10 100' '100 1000' '101 1000'
profile cand fn=main '10 100' cfn=step 'calls=100 100' '10 2500' fn=step '100 1000' '101 500' '102 1000'
patch_of '10|step(a);|step(b);' '100||n++;'
finds '101,10=500 0'
prints 'now split out of main, for a net of +500' base cand --patch change.diff

# A function was renamed and edited. Its caller answers for both names, but did not change itself.
profile base fn=main '10 100' cfn=work 'calls=1 100' '10 3000' fn=work '100 1000' '101 1000' '102 1000'
profile cand fn=main '10 100' cfn=toil 'calls=1 100' '10 3600' fn=toil '100 1000' '101 1600' '102 1000'
patch_of '10|work();|toil();' '101|n = 10;|n = 16;'
finds '101,10=600 0'
reports base cand --patch change.diff && grep -qx '  +600  mostly in the code of toil' out && ! grep -q 'own code' out
verdict "the change in a renamed function is not called its caller's own"

# A line with no instruction of its own: all of it is a library's, inlined.
profile base fn=main '10 100' '12 100' '60 100' '90 100'
profile cand fn=main '10 100' '12 110' '60 100' '90 100' fi=/usr/include/c++/12/string '500 7000'
patch_of '11|use(name);|use(copy);' '60|n += a;|n += b;'
finds '11,60=7010 0'

# Cachegrind has no calls, so a finding has only the function's own code.
printf '%s\n' 'cmd: a' 'events: Ir' fl=/ci/src/a.c fn=main '10 100' fn=malloc '900 50' 'summary: 150' >base
printf '%s\n' 'cmd: a' 'events: Ir' fl=/ci/src/a.c fn=main '10 100' '11 40' fn=malloc '901 450' 'summary: 590' >cand
patch_of '10||p = malloc(n);'
finds '11=40 400'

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

# A function's blame is the delta of its entry among the edits.
reports testdata/demo/base.out testdata/demo/cand.out --patch testdata/demo/change.diff -f json &&
	[ "$(sed -n 's/.*"name": "add_word".*"line": [0-9]*, "blame": \([0-9]*\), "parts".*/\1/p' out)" = \
		"$(sed -n 's/.*"function": "add_word", "delta": \([0-9]*\),.*/\1/p' out)" ]
verdict 'a cause and its edit agree'
