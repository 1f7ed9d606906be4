#!/bin/sh
# Which line is which: through a patch, through moved blocks, and in whose file.
. tests/support/lib.sh
d=testdata/dialects

code() { # PATH FUNCTION LINE=COST...
	printf 'fl=%s\nfn=%s\n' "$1" "$2"
	shift 2
	printf '%s\n' "$@" | tr '=' ' '
}
profile() { # FILE    of the code on standard input
	{ echo 'events: Ir' && cat; } >"$1"
}
edit() { # PATH LINE...
	printf '%s\n' "--- a/$1" "+++ b/$1"
	shift
	printf '%s\n' "$@"
}
quiet() { # ARGUMENT...
	reports "$@" && [ ! -s err ]
	verdict "no warning: $*"
}
: >empty

# A comment at the top.
{ code /p/a.c main 3=10 4=20 5=30 && code /p/a.c f 8=1 9=2 10=4; } | profile base
{ code /p/a.c main 4=10 5=20 6=30 && code /p/a.c f 9=1 10=2 11=4; } | profile cand
edit a.c '@@ -0,0 +1 @@' '+/* a comment */' >comment
changes '' base cand --by line --patch comment
quiet base cand --by line --patch comment
quiet base base --by line
warns lines-shifted base cand --by line
warns patch-mismatch cand base --patch comment
warns patch-mismatch base base --patch comment
warns patch-mismatch base cand --patch empty
edit README '@@ -0,0 +1 @@' '+Words.' >docs
warns patch-mismatch base cand --patch docs
quiet base base --patch docs
edit a.c '@@ -0,0 +1,2 @@' '+/* another' '+ * comment */' >other
warns patch-mismatch base cand --patch other
exits 0 cand base --patch comment --fail-above 0
refuses 'does not fit' cand base --patch comment --strict

# A generated file is in no patch.
{ cat base && code /p/table.c t 1=5 2=6 3=7; } >base-table
{ cat cand && code /p/table.c t 2=5 3=6 4=7; } >cand-table
warns lines-shifted base-table cand-table --patch comment

# Calling a near copy of an inlined helper is no shift, as the code below it stays.
{ code /p/a.c main 3=10 4=20 5=30 && code /p/a.c f 20=1 21=2 22=4; } | profile helper
{ code /p/a.c main 8=10 9=20 10=30 && code /p/a.c f 20=1 21=2 22=4; } | profile near-copy
quiet helper near-copy --by line

# Replaced and removed lines.
code /p/a.c main 3=10 4=20 5=30 | profile before
code /p/a.c main 3=10 4=27 5=30 | profile replaced
edit a.c '@@ -4 +4 @@' '-old();' '+new();' >replace
changes /p/a.c:4=7 before replaced --by line --patch replace
code /p/a.c main 3=10 4=31 | profile removed
edit a.c '@@ -4 +3,0 @@' '-old();' >remove
changes '/p/a.c:4@removed=-20 /p/a.c:4=1' before removed --by line --patch remove

# Moved blocks.
code /p/a.c main 13=10 14=25 15=30 | profile lower
edit a.c '@@ -3,3 +2,0 @@' '-first_statement();' '-second_statement();' '-}' \
	'@@ -15,0 +13,3 @@' '+  first_statement();' '+  second_statement();' '+  }' >move
changes /p/a.c:14=5 before lower --by line --patch move
code /p/b.c main 1=10 2=25 3=30 | profile elsewhere
{
	edit a.c '@@ -3,3 +2,0 @@' '-first_statement();' '-second_statement();' '-}'
	edit b.c '@@ -0,0 +1,3 @@' '+first_statement();' '+second_statement();' '+}'
} >across
changes /p/b.c:2=5 before elsewhere --by line --patch across
code /p/a.c main 3=10 4=20 9=30 | profile braced
edit a.c '@@ -5 +4,0 @@' '-}' '@@ -9,0 +9 @@' '+}' >brace
changes '/p/a.c:5@removed=-30 /p/a.c:9=30' before braced --by line --patch brace
code /p/a.c main 3=10 4=3 5=20 7=30 | profile wrapped
edit a.c '@@ -4 +4,3 @@' '-go();' '+if (ready) {' '+  go();' '+}' >wrap
changes /p/a.c:4=3 before wrapped --by line --patch wrap

