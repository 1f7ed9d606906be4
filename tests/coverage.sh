#!/bin/sh
# Prints the share of src/'s branches that the tests took, by file. `make coverage` runs it.
# usage: coverage.sh BUILD
set -eu
find src -name '*.c' | sort | while read -r source; do
	gcov --branch-probabilities --no-output --object-file "$1/${source%.c}.o" "$source" |
		awk -v source="$source" '
			/^File/ { is_ours = index($0, source) > 0 }
			is_ours && /^Taken at least once/ { sub(/.*:/, ""); print source, $1 + 0, $3; exit }'
done | awk '
	{ printf "%-28s %5.1f%% of %d\n", $1, $2, $3; taken += $2 * $3; all += $3 }
	END { printf "%.1f%% of %d branches were taken\n", taken / all, all }'
