#!/bin/sh
# Plants one regression at a time in the programs of planted/, profiles each under Valgrind, and
# counts how often an edited function is the first cause named. `make bench-causes` runs it.
# usage: causes.sh PROGRAM
set -eu
cgdelta=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
sources=$(cd "$(dirname "$0")/planted" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

record() { # SOURCE LEVEL PLANT DIRECTORY
	compiler=${CC:-cc}
	case $1 in *.cpp) compiler=${CXX:-c++} ;; esac
	mkdir -p "$work/$4"
	"$compiler" "$2" -g -pthread -DPLANT="$3" "$1" -o "$work/$4/app"
	(cd "$work/$4" && valgrind -q --tool=callgrind --callgrind-out-file=out ./app)
}

first_cause() { # DIRECTORY
	"$cgdelta" "$work/base/out" "$work/$1/out" | sed -n 's/^cause: \([^ ([]*\).*/\1/p' | head -n 1
}

hits=0 plants=0 controls=0 false_causes=0
for source in "$sources"/*; do
	for level in -O1 -O2; do
		record "$source" $level 0 base
		# Another directory and a larger environment, as the next CI run would have.
		(PADDING=$(printf '%0900d' 0) && export PADDING && record "$source" $level 0 rebuilt-elsewhere)
		cause=$(first_cause rebuilt-elsewhere)
		controls=$((controls + 1))
		[ -z "$cause" ] || false_causes=$((false_causes + 1))
		printf '%-11s %s %-22s %s\n' "${source##*/}" $level unchanged "${cause:-(none)}"

		sed -n 's/.*planted \([0-9]*\) \([a-z-]*\): \([a-z_ ]*[a-z]\).*/\1 \2 \3/p' "$source" >"$work/plants"
		while read -r number label edited; do
			record "$source" $level "$number" cand </dev/null
			cause=$(first_cause cand)
			plants=$((plants + 1))
			case " $edited " in
			*" $cause "*) hits=$((hits + 1)) remark= ;;
			*) remark="   MISS: $edited was edited" ;;
			esac
			printf '%-11s %s %-22s %s%s\n' "${source##*/}" $level "$label" "${cause:-(none)}" "$remark"
		done <"$work/plants"
	done
done
echo "an edited function is the first cause in $hits of $plants"
echo "a cause is named for $false_causes of $controls unchanged programs"
