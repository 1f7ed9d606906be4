#!/bin/sh
# Listings that their writers trimmed, remarked on or put through diff.
. tests/support/lib.sh

# Each text is tried in lines and collapsed, with the same result.
both_ways() { # ROWS LINE...
	wanted=$1
	shift
	printf '%s\n' "$@" >lines
	tr -s ' \n' ' ' <lines >collapsed
	changes "$wanted" lines
	changes "$wanted" collapsed
}

both_ways f=-300 After: '700 (100.0%)  PROGRAM TOTALS' '400 (57.14%)  a.c:g' '300 (42.86%)  a.c:f' \
	Before: '1,000 (100.0%)  PROGRAM TOTALS' '600 (60.00%)  a.c:f' '400 (40.00%)  a.c:g'
both_ways f=100 '100 (100.0%) 10 (100.0%)  PROGRAM TOTALS' '100 (100.0%) 10 (100.0%)  a.c:f' \
	'200 (100.0%) 30 (100.0%)  PROGRAM TOTALS' '200 (100.0%) 30 (100.0%)  a.c:f'
changes f=20 lines --event column2
both_ways f=100 '100 (100.0%)  PROGRAM TOTALS' '> 100 (100.0%, 100.0%)  f:a.c' \
	'200 (100.0%)  PROGRAM TOTALS' '> 200 (100.0%, 100.0%)  f:a.c'
printf '%s\n' 'Ir Dr' '100 10  PROGRAM TOTALS' '100 10  a.c:f' 'Ir Dr' '200 30  PROGRAM TOTALS' '200 30  a.c:f' >bare
changes f=20 bare --event Dr

both_ways 'a::b=100' '100 (100.0%)  PROGRAM TOTALS' '60 (60.00%)  malloc' '40 (40.00%)  a::b' \
	'200 (100.0%)  PROGRAM TOTALS' '140 (70.00%)  a::b' '60 (30.00%)  malloc'
for remark in '   # by rows now' ' <- hot' ' [/bin/app] (was 5%)' ' [/bin/app] // 20% more'; do
	both_ways f=100 '100 (100.0%)  PROGRAM TOTALS' '60 (60.00%)  a.c:f' '40 (40.00%)  a.c:g' \
		'200 (100.0%)  PROGRAM TOTALS' "160 (80.00%)  a.c:f$remark" '40 (20.00%)  a.c:g'
done
sed 's|\[/bin.*|   (the slow one)|' lines >gap
changes f=100 gap
both_ways f=100 '100 (100.0%)  PROGRAM TOTALS' '60 (60.00%)  : [[vdso]]' '40 (40.00%)  a.c:f' \
	'200 (100.0%)  PROGRAM TOTALS' '140 (70.00%)  a.c:f' '60 (30.00%)  : [[vdso]]'

for side in 100 200; do
	printf '%s\n' "$((side + 50))  PROGRAM TOTALS" '  Ir____  file:function' ... "    $side    f" '' \
		'<   50  b.c:g' ... >snipped$side
	listing inclusive$side $((side + 10)) 100 a.c:main=$((side + 10)) a.c:f=$((side + 5)) a.c:f.cold=$side
	listing self$side $((side + 50)) 100 a.c:f=$side a.c:g=50
	sed 's/Ir/curB/' self$side >heap$side
done
changes f=100 snipped100 snipped200
changes 'f=100 main=100' inclusive100 inclusive200 --inclusive
for piece in warm part.0 __part.1; do
	sed s/cold/$piece/ inclusive100 >one
	sed s/cold/$piece/ inclusive200 >other
	changes 'f=100 main=100' one other --inclusive
done
warns zeroed-run heap100 heap200

for form in -u -U0 -c -y ''; do
	diff $form self100 self200 >text
	refuses 'a text diff of two listings' text
done
printf '%s\n' '[-100-]{+200+} (100.0%)  PROGRAM TOTALS' 'Ir  file:function' '[-100-]{+200+} (100.0%)  a.c:f' >text
refuses 'a text diff of two listings' text
diff -u self100 self200 | tr -s ' \n' ' ' >text
refuses 'a text diff of two listings' text
printf '%s\n' '```diff' ' Ir  file:function' '-100  a.c:f' '+200  a.c:f' '```' >text
refuses 'a text diff of two listings' text
printf '%s\n' '@@ -1 +1 @@' '-int a;' '+long a;' '' '```diff' 'Ir  file:function' '-100  a.c:f' '  20  a.c:g' '```' >text
changes 'f=-100 g=20' text

excerpt() { # TOTAL ROW...
	printf '%s\n' "$1  PROGRAM TOTALS"
	shift
	printf '%s\n' "$@"
}
excerpt '1,000 (100.0%)' '600 (60.00%)  a.c:f' '300 (30.00%)  a.c:g' '100 (10.00%)  a.c:h' >old
excerpt '2,000 (100.0%)' '1,500 (75.00%)  a.c:f' '  400 (20.00%)  a.c:g' '  100 ( 5.00%)  a.c:h' >new

# An excerpt has no rule to show its margin, and a diff of two is no less a diff behind one.
for margin in '> ' '# ' '//! ' ' * ' 'web_1  | '; do
	sed "s,^,$margin," new >margined
	changes 'f=900 g=100' old margined
	diff -u old new | sed "s,^,$margin," >text
	refuses 'a text diff of two listings' text
done
for form in -u -c ''; do
	diff $form old new | tr -s ' \n' ' ' >text
	refuses 'a text diff of two listings' text
done
paste old new >text
refuses 'a text diff of two listings' text
{ echo '$ callgrind_annotate out | head -30' && cat new; } >typed
changes 'f=900 g=100' old typed

# A remark may stand one space away, and a terminal may cut an object.
for remark in ' (hot loop)' ' +150%' ' <<<' ' - the loop' ' ...' ' ⬅ this' '  2x slower' '  NOTE: new' \
	"$(printf '\t')slow" ' [/usr/lo'; do
	sed "s,:f\$,:f$remark," new >remarked
	changes 'f=900 g=100' old remarked
done
for name in 'char * f<int>(int)' 'f() -> Int' 'void (*f<int>())(int)' 'operator -(A)' 'block (2 levels) in f' 'f<1 - 2>'; do
	sed "s/:f\$/:$name/" old >one
	sed "s/:f\$/:$name/" new >other
	changes "$name=900 g=100" one other
done

# Only some rows may have lost their file. A file that lost its function is no such row.
sed 's/a.c:g/g/' new >mixed
changes 'f=900 g=100' old mixed
sed 's/ (.*%)//' mixed >unshared
changes 'f=900 g=100' old unshared
excerpt '2,000 (100.0%)' '> 1,500 (75.0%, 75.0%)  f:a.c' '>   400 (20.0%, 95.0%)  g' '>   100  (5.0%, 100.0%)  h:a.c' >grouped
changes 'f=900 g=100' old grouped
sed 's/a.c:g/a.c/' new >halved
refuses 'a row is damaged' old halved

# An event's name above the totals is believed, with no rules round it too.
for side in old new; do
	{ echo D1mr && cat $side; } >misses-$side
	{ echo iDB && cat $side; } >leaks-$side
done
changes 'f=900 g=100' misses-old misses-new --event D1mr
warns zeroed-run leaks-old leaks-new
