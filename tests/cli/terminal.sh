#!/bin/sh
# Through a real pseudo-terminal.
. tests/support/lib.sh
escape=$(printf '\033')
TERM=xterm
export TERM

# Like `reports`, with the terminal as standard output and standard error.
on() { # COLUMNS LOCALE ARGUMENT...
	columns=$1 locale=$2
	shift 2
	LC_ALL=$locale "$BUILD/on-terminal" "$columns" cgdelta "$@" >out
	status=$?
	[ "$status" -eq "$wanted_status" ] && is_report out
}

on 80 C --version
if [ "$status" -eq 77 ]; then
	echo 'skip terminal: no pseudo-terminal'
	exit 0
fi
on 80 C
[ "$status" -eq 2 ] && grep -q '^Usage:' out
verdict 'with no arguments it does not wait'

set -- testdata/base.out testdata/cand.out
on 80 C "$@" &&
	grep -q "$escape\[31m+128,000" out && grep -q "$escape\[32m-73,528" out
verdict 'colour'
on 80 C "$@" --color never &&
	grep -q '+128,000     |++++ ' out && grep -q -e '-73,528  ---|  ' out && ! grep -q "$escape" out
verdict 'two-sided bars in ASCII'
NO_COLOR=1 && export NO_COLOR
on 80 C.UTF-8 "$@" &&
	grep -q "$(printf '+128,000     \342\224\202\342\226\210')" out && ! grep -q "$escape" out
verdict 'bars in UTF-8, and NO_COLOR'
unset NO_COLOR
TERM=dumb
on 0 C "$@" &&
	! grep -q "$escape" out && awk 'length > 80 { exit 1 }' out
verdict 'a dumb terminal of no known width'
prints "${escape}[31m" "$@" --color always

for columns in 60 80 120 200; do
	failing on $columns C testdata/pairs/lambdas-base.txt testdata/pairs/module-move-cand.txt -n60 --fail-function-above 1%+5 --allow-incomplete &&
		awk -v most="$columns" '/^cgdelta: / { next } length > most || (/\|/ && seen[substr($0, index($0, "|") + 5)]++) { exit 1 }' out &&
		grep -q introsort_loop out
	verdict "at $columns columns, rows fit and differ"
done

wide=$(awk 'BEGIN { for (i = 0; i < 40; i++) printf "\346\227\245" }')
raw a "$wide=5"
raw b "$wide=9"
# Each such character is three bytes and two columns; the bar's are three bytes and one.
on 60 C.UTF-8 a b &&
	sed "s/$(printf '\346\227\245')/xx/g; s/$(printf '\342')../x/g" out | awk 'length > 60 { exit 1 } length > 56 { full = 1 } END { exit !full }'
verdict 'wide characters count as two columns'
on 60 C a b &&
	grep -qF '\u65e5' out
verdict 'a terminal without UTF-8 gets them escaped'

# A pipe that stalls for over a second.
"$BUILD/on-terminal" 80 sh -c '{ cat a; sleep 2; } | cgdelta - b' >out &&
	grep -q 'cgdelta: read 0 MB' out && grep -q 'total$' out
verdict 'progress on a terminal'

for variable in LC_CTYPE=en_US.utf8 LANG=C.utf-8; do
	env LC_ALL= LC_CTYPE= LANG= "$variable" "$BUILD/on-terminal" 80 cgdelta "$@" >out &&
		is_report out && grep -q "$(printf '\342\224\202')" out
	verdict "UTF-8 by $variable"
done
COLUMNS=44 "$BUILD/on-terminal" 0 cgdelta "$@" >out &&
	is_report out && awk 'length > 44 { exit 1 }' out
verdict 'COLUMNS, where the terminal does not know'
prints '+128,000  _int_free' testdata/base.out testdata/cand.out --width 20
