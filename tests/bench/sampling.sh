#!/bin/sh
# How often recordings of one program fail a gate or get a cause, and how often a regression does.
# Usage: sampling.sh CGDELTA CULPRIT SAME... --vs SLOWER...
# Each file holds the folded stacks of one recording. CULPRIT is the function that was made slower.
set -eu
cgdelta=$1 culprit=$2
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
list=same
for file; do
	if [ "$file" = --vs ]; then list=slower; else echo "$file" >>"$work/$list"; fi
done

# Leaves the report in $work/out, and prints 1 if the gate failed. An inconclusive one did not.
fails() { # ARGUMENT...
	status=0
	"$cgdelta" "$@" >"$work/out" 2>"$work/err" || status=$?
	[ -s "$work/out" ] || { cat "$work/err" >&2 && exit 2; }
	echo $((status == 1))
}

compare_with() { # LIST
	pairs=0 totals=0 functions=0 causes=0 culprits=0
	while read -r base; do
		while read -r cand; do
			[ "$base" != "$cand" ] || continue
			pairs=$((pairs + 1))
			total=$(fails "$base" "$cand" --fail-above 2%)
			function=$(fails "$base" "$cand" --fail-function-above 10%)
			totals=$((totals + total)) functions=$((functions + function))
			! grep -q 'cause: ' "$work/out" || causes=$((causes + 1))
			! grep -qF "cause: $culprit" "$work/out" || culprits=$((culprits + 1))
		done <"$work/$1"
	done <"$work/same"
	echo "$1: of $pairs pairs, $totals fail 2% in total, $functions fail 10% in a function," \
		"$causes get a cause, $culprits name $culprit"
}

compare_with same
compare_with slower
