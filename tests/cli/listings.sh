#!/bin/sh
# Hand-made listings, for what a recording seldom holds.
. tests/support/lib.sh
d=testdata/dialects

# Rows of zeros have no percentage, even in collapsed text; a name's own numbers are no row.
write a 'Ir 10 (100.0%) PROGRAM TOTALS Ir file:function 9 (90.00%) a.c:f<0, 0 std::x>() 1 (10.00%) a.c:g . a.c:h 0 ???:i 0 new:j 0 * a.c:k Any ideas?'
changes '"f<0, 0 std::x>()"=0 g=0 h=0 i=0 j=0 k=0' a a --all
write a 'Ir file:function' '9 a.c:f 1 a.c:g'
refuses 'no percentages' a a
write a 'Ir file:function' '9 (90.00%) a.c:f 1 (10.00%) a.c:g' 'Base output: Ir file:function 8 (88.89%) a.c:f ===== Thanks'
changes 'f=1 g=1' a
write a 'Ir file:function' '9 (90.00%) a.c:f' '1 (10.00%) a.c:g' '' 'Look at this one:' '9 (90.00%) a.c:f' '1 more to come: soon'
prints 'f,,,unchanged,9,9' a a -afcsv
write a 'Ir Dr file:function' '9 (90.00%) 1 (50.00%) a.c:f' '5 (50.00%) a.c:g' '1 (10.00%) 1 (50.00%) a.c:h'
refuses 'a:3: a row is damaged: expected 2 counts' a a
write a 'Ir file:function' '9 (90.00%) a.c:f' '5 (50.00%) 4 (40.00%)' '1 (10.00%) a.c:h'
warns listing-cut-short a a
write a 'Ir Ir file:function' '9 1 a.c:f'
refuses 'named twice' a a
write a 'file:function' '9 a.c:f'
refuses 'does not name its events' a a
write a 'Events shown: Ir Dr' 'Auto-annotation: off' '9 PROGRAM TOTALS' 'Ir Dr file:function' '9 1 a.c:f'
refuses 'shows 2 events, but has 1 totals' a a
write a 'The file:function column is odd; see the Output: below.'
refuses 'not a Callgrind or Cachegrind profile' a a
write a '-9 PROGRAM TOTALS' 'Ir file:function' '-9223372036854775807 a.c:f'
refuses 'do not fit' a
write a 'Ir file:function' '9223372036854775807 a.c:f' '1 a.c:g' '1 a.c:h'
refuses 'a:3: the sum of Ir does not fit' a a
write a 'Ir function:file' '> 9223372036854775807 f:' '-9 /a.c' '1 /b.c'
refuses 'does not fit' a
write a 'Ir file:function' '< 5 /a.c:f' 'Ir function:file' '> 5 f:/a.c' '> 2 <unspecified>:/a.c'
prints '<unspecified>,,,unchanged,2,2' a a -afcsv
write a 'Ir 10 PROGRAM TOTALS' 'Ir function:file' '> 9 f:/a.c' '> 9 g:/a.c'
refuses 'more than the total' a a
# --cacheuse leaves its events out of the totals.
write a 'Ir AcCost1' '10 . PROGRAM TOTALS' 'Ir AcCost1 file:function' '10 7 a.c:f'
prints 'the total is unknown' a a -e AcCost1

# Rows that are not sorted bound nothing, but the remainder still does.
listing a 1000 90 a.c:f=50 a.c:main=850
listing b 1000 90 a.c:main=850 a.c:f=50 a.c:g=40
prints 'g,,,changed,0,40,40,-60,40,true' a b -fcsv
write a 'Ir Dr file:function' '9 5 a.c:f'
write b 'Ir Dr file:function' '9 5 a.c:g'
prints '?     5  g' a b -e Dr

