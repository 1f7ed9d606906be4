#!/bin/sh
# Names that hold a path or a line, changed signatures, Rust's v0 symbols, and eaten generics.
. tests/support/lib.sh

# Closures that only shifted pair in order, even where one lands on another's lines.
raw base '{closure:/old/a.php:3-5}=100' '{closure:/old/a.php:10-12}=900'
raw cand '{closure:/new/a.php:10-12}=130' '{closure:/new/a.php:17-19}=880'
changes '{closure:/new/a.php:10-12}=30 {closure:/new/a.php:17-19}=-20' base cand
prints '(was ' base cand
failing prints FAIL base cand --no-renames --fail-function-above 100
raw cand '{closure:/old/a.php:3-7}=130' '{closure:/old/a.php:12-14}=880'
changes '{closure:/old/a.php:3-7}=30 {closure:/old/a.php:12-14}=-20' base cand

# One went and one came; one came; two changed places.
raw cand '{closure:/new/a.php:10-12}=900' '{closure:/new/a.php:40-42}=70'
changes '{closure:/new/a.php:*}=-30' base cand
raw cand '{closure:/new/a.php:3-5}=100' '{closure:/new/a.php:7-8}=5' '{closure:/new/a.php:10-12}=900'
changes '{closure:/new/a.php:7-8}=5' base cand
raw base '{closure:/a.php:3-5}=100' '{closure:/a.php:10-20}=900'
raw cand '{closure:/a.php:3-13}=800' '{closure:/a.php:18-20}=200'
changes '' base cand
reports base cand --all --format csv && grep -qF '{closure:/a.php:*},,,' out
verdict 'closures that changed places share a row'

# A line with no path belongs to its entry's file.
printf 'events: Ir\nfl=a.py\nfn=f:3\n1 100\nfl=b.py\nfn=f:4\n1 900\n' >base
printf 'events: Ir\nfl=a.py\nfn=f:4\n1 130\nfl=b.py\nfn=f:9\n1 880\n' >cand
changes 'f:4=30 f:9=-20' base cand
printf 'events: Ir\nfl=c.py\nfn=f:5\n1 130\nfl=b.py\nfn=f:4\n1 900\n' >cand
changes 'f:5=130 f:3=-100' base cand

# In one checkout, files of one name are two files.
printf 'cmd: /app/i.php\ncreator: x\nevents: Ir\nfl=/app/i.php\nfn=require::/app/a/c.php\n1 100\n' >base
sed 's,/a/,/b/,; s/100/90/' base >cand
changes 'require::/app/a/c.php=-100 require::/app/b/c.php=90' base cand

# A family that was renumbered shares a row, with a star for each counter that varies.
raw base geo__scale=540000 geo__scale__2=22000
raw cand geo__scale=8 geo__scale__2=540000 geo__scale__3=22000
changes 'geo__scale__*=8' base cand
raw base __pyx_pf_3geo_area=100 __pyx_pf_3geo_2area=900
raw cand __pyx_pf_3geo_2area=100 __pyx_pf_3geo_4area=950
changes '__pyx_pf_3geo_*area=50' base cand
raw base 'f::{closure#0}::{closure#0}=100' 'f::{closure#0}::{closure#1}=900'
raw cand 'f::{closure#0}::{closure#1}=100' 'f::{closure#0}::{closure#2}=950'
changes 'f::{closure#0}::{closure#*}=50' base cand

# One sample each, under one caller, is no evidence of a rename.
for event in 'cpu(ms)' 'alloc_space(kB)' 'cycles(count)' Instructions; do
	printf 'events: %s\nfn=serve\n0 500\ncfn=lower\ncalls=10 0\n0 10\nfn=lower\n0 10\n' "$event" >base
	sed s/lower/now/ base >cand
	changes 'lower=-10 now=10' base cand
done

# Nim 1.6, in a listing whose threshold hides the start-up code.
listing base 1100 90 game.nim:tally__game_4=1000
listing cand 1150 90 game.nim:tally__game_9=1050
changes tally__game_9=50 base cand

# The cut-off may hide the other one.
listing base 1500 99 a.py:main=1000 a.py:f:3=100
listing cand 1500 99 a.py:main=1000 a.py:f:9=100
reports base cand --all --format csv && grep -q '^f:3,,,' out
verdict 'a line near the cut-off is no rename'

raw base 'A::f(char*)=1000' 'put(int)=50' 'put(long)=60'
raw cand 'A::f(char*) const=980' 'put(char)=70'
changes 'put(char)=70 put(long)=-60 put(int)=-50 A::f(char*) const=-20' base cand

# The second hash is a digit shorter.
raw base _RINvCsdKmGX6TnrLs_1a3genNtB2_1PBm_EB2_=40009
raw cand _RINvCsTQFjaJRBiL_1a3genNtB2_1PBl_EB2_=40409
prints 'a::gen::<a::P, a::P>' base cand
exits 0 base cand --no-renames --fail-function-above 400

prints _RINvC1a3gen base base --all

# Symbols from rustc, and what c++filt -i and Valgrind make of them.
awk -F '\t' 'BEGIN { print "events: Ir" } { print "fn=" $1 "\n1 " NR }' testdata/rust-v0.tsv >base
awk -F '\t' 'BEGIN { print "events: Ir" } { print "fn=" $2 "\n1 " NR }' testdata/rust-v0.tsv >cand
changes '' base cand --no-renames

# A loop, deep nesting, and pairs of pairs that would come to 2^40 bytes: all stay as they are.
doubling=$(awk 'BEGIN {
	digits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	text = "IC1aTuuE"
	for (last = 4; n++ < 40; last = here) {
		here = length(text)
		back = "B" substr(digits, int((last - 1) / 62) + 1, 1) substr(digits, (last - 1) % 62 + 1, 1) "_"
		text = text "T" back back "E"
	}
	print "_R" text "E" }')
for symbol in _RNvB_1a "_RIC1a$(printf '%090000d' 0 | tr 0 R)uE" "$doubling"; do
	raw base "$symbol=1"
	raw cand main=2
	reports base cand --format csv && grep -q '^_R' out
	verdict "a symbol of ${#symbol} bytes is left mangled"
done

# A first template, and then each proof that tags were eaten.
listing base 1500 100 a.c:main=1000 'a.c:run(int)=500'
listing cand 1500 100 a.c:main=1000 'a.c:run<Slow>(int)=400' 'a.c:run(int)=100'
changes 'run(int)=-400 run<Slow>(int)=400' base cand
listing cand 1500 100 a.c:main=1000 'a.c:run<Slow>(int)=400' 'a.c:run<Fast>(int)=100'
changes 'run(int)=-500 run<Slow>(int)=400 run<Fast>(int)=100' base cand
listing base 1500 100 a.c:main=1000 'a.c:run(int)=400' 'a.c:run(int)=100'
changes '' base cand
for names in '::f|<T as A>::f' 'Vec>::f|Vec<Box<T>>::f' 'void f()|void f<T>()' 'f::|f::<T>'; do
	listing base 1500 100 "a.c:${names%|*}=1000" 'a.c:run(int)=500'
	listing cand 1500 100 "a.c:${names#*|}=1000" 'a.c:run<Slow>(int)=500'
	changes '' base cand
done
