#!/bin/sh
# Fresh recordings: against Valgrind's own tools, and through the documented recipes.
. tests/support/lib.sh
needs 'fresh recordings' valgrind callgrind_annotate cc make jq || exit 0

build() { # DIRECTORY CFLAGS...
	directory=$1
	shift
	mkdir -p "$directory"
	cc -O2 -g "$@" testdata/demo/words.c -o "$directory/bench"
}
build good
build slow -DCANDIDATE
build crashing -DCRASH

# "name cost" for each named function; `combine` joins a function's rows.
annotated() { # COMBINE OPTION...
	combine=$1
	shift
	callgrind_annotate --auto=no --threshold=100 --show-percs=no --show=Ir "$@" | sed '1,/file:function/d; s/ \[.*//' |
		awk -v combine="$combine" '$2 ~ /:/ {
			gsub(/,/, "", $1); cost = $1 + 0; sub(/^[^:]*:/, "")
			if (combine == "sum" || cost > costs[$0]) costs[$0] = cost + (combine == "sum" ? costs[$0] : 0)
		} END { for (name in costs) if (costs[name] > 0) print name, costs[name] }' | sort
}
ours() { # FILE OPTION...
	file=$1
	shift
	reports "$file" "$file" --all --exact-names -fjson "$@" &&
		jq -r '.rows | group_by(.name)[] | "\(.[0].name) \(map(.base) | add)"' out | grep -v ' 0$' | sort
}

for options in '' '--dump-instr=yes --collect-jumps=yes' '--cache-sim=yes --separate-callers=2'; do
	# shellcheck disable=SC2086 # several words
	valgrind -q --tool=callgrind --callgrind-out-file=fresh $options slow/bench 2>/dev/null
	annotated sum fresh >theirs
	ours fresh >mine && diff theirs mine >out && [ "$(wc -l <theirs)" -gt 50 ]
	verdict "every function agrees with callgrind_annotate $options"
done
valgrind -q --tool=callgrind --callgrind-out-file=fresh slow/bench
outside_cycles='^(main|count_words|add_word|next_word|find|hash|make_text|strdup|free|_int_free) '
annotated largest --inclusive=yes fresh | grep -E "$outside_cycles" >theirs
ours fresh --inclusive >mine && grep -E "$outside_cycles" mine | diff theirs - >out && [ "$(wc -l <theirs)" -ge 8 ]
verdict 'inclusive costs agree with callgrind_annotate'
valgrind -q --tool=cachegrind --cachegrind-out-file=cachegrind slow/bench 2>/dev/null
annotated sum cachegrind >theirs
ours cachegrind >mine && diff theirs mine >out && [ "$(wc -l <theirs)" -gt 50 ]
verdict 'a fresh Cachegrind profile agrees too'

recipe() { # NAME
	sed -n "/recipe: $1\$/,/^\.Ed/p" "$root/man/cgdelta.1" | sed '/^\./d; s/\\e/\\/g'
}
sed -n '/recipe: readme/,/^```$/p' "$root/README.md" | sed '1,2d; $d' >readme.sh
recipe github | sed '1,2d' >github.sh
{ echo 'set -e' && recipe gitlab | sed -n 's/^ *- //p'; } >gitlab.sh
recipe bisect >bisect.sh
GITHUB_STEP_SUMMARY=$work/summary
export GITHUB_STEP_SUMMARY

cp -R good base
follow() { # RECIPE CANDIDATE
	rm -rf cand && cp -R "$2" cand
	sh "$1.sh" >out 2>err
}
for name in readme github gitlab; do
	follow $name good && grep -q '^PASS' out
	verdict "the $name recipe passes the same build"
	follow $name slow
	[ $? -eq 1 ] && grep -q '^cause: add_word' out
	verdict "the $name recipe fails a regression"
	follow $name crashing
	[ $? -gt 2 ] && ! grep -q '^PASS' out
	static_verdict "the $name recipe fails a crash"
done
grep -q '^### FAIL' summary
verdict 'the job summary has the verdict'

cp base.out good.out
mkdir unbuildable
bisects() { # DIRECTORY STATUS
	(cd "$1" && sh ../bisect.sh) >out 2>err
	[ $? -eq "$2" ]
}
bisects good 0 && grep -q '^PASS' out
verdict 'the bisect recipe passes the same build'
bisects slow 1 && grep -q '^FAIL' out
verdict 'the bisect recipe fails a regression'
for broken in crashing unbuildable; do
	bisects $broken 125
	static_verdict "the bisect recipe skips a commit that is $broken"
done
: >good.out
bisects good 125 && grep -q 'the file is empty' err
verdict 'the bisect recipe skips on status 2'

rm -rf base cand && mkdir base cand
raw base/sort main=100
raw cand/sort main=120
recipe trackers | sh -e && [ "$(jq -c . bencher.json action.json | tr -d '\n')" = \
	'{"sort":{"instructions":{"value":120}}}[{"name":"sort","unit":"Ir","value":120}]' ]
verdict 'the recipes for trackers'
