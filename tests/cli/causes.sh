#!/bin/sh
# What a cause says beyond its name: places, parts and marks; and the names that --explain takes.
# tests/unit/causes.c checks which functions are named.
. tests/support/lib.sh

# main calls work, at line 20, which has own cost in two files and calls a library.
program() { # FILE OWN INLINED CALLS
	cat >"$1" <<END
events: Ir
fl=/app/src/main.c
fn=main
3 10
cfi=/app/src/net/util.c
cfn=work
calls=1 20
5 $(($2 + $3 + $4 * 50))
fl=/app/src/net/util.c
fn=work
20 $2
cfi=???
cfn=malloc
calls=$4 0
24 $(($4 * 50))
fi=/app/src/list.h
7 $3
fl=/app/src/disk/util.c
fn=idle
1 5
fl=???
fn=malloc
0 $(($4 * 50))
END
}
program base 100 100 10
program calls 130 100 30
program inlined 110 900 10
prints 'cause: work about +1,000, at net/util.c:20' base calls
prints '+1,000  in 20 more calls to malloc, at net/util.c:24' base calls
prints '{"kind": "own", "blame": 30,' base calls -f json
prints '"file": "/app/src/net/util.c", "line": 20, "blame": 1030' base calls -fjson
prints '+810  in its own code, mostly inlined from list.h' base inlined
# The function has moved to another file, which is no inlining.
program cheaper 10 100 10
sed 's|net/util.c|net/work.c|' cheaper >moved
prints 'cause: work -90 in its own code, at work.c:20' base moved
program none 100 100 0
sed '/^cfi=???/,/^24 /d' none >gone
prints 'no longer calls malloc, at net/util.c:24 in the base' base gone

# A line of no known file is no place.
raw small work=100
raw large work=300
prints '"file": null, "line": null, "blame": 200' small large -fjson

# Its first instruction is a library's.
rust() { # FILE OWN
	library=/rustc/0123456789abcdef0123456789abcdef01234567/library/core/src/ptr/mod.rs
	printf '%s\n' 'events: Ir' fl=/app/src/main.rs fn=app::main '1 1' "cfi=$library" \
		cfn=app::lex::next 'calls=1 800' "2 $(($2 + 5))" "fl=$library" fn=app::lex::next '800 5' \
		fi=/app/src/lex.rs "40 $2" >"$1"
}
rust rust-base 100
rust rust-cand 400
prints '"file": "/app/src/lex.rs", "line": 40' rust-base rust-cand -fjson

# insert_all makes 100 more calls to hash, beside 5,000 that were made while collection was off.
set -- testdata/pairs/toggled-base.out testdata/pairs/toggled-cand.out
prints 'cause: insert_all about +61,000' "$@"
reports "$@" && ! grep -q 'per call  hash' out
verdict 'uncollected calls give no cost per call'
# If the caller runs as before, the added calls were not collected, and hash itself is slower.
sed 's/^\* 199$/* 99/; s/^\* 603$/* 303/; s/121212/120812/; s/121209/120809/' "$2" >slower-hash
prints 'cause: hash +60,200' "$1" slower-hash

raw cool hot=100 rest=1000
raw warm hot=900 rest=1000
reports cool warm --ignore '^hot$' && ! grep -q 'No cause could' out
verdict 'an ignored change is not called diffuse'

# Every name is told apart, and leads back to its function.
long='void container::sort<std::vector<std::pair<int, '
raw before "${long}Apple>, A>>(int)=1000" "${long}Mango>, A>>(int)=1000" "${long}Mango>, B>>(int)=1000" \
	"${long}Peach>, A>>(int)=1000"
raw after "${long}Apple>, A>>(int)=1400" "${long}Mango>, A>>(int)=1300" "${long}Mango>, B>>(int)=1200" \
	"${long}Peach>, A>>(int)=1000"
reports before after --width 80 && [ "$(sed -n 's/^cause: \(.*\) +.*/\1/p' out | sort -u | wc -l)" -eq 3 ]
verdict 'causes that shorten alike are marked'

explains_rows() { # BASE CAND ARGUMENT...    each changed row's name gives that row's delta
	reports "$@" || return 1
	awk '/function$/ && !at { at = index($0, "function"); next }
		at && /^ *[-+]/ && !/  total$| changed[)]$/ { print $1, substr($0, at) } at && /^$/ { exit }' out >rows
	[ -s rows ] || return 1
	while read -r delta name; do
		reports "$1" "$2" --explain "$name" -fjson </dev/null &&
			grep -q "\"explain\": .*\"self\": ${delta#+}," out || return 1
	done <rows
}
for width in 36 50 80 200; do
	explains_rows before after --width $width
	verdict "--explain takes marked names at $width columns"
done
explains_rows before after --width 50 --top 1
verdict '--explain takes the top row, whose look-alikes are not shown'

owned() { # FILE COST COST
	printf '%s\n' 'events: Ir' fl=a_rather_long_file_name.c fn=net::socket::stream::Reader::fill "1 $2" \
		fl=b_rather_long_file_name.c fn=net::socket::stream::Reader::fill "1 $3" >"$1"
}
owned owned-base 100 100
owned owned-cand 300 200
explains_rows owned-base owned-cand --width 50
verdict '--explain takes a shortened name and owner'

raw old 'app::old::codec::Reader::take_bytes=100'
raw new 'app::new::codec::Reader::take_bytes=300'
for width in 50 120; do
	explains_rows old new --width $width && grep -qE ' [(](was .*|renamed)[)]$' rows
	verdict "--explain takes a renamed row at $width columns"
done

raw readers a::b::c::Apple::read=1 a::b::c::Mango::read=2
refuses 'matches 2 functions' small readers --explain read

# Any shared library of the system's hands its cost back, and a program may have any name.
packs() { # FILE PROGRAM WORK
	write "$1" 'events: Ir' "ob=$2" fl=/ci/a.c fn=pack '10 50' cob=/usr/lib/libz.so.1.2 'cfi=???' cfn=deflate \
		'calls=1 0' "11 $3" ob=/usr/lib/libz.so.1.2 'fl=???' fn=deflate "0 $3"
}
packs light /ci/ld-new 2000
packs heavy /ci/ld-new 2200
prints 'in costlier calls to deflate, at a.c:11' light heavy

raw whole main=51000 parse=9000 helper=5
raw renamed main=51000 parse_all=19000
inconclusive function-gone whole renamed --only '^parse$' --fail-above 2%
exits 0 whole renamed --only '^(main|h.*r)$' --fail-above 2% --strict

# A new function that nothing calls is never a cause, though it may be all of the change.
write alone 'events: Ir' fn=main '1 160'
write joined 'events: Ir' fn=main '1 160' fn=handler '1 500'
prints 'No cause could be named;' alone joined

# The call to shared moves from f to g, and f itself grows by as much. Nothing was inlined.
write called-by-f 'events: Ir' fn=main '1 10' cfn=f 'calls=1 1' '1 1100' cfn=g 'calls=1 1' '1 100' \
	fn=f '5 100' cfn=shared 'calls=1 1' '5 1000' fn=g '9 100' fn=shared '20 1000'
write called-by-g 'events: Ir' fn=main '1 10' cfn=f 'calls=1 1' '1 1100' cfn=g 'calls=1 1' '1 1100' \
	fn=f '5 1100' fn=g '9 100' cfn=shared 'calls=1 1' '9 1000' fn=shared '20 1000'
prints '"inlining": [],' called-by-f called-by-g -f json
prints 'explain: shared' called-by-f called-by-g --explain sh..ed