# A file that moved and changed too much for git to call it renamed.
code /p/old/a.c main 1=10 2=20 3=30 | profile in-old
code /p/new/a.c main 2=10 3=20 4=30 | profile in-new
printf '%s\n' '--- a/old/a.c' '+++ /dev/null' '@@ -1,3 +0,0 @@' '-first_statement();' \
	'-second_statement();' '-}' '--- /dev/null' '+++ b/new/a.c' '@@ -0,0 +1,4 @@' '+/* new */' \
	'+first_statement();' '+second_statement();' '+}' >rewritten
quiet in-old in-new --patch rewritten
changes '' in-old in-new --by line --patch rewritten

# Whose src/lib.rs it is. Only the project's gains a line.
edit src/lib.rs '@@ -0,0 +1 @@' '+// a comment' >top
edit server/src/lib.rs '@@ -0,0 +1 @@' '+// a comment' >nested
crates() { # ROOT OTHER PATCH
	for side in 1 2; do
		{
			code "$2/src/lib.rs" dep::g 1=7 5=8
			code "$1/src/main.rs" app::main 1=3
			code "$1/src/lib.rs" app::f $side=50
		} | profile side$side
	done
	changes '' side1 side2 --by line --patch "$3"
}
crates /ci/app /home/u/.cargo/registry/src/index/dep-1.0.0 top
crates /ci/app /ci/app/vendor/dep top
crates /ci/app /ci/dep top
crates /ci/app/build/.. /ci/dep top
crates . /ci/dep top
crates /ci/app/server /ci/app/client nested
crates /copy /ci/dep nested
crates . /ci/dep nested
# A file that never ran is not its namesake.
edit tests/a.c '@@ -0,0 +1 @@' '+/* a comment */' >namesake
changes '' base base --by line --patch namesake
quiet base base --patch namesake

# A line's row is the sum over the functions that are kept.
{ code /p/a.h f 7=10 && code /p/a.h g 7=100; } | profile few
{ code /p/a.h f 7=11 && code /p/a.h g 7=120; } | profile many
changes /p/a.h:7=21 few many --by line
changes /p/a.h:7=1 few many --by line --only '^f$'
changes /p/a.h:7=20 few many --by line --ignore '^f$'
cycles() { # FILE MISSES
	printf 'events: Ir I1mr D1mr D1mw ILmr DLmr DLmw\nfl=a.c\nfn=f\n3 50 0 %s\n' "$2" >"$1"
}
cycles hits 1
cycles misses 4
changes a.c:3=30 hits misses --by line --event CEst

listing=$d/callgrind_annotate-3.19-base.txt
refuses "--by line needs each side's cost by line" $listing $listing --by line
refuses 'valgrind --tool=callgrind' $listing $listing --patch comment
refuses "--patch needs each side's cost by line" $d/cg_diff-3.27.out --patch comment
refuses 'inclusive costs overlap' testdata/base.out testdata/cand.out --by line --inclusive
warns no-debug-info $d/callgrind-3.19-stripped.out $d/callgrind-3.19-stripped.out --by line

# Two crates have a src/x.c, and the patch edits the one that never ran.
code /ci/crates/a/src/x.c main 1=10 5=100 | profile base
code /ci/crates/a/src/x.c main 1=10 5=900 | profile cand
edit crates/b/src/x.c '@@ -5 +5 @@' '-work(1);' '+work(9);' >sibling
prints '"edits": [],' base cand --patch sibling -f json