# A rename needs the other side to have listed the name, had it been there.
listing a 1000 90 a.c:main=700 a.c:json::parse=200 a.c:f=50
listing b 1000 90 a.c:main=700 a.c:xml::parse=200 a.c:f=50
prints 'xml::parse (was json::parse)' a b --all
prints 'xml::parse (was json::parse)' a b --all --width 120 --only json
# shellcheck disable=SC2016 # the backticks are code spans
prints '`xml::parse` (was `json::parse`)' a b --all -fmarkdown
listing b 1000 90 a.c:main=700 a.c:f=200 a.c:xml::parse=50
changes 'json::parse=-200 f=150 xml::parse=50' a b
changes 'json::parse=200 f=-150 xml::parse=-50' b a
write diff 'Ir file:function' '70 a.c:m::{closure#1}' '-70 a.c:m::{closure#0}' '9 a.c:n::{closure#1}' '-5 a.c:n::{closure#0}' \
	'3 a.c:<a::T>::f' '-2 a.c:a::T::f'
changes 'n::{closure#1}=9 n::{closure#0}=-5 <a::T>::f=3 a::T::f=-2' diff

# Owners are told apart by as little as will do.
owners() { # LABEL ROW ROW ROW
	listing a 600 100 "$2=300" "$3=200" "$4=100"
	listing b 601 100 "$2=301" "$3=200" "$4=100"
	changes "f@$1=1" a b
}
owners 'x.c in a.so' 'x.c:f [/a.so]' 'x.c:f [/b.so]' 'y.c:f [/a.so]'
owners 'p/q/x.c in /a.so' 'p/q/x.c:f [/a.so]' 'r/q/x.c:f [/a.so]' 'y.c:f [/a.so]'
owners 'a.so' '???:f [/a.so]' 'x.c:f [/b.so]' 'x.c:f.cold [???]'
listing a 300 100 'x.c:f [/a]=200' 'y.c:f [/a]=100'
listing b 310 100 'x.c:f [/a]=200' 'y.c:f [/a]=100' 'z.c:f [/a]=10'
changes 'f=10' a b

# callgrind_annotate leaves out its working directory.
listing a 300 90 'x.c:f=200' 'sub/x.c:f=70'
listing b 330 90 '/w/x.c:f=210' '/w/sub/x.c:f=90'
changes 'sub/x.c=20 x.c=10' a b --by file
listing a 400 90 '/old/x.c:f=200' '/new/y.c:g=100' '/old/y.c:g=60'
listing b 410 90 '/new/x.c:f=210' '/new/y.c:g=100' '/old/y.c:g=60'
prints 'f,,,changed,200,210,10,-30,50,true' a b -fcsv

sed 's/part 1/part 2/' testdata/base.txt >later
warns partial-run later testdata/cand.txt
sed 's/Program termination/Client Request/' testdata/base.txt >earlier
warns partial-run earlier testdata/cand.txt
{ cat $d/cg_annotate-3.19-base-nopercs.txt && echo '-- User-annotated source: a.c' && echo '5 Base output: 1 a.c:f'; } >source
changes '' source $d/cg_annotate-3.19-base-nopercs.txt
sed 's/^10,243 .*/[left out]/' $d/cg_annotate-3.19-base-nopercs.txt >gap
prints 'No listed function can be shown to have changed' gap $d/cachegrind-3.27-base.out
sed 's/^/bench | /; s/ *$//' testdata/base.txt >prefixed
changes '' prefixed testdata/base.txt
{ sed 's/^/> /' testdata/base.txt && cat $d/cg_annotate-3.27-base-nopercs.txt; } >quoted
prints '938,470 -> 125,429' quoted
# As a browser wraps: after hyphens, and in words too long for a line.
fold -s -w 60 testdata/pairs/dependency-bump-base.txt | sed 's/ *$//' >wrapped
changes '' wrapped testdata/pairs/dependency-bump-base.txt
awk '{ if (length > 100) sub(/crc-/, "crc-\n"); print }' testdata/pairs/dependency-bump-base.txt >wrapped
changes '' wrapped testdata/pairs/dependency-bump-base.txt --by file

# Stray lines are no part of the row before them, even the longest.
perl=$d/cg_annotate-3.19-base-nopercs.txt python=$d/cg_annotate-3.27-base-nopercs.txt
sed 's/:pong$/:a_name_that_makes_this_the_longest_row_of_the_listing/; $d' $perl >longest
for stray in ... '(truncated)' 'real 0m1.2s' --- 'done' 'me@host:~/src$ ls'; do
	{ cat longest && echo "$stray"; } >stray
	changes '' longest stray
