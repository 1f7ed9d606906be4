#!/bin/sh
# Benchmarks that one side lacks, patterns in a program's path, and the last comparison.
. tests/support/lib.sh
needs 'the last comparison' valgrind git cc || exit 0
. "$root/tests/support/git.sh"

program() { # FILE TURNS WORD
	printf '%s\n' '#include <stdio.h>' 'volatile long sink;' 'int main(void)' '{' \
		"	for (long i = 0; i < $2; i++)" '		sink += i;' "	puts(\"$3\");" '}' >"p/$1.c"
}
# shellcheck disable=SC2016 # for the build's shell
build='for f in *.c; do cc -O1 -g $f -o ${f%.c}-1f.run && touch ${f%.c}-1f.d; done'
against() { run_in p --against main --build "$build" "$@"; }
field() { sed -n "s/^  \"$1\": \\(.*\\),\$/\\1/p" out; }
cand() { sed -n 's/^  "total": .*"cand": \([0-9]*\),.*/\1/p' out; }
create p && program old 10000 aa && commit p

run_in p --last
[ "$status" -eq 2 ] && grep -q 'there is no last comparison' err
verdict 'at first there is none'

program old 2000 aa
against --run './old-*' -f json
[ "$status" -eq 0 ] && [ "$(field output_differs)" = false ] && [ -z "$(field since_last)" ]
verdict 'a pattern finds the one program'
cp out first && first=$(cand)
run_in p --last -f json && same first out
verdict '--last gives the same report'
run_in p --last --explain main && grep -q '^explain: main' out && [ ! -s steps ]
verdict '--last takes another view, and builds nothing'

program old 3000 bb
against --run './old-*' -f json
[ "$(field since_last)" -eq $(($(cand) - first)) ] && [ "$(field since_last)" -gt 0 ]
verdict 'a step back shows within a gain'
run_in p --last && grep -q '^since the last comparison: +' out && grep -q '^note: .* different output' out &&
	grep -q "from main ($(git -C p rev-parse --short=7 main)) to the working tree" out
verdict 'the table has the step, the revisions and the other output'
[ "$(find p/.git/cgdelta -name '*.out' | wc -l)" -eq 2 ] && is_report out
verdict 'only the last is kept'
against --run './old-* 1' -f json
is_report out && [ -z "$(field since_last)" ]
verdict 'another command starts afresh'
cp out first
against --run false
run_in p --last -f json && grep '^  "total"' out >total && grep -qxFf total first
verdict 'a recording that fails leaves the last one'
run_in p --last --fail-above 1000%
[ "$status" -eq 2 ] && grep -q 'the latest --against failed' err
verdict 'but no gate passes on that'

program new 500 aa && git -C p add -N new.c
against --run './*.run'
[ "$status" -eq 2 ] && grep -q 'matches 2: ./new-1f.run, ./old-1f.run' err
verdict 'a pattern that matches two is an error'
set -- --name old --run './old-*' --name new --run './new-*' --fail-above 2%
against "$@" --keep ../kept
[ "$status" -eq 0 ] && grep -q '^added: new.out' out && [ "$(echo kept/*/*)" = 'kept/base/old.out kept/cand/new.out kept/cand/old.out' ]
verdict 'a new benchmark is listed, and not judged'
against --run ./new-1f.run
[ "$status" -eq 2 ] && grep -q '^cgdelta: no earlier results' err
verdict 'with only a new one, there is nothing to compare'
commit p && rm p/new.c
against "$@"
[ "$status" -eq 2 ] && grep -q 'new.out is missing' err
verdict 'a removed benchmark stops a gate'

against --run './old-* | cat'
run_in p --last --fail-above 2%
[ "$status" -eq 2 ] && grep -q 'only an argument' err
verdict "a recording's signs of a broken run are kept too"
rm p/.git/cgdelta/last/cand/*
run_in p --last
[ "$status" -eq 2 ] && [ ! -s out ] && grep -q 'is damaged (.*is missing, or has changed' err
verdict 'a damaged one is an error'
