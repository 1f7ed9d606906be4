#!/bin/sh
# Which files of a suite pair, which may be passed over, and which must stop a gate.
. tests/support/lib.sh

fresh() {
	rm -rf base cand
	mkdir base cand
	raw base/sound f=100
	raw cand/sound f=100
}
packed=testdata/gzip/fixed.gz

for names in x.out:x.out callgrind.out.41:callgrind.out.977; do
	fresh
	cp $packed "base/${names%:*}.gz"
	raw "cand/${names#*:}" f=7
	failing prints 'FAIL: 1 of 2 benchmarks' base cand --fail-above 1
	raw "base/${names%:*}" f=5
	refuses 'ambiguous' base cand
done
fresh
for id in 1 2; do cp $packed base/callgrind.out.$id.gz && raw cand/callgrind.out.$id f=5; done
prints 'PASS: 3 benchmarks' base cand --fail-above 0 --strict
fresh
dd if=$packed of=cand/any.gz bs=36 count=1 2>/dev/null
refuses 'cand/any.gz: the gzip file is damaged' base cand

for name in callgrind.out.parse callgrind.out.json cachegrind.out.7 callgrind.parse x.out x.out.gz x.out.2 x.cg; do
	fresh
	echo 'version https://git-lfs.github.com/spec/v1' >cand/$name
	doubts benchmark-skipped "cand/$name: not a Callgrind" base cand --fail-above 1%
	cp cand/$name base
	doubts benchmark-skipped 'named like a profile' base cand --fail-above 1%
done
warns benchmark-skipped base cand --fail-above 1% --allow-incomplete
fresh
ln -s nowhere base/x.out
doubts benchmark-skipped 'base/x.out: a link that leads nowhere' base cand --fail-above 1%
fresh
printf '\0\1\2\3\4\5' | tee base/x.out >cand/x.out
doubts benchmark-skipped 'the file is binary' base cand --fail-above 1%
: | tee base/x.out >cand/x.out
doubts benchmark-skipped 'the file is empty' base cand --fail-above 1%
mv base/x.out base/x.folded && mv cand/x.out cand/x.folded
doubts benchmark-skipped 'x.folded is named like a profile' base cand --fail-above 1%
rm base/x.folded cand/x.folded

raw base/x.out-01 f=5
raw cand/x.out-01 f=5
for name in a.out nohup.out massif.out.7 exp-bbv.f.bb.out perf.f.a.out perf.f.a.7.p2.out.old \
	callgrind.x.log callgrind.x.log.old callgrind.out.7.log callgrind.md \
	callgrind.notes.txt callgrind.out.7.svg callgrind.tar.gz run.log; do
	echo words | tee base/$name >cand/$name
done
cp testdata/gzip/zeros.gz base/run.log.gz
printf '\177ELF\2\1\1\0\0\0' >base/bench.out
prints 'PASS: 2 benchmarks' base cand --fail-above 1% --strict

# So large a report goes through a temporary file, which must not take a closed stream's place.
fresh
awk 'BEGIN { print "events: Ir"; for (i = 0; i < 12000; i++) printf "fn=f%0200d\n1 1\n", i }' >base/large
cgdelta base base -a -fjson >&- 2>err
[ $? -eq 2 ] && grep -q 'cannot write the report' err
verdict 'a closed standard output'
refuses '(standard input): ' base/sound - <&-

# A recording of --bench holds its benchmark's name, however it was saved.
fresh
write recorded 'desc: Measured function: sort/1000' 'desc: Iterations: 1' 'events: Ir' fn=f '1 100'
echo 'sort/1000 --fail-above 0' >limits
for side in base cand; do awk '{ printf "%s\r\n", $0 }' recorded >$side/sort_1000.bench.out; done
prints 'PASS: 1 benchmark' base cand --limits limits
if needs 'a packed recording keeps its name' gzip; then
	gzip base/sort_1000.bench.out cand/sort_1000.bench.out
	prints 'PASS: 1 benchmark' base cand --limits limits
fi
