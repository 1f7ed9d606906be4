#!/bin/sh
# The documented recipes, run as they are printed, on a real repository.
. tests/support/lib.sh
needs 'the recipes' valgrind git cc make jq || exit 0

. "$root/tests/support/examples.sh"

example_command readme-run >readme.sh
recipe github >workflow.yml
sed '1,/name: Compare/d; /name: Comment/,$d; /run: |/d' workflow.yml >github.sh
sed '1,/name: Comment/d' workflow.yml | sed '1,/run: |/d' >comment.sh
recipe closer >closer.sh
recipe pinned >pinned.sh
recipe gungraun >gungraun.sh
recipe gitlab | sed '1,/- |/d' >gitlab.sh
recipe history >history.sh
recipe by-hand >by-hand.sh
HOME=$work XDG_CACHE_HOME=$work/cache CI_MERGE_REQUEST_DIFF_BASE_SHA=main
BASE=main HEAD=abc PR=7 RUNNER_TEMP=$work GITHUB_STEP_SUMMARY=$work/summary
GITHUB_SERVER_URL=https://example.org GITHUB_REPOSITORY=a/b
export HOME XDG_CACHE_HOME CI_MERGE_REQUEST_DIFF_BASE_SHA BASE HEAD PR RUNNER_TEMP GITHUB_STEP_SUMMARY
export GITHUB_SERVER_URL GITHUB_REPOSITORY

mkdir project
cp testdata/demo/words.c project
set_flags() { # FLAGS
	printf 'bench: words.c Makefile\n\tcc -O2 -g %s words.c -o bench\n' "$1" >project/Makefile
}
set_flags ''
echo '* --fail-above 2%' >project/.cgdelta
(
	cd project && git init -q && git checkout -qb main && git add . &&
		git config user.name cgdelta && git config user.email cgdelta@example.org &&
		git commit -qm Start && git tag good
) >out 2>err
follow() { # RECIPE FLAGS STATUS
	set_flags "$2"
	(cd project && sh "../$1.sh") >out 2>err
	[ $? -eq "$3" ]
}
for name in readme github gitlab pinned; do
	follow $name '' 0 && grep -q '^PASS' out
	verdict "the $name recipe passes the same source"
	follow $name -DCANDIDATE 1 && grep -q '^FAIL' out
	verdict "the $name recipe fails a regression"
done
cc testdata/demo/words.c -o project/own
(cd project && cgdelta --against main --run "sh -c '\"$PWD/own\"'" --fail-above 2%) >out 2>err
[ $? -eq 2 ] && grep -q 'both sides run the same file' err
verdict 'a program that was not built for either side stops a gate'
rm project/own
refuses 'cannot be recorded at once' --run true --run true --fail-above 2% --fail-above totB=5%
(cd project && git checkout -q Makefile && git checkout -qb request && git commit -q --allow-empty -m Nothing &&
	git checkout -q main) >out 2>err
set_flags -DCANDIDATE
(cd project && git commit -qam 'Slow the target down' && git checkout -qb merged && git merge -q --no-edit request &&
	CI_MERGE_REQUEST_DIFF_BASE_SHA=good CI_MERGE_REQUEST_TARGET_BRANCH_SHA=main sh ../gitlab.sh) >out 2>err &&
	grep -q '^PASS' out
verdict "in a merged-results pipeline, the gitlab recipe does not charge for the target's commits"
(cd project && git checkout -qB main good) >out 2>err
follow closer -DCANDIDATE 0 && grep -q '^explain: malloc' out
verdict "the manual's example looks closer"
follow readme -DCRASH 2 && grep -q SIG err
verdict 'the readme recipe fails a crash'
git clone -q project past
(cd past && git checkout -q good && git config user.name a && git config user.email a@example.org &&
	git commit -q --allow-empty -m Before && sed 's/-g /-g -DCANDIDATE /' Makefile >new && mv new Makefile &&
	git commit -qam Dear && git commit -q --allow-empty -m After && sh ../history.sh) >out 2>err &&
	grep -q '^+.*  Dear$' out && grep -q '^edit: Makefile:2 +[0-9,]* measured' out
verdict 'the history recipe finds the commit, and measures its edit'

# The examples that show output have the demo's change as a real edit.
mkdir -p edited/src
awk '/^#ifdef CANDIDATE/, /^#else/ { is_base = 1; next } is_base && /^#endif/ { is_base = 0; next } 1' \
	testdata/demo/words.c >edited/src/words.c
printf 'bench:\n\tcc -O2 -g src/words.c -o bench\n' >edited/Makefile
(cd edited && git init -q && git checkout -qb main && git add . && git config user.name a &&
	git config user.email a@example.org && git commit -qm Start && git tag good &&
	git apply "$root/testdata/demo/change.diff") >out 2>err
records_as_shown readme-run edited && [ "$status" -eq 1 ]
verdict "the README's --run prints what it shows"
records_as_shown verify edited
verdict "the manual's --verify prints what it shows"
git -C edited commit -qam 'Count words in lower case' && git -C edited commit -q --allow-empty -m After
records_as_shown commits edited
verdict "the manual's --commits prints what it shows"

