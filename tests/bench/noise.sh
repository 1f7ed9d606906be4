#!/bin/sh
# How often noise fails a gate, and how often it hides a regression of three times its spread.
# Usage: noise.sh CGDELTA [COMPARISONS]
set -eu
cgdelta=$(cd "$(dirname "$1")" && pwd)/$(basename "$1") comparisons=${2:-100}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cc -O1 -g "$(dirname "$0")/seeded.c" -o "$work/seeded"

compare() { # STEPS OPTION...
	steps=$1
	shift
	"$cgdelta" --run "$work/seeded 0000000" --run "$work/seeded $(printf %07d "$steps")" "$@"
}
count_failures() { # STEPS
	passes=0 failures=0 open=0
	for _ in $(seq "$comparisons"); do
		case $(compare "$1" --runs 5 --fail-above 0.5% -f json 2>/dev/null) in
		*'"verdict": "pass"'*) passes=$((passes + 1)) ;;
		*'"verdict": "fail"'*) failures=$((failures + 1)) ;;
		*'"verdict": "inconclusive"'*) open=$((open + 1)) ;;
		*) exit 2 ;;
		esac
	done
	echo "of $comparisons, $passes pass, $failures fail and $open are inconclusive"
}

compare 0 --runs 5 --keep "$work/sample" >/dev/null 2>&1
totals=$(find "$work/sample" -type f -exec sed -n 's/^summary: //p' {} + | sort -n)
low=$(echo "$totals" | head -n 1) high=$(echo "$totals" | tail -n 1)
echo "10 runs cost from $low to $high"
printf 'one build against itself: '
count_failures 0
# A step of the extra loop is 6 instructions.
printf 'with 3 times that spread added: '
count_failures $((3 * (high - low) / 6))
