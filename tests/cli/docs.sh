#!/bin/sh
# The README, the manual and the completions say what the program does.
. tests/support/lib.sh
manual=$root/man/cgdelta.1 formats=$root/man/cgdelta-formats.5 completions=$root/src/completions

awk '/^```$/ { file = "" } file { print >file } /^```console/ { file = "example" ++n }' "$root/README.md"
for example in example1 example2; do
	sh -c "$(sed -n '1s/^\$ //p' $example)" >got && is_report got && tail -n +2 $example | diff - got >out
	verdict "the README's $example is the real report"
done

cgdelta --help >help
status=$?
tr -cs 'a-z-' '\n' <help | sed -n 's/^--\(..*\)/\1/p' | sort -u >options
[ "$status" -eq 0 ] && [ "$(wc -l <options)" -gt 20 ]
verdict 'the help lists the options'
same_options() { # NAME    they come on standard input
	sort -u | diff options - >out && [ -s options ]
	verdict "$1 has every option, and no other"
}
sed -n '/^\.Sh OPTIONS/,/^\.Sh RECORDING/p' "$manual" | grep '^\.It' | tr ' ' '\n' | sed -n 's/^-//p' | same_options 'the manual'
tr -cs 'a-z-' '\n' <"$completions/cgdelta.bash" | sed -n 's/^--\(..*\)/\1/p' | same_options bash
tr -cs 'a-z-' '\n' <"$completions/cgdelta.zsh" | sed -n 's/^--\(..*\)/\1/p' | same_options zsh
sed -n 's/.* -l \([a-z-]*\) .*/\1/p' "$completions/cgdelta.fish" | same_options fish
for option in by sort format color; do cgdelta --$option 2>&1; done |
	sed -n 's/.* \([a-z]*|[a-z|]*\)$/\1/p' | tr '|' ' ' >lists
[ -s lists ]
verdict 'an option with no value lists its choices'
while read -r choices; do
	[ "$(grep -lF "$choices" "$completions"/* | wc -l)" -eq 3 ]
	verdict "each shell offers $choices"
done <lists

# Between them, these reports fill every list that JSON has.
printf 'events: Ir\nfn=main\n1 1000\ncfn=f\ncalls=9 1\n1 9000\nfn=f\n1 9000\n' >calling
raw inlined main=9900
mkdir base cand
raw base/kept main=100
raw cand/kept main=200
raw base/removed main=1
raw cand/added main=1
{
	failing reports -fjson testdata/base.out testdata/cand.out --explain add_word --fail-above 0 && cat out &&
		reports -fjson testdata/dialects/cg_diff-3.27.out && cat out &&
		reports -fjson calling inlined && grep -q '"inlining": \[$' out && cat out &&
		failing reports -fjson base cand --fail-above 0 --allow-incomplete && cat out
} >json
verdict 'JSON of each kind'
[ -s json ] && has_documented_fields json testdata/golden/*.json
verdict 'the manual has every JSON field'
reports testdata/base.out testdata/base.out -fcsv && grep -qxF "$(head -n 1 out | tr -d '\r')" "$formats"
verdict "the manual has the CSV header"
sed -n '/^\.Sh DIAGNOSTICS/,$p' "$manual" | grep '^\.It Cm' | tr ' ' '\n' >documented
sed -n 's/^#define WARN_.* "\(.*\)"/\1/p' "$root/include/profile/warnings.h" >codes
[ -s codes ] && ! grep -vxF -f documented codes >out
static_verdict 'the manual has every warning'
sed -n 's/^ *{\(WARN_[A-Z_]*\),.*/\1/p' "$root/src/gate/doubts.c" >weighed
sed -n 's/^#define \(WARN_[A-Z_]*\) .*/\1/p' "$root/include/profile/warnings.h" >macros
[ -s macros ] && ! grep -vxF -f weighed macros >out
static_verdict 'the table of doubts has every warning'

if needs 'bash completes' bash; then
	# shellcheck disable=SC2016 # for bash to expand
	bash -c '. "$1"; COMP_WORDS=(cgdelta --format = j); COMP_CWORD=3; _cgdelta; echo "${COMPREPLY[*]}"
		COMP_WORDS=(cgdelta --fail-f); COMP_CWORD=1; _cgdelta; echo "${COMPREPLY[*]}"' - "$completions/cgdelta.bash" >out
	[ "$(tr '\n' ' ' <out)" = 'json --fail-function-above ' ]
	static_verdict 'bash completes'
fi
if needs 'fish completes' fish; then
	HOME=$work fish -c "source '$completions/cgdelta.fish'; complete -C 'cgdelta --sort inc'" >out
	grep -q '^increase' out
	static_verdict 'fish completes'
fi
if needs 'zsh parses its completion' zsh; then
	zsh -n "$completions/cgdelta.zsh" 2>out
	static_verdict 'zsh parses its completion'
fi
