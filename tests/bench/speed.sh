#!/bin/sh
# Times cgdelta beside its peers and beside wc -l, and shows how it scales. `make bench` runs it.
# usage: speed.sh PROGRAM BUILD [PROFILES]
# PROFILES holds base.X and cand.X, for X among instr, callgrind, cachegrind and listing; without
# it, those are made up. PYTHON_CG_ANNOTATE may name the cg_annotate of Valgrind 3.21 or later,
# and OTHER another build of cgdelta to run side by side.
set -eu
cgdelta=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
measure=$2/measure generate=$2/generate profiles=${3-}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

python=${PYTHON_CG_ANNOTATE-}
if [ -z "$python" ] && cg_annotate --help 2>&1 | grep -q -e --diff; then python=cg_annotate; fi

generate_pair() { # NAME KIND FUNCTIONS SIZE
	"$generate" "$2" "$3" "$4" 0 >"$work/base.$1"
	"$generate" "$2" "$3" "$4" 1 >"$work/cand.$1"
}

beside() { # LABEL RUNS COMMAND...    against $ours
	label=$1
	shift
	theirs=$("$measure" "$@")
	echo "$theirs $ours" | awk -v label="$label" '{
		printf "  %-22s %8.3f s %7.1f MB", label, $1, $2 / 1024
		if (label == "wc -l") printf "   cgdelta takes %.1f times as long", $3 / $1
		else printf "   %.1f times the time, %.1f times the memory", $1 / $3, $2 / $4
		print ""
	}'
}

if [ -z "$profiles" ]; then
	profiles=$work
	generate_pair instr instr 9000 480
	generate_pair callgrind callgrind 9000 24
	generate_pair cachegrind cachegrind 9000 4
	generate_pair listing listing 9000 2
fi

for kind in instr callgrind cachegrind listing; do
	base=$profiles/base.$kind cand=$profiles/cand.$kind
	[ -f "$base" ] || continue
	echo "$kind, $(($(wc -c <"$base") / 1000)) KB a side:"
	ours=$("$measure" 30 "$cgdelta" "$base" "$cand")
	echo "$ours" | awk '{ printf "  %-22s %8.3f s %7.1f MB\n", "cgdelta", $1, $2 / 1024 }'
	beside 'wc -l' 30 wc -l "$base" "$cand"
	[ -z "${OTHER-}" ] || beside 'the other build' 30 "$OTHER" "$base" "$cand"
	[ $kind != listing ] || continue # no peer reads one, and it has no lines
	beside 'with --by line' 10 "$cgdelta" --by line "$base" "$cand"
	beside 'with an empty --patch' 10 "$cgdelta" --patch /dev/null "$base" "$cand"
	runs=5
	[ $kind != instr ] || runs=1
	# shellcheck disable=SC2016 # the inner shell expands these
	if command -v callgrind_annotate >/dev/null; then
		beside callgrind_annotate $runs sh -c \
			'callgrind_annotate --auto=no "$1" && callgrind_annotate --auto=no "$2"' - "$base" "$cand"
		if [ $kind = cachegrind ]; then
			beside 'cg_diff, cg_annotate' $runs sh -c \
				'cg_diff "$1" "$2" >"$3" && cg_annotate --auto=no "$3"' - "$base" "$cand" "$work/diff"
		fi
	fi
	if [ $kind = cachegrind ] && [ -n "$python" ]; then
		beside 'cg_annotate --diff' $runs "$python" --no-annotate --diff "$base" "$cand"
	fi
done

time_stacks() { # LABEL KIND FUNCTIONS SIZE
	generate_pair folded "$2" "$3" "$4"
	base=$work/base.folded cand=$work/cand.folded
	echo "$1, $(($(wc -c <"$base") / 1000)) KB a side:"
	ours=$("$measure" 5 "$cgdelta" "$base" "$cand")
	echo "$ours" | awk '{ printf "  %-22s %8.3f s %7.1f MB\n", "cgdelta", $1, $2 / 1024 }'
	beside 'wc -l' 5 wc -l "$base" "$cand"
	[ -z "${OTHER-}" ] || beside 'the other build' 5 "$OTHER" "$base" "$cand"
	# shellcheck disable=SC2016 # awk's fields
	beside 'an awk join' 1 awk '
		{ n = $NF; sub(/ [0-9]+$/, ""); base[$0] += NR == FNR ? n : 0; if (NR != FNR) cand[$0] += n }
		END { for (stack in base) print stack, base[stack], cand[stack] + 0 }' "$base" "$cand"
	! command -v difffolded.pl >/dev/null || beside difffolded.pl 1 difffolded.pl "$base" "$cand"
	rm "$base" "$cand"
}

