#!/bin/sh
# Tests the tests. Runs the scripts in cli/ against programs that print nothing, and then end with
# status 0, 1 or 2 or are killed. A check that passes proves nothing about cgdelta, so it is an
# error, unless it says so itself with `static_verdict`.
# usage: stubs.sh BUILD [SCRIPT...]    BUILD holds on-terminal. Name a script of recording/ to try it.
set -u
on_terminal=$(cd "$1" && pwd)/on-terminal
shift
[ $# -gt 0 ] || set -- tests/cli/*.sh
stubs=$(mktemp -d)
trap 'rm -rf "$stubs"' EXIT
unset BLESS

try_stub() { # DIRECTORY COMMAND SCRIPT...
	directory=$1 command=$2
	shift 2
	mkdir "$directory"
	printf '#!/bin/sh\n%s\n' "$command" >"$directory/cgdelta"
	chmod +x "$directory/cgdelta"
	ln -s cgdelta "$directory/faulty"
	ln -s "$on_terminal" "$directory/on-terminal"
	for script; do
		CGDELTA=$directory/cgdelta BUILD=$directory sh "$script" </dev/null 2>/dev/null
		[ $? -le 1 ] || echo "broke off: $script"
	done | LC_ALL=C awk -v stub="$command" '
		/^(not )?ok [^ ]* [[]static[]] / { static++; next }
		/^not ok / { failed++ }
		/^ok |^broke off: / { print stub ": " $0; wrong++ }
		END {
			printf "%s: %d checks fail as they should, %d are static, %d are wrong\n", stub, failed, static, wrong
			exit wrong > 0 || failed == 0
		}' || : >"$stubs/failed"
}

number=0
# shellcheck disable=SC2016 # for the stub to expand
for command in 'exit 0' 'exit 1' 'exit 2' 'kill -KILL $$'; do
	number=$((number + 1))
	try_stub "$stubs/$number" "$command" "$@" &
done
wait
[ ! -e "$stubs/failed" ]
