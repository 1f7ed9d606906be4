#!/bin/sh
# Where --against builds, what a second comparison reuses, and that nothing stays behind.
# shellcheck disable=SC2016
. tests/support/lib.sh
needs 'the trees' git valgrind make || exit 0
# shellcheck source=tests/support/git.sh
. "$root/tests/support/git.sh"

mkdir tmp
TMPDIR=$work/tmp HOME=$work/home
export TMPDIR HOME
is_clean() { [ -z "$(find tmp cache home -name 'cgdelta-*' 2>/dev/null)" ]; }
where='pwd >"$seen/${PWD##*/}" && ls -ld .. >"$seen/mode"'
is_below() { grep -q "^$(cd "$1" && pwd -P)/cgdelta-trees-[0-9a-f]*/cand\$" seen/cand; }

create app && echo 1 >app/source && echo 1 >app/forgotten
printf 'product: source\n\tcat source forgotten >product; echo made >>"$(seen)/made"\n' >app/Makefile
commit app
builds app main "$where" && is_below cache/cgdelta && cp seen/cand first && builds app main "$where" &&
	same first seen/cand && is_clean && [ ! -e app/.git/cgdelta ]
verdict "the trees are in a cache that was missing, at the same paths each time"
[ "$(grep -c '^cgdelta: [.][.][.] running the .* build' steps)" -eq 2 ]
verdict 'a log gets a line for each build'
: >file
(XDG_CACHE_HOME=$work/file/cache && builds app main "$where") && is_below home/.cache/cgdelta && is_clean
verdict 'a cache that cannot be written gives way to the usual one'
(XDG_CACHE_HOME=$work/app/.cache HOME=$work/file && builds app main "$where") && is_below tmp &&
	grep -q '^drwx------' seen/mode && is_clean && [ ! -e app/.cache ]
verdict 'and one in the working tree to a private directory in TMPDIR'
mkdir -m 777 "tmp/$(basename "$(dirname "$(cat seen/cand)")")"
(XDG_CACHE_HOME=$work/file HOME=$work/file && builds app main "$where") && ! is_below tmp
verdict 'a directory there that others can write is not used'
rmdir tmp/*

create large && awk 'BEGIN { for (i = 0; i < 100000; i++) print "a line of text" }' >large/data && commit large
(ulimit -f 500 && stops 'if that is full' large main :) && is_clean
verdict 'a checkout with no room is an error, and leaves nothing'

make='make -s && tr -d "\n" <product >"$seen/${PWD##*/}"'
builds app main "$make" && echo 2 >app/forgotten && builds app main "$make" && holds base 11 && holds cand 12
verdict 'each side is built from nothing, so a header that make does not know of counts'

builds app main "$make" --incremental && builds app main "$make" --incremental && holds cand 12 && [ ! -e seen/made ]
verdict 'with --incremental, nothing is built twice'
echo 4 >app/source && touch -t 200001010000 app/source
builds app main "$make" --incremental && holds base 11 && holds cand 42 && holds made made
verdict 'only the changed side is built, however old its file looks'
: >app/extra && git -C app add -N extra
builds app main "$copy; echo 9 >source" --incremental && [ -e seen/cand/extra ] && git -C app rm -qf extra &&
	builds app main "$copy; echo 9 >source" --incremental && holds base/source 1 && holds cand/source 4 && [ ! -e seen/cand/extra ]
verdict 'what the build changed is restored, and what left the tree goes'
fragile='[ -z "$breaks" ] || { echo half >product; exit 1; }; '$make
! (export breaks=1 && builds app main "$fragile" --incremental) && builds app main "$fragile" --incremental && holds cand 42
verdict 'a tree whose build failed is not kept'
run_in app --against main --incremental --run true && grep -q incremental out &&
	run_in app --against main --incremental --run true -f json && grep -q '"incremental": true' out
verdict 'the report says that the builds were incremental'
hashed() { run_in app --against main --incremental --runs 1 --build 'cp /bin/true "run-$(cat source)"' --run './run-*'; }
hashed && echo 5 >app/source && hashed && echo 4 >app/source && hashed
verdict "a pattern does not trip over an earlier build's program"
builds large main : && ! is_clean && mv app moved && builds large main : && is_clean
verdict 'kept trees stay as long as their repository'
mv moved app

git -C app commit -qam b
alone='mkdir busy && sleep 1 && rmdir busy && cp source "$seen/$tag.${PWD##*/}"'
for tag in HEAD HEAD~1; do
	(cd app && export tag && exec cgdelta --against $tag --build "$alone" --run ./absent) >out 2>err &
done
wait
holds HEAD.base 4 && holds HEAD~1.base 1 && holds HEAD.cand 4 && holds HEAD~1.cand 4 && is_clean
verdict 'two comparisons at once take turns'

# A stage ends the comparison itself when $signal is set: git's through a filter. With ALL, the
# processes that would clean up are killed too.
cat >bin/strike <<'END'
#!/bin/sh
[ "$stage" = "$1" ] || exit 0
pid=$(cat "$seen.pid")
[ "$signal" != ALL ] || {
	kill -s KILL $(ps -A -o pid= -o ppid= | awk -v pid="$pid" '$2 == pid { print $1 }') "$pid"
	exit 1
}
kill -s "$signal" "$pid"
sleep 5
exit 1
END
chmod +x bin/strike
echo 'source filter=strike' >app/.git/info/attributes
git -C app config filter.strike.clean 'strike snapshot; cat'
git -C app config filter.strike.smudge 'strike checkout; cat'
halting='if [ "$stage" = build ]; then echo half >product; strike build; exit; fi; '$make
for blow in TERM:snapshot TERM:checkout TERM:build KILL:snapshot KILL:checkout KILL:build ALL:build; do
	echo "$blow" >app/source
	(cd app && stage=${blow#*:} signal=${blow%:*} sh -c 'echo $$ >"$seen.pid"; exec "$@"' sh \
		cgdelta --against main --build "$halting" --run true --incremental -j 1; echo $? >../status) >out 2>err
	[ "$(cat status)" -gt 128 ] && builds app main "$halting" --incremental && holds base 42 && holds cand "${blow}2"
	verdict "a run after $blow is right"
done
(cd app && stage=build signal=ALL sh -c 'echo $$ >"$seen.pid"; exec "$@"' sh \
	cgdelta --against main --build "$halting" --run true -j 1; :) >out 2>err
! is_clean && builds large main : && is_clean
verdict 'what a kill leaves is removed by the next comparison, in any repository'
