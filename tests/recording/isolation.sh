#!/bin/sh
# What reaches the two trees, and what does not: untracked files, --with, links, and git's settings.
# shellcheck disable=SC2016
. tests/support/lib.sh
needs 'isolation' git valgrind cc || exit 0
# shellcheck source=tests/support/git.sh
. "$root/tests/support/git.sh"

advice() { grep '^cgdelta: files that git does not track' err | grep -qF -e "$1"; }
copies() { builds "$1" main "$copy" "$2"; }

create app && mkdir app/src && echo old >app/src/code && echo old >app/config
printf 'data\n*.log\n' >app/.gitignore && commit app && echo new >app/src/code
stops "base's build" app main false && ! grep -q 'does not track' err
verdict 'with no untracked file, a failure has no advice'

echo MADE_UP_KEY >app/key.json && echo fresh >app/fresh.h && mkdir app/data && echo MADE_UP_DATA >app/data/in
stops "candidate's build" app main 'grep -q old src/code || cat fresh.h' &&
	advice 'git add -N fresh.h; to give both sides a copy: --with fresh.h' && ! advice key.json
verdict 'a failed build is told of the file that it named'
stops "build" app/src main 'cat ../data/in' && advice ': --with ../data' && ! advice 'git add'
verdict 'an ignored file needs --with, by its path from here'
run_in app --against main --run 'cat key.json'
[ "$status" -eq 2 ] && advice '--with key.json' && ! grep -q MADE_UP err
verdict 'so does a file that a run lacks'
echo 'echo hello' >"app/it's.sh" && cp "$(command -v env)" app/program
stops "base's build" app main false && advice "any of the 4 here" && advice "--with 'it'\\''s.sh'" && ! advice program
verdict 'where none is named, the advice lists them, but for machine code'

git -C app add -N fresh.h
PASSED=MADE_UP_PASSED compares app --against main --build "$copy" --incremental --with data --env PASSED --env GIVEN=MADE_UP_GIVEN
holds cand/fresh.h fresh && grep -qx +fresh kept/change.diff && [ ! -e seen/base/fresh.h ] && [ ! -e seen/cand/key.json ]
verdict 'the candidate has a file of git add -N, and no untracked one'
holds base/data/in MADE_UP_DATA && holds cand/data/in MADE_UP_DATA && ! grep -rq MADE_UP kept app/.git/cgdelta cache out err
verdict "--with reaches both sides, and neither its files nor a variable's value is kept"

echo MADE_UP_CONFIG >app/config
(cd app/src && exec cgdelta --against main --with ../config --keep "$work/kept" --run true \
	--build 'grep -q MADE_UP ../config') >out 2>err
is_report out && grep -qx +new kept/change.diff && ! grep -q config kept/change.diff
verdict 'a tracked file of --with is no part of the patch, from a subdirectory too'
git -C app checkout -q config
for mistake in "absent:cannot read 'absent'" '../gitconfig:outside the repository' '.:whole working tree' ".git/config:git's own"; do
	run_in app --against main --run true --with "${mistake%%:*}"
	[ "$status" -eq 2 ] && [ ! -s out ] && grep -q "^cgdelta: --with: .*${mistake#*:}" err
	verdict "--with ${mistake%%:*} is refused"
done
refuses 'needs --against' --with app --run true --run true
run_in app --against main --with program --run './program true' --fail-above 2%
[ "$status" -eq 2 ] && grep -q 'same file, program, which --with copied' err
verdict 'no gate passes on a program that --with gave to both sides'
run_in app --against main --with program --build 'touch program' --run './program true' --fail-above 2%
[ "$status" -eq 0 ]
verdict 'unless the build made it again'

# --incremental
once='[ -e product ] || cat data/* >product; cp product "$seen/${PWD##*/}"'
again() { rm -rf seen && mkdir seen && run_in app --against main --incremental --run ./absent --build "$@"; }
echo one >app/data/in && again "$once; echo reused >product" --with data && again "$once; echo reused >product" --with data &&
	holds base reused && holds cand reused
verdict 'trees are reused for the same build and files'
again "$once" --with data && holds base one && holds cand one
verdict 'but not for another build'
echo two >app/data/other && rm app/data/in && again "$once" --with data && holds base two && holds cand two
verdict 'nor once a file of --with has changed'

# Searches.
library() { printf 'volatile long s;\nvoid f(void) { for (int i = 0; i < %s; i++) s += i; }\n\n\n\n\n\n\n\nvoid g(void) { for (int i = 0; i < %s; i++) s ^= i; }\n' "$@" >old/lib.c; }
create old && library 10000 10000 && commit old && git -C old tag start && library 20000 10000 && commit old && library 20000 40000
echo 'void f(void), g(void); int main(void) { f(); g(); }' >old/bench.c
run_in old --against start --with bench.c --build 'cc -g -O1 bench.c lib.c -o bench' --run ./bench --commits --verify
[ "$(grep -c 'edit: lib.c.* measured' out)" -eq 2 ] && grep -q "$(git -C old rev-parse --short=7 HEAD)" out && ! grep -q bench.c out
verdict 'every build of a search gets the files of --with'

