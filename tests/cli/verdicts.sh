#!/bin/sh
# PASS, FAIL and INCONCLUSIVE: which doubt touches which limit, and what each format says.
. tests/support/lib.sh

# g is listed on one side only, so it rose by between 30 and 80.
listing a 1000 90 a.c:main=850 a.c:f=50
listing b 1030 90 a.c:main=850 a.c:g=80 a.c:f=50
in_each_format() { # LIMIT STATUS WORD JSON
	for form in "table:^$3: " "markdown:^### $3: " "github:^$3: " "json:^  \"verdict\": \"$4\""; do
		run a b --fail-function-above "$1" -f "${form%%:*}"
		[ "$status" -eq "$2" ] && is_report out && grep -q "${form#*:}" out
		verdict "$3 in ${form%%:*}"
	done
	for format in csv svg folded; do
		run a b --fail-function-above "$1" -f $format
		[ "$status" -eq "$2" ] && [ -s out ] && { [ "$2" -eq 0 ] || grep -qi "$3" err; }
		verdict "$3 in $format"
	done
}
in_each_format 80 0 PASS pass
in_each_format 29 1 FAIL fail
in_each_format 30 2 INCONCLUSIVE inconclusive
run a b --fail-function-above 30 -f json
grep -qF '"doubts": ["cannot-tell"]' out && grep -qF '"violations": []' out
verdict 'JSON has the doubts, and no violation'
reports a b && ! grep -qE 'PASS|FAIL|INCONCLUSIVE' out
verdict 'there is no verdict without a limit'

# A doubt counts only against a limit that it touches.
for size in 1 2; do write cache$size "desc: D1 cache: $size B" 'events: Ir D1mr' fn=f "1 100 $size"; done
exits 0 cache1 cache2 --fail-above Ir=0
inconclusive caches-differ cache1 cache2 --fail-above D1mr=5
inconclusive caches-differ cache1 cache2 --fail-above D1mr=0
listing short 1000 99 a.c:main=850
listing grown 1100 99 a.c:main=950
warns listing-cut-short short short --fail-above 0
inconclusive listing-cut-short short short --fail-function-above 0

# A doubt that can only hide a rise leaves a failure standing. One that can invent a rise does not.
exits 1 short grown --fail-function-above 99
raw avx __memcpy_avx_unaligned_erms=900
raw sse __memcpy_sse2_unaligned=1500
inconclusive processor-differs avx sse --fail-above 1%
exits 1 avx sse --fail-above 1% --allow-incomplete=processor-differs

set -- short b --fail-function-above 50
inconclusive listing-cut-short,cannot-tell "$@"
inconclusive cannot-tell "$@" --allow-incomplete=listing-cut-short
exits 0 "$@" --allow-incomplete=listing-cut-short,cannot-tell
exits 0 "$@" --allow-incomplete
refuses "'cannot-tel' is not the code of a warning" "$@" --allow-incomplete=cannot-tel

# The omitted cost rose from 100 to 140, and all of that may be one function's.
listing rest 1040 85 a.c:main=850 a.c:f=50
doubts cannot-tell 'that the listings omit rose' a rest --fail-function-above 39
exits 0 a rest --fail-function-above 40
# Both omit 100, but the base's 100 may hold g and h, which leaves room for a rise of 100.
listing few 1000 90 a.c:main=850 a.c:f=50
listing more 1100 90 a.c:main=850 a.c:f=50 a.c:g=50 a.c:h=50
doubts cannot-tell 'omit changed by between 0 and +100' few more --fail-function-above 99
exits 0 few more --fail-function-above 100

# The runs rose by between 490 and 520, so an acceptance must cover 520.
for each in b1=1000 b2=1010 c1=1500 c2=1520; do raw "${each%=*}" work="${each#*=}"; done
accepts() { # SIZE
	write message "Cgdelta-Accept: c1 $1" "Cgdelta-Accept: c2 $1"
}
set -- b1 b2 --vs c1 c2 --fail-above 1% --accept message
accepts 489
exits 1 "$@"
accepts 519
inconclusive too-noisy "$@"
accepts 520
exits 0 "$@"

# The listings are of the benchmark x, whatever their files are called.
write limits 'x --fail-above 1%'
failing prints 'the limit is 1% (limits:1)' a b --limits limits
write limits 'b --fail-above 1%'
exits 1 a b --limits limits
failing prints 'Cgdelta-Accept: x 3%' a b --fail-above 1% --accept /dev/null
failing reports a b --fail-above 1% && ! grep -q Cgdelta-Accept out
verdict 'only --accept brings advice on accepting'
for name in x b; do
	write message "Cgdelta-Accept: $name 3%"
	exits 0 a b --fail-above 1% --accept message
done

mkdir base cand
long=handshake_no_resume_ring_1.3_ecdsap384_chacha_server
for name in $long slight1 slight2 slight3 removed; do raw "base/$name" work=1000000000; done
for name in slight1 slight2 slight3; do raw cand/$name work=1000000500; done
raw cand/$long work=1100000000
doubts benchmark-removed 'Not judged: 1 only in the base' base cand --fail-above 10%
failing prints 'Not judged: 1 only in the base' base cand --fail-above 9%
reports base cand --width 80 && grep -q '1 worse and 0 better' out && ! grep -q slight out &&
	[ "$(grep -c '3 .*under 0.1%' out)" -ge 1 ]
verdict 'slight changes share a line, and are not worse'
reports base cand --width 80 && grep -q "+10.00% .* $long\$" out && ! grep -q '.\{81\}' out
verdict 'a name is whole at 80 columns'

write difference 'desc: Files compared:   a; b' 'cmd: ./a; ./a' 'events: Ir' fl=a.c fn=large '0 9000000' fn=small '0 1' 'summary: 9000001'
reports difference && grep -q ' <0.001%  small$' out
verdict 'a tiny share keeps its <'
reports a b -f markdown && sed '/<details>/,$d' out | grep -qF "\`g\`"
verdict 'the comment names a function before it is unfolded'
