#!/bin/sh
# gzip as any input. In testdata/gzip, stored, fixed and fields (with every header field) hold f=5;
# dynamic holds base.txt; patch, demo/change.diff; lines, 50,000 times "1 2"; zeros, 1 MiB of them.
. tests/support/lib.sh

cp testdata/gzip/*.gz .
raw seven f=7
for kind in stored fixed fields; do
	changes f=2 $kind.gz seven --strict
done
changes f=2 - seven <fixed.gz
changes '' dynamic.gz testdata/base.txt --strict
cat stored.gz empty.gz lines.gz lines.gz >members.gz
printf '\0\0\0' >>members.gz
changes f=199998 seven members.gz
refuses 'empty.gz: the file is empty' empty.gz seven
reports testdata/demo/base.out testdata/demo/cand.out --patch - <testdata/demo/change.diff && mv out plain &&
	reports testdata/demo/base.out testdata/demo/cand.out --patch - <patch.gz && same out plain
verdict 'a packed patch'

spoil() { # FILE OFFSET OCTAL    writes bad.gz; a negative offset counts from the end
	cp "$1" bad.gz
	printf '%b' "\\0$3" | dd of=bad.gz bs=1 seek=$(($2 < 0 ? $(wc -c <"$1") + $2 : $2)) conv=notrunc 2>/dev/null
}
spoilt() { # CAUSE FILE OFFSET OCTAL
	spoil "$2" "$3" "$4"
	refuses "bad.gz: the gzip file is damaged: $1" bad.gz seven
}
spoilt 'its header names an unknown method' fixed.gz 2 7
spoilt 'its header has unknown flags' fixed.gz 3 40
spoilt "its header's checksum is wrong" fields.gz 17 170
spoilt 'a block is of an unknown type' fixed.gz 10 7
spoilt 'a stored block has two different lengths' stored.gz 11 1
spoilt "a block's table of codes is invalid" dynamic.gz 10 375
spoilt 'a block refers to text before the start' fixed.gz 10 3
spoilt 'its stated length is wrong' fixed.gz -1 1
spoilt 'its checksum is wrong' dynamic.gz -8 0
# A wrong digit parses, and a letter in its place does not.
spoilt 'its checksum is wrong' stored.gz -10 66
spoilt 'its checksum is wrong' stored.gz -10 170
# The parser stops long before the last member's checksum.
spoil lines.gz -8 0
cat stored.gz zeros.gz zeros.gz zeros.gz zeros.gz zeros.gz bad.gz >late.gz
refuses 'its checksum is wrong' late.gz seven
spoil patch.gz -8 0
refuses 'its checksum is wrong' seven seven --patch bad.gz
{ cat fixed.gz && echo more; } >bad.gz
refuses 'other bytes follow its end' bad.gz seven

for file in stored.gz fields.gz; do
	size=$(wc -c <$file)
	while [ $((size -= 1)) -ge 2 ]; do
		dd if=$file of=cut.gz bs=$size count=1 2>/dev/null
		run cut.gz seven
		{ [ "$status" -eq 2 ] && grep -q 'damaged: it is cut short' err; } || break
	done
	[ $size -eq 1 ]
	verdict "$file is refused wherever it is cut"
done

# 4 GiB of zeros. The damage at the end is never reached.
cp zeros.gz bomb.gz
for _ in 1 2 3 4 5 6; do
	cat bomb.gz bomb.gz bomb.gz bomb.gz >larger && mv larger bomb.gz
done
echo more >>bomb.gz
refuses 'the file is binary' bomb.gz seven
cat fixed.gz lines.gz bomb.gz >late.gz
refuses 'longer than the limit' late.gz seven