# Stand-ins for the two programs that would need a network.
mkdir stand-ins
printf '#!/bin/sh\ncase "$*" in *--paginate*) cat ids ;; *) echo "$*" ;; esac\n' >stand-ins/gh
printf '#!/bin/sh\n' >stand-ins/cargo
chmod +x stand-ins/*
PATH=$work/stand-ins:$PATH
: >ids
sh -e comment.sh >out && grep -q '^api repos/a/b/issues/7/comments -F' out && grep -q '^### FAIL' summary
verdict 'the github recipe posts a comment'
echo 12 >ids
sh -e comment.sh >out && grep -q '^api -X PATCH repos/a/b/issues/comments/12 ' out
static_verdict 'and later replaces it'
if needs 'the workflow is valid' actionlint; then
	actionlint - <workflow.yml >out 2>err
	static_verdict 'the workflow is valid'
fi
mkdir -p target/gungraun/b
raw target/gungraun/b/callgrind.b.out f=110
sh gungraun.sh >out 2>err && grep -q 'no earlier results' err
verdict 'the gungraun recipe passes a first run'
raw target/gungraun/b/callgrind.b.out.base@main f=100
sed 's/baseline main/baseline mian/' gungraun.sh | sh >out 2>err
[ $? -eq 2 ] && grep -q "can be 'main'" err
verdict 'the gungraun recipe fails a mistyped baseline'
sh gungraun.sh >out 2>err
[ $? -eq 1 ] && grep -q '^FAIL' out
verdict 'the gungraun recipe fails a regression'
raw target/gungraun/b/callgrind.b.out f=100
mkdir target/gungraun/gone && raw target/gungraun/gone/callgrind.gone.out.base@main f=100
sh gungraun.sh >out 2>err
[ $? -eq 2 ] && grep -q 'gone' err && recipe gungraun-main | sh -e && [ ! -e target/gungraun ]
verdict 'a baseline that outlives its benchmark stops the gate, until main clears it'
mkdir -p target/gungraun/b && raw target/gungraun/b/callgrind.b.out.base@main f=100
: >target/gungraun/b/callgrind.b.out
sh gungraun.sh >out 2>err
[ $? -eq 2 ] && grep -q 'empty' err
verdict 'the gungraun recipe fails a broken run'

# The change is in a child, which one file for the whole run would lose.
mkdir base cand
cat >forks.c <<'END'
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
int main(void)
{
	for (volatile int i = 0; i < 1000000; i++)
		;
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
# The parent's loop costs six million, so a total near twelve would hold it twice.
[ "$(sed -n '1s/^Ir: \([0-9]*\),[0-9]*,[0-9]* .*/\1/p' out)" -lt 9 ]
verdict "recording by hand counts a parent's cost once"
by_hand 200000
[ $? -eq 1 ] && grep -q '^FAIL' out
verdict 'recording by hand counts a forked child'
by_hand 0
[ $? -gt 2 ] && ! grep -q '^PASS' out
static_verdict 'recording by hand stops at a crash'

cc -O2 -g testdata/demo/words.c -o base/bench && cc -O2 -g -DCANDIDATE testdata/demo/words.c -o cand/bench
recipe two-files | sh -e >out 2>err && grep -q '^cause: add_word' out
verdict "the README's first task finds the cause"
if needs "the README's gate" bash; then
	recipe gate | bash >out 2>err
	[ $? -eq 1 ] && grep -q '^FAIL' report.txt
	verdict "the README's gate fails the job through a pipe"
fi

# A test may not be allowed to sample, so these stand-ins write each sampler's format.
write base/count 5000
write cand/count 9000
cat >stand-ins/perf <<'END'
#!/bin/sh
for program; do :; done
[ "$1" = report ] || exec cp "${program%/*}/count" perf.data
printf '# Overhead  Symbol\n    99.00%%  [.] work\n%s main;work\n' "$(cat perf.data)"
END
cat >stand-ins/py-spy <<'END'
#!/bin/sh
echo "<module> (bench.py:3);work (bench.py:1) $(cat "${8%/*}/count")" >"$5"
END
chmod +x stand-ins/*
recipe perf | sh -e >out 2>err
[ $? -eq 1 ] && grep -q '+4,000 .* work' out
verdict 'the perf recipe fails a regression'
{ recipe perf | sed '/perf record/,$d' && recipe py-spy && recipe perf | sed '1,/sed -n/d'; } | sh -e >out 2>err
[ $? -eq 1 ] && grep -q '+4,000 .* work' out
verdict 'the py-spy recipe fails a regression'

rm -rf base cand && mkdir base cand
raw base/sort main=100
raw cand/sort main=120
recipe trackers | sh -e && [ "$(jq -c . bencher1.json bencher0.json action.json | tr -d '\n')" = \
	'{"sort":[{"measures":{"instructions":{"value":120}}}]}{"sort":{"instructions":{"value":120}}}[{"name":"sort","unit":"Ir","value":120}]' ]
verdict 'the recipes for trackers'