# Links.
create linked && mkdir linked/out linked/deep elsewhere && echo mine >linked/out/product && echo far >elsewhere/file
ln -s "$work/linked/out" linked/deep/build && ln -s "$work/elsewhere" linked/far && commit linked
builds linked main 'echo ours >deep/build/product && cp out/product far/file "$seen"' &&
	holds product ours && holds file far && [ "$(cat linked/out/product)" = mine ]
verdict "a tracked link into the user's tree leads into ours, and one to elsewhere still works"
rm linked/far && mkdir linked/far && echo near >linked/far/file && ln -s "$work/linked/out" linked/far/back && ln -s out linked/alias
copies linked --with=far/file && holds base/far/file near && [ "$(cat elsewhere/file)" = far ]
verdict '--with does not write through a link that the base has'
builds linked main 'echo ours >far/back/product' --with=far && builds linked main 'echo ours >alias/product' --with=alias &&
	[ "$(cat linked/out/product)" = mine ]
verdict 'nor does a build, through a link that --with gave'

# A base that has moved on.
at() { GIT_COMMITTER_DATE="$1 +0000" && export GIT_COMMITTER_DATE; }
gates() { # DIRECTORY REVISION [OPTION]: whether the comparison gets as far as its builds
	run_in "$1" --against "$2" --run ./absent --fail-above 2% ${3+"$3"}
	grep -q "command './absent'" err
}
at 1000000000 && create moving && echo 1 >moving/a && commit moving && git -C moving checkout -q -b topic
at 1000000100 && echo 1 >moving/b && commit moving && gates moving main
verdict 'a branch that has all of main is judged'
at 1000000200 && git -C moving checkout -q main && echo 2 >moving/a && commit moving && git -C moving checkout -q topic
! gates moving main && [ "$status" -eq 2 ] && grep -qF -e '--against main...' err && same steps err
verdict 'once main has moved on, a gate stops before it builds'
gates moving main... && gates moving main.. && gates moving main..topic && gates moving main --allow-incomplete=base-ahead
verdict 'a range means what it says, and the doubt can be waived'
compares moving --against main -f json && grep -q '"base-ahead"' out && run_in moving --last --fail-above 2% && [ "$status" -eq 2 ]
verdict 'with no limit it is a warning, which --last remembers'
at 1000000300 && git -C moving checkout -q -b pull && git -C moving merge -q --no-commit main 2>/dev/null && gates moving main &&
	git -C moving commit -qm merge && echo 2 >moving/b && git -C moving checkout -q -b later && at 1000000400 && commit moving
verdict 'a merge that is under way has the commits'
for branch in pull later topic; do
	git clone -q --depth 1 -b $branch "file://$work/moving" $branch && git -C $branch fetch -q --depth 1 origin main:main
done
gates pull main && gates later main
verdict "a shallow clone of a pull request's merge, or of a later commit, is judged"
! gates topic main && grep -qF 'main...' err
verdict 'but not one that is older than main'
git -C moving checkout -q main && git -C moving merge -q --no-ff -m merge later && git -C moving checkout -q later && gates moving main
verdict 'main has gained nothing by merging this very branch'
unset GIT_COMMITTER_DATE

# --last
last_passes() { run_in app --last --fail-above 1000% && [ "$status" -eq 0 ] && ! grep -q 'has changed' err; }
is_outdated() { run_in app --last --fail-above 1000% && [ "$status" -eq 2 ] && grep -q 'has changed since' err; }
compares app --against main --with data && : >app/notes && touch app/src/code app/data/other && git -C app commit -qam b && last_passes
verdict '--last holds after a commit, a touch and an untracked file'
echo newer >app/src/code && is_outdated && run_in app --last && [ "$status" -eq 0 ] && grep -q 'has changed since' err &&
	! grep -q 'in the working tree' out && git -C app checkout -q src/code && last_passes
verdict 'it is outdated for as long as a tracked file differs'
echo three >app/data/other && is_outdated
verdict 'or a file of --with'
compares app --against HEAD~1..HEAD && echo newer >app/src/code && last_passes
verdict 'a comparison of two commits does not depend on the working tree'
compares app --against HEAD --env N=1 && compares app --against HEAD --env N=1 && grep -q '^since the last' out &&
	compares app --against HEAD --env N=2 && ! grep -q '^since the last' out
verdict "a variable's new value starts afresh"

# Git's variables and hooks. A git before 2.54 has no hooks in its configuration.
git -C app config hook.spy.event post-index-change && git -C app config hook.spy.command ": >'$work/hooked'"
for variable in GIT_LITERAL_PATHSPECS GIT_ICASE_PATHSPECS; do
	(export $variable=1 && compares app --against HEAD --with src/code) && [ ! -s kept/change.diff ] && [ ! -e hooked ]
	verdict "neither $variable nor a configured hook reaches our own git"
done
