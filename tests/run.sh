#!/bin/sh
# Runs tests on every core. Shows one line for each as it ends, then what failed or was skipped,
# then the totals.
# usage: run.sh PROGRAM BUILD NAME...
# A NAME is `unit`, a folder of scripts (`cli` or `recording`), or one script, such as `gate`.
# With NO_SKIPS set, a skip is a failure. TEST_JOBS sets how many tests run at once.
set -u
CGDELTA=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
BUILD=$(cd "$2" && pwd)
export CGDELTA BUILD
shift 2
logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT
trap 'exit 130' INT TERM

# Prints the path of each test that the name stands for, and fails if there is none.
find_tests() { # NAME
	case $1 in
	unit) echo "$BUILD/unit" ;;
	cli | recording) printf '%s\n' "tests/$1"/*.sh ;;
	*) find tests/cli tests/recording -name "${1%.sh}.sh" | grep . ;;
	esac
}

# Prints the counts of "ok", "not ok" and "skip" lines, and tells whether all is well.
count() { # LOG...
	LC_ALL=C awk -v no_skips="${NO_SKIPS-}" '
		/^ok / { passed++ }
		/^not ok / { failed++ }
		/^skip / { if (no_skips != "") failed++; else skipped++ }
		END {
			printf "%d passed, %d failed%s\n", passed, failed, skipped ? ", " skipped " skipped" : ""
			exit failed > 0 || passed == 0
		}' "$@"
}

# Status 1 stands for the failed checks in the log. Any other means that the test broke off.
run_test() { # TEST LOG
	case $1 in
	*.sh) sh "$1" ;;
	*) "$1" ;;
	esac </dev/null >"$2" 2>&1
	status=$?
	if [ $status -ne 0 ] && ! { [ $status -eq 1 ] && grep -q '^not ok ' "$2"; }; then
		printf '\nnot ok %s ended with status %d\n' "$1" $status >>"$2"
	elif ! grep -qE '^(ok|not ok|skip) ' "$2"; then
		printf '\nnot ok %s checked nothing\n' "$1" >>"$2"
	fi
	printf '%-16s %s\n' "${1##*/}" "$(count "$2")"
}

# Each worker takes the next test that is free: only one of them can make its directory.
worker() {
	number=0
	while IFS= read -r test; do
		number=$((number + 1))
		mkdir "$logs/$number" 2>/dev/null || continue
		run_test "$test" "$logs/$number/log"
	done <"$logs/tests"
}

for name; do
	find_tests "$name" && continue
	echo "tests/run.sh: there is no script '$name' in tests/cli or tests/recording" >&2
	exit 2
done >"$logs/tests"

# One more than the cores, as some tests wait for a pipe or a signal.
cores=$(getconf _NPROCESSORS_ONLN 2>/dev/null) || cores=2
workers=${TEST_JOBS:-$((cores + 1))}
while [ $((workers -= 1)) -gt 0 ]; do worker & done
worker
wait
LC_ALL=C awk '!/^ok /' "$logs"/*/log
count "$logs"/*/log
