#!/bin/sh
# Whole reports. The deltas in the golden files agree with testdata/*.txt and dialects/expected.tsv.
. tests/support/lib.sh
d=testdata/dialects p=testdata/pairs

golden raw.txt testdata/base.out testdata/cand.out
golden listings.txt testdata/base.txt testdata/cand.txt --fail-above 2%
golden diff.txt $d/cg_annotate-3.19-of-cg_diff-sim.txt
golden inclusive.txt testdata/base.out testdata/cand.out --inclusive -n6
golden explain.txt testdata/base.out testdata/cand.out --explain add_word
golden by-object.txt testdata/base.txt testdata/cand.txt --by object
golden renames.txt $p/module-move-base.txt $p/module-move-cand.txt --width 100 --all --only 'Hello|nonce'
golden narrow.txt $p/lambdas-base.txt $p/lambdas-cand.txt --width 60 -a -n 14
golden events.txt $d/callgrind-3.19-base-sim.out $d/callgrind-3.19-cand-sim.out -e cest --fail-above Dr=1% --fail-function-above 10%+100
golden report.json testdata/base.out testdata/cand.out -fjson -n2 --explain add_word --fail-above 2%
golden diff.json $d/cg_diff-3.27.out -fjson --base-total 125429 -n2
golden report.csv testdata/base.txt testdata/cand.txt -fcsv --fail-above 2%
golden report.md testdata/base.out testdata/cand.out -fmarkdown --fail-function-above 10%+50000
golden listings.md testdata/base.txt testdata/cand.txt -fmarkdown --fail-above 50% --fail-function-above 900%+200000
golden explain.md testdata/base.out testdata/cand.out -fmarkdown --explain malloc

# Nothing was edited in these but versions, the mangling, and an unused lambda.
changes '' $p/dependency-bump-base.txt $p/dependency-bump-cand.txt
changes '' $p/lambdas-base.txt $p/lambdas-cand.txt
prints 'No listed function can be shown to have changed.' $p/lambdas-base.txt $p/lambdas-cand.txt
changes '____strtoul_l_internal=-6' $p/rust-manglings-base.txt $p/rust-manglings-cand.txt -n1
prints '"delta": -81, "base_max": 46106, "cand_max": 14' $p/rust-manglings-base.txt $p/rust-manglings-cand.txt -fjson
# One static hash() gets twice the input, and the other half.
changes 'hash@sym.c=-409600 hash=204800 hash@lex.c=204800' $p/statics-base.txt $p/statics-cand.txt
# Debug information on one side only: the same code, so no change is sure to be large.
reports $p/dependency-bump-base.txt $p/rust-manglings-base.txt -afcsv &&
	awk -F, '/wire::/ { rows++; if ($(NF - 2) > 0) grown++ } END { exit !rows || grown }' out
verdict 'debug information makes no regression'

listing a 1000 100 'a.c:main=900' 'a.c:old=100'
listing b 930 100 'a.c:main=925' 'b.c:fresh=5'
changes 'old=-100 main=25 fresh=5' a b
changes 'main=25 fresh=5 old=-100' a b --sort increase
changes 'old=-100 fresh=5 main=25' a b --sort=decrease
changes 'old=-100 main=25' a b --min-delta 25
changes 'old=-100' --min-delta 2.51% -- a b
changes 'a.c=-75 b.c=5' a b --by file
changes 'x.c=-70' a b --by file --mod-filename 's/^[ab]/x/'
changes 'a.c:old=-100' a b --by location -an1
changes 'main=25 fresh=5' a b --ignore '^o'
changes 'old=-100 main=25' a b --only '^o' --only 'ai'
prints 'old,,,gone,100,0,-100,-100,-100,false' a b -fcsv

