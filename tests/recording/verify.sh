#!/bin/sh
# --verify. A price is checked against a comparison of the candidate with a file that lacks the edit.
. tests/support/lib.sh
needs 'measuring edits' valgrind git cc || exit 0
. "$root/tests/support/git.sh"

cat >base.c <<'END'
#include <stdio.h>
#define TURNS 20000
volatile long sink;
static long count = 1;
static long *place = &count;

void spin(long turns)
{
	for (long i = 0; i < turns; i++)
		sink += i;
}

void first(void)
{
	spin(TURNS);
}

void second(void)
{
	spin(30000);
}

int main(void)
{
	first();
	second();
	printf("%ld\n", *place + 1);
}
END
build='cc -O0 -g -Werror=implicit-function-declaration ./*.c -o bench'
create p && cp base.c p/a.c && commit p
edit() { sed "$@" base.c >p/a.c; }
verify() { run_in p --against main --build "$build" --run ./bench --verify "$@"; }
total() { (cd p && cgdelta --against main --build "$build" --run ./bench --runs 1 -f json 2>/dev/null) | sed -n 's/^  "total": .*"delta": \(-*[0-9]*\),.*/\1/p'; }
variants() { sed -n 's/.*"line": \([0-9]*\), "last_line": [0-9]*, "outcome": "\([a-z-]*\)".*/\1:\2/p' out | sort -n | xargs; }
price() { sed -n "s/.*\"line\": $1, .*\"delta\": \\(-*[0-9]*\\), \"measured\": true.*/\\1/p" out; }

macro='s/TURNS 20000/TURNS 90000/' dearer='s/sink += i/sink += i * i/'
edit -e "$macro" && only_macro=$(total)
edit -e "$dearer" && only_dearer=$(total)
edit -e "$macro" -e "$dearer" -e 's|^int main(void)|& /* a comment */|' && both=$(total)
verify -f json
[ "$(variants)" = '2:measured 10:measured' ] && grep -q '^  "builds": 4,' out
verdict 'each edit that changes code is left out, one that never runs too, and a comment is not'
[ "$(price 2)" -eq $((both - only_dearer)) ] && [ "$(price 10)" -eq $((both - only_macro)) ] &&
	grep -q "^  \"unexplained\": $((only_macro + only_dearer - both))," out
verdict 'a price is what leaving the edit out saves, and the rest is what they do together'
has_documented_fields out
verdict 'the manual has the fields of a variant'
cp out first
run_in p --last -f json && same first out
verdict '--last has the prices'
run_in p --last && grep -q '^edit: a.c:2 +[0-9,]* measured$' out && grep -q '^A measured figure is' out
verdict 'the table says that they are measured'
run_in p --last -f markdown && grep -q 'a.c:2. +[0-9,]* measured' out
verdict 'so does Markdown'
run_in p --last -f github && grep -q '^::warning file=a.c,line=2,.*was measured at +' out
verdict 'so does an annotation'
run_in p --last -f csv && grep -q "^edit,,,1,a.c,2,2,,$((both - only_dearer)),true" out
verdict 'so does CSV'
run_in p --last -f svg && grep -q '>edit: a.c:2 +[0-9,]* measured' out
verdict 'so does the picture'
verify -f json --max-builds 3
[ "$(variants | wc -w)" -eq 1 ] && grep -q '^  "builds": 3,' out
verdict 'the builds have a limit'
run_in p --last && grep -q '^[0-9]* edits* w[a-z]* not tried' out
verdict 'and the report says what that left untried'

edit -e "$dearer"
verify -f json
[ "$(price 10)" -eq "$only_dearer" ] && grep -q '^  "builds": 2,' out
verdict 'a lone edit needs no further build'

against() { run_in p --against main --build "$build" --run ./bench "$@"; }
edit -e "$macro"
against -f json && [ "$(price 2)" -eq "$only_macro" ] && run_in p --last -f json && [ "$(price 2)" -eq "$only_macro" ]
verdict 'nor does it need --verify, and --last remembers that'
run_in p --last && grep -q '^edit: a.c:2 +[0-9,]* measured$' out && grep -q '^cause: spin ' out && ! grep -q -e --verify out
verdict 'the report has the lone edit, and where its cost went'
kept() { cgdelta kept/base/bench.out kept/cand/bench.out -f json --patch "$1" >out; }
against --keep "$work/kept" && kept kept/change.diff && [ "$(price 2)" -eq "$only_macro" ]
verdict 'so do the files of --keep'
cp kept/change.diff . && kept change.diff && [ -z "$(price 2)" ]
verdict 'but not with a patch from elsewhere'
against --runs 1 -f json --keep "$work/kept" && [ -z "$(price 2)" ] && kept kept/change.diff && [ -z "$(price 2)" ]
verdict 'without a control it is not measured'
edit -e "$macro" -e "$dearer"
against && ! grep -q measured out && grep -q '^To measure each edit, add --verify.$' out
verdict 'nor is either of two edits, and the report says how to measure them'

edit -e 's/spin(long turns)/spin(long some, long times)/' -e 's/i < turns/i < some * times/' \
	-e 's/spin(TURNS)/spin(TURNS, 2)/' -e 's/spin(30000)/spin(30000, 1)/' -e 's/+ 1);/+ 2 - 1);/'
both=$(total)
verify
grep -q "^edit: a.c:.* measured" out && grep -q '^  together with: a.c:' out &&
	[ "$(sed -n 's/^edit: [^ ]* +\([0-9,]*\) measured.*/\1/p' out | tr -d ,)" -eq "$both" ]
