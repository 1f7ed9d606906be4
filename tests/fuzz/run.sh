#!/bin/sh
# Fuzzes each parser and the name rules, from seeds made of testdata/. `make fuzz` builds and runs it.
# usage: run.sh BUILD SECONDS [TARGET...]    FUZZ_FLAGS are passed on to libFuzzer.
set -eu
build=$1 seconds=$2
shift 2
[ $# -gt 0 ] || set -- raw listing python folded names patch gzip policy
data=testdata/dialects

# Each file alone and against another, under each of the harness's sets of options in turn.
seed() { # DIRECTORY OTHER FILE...
	directory=$1 other=$2 n=0
	shift 2
	for file; do
		n=$((n + 1))
		options=$(printf '\\0%03o' $((n % 15 + 75)))
		{ cat "$file" && printf '%b' "$options"; } >"$directory/alone-$n"
		{ cat "$file" && printf '\f' && cat "$other" && printf '%b' "$options"; } >"$directory/pair-$n"
		{ tr -s ' \n' ' ' <"$file" | fold -w 72 && printf '\f' && sed 's/^/> /' "$other" &&
			printf '%b' "$options"; } >"$directory/pasted-$n"
	done
}

for target; do
	corpus=$build/corpus/$target program=pipeline longest=8000
	mkdir -p "$corpus"
	case $target in
	raw) seed "$corpus" $data/callgrind-3.19-cand-sim.out $data/*.out ;;
	listing) seed "$corpus" $data/callgrind_annotate-3.19-cand-noauto.txt $data/*-3.19-*.txt ;;
	python) seed "$corpus" $data/cg_annotate-3.27-base-threshold20.txt $data/*-3.27-*.txt ;;
	folded)
		printf '%s\n' 'app-12/34;main;f;g;f+0x1a 400' 'app-12/35;main;<[u8; 32] as T>::eq_[k] 9' ' 12' \
			'process 1:"a;b";thread (0x7F): t;f (a.py:3);L3;0x7f (libc.so.6) 70' \
			"[main tid=1];A\$\$Lambda\$1/0x8.run;f<00000000000014c7>;[unknown <7f>] 5" >"$build/one.folded"
		printf '%s\n' 'main;f;f.part.0;g 900 0' 'main;op[;g - a.rb:1 3 800' >"$build/two.folded"
		seed "$corpus" "$build/one.folded" "$build/one.folded" "$build/two.folded"
		;;
	names)
		program=names longest=1000
		{ sed -n 's/^[^:]*%) *[^:]*://p' testdata/pairs/*.txt | sed 's/ \[\/.*//' &&
			cut -f 1 testdata/rust-v0.tsv &&
			cat tests/unit/normalise.c tests/unit/renames.c | tr '"' '\n'; } | sort -u | split -l 6 - "$corpus/seed-"
		;;
	patch)
		program=patch longest=2000
		cp testdata/patches/* "$corpus"
		;;
	policy)
		program=policy longest=1000
		# The length chooses the reader, so each seed comes in both.
		for end in '' ' '; do
			printf '%s\n' '* --fail-above 2% --fail-function-above=Dr=10%+1 # why' "c[a]n? --ignore '^f' --only \"h\"" \
				"x report-only$end" >"$corpus/limits$end"
			printf '%s\n' 'Cgdelta-Accept: cand Ir=31.5%+2' "  Cgdelta-Accept: a b removed$end" >"$corpus/accept$end"
		done
		;;
	gzip)
		program=gzip longest=4000
		# Not the two that unpack to much, which would slow every run.
		for kind in stored fixed fields dynamic empty; do cp testdata/gzip/$kind.gz "$corpus"; done
		;;
	*) echo "no such target: $target" >&2 && exit 2 ;;
	esac
	echo "fuzzing $target"
	# shellcheck disable=SC2086 # the flags are several words
	if ! "$build/fuzz-$program" -max_total_time="$seconds" -max_len=$longest -timeout=10 \
		-artifact_prefix="$build/$target-" ${FUZZ_FLAGS-} "$corpus" 2>"$build/$target.log"; then
		tail -n 60 "$build/$target.log"
		exit 1
	fi
	grep '^Done' "$build/$target.log"
done
