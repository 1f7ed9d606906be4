#!/bin/sh
# Limits by benchmark, accepted regressions, and annotations.
. tests/support/lib.sh

mkdir -p base/tls cand/tls
for name in tls/full tls/resume hash flaky; do raw base/$name.out work=9000 seed=1000; done
raw cand/tls/full.out work=9100 seed=1000
raw cand/tls/resume.out work=9301 seed=1000
raw cand/hash.out work=9000 seed=1400
raw cand/flaky.out work=18000 seed=1000
write limits '* --fail-above 2%' "hash --ignore '^seed\$'" 'flaky report-only # varies'
failing prints 'FAIL: 1 of 4 benchmarks is over a limit; in tls/resume.out, instructions rose 3.01% (+301); the limit is 2% (limits:1)' base cand --limits limits
failing prints 'Cgdelta-Accept: tls/resume 3.1%' base cand --limits limits --accept /dev/null
write wider '* --fail-above 2%' 'tls/r[e]s?me --fail-above Ir=4%' '[hf]* report-only'
prints 'PASS: 2 benchmarks are within the limits of wider. Not judged: 2 report-only' base cand --limits wider
write again '* report-only' 'flaky --fail-above=89%'
failing prints 'in flaky.out, instructions rose 90.00% (+9,000)' base cand --limits again
printf '\357\273\277# limits\r\n\r\ntls/* --fail-above 4%%' >windows
prints '2 with no limit' base cand --limits windows
failing prints '(limits:1)' base/tls/resume.out cand/tls/resume.out --limits limits
prints 'PASS: the limits file makes this benchmark report-only' base/flaky.out cand/flaky.out --limits limits

# Nothing that is wrong with the file may switch the gate off.
mistake() { # TEXT LINE
	write wrong '# first' "$2"
	refuses "$1" base cand --limits wrong
}
mistake "wrong:2: '--fail-abov' is not allowed here" '* --fail-abov 2%'
mistake 'wrong:2: --fail-above needs a value' '* --fail-above'
mistake 'wrong:2: --ignore needs a value' '* --ignore --fail-above=1%'
mistake 'wrong:2: --fail-above' '* --fail-above lots'
mistake 'wrong:2: a quotation is not closed' "* --ignore 'a"
mistake 'wrong:2: expected a pattern' '--fail-above 2%'
mistake 'wrong:2: --fail-above is given twice' '* --fail-above 2% --fail-above Ir=5'
mistake 'wrong:2: report-only never fails' '* report-only --fail-above 2%'
mistake 'wrong: has no limits' ''
mistake 'or any other benchmark, so nothing would be judged' 'tsl/* --fail-above 2%'
mistake "--only 'absent' matches no function" '* --fail-above 2% --only absent'
write wrong 'flaky report-only' 'hsah --fail-above 1%'
refuses 'or any other benchmark, so nothing would be judged' base cand --limits wrong
refuses "no limit for 'hash.out'" base/hash.out cand/hash.out --limits windows
refuses 'standard input can be only one' base cand --limits - --accept -
write stale '* --fail-above 99%' 'tsl/* --fail-above 1%'
inconclusive unused-limit base cand --limits stale

write message 'Check more' '' '    cgdelta-accept: tls/resume.out 301'
prints 'accepted: tls/resume.out, the total may rise by up to 301' base cand --limits limits --accept message
for line in 'Cgdelta-Accept: tls/resume 300' '> Cgdelta-Accept: tls/resume 9%' 'Cgdelta-Accept: tls/* 9%' \
	'Cgdelta-Accept: tls/resume removed' 'Cgdelta-Accept: tls/resume Dr=9%' 'Cgdelta-Accept: tls/resume'; do
	write message "$line"
	exits 1 base cand --limits limits --accept message
done
write message 'Cgdelta-Accept: tsl/resume 9%'
warns unused-accept base cand --fail-above 99% --accept message
write message '* Cgdelta-Accept: tls/resume 9%'
warns unused-accept base cand --fail-above 99% --accept message
write message 'Cgdelta-Accept: tls/resume +3.01%'
exits 0 base cand --limits limits --accept message
refuses '--accept needs a limit' base cand --accept message

# What a failing report prints accepts it, for each event, and for a function's limit too.
printf 'events: Ir Dr\nfn=f\n1 100000 30\nfn=g\n1 500 0\n' >before
printf 'events: Ir Dr\nfn=f\n1 99000 31\nfn=g\n1 900 0\n' >after
set -- before after --fail-function-above 10% --fail-above Dr=0
failing reports "$@" --accept /dev/null && cp out printed &&
	[ "$(grep ^Cgdelta printed | tr '\n' ' ')" = 'Cgdelta-Accept: after 0% Cgdelta-Accept: after Dr=3.4% ' ]
verdict 'a line is proposed for each event that failed'
prints 'PASS: the change is over a limit, but a Cgdelta-Accept line allows it' "$@" --accept printed

mv cand/hash.out hash.out
doubts benchmark-removed "'Cgdelta-Accept: hash removed'" base cand --fail-above 99% --accept /dev/null
write message 'Cgdelta-Accept: hash removed'
prints 'removed: hash.out' base cand --fail-above 99% --accept message
mv hash.out cand
raw cand/flaky.out work=1
write limits '* --fail-above 99%' 'flaky report-only'
warns candidate-tiny base cand --limits limits

printf 'events: Time\nfn=work\n1 100\n' >base/timed.out
printf 'events: Time\nfn=work\n1 400\n' >cand/timed.out
reports base cand && ! grep -q 'geometric mean' out && grep -q '^5 benchmarks' out
verdict 'a suite of two events has no mean'

rm -r base cand && mkdir base cand
for name in a b; do
	printf 'events: Ir\nfl=/ci/src/a,b.c\nfn=::error::x%%0A\n10 200\n11 300\n' >base/$name
	printf 'events: Ir\nfl=/ci/src/a,b.c\nfn=::error::x%%0A\n10 200\n11 5000\n12 300\n' >cand/$name
done
write change.diff '--- a/src/a,b.c' '+++ b/src/a,b.c' '@@ -10,0 +11 @@' '+slow();'
GITHUB_STEP_SUMMARY=$work/summary
export GITHUB_STEP_SUMMARY
echo earlier >summary
failing reports base cand --patch change.diff -f github --fail-above 1% && [ "$(grep -c '^ *::' out)" -eq 1 ] &&
	grep -q '^::error file=src/a%2Cb.c,line=11,endLine=11,.*x%250A changed by +5,000 Ir.*also slows 1 more' out
verdict 'an edit gets one annotation'
{ echo earlier && cgdelta base cand --patch change.diff -f markdown --fail-above 1%; } | cmp - summary && grep -q FAIL summary
verdict 'the comment is appended to the step summary'
prints '::warning file=' base/a cand/a --patch change.diff -f github
failing prints '::error title=cgdelta::FAIL: instructions rose 1,000%25 (+5,000)' base/a cand/a -f github --fail-above 1%
GITHUB_STEP_SUMMARY=$work/no/summary
refuses GITHUB_STEP_SUMMARY base cand -f github

raw steady f=100
yes 'A commit message that never ends, as from a git log with a mistake in its range' | {
	cgdelta steady steady --fail-above 1% --accept - >out 2>err
	[ $? -eq 2 ] && grep -q 'longer than the limit of 64 MiB' err
}
verdict 'endless text to accept is refused'