done
{ cat $python && echo '3 runs gave the same'; } >stray
changes '' $python stray
sed 's/^> *3,616/...\
&/' $python >stray
changes '' $python stray
# shellcheck disable=SC2016 # the backticks are code fences
for file in $perl testdata/base.txt testdata/base.out; do
	printf '```%s```\n' "$(cat "$file")" >chat
	changes '' "$file" chat --strict
done
{ echo 'After:' && cat testdata/cand.txt && echo '### Before:' && cat testdata/base.txt; } >reversed
prints '938,470 -> 1,203,492' reversed
cat $d/cachegrind-3.27-base.out $d/cachegrind-3.27-cand.out >two
warns several-runs two two

# Margins that were there before the text was collapsed or wrapped.
stamp=2026-03-14T09:26:53.5897932Z
for margin in "$stamp" "$stamp 01O" '[09:26:53]'; do
	sed "s/^/$margin /" testdata/base.txt | tr -s ' \n' ' ' >log
	changes '' testdata/base.txt log --strict
done
for margin in '>' '> >'; do
	sed "s/^/$margin /" testdata/base.txt | tr -s ' \n' ' ' >joined
	refuses 'joined:1: quoted lines were joined' testdata/base.txt joined
done
sed 's/^/> /' testdata/pairs/lambdas-base.txt | fold -w 100 >wrapped
changes '' testdata/pairs/lambdas-base.txt wrapped --strict
sed 's/^/> /' testdata/pairs/lambdas-base.txt | fold -w 80 >wrapped
changes '' testdata/pairs/lambdas-base.txt wrapped --strict
# The tail of a name is no mark of GitLab's.
name=$(printf '%072d' 0 | tr 0 x)47E
listing marked 30 100 "a.c:$name=20" "a.c:y${name#x}=10"
fold -w 80 marked | sed "s/^/$stamp /" >wrapped
changes '' marked wrapped --strict

# Numbers and brackets that are part of a name.
for name in 'f 3 (a%)' 'f 3 (1.2.3%)' 'f 3 4%)' 'f 3 (x n/a)' 'f [/opt/my [1] app]'; do
	listing alike 5 100 "a.c:$name=5"
	prints "${name% \[/*},,,unchanged,5,5" alike alike -afcsv
done
# A last row that ends within its object is dropped, not renamed.
for ending in ' [' ' [??'; do
	listing whole 15 100 a.c:f=10 "a.c:g$ending=5"
	warns listing-cut-short whole whole
done

# A cg_diff of 60 rows, from 600 down to 10, where the threshold is 0.05% of 18,300.
difference() { # TOTAL ROWS
	awk -v total="$1" -v rows="$2" 'BEGIN {
		rule = "----------------------------------------"
		print rule "\nFiles compared: a; b\nData file: d\nEvents recorded: Ir\nEvents shown: Ir"
		print "Event sort order: Ir\nThresholds: 0.05\n" rule "\nIr\n" rule
		print total " (100.0%)  PROGRAM TOTALS\n" rule "\nIr  file:function\n" rule
		for (i = 60; i > 60 - rows; i--)
			printf "%d (%.2f%%)  a.c:step%d_done\n", 10 * i, 1000 * i / total, i
	}'
}
difference 18300 30 >lines
warns listing-cut-short lines
prints 'step31_done' lines --all
text=$(tr '\n' ' ' <lines)
for ending in '' '\n'; do
	printf "%s$ending" "${text%one }" >collapsed
	warns listing-cut-short collapsed
	reports collapsed --all && grep -q step32_done out && ! grep -q step31 out
	verdict "a cut diff loses its broken row, with the ending '$ending'"
done
printf %s "$(difference 18300 30) as " >lines
reports lines --all && grep -q step32_done out && ! grep -q step31 out
verdict 'so does one that is cut at a blank within a name'
difference 18300 0 >lines
warns listing-cut-short lines
# Whole ones: down to the threshold; a few large rows and a small rest; ended by its blank line.
for whole in '18400 60' '5555 10'; do
	printf %s "$(difference "${whole% *}" "${whole#* }" | tr '\n' ' ' | sed 's/ $//')" >collapsed
	exits 0 collapsed --strict
done
{ difference 18300 30 && echo; } >lines
exits 0 lines --strict
