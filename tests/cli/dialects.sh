#!/bin/sh
# Every dialect against known figures, and every way in which a file can be wrong.
. tests/support/lib.sh
d=testdata/dialects

tab=$(printf '\t')
tail -n +2 $d/expected.tsv | while IFS=$tab read -r file event total function cost; do
	case $file in
	*diff*) set -- "$d/$file" && column='delta' ;;
	*) set -- "$d/$file" "$d/$file" && column=base ;;
	esac
	reports "$@" --all --exact-names --event "$event" --format json &&
		grep '"total"' out | grep -qF "\"$column\": $total," && {
		[ "$function" = - ] ||
			[ "$(grep -F "{\"name\": \"$function\", \"owner\"" out | grep '"status"' |
				sed "s/\"calls\".*//; s/.*\"$column\": \([-0-9]*\).*/\1/" |
				awk '{ sum += $1 } END { print sum }')" = "$cost" ]
	}
	verdict "$file: $event of $function"
done

for options in instr-jumps three-positions extra-lines callers2-compress-mangled combined-dumps recursion1 sim; do
	changes '' $d/callgrind-3.19-base.out $d/callgrind-3.19-base-$options.out
	prints 'fib,,,unchanged,17672,17672,' $d/callgrind-3.19-base.out $d/callgrind-3.19-base-$options.out --inclusive -a -fcsv
done
changes 'checksum=45064' $d/callgrind-3.19-base.out $d/callgrind_annotate-3.19-cand-noauto.txt -n1
changes 'checksum=45064' $d/cg_annotate-3.27-base.txt $d/cachegrind-3.27-cand.out -n1
# mix.h truly grew by 32,768; the listing leaves 6 of its base out.
prints 'mix.h,,,changed,65536,98310,32774,32713,32774,' $d/cg_annotate-3.27-base.txt $d/cachegrind-3.27-cand.out --by file -fcsv
prints '"unnamed code in stripped"' $d/callgrind-3.19-stripped.out $d/callgrind-3.19-stripped.out -afjson
prints 'No listed function can be shown to have changed' $d/cg_annotate-3.27-base-threshold20.txt $d/cachegrind-3.27-base.out
prints '"complete": true' $d/callgrind_annotate-3.19-base-sim-nopercs.txt $d/callgrind_annotate-3.19-base-sim-nopercs.txt -fjson
# 125,426 + 10 * (9 + 155 + 222) + 100 * (9 + 155), by KCachegrind's formula.
prints '{"name": "CEst", "base": 145686,' $d/callgrind-3.19-base-sim.out $d/callgrind-3.19-base-sim.out -fjson

inclusive=$d/callgrind_annotate-3.19-base-inclusive.txt
prints 'checksum,,,unchanged,90128,90128,' $inclusive $inclusive -afcsv
prints 'fib,,,unchanged,17672,17672,' $inclusive $inclusive -afcsv --inclusive
refuses 'lists inclusive costs' $inclusive $d/callgrind-3.19-base.out
refuses 'inclusive costs' $inclusive $inclusive --fail-function-above 5
refuses 'dumped in parts' $d/callgrind_annotate-3.19-base-split-dumps.txt $inclusive

slices=$d/callgrind-3.19-base-split-dumps.out
cat $slices $slices.1 >whole
changes '' $d/callgrind-3.19-base.out whole --strict
warns partial-run whole $slices
warns partial-run whole $slices.1
warns partial-run whole $d/callgrind-3.19-threads-separate.out-02
cat whole whole >twice
warns several-runs whole twice
warns several-runs $d/xdebug-3.2.out $d/xdebug-3.2-appended.out
grep -v '^summary' $d/xdebug-3.2.out >aborted
warns no-summary $d/xdebug-3.2.out aborted
head -n 20 $d/pyprof2calltree-1.4.5.out >short
warns partial-run $d/pyprof2calltree-1.4.5.out short
printf 'events: Ir\nfn=f\n1 5' >unfinished
warns maybe-cut-short unfinished unfinished

# One file with both sides, in either order; standard input; a pipe.
{ echo 'Candidate output:' && cat testdata/cand.txt && echo '=====' && echo '**Base output:**' && cat testdata/base.txt; } >labelled
cat testdata/base.txt testdata/cand.txt >both
reports testdata/base.txt testdata/cand.txt -fcsv && grep -q '^_int_free,' out && cp out wanted
reports labelled -fcsv && same out wanted
verdict 'labels decide the sides'
reports -fcsv <both && same out wanted
verdict 'two listings on standard input'
tr -s ' \n' ' ' <testdata/cand.txt | reports testdata/base.txt - -fcsv && same out wanted
verdict 'a collapsed side from a pipe'
sed 's/^/#12 0.345 /' both | reports -fcsv && same out wanted
verdict "a margin that is a log's own"
awk '/:find / { sub(/:fi/, ":fiUse of uninitialized value in numeric gt at x line 7.\n") } 1' both | reports -fcsv && same out wanted
verdict "Perl's warning in the midst of a row"
{ echo 'Files compared: main and the branch' && cat $d/cg_annotate-3.19-base-nopercs.txt; } >prose
refuses 'only one side' prose
refuses 'only one side' testdata/base.out
refuses 'two listings already' both testdata/base.txt
refuses 'a difference already' testdata/base.out $d/cg_diff-3.27.out
cat both testdata/base.txt >three
refuses 'more than two listings' three
cat $d/cg_annotate-3.27-diff.txt testdata/base.txt >mixed
refuses 'a difference and another' mixed
sed 's/Candidate/Base/' labelled >same
refuses 'the same side' same
cat testdata/base.out testdata/cand.txt >mixed
refuses 'a file to itself' mixed testdata/base.out
tr -s ' \n' ' ' <$d/cg_annotate-3.19-base-nopercs.txt >flat
refuses 'no percentages' flat testdata/base.txt
sed 's/^> /  /' $d/cg_annotate-3.27-base-nopercs.txt >unmarked
refuses "'>' marks" unmarked testdata/base.txt

head -n 24 testdata/cand.txt >short
warns listing-cut-short testdata/base.txt short
head -n 10 testdata/cand.txt >short
refuses 'short:10: the listing is cut short' testdata/base.txt short
sed 's/.*words.c:find .*/[one line left out]/' testdata/cand.txt >gap
inconclusive listing-cut-short,cannot-tell gap testdata/cand.txt --fail-function-above 10%+5000
sed 's/^1,203,492/11,203,492/' testdata/cand.txt >edited
warns percent-mismatch edited testdata/cand.txt
doubts percent-mismatch 'may be damaged' edited testdata/cand.txt --fail-above 1%
sed 's/^128,000/128,0O0/' testdata/cand.txt >edited
refuses 'a row is damaged' edited testdata/cand.txt
listing a 1000 100 '/home/lab 3 src/a.c:f=990' '/home/lab 0 src/a.c:g=10'
prints 'g,,,unchanged,10,10' a a -afcsv
listing a 1000 100 a.c:f=600 a.c:g=500
refuses 'more than the total' a a
# With threads, Callgrind's total can be an instruction short.
listing a 999999 100 a.c:f=600000 a.c:g=400000
prints '"unlisted": {"base": -1, "cand": -1, "delta": 0}' a a -fjson --strict
listing a 99999999999999999999 100 a.c:f=1
refuses 'does not fit' a a
listing a 5 100 a.c:f=99999999999999999999
refuses 'does not fit' a a

printf 'events: Ir\nfn=f\n0xA0 500\n0xA1 1\n0xA2 1\n0xA3 1\nfn=g\n1  0x10\n+1\t.\n' >hex
prints '"total": {"base": 519,' hex hex -fjson
printf 'events: Ir\nfn=(99999999999) f\n1 5\nfl=(4)\nfn=(99999999999)\n1 6\n' >sparse
prints 'f,,,unchanged,11,11' sparse sparse -afcsv
printf 'cmd: x\nevents: Ir\nfn=fold'"'"'_a\n1 5\nfn=fold'"'"'_b\n1 6\nsummary: 11\n' >primes
prints "fold'_b,,,unchanged,6,6" primes primes -afcsv
raw a "$(printf '\033[31mf')=100" f=1000
raw b "$(printf '\033[31mf')=600" f=500
changes '\x1b[31mf=500 f=-500' a b
printf 'event: t : t (ms)\nevents: t\nfn=f\n1 5\n' >ms
sed 's/(ms)/(ns)/' ms >ns
refuses 'no event in common' ms ns
refuses '--cache-sim=yes' testdata/base.out testdata/cand.out -e d1mr
refuses '--branch-sim=yes' testdata/base.out testdata/cand.out -e Bcm

bad() { # TEXT FORMAT
	# shellcheck disable=SC2059 # the format is the file's content
	printf "$2" >bad
	refuses "$1" testdata/base.out bad
}
bad 'bad: the file is empty' ' \n'
bad 'bad: the file is binary' '\177ELF\1\1\1\0\0\0\0\0\0\0'
bad "it begins 'valgrind: no such file'" 'valgrind: no such file\n'
bad '<(bzip2 -dc bad)' 'BZh9\0\0\0'
bad "bad:3: expected a count, found '12x'" 'events: Ir\nfn=f\n1 12x\n'
bad 'bad:3: the line has more counts' 'events: Ir\nfn=f\n1 2 3\n'
bad 'bad:4: expected a position' 'positions: instr line\nevents: Ir\nfn=f\n1\n'
bad 'bad:2: a cost line comes before' 'events: Ir\n1 2\nfn=f\n'
bad 'bad:2: the function name (7) is used before' 'events: Ir\nfn=(7)\n1 5\n'
bad 'used before it is defined' "events: Ir\nfn=(1) (2)'(3)\n"
bad "before any 'cfn='" 'events: Ir\nfn=f\ncalls=1 1\n1 5\n'
bad 'negative number of calls' 'events: Ir\nfn=f\ncfn=g\ncalls=-1 1\n1 5\n'
bad 'expected the cost of a call' 'events: Ir\nfn=f\ncfn=g\ncalls=1 1\nfn=g\n'
bad 'bad:4: not a line of a profile' 'events: Ir\nfn=f\n1 5\nKilled\n'
bad 'named twice' 'events: Ir Ir\nfn=f\n'
bad 'names no event' '# callgrind format\nevents:\n'
bad 'kinds of position' 'positions:\nevents: Ir\nfn=f\n'
bad 'is given as 6, but the costs add up to 5' 'events: Ir\nfn=f\n1 5\ntotals: 6\n'
bad "outside the profile's total" 'events: Ir\nfn=f\n1 5\ntotals: 5\nfn=g\n1 1\n'
bad "its 'totals:' line is missing" 'creator: callgrind-3\nevents: Ir\nfn=f\n1 5\npart: 2\n'
bad 'not a difference' 'cmd: x\nevents: Ir\nfn=f\n1 -5\nsummary: -5\n'
bad 'does not fit in 64 bits' 'events: Ir\nfn=f\n1 9223372036854775807\n1 1\n'
bad 'does not fit in 64 bits' 'events: Ir\nfn=f\n1 0x8000000000000000\n'
bad 'do not fit in 64 bits' 'events: Ir\nfn=f\n1 -9223372036854775807\n'
bad 'does not fit in 64 bits' 'events: Ir\nfn=f\ncfn=g\ncalls=1 1\n1 9223372036854775807\ncalls=1 1\n1 1\n'
refuses 'missing: No such file' testdata/base.out missing
refuses '(standard input): ' testdata/base.out - <testdata
bad 'expected a count' 'events: Ir\nfn=f\n1 0xg\n'
bad 'expected a count' 'events: Ir\nfn=f\n1 5\ntotals: five\n'
bad 'expected a position' 'events: Ir\nfn=f\n1,5 5\n'
bad "outside the profile's header" '# callgrind format\nfn=f\n'
bad 'a file to itself' 'events: Ir\nfn=f\n1 5\ntotals: 5\nCandidate output:\n'
bad 'kinds of position' 'positions: a b c d\nevents: Ir\nfn=f\n'
bad "its 'summary:' line is missing" 'cmd: x\nevents: Ir\n'
nine=$(printf '1 999999999999999999\\n%.0s' 1 2 3 4 5 6 7 8 9)
bad 'does not fit in 64 bits' "events: Ir\nfn=f\n$nine${nine}fn=g\n"
bad 'does not fit in 64 bits' "events: Ir\nfn=f\n${nine}fn=g\n${nine}fn=h\n"

bad 'expected a count' 'events: Ir\nfn=f\ncfn=g\ncalls=1 1\n1 five\n'
bad 'expected a count' 'events: Ir\nsummary: five\nfn=f\n1 5\n'
bad 'does not fit in 64 bits' 'events: Ir\nfn=f\ncfn=g\ncalls=9223372036854775807 1\n1 1\ncalls=1 1\n1 1\n'

# These only look like a name's number, or like pprof's ordinals.
for name in '(123456789012345678901) f' '(12 f' 'f 1/2]' 'f[1/2]'; do
	raw alike "$name=5"
	prints "$name,,,unchanged,5,5" alike alike -afcsv
done

# Parts may differ in their events, and a header's fields in their order.
printf 'events: Ir\npositions: instr line\nfn=(1)x\n1 1 0xA\ntotals: 0xa\npart: 2\nevents: Dr Ir\nfn=f [1]\n1 2 3\ntotals: 2 3\n' >parts
prints '{"name": "Ir", "base": 13,' parts parts -fjson
# Memory that is given back is a negative cost, and may exceed the total.
printf 'events: Memory\nfn=main\n1 -90\ncfn=f\ncalls=1 1\n1 100\nfn=f\n1 100\n' >memory
prints 'f,,,unchanged,100,100' memory memory --inclusive -afcsv
prints 'cause: leaf' $d/pprof-go1.19.out /dev/stdin <<END
$(sed 's/^0x400533 2 170/0x400533 2 270/; s/^\* \* 110/* * 210/; s/^\* \* 140/* * 240/; s/^\* \* 180/* * 280/' $d/pprof-go1.19.out)
END
printf 'events: Ir I1mr D1mr D1mw ILmr DLmr DLmw\nfn=f\n1 1 0 0 0 99999999999999999\n' >huge
refuses 'CEst is not on both sides' huge huge -e CEst
refuses 'Hits is not on both sides: ' testdata/base.out testdata/cand.out -e Hits
refuses "$inclusive lists inclusive" $d/callgrind-3.19-base.out $inclusive
refuses 'cand.txt has none' testdata/base.out testdata/cand.txt --inclusive
printf 'events: t\nfn=f\n1 7\n' >unitless
changes f=2 ms unitless
sed 's/5/8/' ms >slower
changes f=3 ms slower
