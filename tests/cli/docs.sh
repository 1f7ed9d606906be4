#!/bin/sh
# The README, the manual and the completions say what the program does.
. tests/support/lib.sh
. "$root/tests/support/examples.sh"
completions=$root/src/completions
manual_section() { sed -n "/^\.Sh $1/,/^\.Sh/p" "$root/man/cgdelta.1" "$root/man/cgdelta-record.1"; }

for example in examples/*; do
	example=${example#*/}
	case $example in
	unnamed-*)
		recipe "$example" | grep -q '^\$ ' && sh -c "$(example_command "$example")" 2>err | tee out | shows "$example"
		verdict "the example at ${example#*-} shows the real output"
		;;
	*)
		grep -rqE "(recipe:?|records_as_shown) $example( |\)|\$)" "$root/tests" "$root/.ci"
		static_verdict "a test runs the recipe $example"
		;;
	esac
done

# Each benchmark is named for a line of the example, and costs 1% or 50% more.
recipe limits >rules
recipe accept >accepted
mkdir -p before/handshake after/handshake
for name in handshake/resume hash_map flaky other; do raw before/$name main=10000 hashbrown::get=10000; done
raw before/old_parser main=1
raw after/handshake/resume main=10200 hashbrown::get=10000
raw after/hash_map main=10000 hashbrown::get=20000
raw after/flaky main=20000 hashbrown::get=10000
raw after/other main=10200 hashbrown::get=10000
failing prints 'FAIL: 1 of ' before after --limits rules
exits 0 before after --limits rules --accept accepted

recipe stacks >fewer && sed 's/120/170/' fewer >further
changes lex=50 fewer further
recipe named-diffs >comment
prints '2 benchmarks, 1 worse and 1 better' comment
if needs 'the jq example' jq; then
	recipe jq | (cd testdata && sh) | grep -qx '128000 _int_free'
	verdict 'the jq example'
fi

cgdelta --help >help
status=$?
tr -cs 'a-z-' '\n' <help | sed -n 's/^--\(..*\)/\1/p' | sort -u >options
[ "$status" -eq 0 ] && [ "$(wc -l <options)" -gt 20 ]
verdict 'the help lists the options'
same_options() { # NAME    they come on standard input
	sort -u | diff options - >out && [ -s options ]
	verdict "$1 has every option, and no other"
}
manual_section OPTIONS | grep '^\.It' | tr ' ' '\n' | sed -n 's/^-//p' | same_options 'the manual'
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
manual_section WARNINGS | grep '^\.It Cm' | tr ' ' '\n' >documented
sed -n 's/^#define WARN_.* "\(.*\)"/\1/p' "$root/include/profile/warnings.h" >codes
[ -s codes ] && ! grep -vxF -f documented codes >out
static_verdict 'the manual has every warning'
sed -n 's/^ *{\(WARN_[A-Z_]*\),.*/\1/p' "$root/src/gate/doubts.c" >weighed
sed -n 's/^#define \(WARN_[A-Z_]*\) .*/\1/p' "$root/include/profile/warnings.h" >macros
[ -s macros ] && ! grep -vxF -f weighed macros >out
static_verdict 'the table of doubts has every warning'
sed -n 's/^ *{WARN_\([A-Z_]*\), NOTHING},/\1/p' "$root/src/gate/doubts.c" | tr 'A-Z_' 'a-z-' | sort >harmless
manual_section WARNINGS | sed -n '/^These never change/,/^\.El/s/^\.It Cm \([a-z-]*\) .*/\1/p' | sort | same harmless -
static_verdict 'the manual says which warnings never change a verdict'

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
