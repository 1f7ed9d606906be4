#!/bin/sh
# Runs the unit tests and each script in cli/, and counts their "ok", "not ok" and "skip" lines.
# usage: run.sh PROGRAM BUILD    With NO_SKIPS set, a skip is a failure.
set -u
CGDELTA=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
BUILD=$(cd "$2" && pwd)
export CGDELTA BUILD

{
	"$BUILD/unit" || echo "not ok the unit tests ended with status $?"
	for script in tests/cli/*.sh; do
		sh "$script" </dev/null || echo "not ok $script ended with status $?"
	done
} 2>&1 | LC_ALL=C awk -v no_skips="${NO_SKIPS-}" '
	/^ok / { passed++; next }
	/^not ok / { failed++ }
	/^skip / { if (no_skips != "") failed++; else skipped++ }
	{ print }
	END {
		printf "%d passed, %d failed", passed, failed
		print skipped ? ", " skipped " skipped" : ""
		exit failed > 0 || passed == 0
	}'
