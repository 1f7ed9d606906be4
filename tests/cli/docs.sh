#!/bin/sh
# The README, the manual and the completions say what the program does.
. tests/support/lib.sh
manual=$root/man/cgdelta.1 formats=$root/man/cgdelta-formats.5 completions=$root/src/completions

# shellcheck disable=SC2016 # the backticks are a code fence
sed -n '/^```console/,/^```$/p' "$root/README.md" | sed '1d; $d' >example
sh -c "$(sed -n '1s/^\$ //p' example)" >got
tail -n +2 example | diff - got >out
verdict "the README's report is the real one"

cgdelta --help >help
sed -n 's/^  \(-.,\)\{0,1\} *--\([a-z-]*\).*/\2/p' help | sort >options
[ "$(wc -l <options)" -gt 20 ]
verdict 'the help lists the options'
same_options() { # NAME    they come on standard input
	sort -u | diff options - >out
	verdict "$1 has every option, and no other"
}
sed -n '/^\.Sh DESCRIPTION/,/^\.Sh OUTPUT/p' "$manual" | grep '^\.It' | tr ' ' '\n' | sed -n 's/^-//p' | same_options 'the manual'
tr -cs 'a-z-' '\n' <"$completions/cgdelta.bash" | sed -n 's/^--\(..*\)/\1/p' | same_options bash
tr -cs 'a-z-' '\n' <"$completions/cgdelta.zsh" | sed -n 's/^--\(..*\)/\1/p' | same_options zsh
sed -n 's/.* -l \([a-z-]*\) .*/\1/p' "$completions/cgdelta.fish" | same_options fish
sed -n 's/.* \([a-z]*|[a-z|]*\)$/\1/p' help | tr '|' ' ' | while read -r choices; do
	[ "$(grep -lF "$choices" "$completions"/* | wc -l)" -eq 3 ]
	verdict "each shell offers $choices"
done

cat "$root"/testdata/golden/*.json | tr ',{' '[\n*]' | sed -n 's/^ *"\([a-z_]*\)":.*/\1/p' >fields
sed -n 's/.*(out, "\([a-z_]*\)").*/\1/p' "$root/src/report/json.c" | grep -vx null >>fields
grep -E '^\.(It )?Li ' "$formats" | tr ' ' '\n' >documented
! sort -u fields | grep -vxF -f documented >out
verdict 'the manual has every JSON field'
grep -qxF "$(cgdelta testdata/base.out testdata/base.out -fcsv | tr -d '\r')" "$formats"
verdict "the manual has the CSV header"
grep '^\.It Cm' "$manual" | tr ' ' '\n' >documented
sed -n 's/^#define WARN_.* "\(.*\)"/\1/p' "$root/include/warnings.h" >codes
[ -s codes ] && ! grep -vxF -f documented codes >out
verdict 'the manual has every warning'

if needs 'bash completes' bash; then
	# shellcheck disable=SC2016 # for bash to expand
	bash -c '. "$1"; COMP_WORDS=(cgdelta --format = j); COMP_CWORD=3; _cgdelta; echo "${COMPREPLY[*]}"
		COMP_WORDS=(cgdelta --fail-f); COMP_CWORD=1; _cgdelta; echo "${COMPREPLY[*]}"' - "$completions/cgdelta.bash" >out
	[ "$(tr '\n' ' ' <out)" = 'json --fail-function-above ' ]
	verdict 'bash completes'
fi
if needs 'fish completes' fish; then
	HOME=$work fish -c "source '$completions/cgdelta.fish'; complete -C 'cgdelta --sort inc'" >out
	grep -q '^increase' out
	verdict 'fish completes'
fi
if needs 'zsh parses its completion' zsh; then
	zsh -n "$completions/cgdelta.zsh" 2>out
	verdict 'zsh parses its completion'
fi