verdict 'edits that do not build apart get one price'
(LC_ALL=C.UTF-8 && verify) && grep -q '^  together with: a.c:' out
verdict 'also where the compiler has curly quotes'

edit -e 's/first(/longer(/' -e 's/spin(TURNS)/spin(2 * TURNS)/' -e 's/spin(30000)/spin(60000)/'
# The new name's definition and its call are one group, whichever tool finds the name missing.
joins_by_name() { # FLAGS
	run_in p --against main --build "cc -O0 -g $1 a.c -o bench" --run ./bench --verify --runs 1 -f json
	[ -n "$(price 20)" ] && ! grep -q does-not-build out
}
sed '/^void longer/,/^}/{ /^{/s/$/ /; }' p/a.c >new.c && mv new.c p/a.c
joins_by_name '-Werror=implicit-function-declaration -fdiagnostics-color=always'
verdict 'the names are found in coloured errors'
if needs "lld's errors" ld.lld; then
	joins_by_name '-w -fuse-ld=lld'
	verdict "and in lld's, which have no quotes"
fi

edit -e 's/sink += i/sink += i * i/' -e 's/spin(30000);/& for (int i = 0; i < 90000; i++) sink++;/' -e 's/count = 1/count = 0 + 1/'
verify -f json --max-builds 3 && [ "$(variants)" = 20:measured ] && verify -f json && [ "$(variants)" = '10:measured 20:measured' ]
verdict 'the costliest finding is tried first, and an edit that never ran only while much is unexplained'
edit -e 's/spin(TURNS)/spin(TURNS + 9000)/' -e 's/spin(30000)/spin(90000)/'
verify -f json --max-builds 3
[ "$(variants)" = 20:measured ]
verdict 'of edits in no finding, the one whose calls changed most is first'

# The loader has one more symbol to find, and the program does nothing more.
edit -e 's/^#include <stdio.h>/&\
int (*unused)(const char *) = puts;\
/' -e 's|^static long \*place.*|&\
#undef TURNS\
#define TURNS 90000|'
verify -f json
[ "$(variants)" = '2:measured 8:measured' ] && [ -z "$(price 2)" ] && [ -n "$(price 8)" ]
verdict 'start-up jitter gets no figure'

edit -e 's/count = 1/count = 2/' -e 's/spin(30000)/spin(90000); count--/'
verify -f json
[ "$(variants)" = '4:other-output 20:other-output' ] && ! grep -q '"measured": true' out
verdict 'a variant that prints something else is no measurement'
run_in p --last && grep -q '^not measured: .* only work together with other edits; .* prints something else' out
verdict 'and the table says why'

edit -e 's/ = &count//' -e 's/spin(30000)/spin(90000); place = \&count/'
verify -f json
variants | grep -q '20:does-not-run' && [ -z "$(price 20)" ]
verdict 'nor is one that crashes'

edit -e 's/TURNS 20000/TURNS 2000000/' -e 's|spin(TURNS)|spin(TURNS / 90)|'
verify -f json
variants | grep -q '15:implausible' && [ -z "$(price 15)" ]
verdict 'nor one whose cost dwarfs the change'

create q && for n in 1 2; do echo "int key$n(void) { return 1; }" >q/key$n.c; done
sed 's/spin(TURNS);/int key1(void), key2(void); for (int i = 0; key1() == key2() \&\& i < 9000; i++) sink++;/' base.c |
	sed -e 's/^#define TURNS.*/#include "turns.h"/' -e 's/spin(30000)/spin(TURNS)/' >q/a.c
write q/turns.h '' '#define TURNS 30000' && commit q && write q/turns.h '' '#define TURNS 50000'
for n in 1 2; do echo "int key$n(void) { return 2; }" >q/key$n.c; done
run_in q --against main --build "$build" --run ./bench --verify -f json
variants | grep -q '^1:implausible' && [ -z "$(price 1)" ] && [ -n "$(price 2)" ]
verdict 'nor one that skips work which both sides do'

printf '#include "b.h"\r\nvoid spin(long);\r\nvoid third(void) { spin(MORE); }' >p/b.c && echo '#define MORE 1' >p/b.h
edit -e 's/	second();/	second(); void third(void); third();/' && commit p && cp p/a.c base.c
printf '#include "b.h"\r\nvoid spin(long);\r\nvoid third(void) { spin(MORE + 7000); }' >p/b.c && only_end=$(total)
echo '#define MORE_TOO 40001' >p/new.h && git -C p add -N new.h
printf '#include "new.h"\n#define MORE MORE_TOO\n' >p/b.h && both=$(total)
verify -f json
[ "$(price 3)" -eq "$only_end" ] && [ "$(price 1)" -eq $((both - only_end)) ]
verdict 'CRLF, a last line with no end, and a new file are spliced as they are'

create linked && mkdir linked/code linked/more && ln -s code linked/src && ln -s ../more/real.c linked/code/alias.c
loop() { printf 'void %s(void)\n{\n\tfor (volatile long i = 0; i < %s; i++)\n\t\t;\n}\n' "$@"; }
sources() {
	{ loop one "$1" && echo 'void two(void); int main(void) { one(); two(); }'; } >linked/code/main.c
	loop two "$2" >linked/more/real.c
}
sources 10000 10000 && commit linked && sources 30000 20000
run_in linked --against main --build 'cc -O0 -g src/main.c code/alias.c -o bench' --run ./bench -f json
grep -q '"file": "code/main.c", "line": 3,.*"function": "one"' out &&
	grep -q '"file": "more/real.c", "line": 3,.*"function": "two"' out
verdict 'sources that are compiled through links are tied to their edits'
cp out first
run_in linked --last -f json && same first out
verdict '--last knows the links too'