time_stacks 'a million folded stacks' folded 9000 1000000
time_stacks 'a million functions in folded stacks' wide 1000000 0

show_scaling() { # LABEL SMALL LARGE    two measurements
	echo "$2 $3" | awk -v label="$1" '{
		printf "  %-34s %4.1f times the time (%.3f s), %4.1f times the memory (%.1f MB)\n",
			label, $3 / $1, $3, $4 / $2, $4 / 1024
	}'
}

beside_other() { # RUNS ARGUMENT...    against $large
	ours=$large runs=$1
	shift
	[ -z "${OTHER-}" ] || beside '  the other build' "$runs" "$OTHER" "$@"
}

scale() { # LABEL SMALL... LARGE...    two inputs each
	small=$("$measure" 7 "$cgdelta" "$2" "$3")
	large=$("$measure" 7 "$cgdelta" "$4" "$5")
	show_scaling "$1" "$small" "$large"
	beside_other 7 "$4" "$5"
}

measure_patch() { # FUNCTIONS HUNKS_IN_EACH
	generate_pair edited edited "$1" "$2"
	"$generate" patch "$1" "$2" 0 >"$work/patch"
	"$measure" 3 "$cgdelta" --patch "$work/patch" "$work/base.edited" "$work/cand.edited"
}

scale_patch() { # LABEL FUNCTIONS HUNKS_IN_EACH LARGE_FUNCTIONS LARGE_HUNKS_IN_EACH
	small=$(measure_patch "$2" "$3")
	large=$(measure_patch "$4" "$5")
	show_scaling "$1" "$small" "$large"
	beside_other 3 --patch "$work/patch" "$work/base.edited" "$work/cand.edited"
}

scale_generated() { # LABEL KIND FUNCTIONS SIZE LARGE_FUNCTIONS LARGE_SIZE
	generate_pair small "$2" "$3" "$4"
	generate_pair large "$2" "$5" "$6"
	scale "$1" "$work/base.small" "$work/cand.small" "$work/base.large" "$work/cand.large"
}

echo "ten times the input:"
scale_generated 'raw, same names' instr 9000 240 9000 2400
scale_generated 'one-line listing, same names' collapsed 5000 5 5000 50
scale_generated 'names, all moved, long prefixes' moved 10000 200 100000 200
scale_generated 'stacks, to a million' folded 9000 100000 9000 1000000
scale_generated 'their functions, to a million' wide 100000 0 1000000 0
scale_generated 'frames in a stack, to a million' deep 9000 100000 9000 1000000
scale_patch 'hunks, to 100,000' 1000 10 10000 10
scale_patch 'hunks, all in one function' 1 10000 1 100000

generate_pair one callgrind 300 20
for count in 100 1000; do
	for side in base cand; do
		mkdir "$work/$side-$count"
		n=0
		while [ $((n += 1)) -le $count ]; do ln "$work/$side.one" "$work/$side-$count/$n"; done
	done
done
scale 'benchmarks in a suite' "$work/base-100" "$work/cand-100" "$work/base-1000" "$work/cand-1000"

measure_spots() { # COUNT    of benchmarks, and of files in the patch
	mkdir "$work/spots-$1-0" "$work/spots-$1-1"
	n=0
	while [ $n -lt "$1" ]; do
		for side in 0 1; do "$generate" spot 1 $n $side >"$work/spots-$1-$side/$n"; done
		n=$((n + 1))
	done
	"$generate" spread "$1" 0 0 >"$work/patch"
	"$measure" 3 "$cgdelta" --patch "$work/patch" "$work/spots-$1-0" "$work/spots-$1-1"
}

small=$(measure_spots 300)
large=$(measure_spots 3000)
show_scaling 'benchmarks and patched files' "$small" "$large"
beside_other 1 --patch "$work/patch" "$work/spots-3000-0" "$work/spots-3000-1"
