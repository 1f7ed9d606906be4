#!/bin/sh
# The help, and each way in which a command line can be wrong.
. tests/support/lib.sh
set -- testdata/base.out testdata/cand.out

answers() { # TEXT ARGUMENT...    with no report
	text=$1
	shift
	run "$@"
	[ "$status" -eq 0 ] && [ ! -s err ] && grep -qF -e "$text" out
	verdict "answers '$text': $*"
}
answers '--against main' --help
answers 'Usage:' "$@" -h --nonsense
answers 'cgdelta 2.' --version
cgdelta -h >out && grep -q '^Usage:' out && awk 'length > 80 { wide = 1 } END { exit wide || NR > 23 }' out
verdict 'the short help fits a screen'
tr -cs 'a-z-' '\n' <out | grep -e '^--.' >usual
cgdelta --help >out && awk 'length > 80 { exit 1 }' out && [ -s usual ] &&
	! tr -cs 'a-z-' '\n' <out | grep -vxF -f - usual
verdict 'the long help fits 80 columns, and has each option of the short one'
refuses 'did you mean --fail-above?' "$@" --fail-abvoe 1%
refuses 'did you mean --inclusive?' "$@" --incl
refuses 'did you mean --format?' "$@" -xformat
refuses '--help lists them' "$@" --frobnicate
refuses 'unknown option -x' "$@" -x
refuses '--fail-above' "$@" --threshold=5%
refuses '--top needs a value' "$@" -n
refuses '--by needs a value: function|' "$@" --by
refuses '--all takes no value' "$@" --all=yes
refuses 'a whole number' "$@" --top -1
refuses 'a whole number' "$@" --width wide
refuses 'table|markdown|json|csv' "$@" --format xml
refuses 'the name is empty' "$@" --event=
refuses '--only' "$@" --only '('
refuses 'an empty expression' "$@" --ignore ''
refuses 'choose that with --event' "$@" --min-delta Dr=5
refuses 'cannot be written as CSV' "$@" --explain main -fcsv
refuses 'a third input' "$@" more
refuses 'only one of the two' - -
refuses '(standard input): the file is empty'
cp "$1" ./-x
exits 0 -- -x "$2"