# Paths pair by their endings; but a cut-off must not pair two files of one name.
listing a 300 100 '/w/base/src/a/mod.rs:f=200' '/w/base/src/b/mod.rs:f=100'
listing b 330 100 '/w/cand/src/a/mod.rs:f=210' '/w/cand/src/b/mod.rs:f=120'
changes 'src/b/mod.rs=20 src/a/mod.rs=10' a b --by file
listing a 1000 80 '/std/cmp.rs:f=700' '/std/ptr/mod.rs:f=100'
listing b 1000 80 '/std/cmp.rs:f=700' '/std/slice/mod.rs:f=110'
prints 'f,,,changed,800,810,10,-90,120,true' a b -fcsv
listing a 300 100 '/r/dep-1.0.0/lib.rs:f [/app]=200' '/r/dep-2.0.0/lib.rs:f [/app]=100'
listing b 300 100 '/r/dep-1.0.1/lib.rs:f [/app]=150' '/r/dep-2.0.0/lib.rs:f [/app]=150'
changes 'f@dep-2.0.0/lib.rs=50 f@lib.rs=-50' a b
listing a 300 100 'x.c:f [/lib/liba.so.1]=200' 'x.c:f [/lib/libb.so.1]=100'
listing b 300 100 'x.c:f [/lib/liba.so.2]=150' 'x.c:f [/lib/libb.so.1]=150'
changes 'f@liba.so=-50 f@libb.so=50' a b

# What a web page ate on one side, and a space that wrapping added.
listing a 600 100 '???:<A as B>::run=300' '???:drop<A>=200' '???:drop<B>=100'
listing b 610 100 '???:::run=310' '???:drop=200' '???:drop=100'
changes '"::run"=10' a b
listing b 300 100 "a.c:a_function_with_a_long_name=200" "$(printf 'b.h:a_function_with_a_long(\nint)')=100"
listing a 300 100 "a.c:a_function_with_a_long_name=200" "b.h:a_function_with_a_long(int)=100"
changes '' a b

# A move in a ready-made diff must cancel exactly.
printf '%s\n' 'Ir  file:function' '70  a.c:a::T::f' '-70  a.c:b::T::f' '50  a.c:a::T::g' '-40  a.c:b::T::g' >diff.txt
changes 'a::T::g=50 b::T::g=-40' diff.txt
prints 'sum of the listed rows' diff.txt

raw a __memcpy_avx_unaligned_erms=900
raw b __memcpy_sse2_unaligned=1500
warns processor-differs a b
warns valgrind-differs $d/callgrind-3.19-base.out $d/callgrind-3.27-base.out
warns valgrind-differs $d/callgrind-3.19-base-sim.out $d/cachegrind-3.19-base-sim.out
warns valgrind-differs $d/cg_annotate-3.19-base-nopercs.txt $d/callgrind_annotate-3.19-base.txt
sed 's/D1 cache: 49152/D1 cache: 32768/' $d/callgrind-3.19-base-sim.out >other
warns caches-differ $d/callgrind-3.19-base-sim.out other
warns empty-diff $d/cg_annotate-3.19-of-cg_diff-zero.txt

# f goes on into its own split part: that is no call of f.
printf 'events: Ir\nfn=main\n1 1\ncfn=f\ncalls=9 1\n1 90\nfn=f\n1 90\n' >a
printf 'events: Ir\nfn=main\n1 1\ncfn=f\ncalls=9 1\n1 180\nfn=f\n1 90\ncfn=f.part.0\ncalls=9 1\n1 90\nfn=f.part.0\n1 90\n' >b
prints 'costs more per call' a b
prints '"self": 17672' $d/callgrind-3.19-base-nothing-collected.out $d/callgrind-3.19-base.out --explain fib -fjson
prints '"delta": 1207, "self": 607, "overlap": 0' $d/callgrind-3.19-base-nothing-collected.out $d/callgrind-3.19-base.out --explain ping -fjson
prints 'explain: checksum +45,064' $d/callgrind-3.19-base.out $d/callgrind-3.19-cand.out --explain 'ch..um'
refuses "matches 2 functions" $d/callgrind-3.19-base.out $d/callgrind-3.19-cand.out --explain helper
prints 'explain: helper (util.c) 0' $d/callgrind-3.19-base.out $d/callgrind-3.19-cand.out --explain 'helper (util.c)'
refuses 'no function has that' testdata/base.out testdata/cand.out --explain nothing
refuses 'valgrind --tool=callgrind' testdata/base.txt testdata/cand.out --explain main
refuses 'needs a call graph' $d/cachegrind-3.27-base.out $d/cachegrind-3.27-cand.out --inclusive
refuses 'by function' testdata/base.out testdata/cand.out --inclusive --by file
