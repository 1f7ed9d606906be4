#!/bin/sh
# Listings with line numbers, titles or log lines round them, and those that mislead a gate.
. tests/support/lib.sh

listing a 1000 100 a.c:main=900 a.c:f=100
listing b 1050 100 a.c:main=900 a.c:f=150
raw a.out main=900 f=100
raw b.out main=900 f=150
for form in '%6d\t%s\n' '%d:%s\n' '%7d %s\n' '%4d \342\224\202 %s\n' '%d | %s\n' '%d\n%s\n' '> %d\t%s\n'; do
	for file in a b a.out b.out; do
		awk "{ printf \"$form\", NR, \$0 }" $file >n-$file
	done
	changes f=50 n-a n-b
	changes f=50 n-a.out n-b.out
done
grep -n . b >n-b
changes f=50 a n-b
awk '/^Events/ { $0 = $0 " " NR } 1' b >odd
refuses 'no recorded event' a odd
sed 's/^150/21  150/' b >odd
refuses 'more numbers than the header has events' a odd

for title in '## %s' '**%s**' '**%s:**' '%s' '=== %s ===' '<summary>%s</summary>' '### %s (abc123)' '## %s the rewrite'; do
	# shellcheck disable=SC2059 # the title is a format
	{ printf "$title\n\n" After && cat b && printf "$title\n\n" Before && cat a; } >both
	changes f=50 both
done
{ echo 'Candidate output:' && cat b; } >labelled
refuses 'labelled as the candidate' labelled a
changes f=50 a labelled
{ echo '## Before' && cat a; } >labelled
refuses 'labelled as the base' b labelled
cat b labelled >both
refuses 'contradicts the order' both
{ echo '## New results' && cat a b; } >both
changes f=50 both

for line in "make[1]: Leaving directory '/src'" ::endgroup:: section_end:17:step_script \
	'/home/runner/work/app/report.txt' '[INFO] finished (3 s)' 'https://example.com/job/1'; do
	{ sed '$d' b && echo "$line"; } >logged
	changes f=50 a logged
done

listing old 1000 100 'a.c:main [old/app]=900' '1 intro/a.c:f [app]=100'
listing new 1050 100 'a.c:main [new/app]=900' '1 intro/a.c:f [app2]=150'
changes f=50 old new

# A limit on functions covers the listed rows, and the omitted 100 did not rise.
listing cut 1010 90 a.c:main=900 a.c:f=10
exits 0 cut cut --fail-function-above 0 --strict
# main grew by 150, and functions with "ma" in their names that are cut off may have grown too.
listing grown 1160 90 a.c:main=1050 a.c:f=10
failing prints 'rose by between 150 and 250' cut grown --only ma --fail-above 149
inconclusive cannot-tell cut grown --only ma --fail-above 150

listing zeroed 5000 99 'start.c:__libc_start_main@@GLIBC_2.34=5000'
warns zeroed-run zeroed zeroed --fail-above 0
doubts zeroed-run 'counters were zeroed' zeroed zeroed --fail-function-above 0
doubts zeroed-run 'counters were zeroed' zeroed zeroed --fail-above 0 --ignore f
exits 0 zeroed zeroed --fail-function-above 0 --allow-incomplete

listing old 100 99 'x.S:(below main) [/app]=100' 'y.h:(below main) [/libc.so]=90'
listing new 120 99 'x.S:(below main) [/app]=120' 'y.h:(below main) [/libc.so]=110'
changes '(below main)=20' old new --inclusive

first_table() { # COST
	printf '%s\n' 'Invocation: cg_annotate x' 'Events recorded: Ir' 'Events shown: Ir' \
		'Event sort order: Ir' 'Threshold: 0.1%' "$(($1 + 50))  PROGRAM TOTALS" '  Ir__  file:function' '' \
		"< $(($1 + 30))  /src/scan.c:" "  $1    next" '  30    skip' '' '< 20  /src/main.c:main'
}
first_table 50 >old
first_table 150 >new
changes next=100 old new

printf '%s\n' '40  PROGRAM TOTALS' 'Ir  file:function' '35  a.c:f' '12  a.c:g' >top
changes 'f=35 g=12' top --base-total 2000
refuses 'give --base-total' top

for file in a a.out; do
	awk 'BEGIN { printf "\"" } { printf "%s\\n", $0 } END { print "\"" }' $file >escaped
	refuses 'jq -r' escaped b
done

printf '%s\n' 'Invocation: cg_annotate --diff a b' 'Command 1: sh -c setup; old' 'Command 2: new' \
	'Events shown: Ir' '5  PROGRAM TOTALS' 'Ir  function:file' '> 5  f:a.c' >commands
prints 'sh -c setup; old' commands
printf '%s\n' 'Files compared: a; b' 'Command: setup; old; setup; new' 'Events shown: Ir' \
	'5  PROGRAM TOTALS' 'Ir  file:function' '5  a.c:f' >commands
prints 'setup; old' commands
