#!/bin/sh
# The documented recipes, run as they are printed, on a real repository.
. tests/support/lib.sh
needs 'the recipes' valgrind git cc make jq || exit 0

recipe() { # NAME
	sed -n "/recipe: $1\$/,/^\.Ed/p" "$root/man/cgdelta-recipes.7" | sed '/^\./d; s/\\e/\\/g'
}
sed -n '/recipe: readme/,/^```$/p' "$root/README.md" | sed '1,2d; $d' >readme.sh
recipe github | sed '1,2d' >github.sh
recipe gitlab | sed '1,/>-/d' | tr '\n' ' ' >gitlab.sh
recipe bisect >bisect.sh
recipe by-hand >by-hand.sh
HOME=$work XDG_CACHE_HOME=$work/cache CI_MERGE_REQUEST_DIFF_BASE_SHA=main
export HOME XDG_CACHE_HOME CI_MERGE_REQUEST_DIFF_BASE_SHA

mkdir project
cp testdata/demo/words.c project
set_flags() { # FLAGS
	printf 'bench: words.c Makefile\n\tcc -O2 -g %s words.c -o bench\n' "$1" >project/Makefile
}
set_flags ''
(
	cd project && git init -q && git checkout -qb main && git add . &&
		git -c user.name=cgdelta -c user.email=cgdelta@example.org commit -qm Start &&
		git tag good && git update-ref refs/remotes/origin/main main
) >out 2>err
follow() { # RECIPE FLAGS STATUS
	set_flags "$2"
	(cd project && sh "../$1.sh") >out 2>err
	[ $? -eq "$3" ]
}
for name in readme github gitlab bisect; do
	follow $name '' 0 && grep -q '^PASS' out
	verdict "the $name recipe passes the same source"
	follow $name -DCANDIDATE 1 && grep -q '^FAIL' out
	verdict "the $name recipe fails a regression"
done
follow readme -DCRASH 2 && grep -q SIG err
verdict 'the readme recipe fails a crash'
follow bisect --no-such-flag 125 && grep -q no-such-flag err
verdict 'the bisect recipe skips a commit that does not build'

# All the work is in a child, which one file for the whole run would lose.
mkdir base cand
cat >forks.c <<'END'
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
int main(void)
{
	if (fork() == 0)
		for (volatile int i = 0; i < STEPS; i++)
			;
	wait(NULL);
	if (STEPS == 0)
		abort();
	return 0;
}
END
cc -DSTEPS=100000 forks.c -o base/bench
by_hand() { # STEPS
	cc -DSTEPS="$1" forks.c -o cand/bench && sh by-hand.sh >out 2>err
}
by_hand 100000 && grep -q '^PASS' out
verdict 'recording by hand passes the same build'
by_hand 200000
[ $? -eq 1 ] && grep -q '^FAIL' out
verdict 'recording by hand counts a forked child'
by_hand 0
[ $? -gt 2 ] && ! grep -q '^PASS' out
static_verdict 'recording by hand stops at a crash'

rm -rf base cand && mkdir base cand
raw base/sort main=100
raw cand/sort main=120
recipe trackers | sh -e && [ "$(jq -c . bencher.json action.json | tr -d '\n')" = \
	'{"sort":{"instructions":{"value":120}}}[{"name":"sort","unit":"Ir","value":120}]' ]
verdict 'the recipes for trackers'
