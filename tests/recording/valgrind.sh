#!/bin/sh
# Fresh recordings against Valgrind's own tools.
. tests/support/lib.sh
needs 'fresh recordings' valgrind callgrind_annotate cc jq || exit 0

build() { # DIRECTORY CFLAGS...
	directory=$1
	shift
	mkdir -p "$directory"
	cc -O2 -g "$@" testdata/demo/words.c -o "$directory/bench"
}
build slow -DCANDIDATE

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
