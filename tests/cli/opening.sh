#!/bin/sh
# The first screen: what was compared, the sentences before the table, and packages.
. tests/support/lib.sh

# The package of one listed row that grows by 3,000.
package_is() { # PACKAGE ROW
	listing base 9500 100 "$2=9000" 'main.c:main [/ci/app]=500'
	listing cand 12500 100 "$2=12000" 'main.c:main [/ci/app]=500'
	changes "$1=3000" base cand --by package
	prints "\"packages\": [{\"name\": \"$1\", \"delta\": 3000}]" base cand -f json
	prints "\"package\": \"$1\"}" base cand -f json
}
lib=/usr/lib/x86_64-linux-gnu
package_is app 'src/pool.c:pool_malloc [/ci/app]'
package_is allocator "./malloc/./malloc/malloc.c:tcache_get [$lib/libc.so.6]"
package_is allocator '???:_rjem_je_arena_ralloc [/ci/app]'
package_is allocator "???:operator new(unsigned long) [$lib/libstdc++.so.6.0.30]"
package_is libc "???:__vfscanf_internal [$lib/libc.so.6]"
package_is start-up "???:do_lookup_x [$lib/ld-linux-x86-64.so.2]"
package_is libpng16 "???:png_read_row [$lib/libpng16.so.16.39.0]"
package_is std '???:core::ptr::drop_in_place<wire::Frame> [/ci/app]'
package_is wire '???:<alloc::vec::Vec<T> as wire::Codec>::encode [/ci/app]'
package_is core '???:core::run(int) [/ci/app]'
package_is app '???:Index::get(int) const [/ci/app]'
package_is ring_core '???:ring_core_0_17_8_bn_mul [/ci/app]'
package_is net/http '/usr/local/go/src/net/http/server.go:net/http.(*conn).serve [/ci/app]'
package_is zstd '/ci/third_party/zstd/lib/fse.c:FSE_compress [/ci/app]'
package_is unknown '???:sha_1_2_round'

listing base 1500 100 'a.c:main [/ci/old]=500' 'a.c:slow [/ci/old]=1000'
listing cand 800 100 'a.c:main [/ci/new]=500' 'a.c:fast [/ci/new]=300'
changes new=-700 base cand --by package

# The loader has a strdup too, which does not make the program's new calls to libc's start-up.
loader="ob=$lib/ld-linux-x86-64.so.2"
write base 'events: Ir' fl=strdup.c "$loader" fn=strdup '1 30'
write cand 'events: Ir' fl=strdup.c "ob=$lib/libc.so.6" fn=strdup '1 3000' "$loader" fn=strdup '1 30'
changes libc=3000 base cand --by package

write base 'main (app.py:1);load (/v/lib/python3.11/site-packages/yaml/parser.py:9) 5000'
write cand 'main (app.py:1);load (/v/lib/python3.11/site-packages/yaml/parser.py:9) 9000'
changes yaml=4000 base cand --by package

# Rust reads /proc/self/maps before main. A listing shows that only by the function that asks.
scanf="???:__vfscanf_internal [$lib/libc.so.6]" asker="???:pthread_getattr_np [$lib/libc.so.6]"
listing base 9100 100 "$scanf=9000" "$asker=100"
listing cand 12110 100 "$scanf=12000" "$asker=110"
changes 'start-up (probably)=3000 start-up=10' base cand --by package

# The packages and the cut-off's share add up: 300 - 120 + 20 = 200.
listing base 3050 99 '???:a::x=1000' '???:a::y=900' '???:malloc=600' '???:free=500'
listing cand 3250 99 '???:a::x=1100' '???:a::y=1100' '???:malloc=500' '???:free=480'
prints 'by package: a +300; allocator -120; below the threshold +20' base cand
prints 'by package: a +300; allocator -100; ignored -20; below the threshold +20' base cand --ignore free
reports base cand --by package && ! grep -q '^by package' out && grep -q '+20 .*(below the threshold)' out
verdict 'a table of packages needs no line on them'
reports base cand && [ "$(sed -n 2p out)" = 'Instructions in x.' ] && ! grep -q '^base: ' out
verdict 'the second line names the benchmark, and equal commands get no lines'
sed "s/'x'/'callgrind.out.7'/" base >unnamed
reports unnamed cand && [ "$(sed -n 2p out)" = 'Instructions in ./app.' ]
verdict "with no name that both have, it is the command"
sed 's|[.]/app|./app --fast|' cand >other
prints 'cand: ./app --fast' base other
write difference 'desc: Files compared:   old/lex; new/lex' 'cmd: ./a; ./a' 'events: Ir' fl=a.c fn=f '0 -5' 'summary: -5'
prints 'Instructions in lex.' difference

listing cand 3550 99 '???:a::x=1010' '???:a::y=900' '???:malloc=600' '???:free=500'
prints 'Most of the change cannot be pinned on a function' base cand
raw base a::x=5000 a::y=5000 b::x=5000
raw cand a::x=6000 a::y=6000 b::x=3010
prints 'some rise by 2,000 in all, and others fall by 1,990.' base cand
! grep -q '^by package' out && [ -s out ]
verdict 'packages that dwarf the total are left out'
cp base same
reports base same && [ "$(wc -l <out)" -le 5 ] && reports base base && [ "$(wc -l <out)" -eq 3 ]
verdict 'a report of no change has no table'

set -- testdata/demo/base.out testdata/demo/cand.out --patch testdata/demo/change.diff --fail-above 1%
for format in table markdown; do
	failing reports "$@" -f $format &&
		[ "$(grep -oi 'Ir: 938\|^Instructions in\|edit:\|by package\|_int_free\|the limit is' out | uniq | tr 'A-Z\n' 'a-z,')" = \
			'ir: 938,instructions in,edit:,by package,_int_free,the limit is,' ]
	verdict "the $format answers before it lists"
done

# A call that is made from inlined library code is placed at the user's line before that code.
calls_malloc() { # CALLS
	printf '%s\n' 'creator: callgrind-3.19.0' 'events: Ir' fl=/ci/a.cpp fn=main '10 100' '14 100' \
		fi=/usr/include/c++/12/bits/new_allocator.h '137 100' cfl=??? cfn=malloc "calls=$1 0" "137 ${1}00" \
		fl=??? fn=malloc "0 ${1}00" "totals: $((300 + ${1}00))"
}
calls_malloc 10 >base
calls_malloc 133 >cand
prints 'in 123 more calls to malloc, near a.cpp:14' base cand
prints 'cause: main about +12,000' base cand
prints '"blame": 12300' base cand -f json
