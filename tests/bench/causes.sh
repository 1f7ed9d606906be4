#!/bin/sh
# Plants one regression at a time, among harmless edits, in the programs of planted/, and profiles
# each under Valgrind. `make bench-causes` runs it. It counts how often:
#   cause  without a patch, the first cause is a function that the plant edited;
#   edit   with the patch, the costliest finding that has edits holds the plant's;
#   figure the findings that hold the plant add up to within a quarter of the total's change.
# Each patch also has bystanders, as real ones do: a test, a Makefile, a changelog, and code that
# never runs. It fails if a score is below its floor, which .ci/run relies on.
# usage: causes.sh PROGRAM [SOURCE...]
set -eu
unset MAKEFLAGS MFLAGS # or rustc looks for the job slots of the make that started this
cgdelta=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
shift
bench=$(dirname "$0")
[ $# -gt 0 ] || set -- "$bench"/planted/*
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

add_bystanders() { # DIRECTORY NUMBER
	mkdir -p "$1/tests"
	echo "assert(n == $2);" >"$1/tests/t.c"
	echo "CFLAGS = -O2 -g -Wshift-overflow=$2" >"$1/Makefile"
	echo "Version 1.$2" >"$1/NEWS"
	case $name in
	*.rs) printf 'pub fn never_run(n: i64) -> i64 {\n    n * %d\n}\n' "$2" ;;
	*) printf 'long never_run(long n)\n{\n\treturn n * %d;\n}\n' "$2" ;;
	esac >>"$1/$name"
}

# Leaves the source that it built in $work/SIDE, and the profile in $work/SIDE.out.
record() { # PLANT SIDE DIRECTORY
	mkdir -p "$work/$2" "$work/$3"
	awk -v plant="$1" -v places="$work/places" -f "$bench/plant.awk" "$source" >"$work/$2/$name"
	add_bystanders "$work/$2" "$(($1 > 0 ? 4 : 3))"
	cp "$work/$2/$name" "$work/$3"
	(
		cd "$work/$3"
		case $name in
		*.c) "${CC:-cc}" "$level" -g "$name" -o app ;;
		*.cpp) "${CXX:-c++}" "$level" -g -pthread "$name" -o app ;;
		*.rs) "$rustc" "$level" -g --edition 2021 -A unused "$name" -o app ;;
		esac
		valgrind -q --tool=callgrind --callgrind-out-file="$work/$2.out" ./app
	) </dev/null >/dev/null
}

# Prints the objects of one of the report's lists, which are one to a line.
list() { # KEY
	sed -n "/^ *\"$1\": \[\$/,/^ *\]/p" "$work/report" | sed '1d;$d'
}

# Names it as the source does: without parameters, and without a Rust crate or type.
first_cause() {
	list causes | sed -n '1s/^ *{"name": "\([^ (["]*\).*/\1/p' | sed "s/^${name%.*}::\(.*::\)*//"
}

# Prints whether the costliest finding is right, wrong or none, then the figure of those that hold
# the plant as a percentage of the total's change, then whether that is close.
judge_edits() {
	change=$(awk '/^summary:/ { change = $2 - change } END { print change }' \
		"$work/base.out" "$work/cand.out")
	list edits | awk -v change="$change" -v name="$name" -v places="$work/places" '
		function number(text, key) {
			match(text, "\"" key "\": -?[0-9]+")
			return substr(text, RSTART + length(key) + 4, RLENGTH - length(key) - 4) + 0
		}
		BEGIN {
			verdict = "none"
			while ((getline line <places) > 0)
				planted[line]
		}
		{
			is_planted = 0
			for (e = split($0, edits, /"file": /); e > 1; e--)
				for (line = number(edits[e], "line"); line <= number(edits[e], "last_line"); line++)
					if (line in planted && index(edits[e], name "\""))
						is_planted = 1
			if (is_planted)
				figure += number($0, "delta")
			if (number($0, "delta") > costliest) {
				costliest = number($0, "delta")
				verdict = is_planted ? "right" : "wrong"
			}
		}
		END {
			percent = 100 * figure / change
			printf "%s %.0f%% %s\n", verdict, percent, (percent >= 75 && percent <= 125 ? "close" : "off")
		}'
}

row() { # PROGRAM LEVEL PLANT EDIT PRICE CAUSE
	printf '%-10s %-3s %-18s %-5s %-11s %s\n' "$@"
}

# Another directory and a larger environment, as the next CI run would have.
try_unchanged() {
	(PADDING=$(printf '%0900d' 0) && export PADDING && record 0 cand rebuilt-elsewhere)
	"$cgdelta" "$work/base.out" "$work/cand.out" --format json >"$work/report"
	controls=$((controls + 1))
	[ -z "$(list causes)" ] || false_causes=$((false_causes + 1))
	cause=$(first_cause)
	row "$name" "$level" unchanged - - "${cause:-(none)}"
}

try_plant() { # NUMBER LABEL FUNCTIONS
	record "$1" cand build
	plants=$((plants + 1))

	"$cgdelta" "$work/base.out" "$work/cand.out" --format json >"$work/report"
	cause=$(first_cause)
	case " $3 " in
	*" $cause "*) hits=$((hits + 1)) ;;
	*) cause="${cause:-(none)}   MISS: $3 was edited" ;;
	esac

	# diff exits with 1 when the files differ.
	(cd "$work" && diff -ru base cand >edits.diff) || [ $? -eq 1 ]
	"$cgdelta" "$work/base.out" "$work/cand.out" --format json --patch "$work/edits.diff" >"$work/report"
	judge_edits >"$work/verdict"
	read -r verdict percent closeness <"$work/verdict"
	[ "$verdict" != right ] || right=$((right + 1))
	[ "$verdict" != wrong ] || wrong=$((wrong + 1))
	[ "$closeness" != close ] || close_figures=$((close_figures + 1))
	row "$name" "$level" "$2" "$verdict" "$percent $closeness" "$cause"
}

rustc=${RUSTC:-rustc}
plants=0 hits=0 right=0 wrong=0 close_figures=0 controls=0 false_causes=0
row program '' plant edit figure cause
for source; do
	name=${source##*/} levels='-O1 -O2'
	if [ "${name##*.}" = rs ]; then
		levels=-O
		if ! command -v "$rustc" >/dev/null; then
			echo "$name is skipped: there is no $rustc"
			continue
		fi
	fi
	sed -n 's/.*planted \([0-9]*\) \([a-z-]*\): \([a-z_ ]*[a-z]\).*/\1 \2 \3/p' "$source" >"$work/plants"
	for level in $levels; do
		rm -rf "$work/base" "$work/cand"
		record 0 base build
		try_unchanged
		while read -r number label edited; do
			try_plant "$number" "$label" "$edited"
		done <"$work/plants"
	done
done
echo "without a patch, an edited function is the first cause in $hits of $plants"
echo "a cause is named for $false_causes of $controls unchanged programs"
echo "with a patch, the costliest finding holds the planted edit in $right of $plants, and only others in $wrong"
echo "its figure is within a quarter in $close_figures of $plants"

# In percent. They are a few plants under today's scores, as another compiler inlines otherwise.
if [ $((100 * hits)) -lt $((72 * plants)) ] || [ $((100 * right)) -lt $((83 * plants)) ] ||
	[ $((100 * wrong)) -gt $((11 * plants)) ] || [ $((100 * close_figures)) -lt $((79 * plants)) ] || [ $false_causes -gt 0 ]; then
	echo 'a score is below its floor'
	exit 1
fi
