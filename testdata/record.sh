#!/bin/sh
# Records base.out, cand.out and their listings again, from demo/words.c. Needs Valgrind.
# The counts depend on the compiler and the C library, so follow it with `make bless`, and check
# each figure that changes against the new listings.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

record() { # SIDE CFLAGS...
	side=$1
	shift
	# Each side has a directory of its own, as it would in CI.
	mkdir "$work/$side"
	cp "$here/demo/words.c" "$work/$side"
	cd "$work/$side"
	"${CC:-cc}" -O2 -g -Wl,-z,now "$@" words.c -o words
	valgrind -q --tool=callgrind --toggle-collect=main --callgrind-out-file="$side.out" ./words
	callgrind_annotate --auto=no "$side.out" >"$here/$side.txt"
	cp "$side.out" "$here/$side.out"
	chmod 644 "$here/$side.out"
}

record base
record cand -DCANDIDATE

# The same change as two real sources and a patch between them, for demo/.
for side in base cand; do
	mkdir -p "$work/patched/$side/src"
	cd "$work/patched/$side"
	awk -v side=$side '
		/^#ifdef CANDIDATE/ { only = "cand"; next }
		/^#else/ && only { only = "base"; next }
		/^#endif/ && only { only = ""; next }
		!only || only == side' "$here/demo/words.c" >src/words.c
	"${CC:-cc}" -O2 -g -Wl,-z,now src/words.c -o words
	valgrind -q --tool=callgrind --toggle-collect=main --callgrind-out-file=out ./words
	cat out >"$here/demo/$side.out"
done
cd "$work/patched"
diff -ru base/src cand/src | sed -E 's/^((---|[+]{3}) [^[:blank:]]*).*/\1/' >"$here/demo/change.diff"
