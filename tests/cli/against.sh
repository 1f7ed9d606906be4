#!/bin/sh
# --against: what each tree holds, when it is built again, and that the repository is only read.
# The builds copy what they see to $seen, so that no check needs to know where the trees are.
# shellcheck source=tests/support/lib.sh disable=SC2016
. tests/support/lib.sh
needs 'comparing with a revision' git valgrind make || exit 0

unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE MAKEFLAGS MFLAGS
seen=$work/seen
GIT_CONFIG_GLOBAL=$work/gitconfig GIT_CONFIG_NOSYSTEM=1
export seen GIT_CONFIG_GLOBAL GIT_CONFIG_NOSYSTEM
git config --global user.name a
git config --global user.email a@example.org
git config --global protocol.file.allow always

commit() { git -C "$1" add -A && git -C "$1" commit -qm a; }
create() { mkdir -p "$1" && git -C "$1" init -q && git -C "$1" symbolic-ref HEAD refs/heads/main; }

# Starting Valgrind takes most of the time, so the checks of the trees alone measure a program that
# is not there, and know from the error that all before it went well.
builds() { # DIRECTORY REVISION BUILD
	rm -rf "$seen" && mkdir "$seen"
	(cd "$1" && exec cgdelta --against "$2" --build "$3" --run ./absent) >out 2>err
	grep -q 'absent' err
}

compares() { # DIRECTORY ARGUMENT...
	rm -rf "$seen" kept && mkdir "$seen"
	(cd "$1" && shift && exec cgdelta --keep "$work/kept" --run true "$@") >out 2>err && is_report out
}

stops() { # TEXT DIRECTORY REVISION BUILD
	(cd "$2" && exec cgdelta --against="$3" --build "$4" --run true) >out 2>err
	[ $? -eq 2 ] && [ ! -s out ] && grep -qF -e "$1" err
}

holds() { [ "$(cat "$seen/$1")" = "$2" ]; }
fingerprint() { find "$1" -name cgdelta -prune -o -type f -exec cksum {} + | sort; }
copy='cp -RP . "$seen/${PWD##*/}"'

# Every kind of change at once, under settings that would spoil a patch.
create lib && echo 1 >lib/value && commit lib
repo='my repo'
create "$repo" && mkdir "$repo/sub dir"
for name in staged unstaged deleted script assumed 'sub dir/file'; do echo "old $name" >"$repo/$name"; done
echo 'a file to move' >"$repo/before"
echo ignored >"$repo/.gitignore"
echo '* diff=shout' >"$repo/.gitattributes"
git -C "$repo" submodule -q add "$work/lib" 'the lib' && commit "$repo"
(
	cd "$repo" || exit
	echo 2 >'the lib/value' && commit 'the lib' && echo new >'the lib/extra'
	echo new >staged && git add staged && git mv before after && git update-index --assume-unchanged assumed
	for name in unstaged assumed untracked ignored; do echo new >$name; done
	rm deleted && chmod +x script && ln -s staged link && git update-index --split-index
	printf '#!/bin/sh\n: >"%s/hooked"\n' "$work" >.git/hooks/post-index-change
	chmod +x .git/hooks/post-index-change
	for setting in diff.noprefix=true color.ui=always diff.external=false diff.renames=false \
		diff.shout.textconv=false core.splitIndex=true core.fsmonitor="$PWD/.git/hooks/post-index-change"; do
		git config "${setting%%=*}" "${setting#*=}"
	done
)
fingerprint "$repo" >before
compares "$repo" --against main --build "$copy" && fingerprint "$repo" >after && same before after && [ ! -e hooked ]
verdict 'no file of the repository changes, and no hook runs'
holds cand/staged new && holds cand/unstaged new && holds cand/untracked new && holds cand/assumed new &&
	[ ! -e seen/cand/ignored ] && [ ! -e seen/cand/deleted ] && [ -x seen/cand/script ] && [ -h seen/cand/link ]
verdict 'the candidate is the working tree'
holds base/staged 'old staged' && holds base/deleted 'old deleted' && [ ! -e seen/base/untracked ]
verdict 'the base is the revision'
holds 'base/the lib/value' 1 && holds 'cand/the lib/value' 2 && holds 'cand/the lib/extra' new
verdict 'each side has its own state of a submodule'
grep -q '^+++ b/the lib/value' kept/change.diff && grep -q '^rename to after' kept/change.diff &&
	grep -q '^-old unstaged' kept/change.diff
verdict 'the patch ignores the settings'

(
	GIT_DIR=$work/$repo/.git GIT_INDEX_FILE=.git/index CARGO_TARGET_DIR=$work/shared
	export GIT_DIR GIT_INDEX_FILE CARGO_TARGET_DIR
	builds "$repo/sub dir" main 'cp file "$seen"; ! git rev-parse HEAD && [ -z "$CARGO_TARGET_DIR" ]'
) && holds file 'old sub dir/file' && fingerprint "$repo" >after && same before after
verdict 'from a hook in a subdirectory, the build reaches nothing shared'

create moved && git -C moved submodule -q add "$work/lib" lib && commit moved && git -C moved rm -q lib
builds moved main "$copy" && holds base/lib/value 1 && [ ! -e seen/cand/lib ]
verdict 'the base has a submodule that was removed since'

# Revisions and kinds of checkout.
create app && mkdir app/far && echo far >app/far/file && echo 1 >app/source
printf 'product: source\n\tcp source product; echo made >>"$(seen)/made"\n' >app/Makefile
commit app && git -C app worktree add -q -b topic "$work/linked" && echo 2 >app/source && commit app
echo 3 >linked/source
builds linked main... "$copy" && holds base/source 1 && holds cand/source 3 && [ ! -e app/.git/cgdelta ]
verdict 'a linked worktree has its own trees, and main... is the merge base'
git clone -q --depth 1 "file://$work/app" shallow
stops 'git fetch origin topic:topic' shallow topic : && stops 'git fetch --unshallow' shallow HEAD~1 :
verdict 'a shallow clone says how to fetch'
git -C shallow fetch -q origin topic:topic && builds shallow topic "$copy" && holds base/source 1
verdict 'and that advice works'
git -C shallow config core.sparseCheckout true && printf '/*\n!/far/\n' >shallow/.git/info/sparse-checkout
git -C shallow read-tree -mu HEAD && [ ! -e shallow/far ] && builds shallow HEAD "$copy" && holds cand/far/file far
verdict 'what a sparse checkout leaves out is not deleted'
stops "unknown revision '--all'" app --all :
verdict 'a revision is no option'
stops "candidate's build" app topic 'echo oops; grep -q 1 source' && grep -q 'grep -q 1 source' err &&
	grep -qx '  | oops' err
verdict 'a failed build names the side, the command and its output'

mkdir app/.cargo && echo '[build]' >app/.cargo/config.toml
stops '.cargo/config.toml differs' app main :
verdict 'settings that Cargo would apply to both sides are refused'
rm -r app/.cargo

# As a compiler cache would, the build links an object file from the other tree.
if needs 'paths in a profile' cc; then
	create cached
	cat >cached/spin.h <<'END'
static void spin(void)
{
	for (volatile int i = 0; i < 1000; i++)
		;
}
END
	printf '#include "spin.h"\nvoid a(void) { spin(); }\n' >cached/a.c
	printf '#include "spin.h"\nvoid a(void);\nint main(void)\n{\n\ta();\n\tspin();\n}\n' >cached/main.c
	commit cached
	sharing='{ [ -e "$seen.o" ] || cc -g -c a.c -o "$seen.o"; } && cc -g main.c "$seen.o" -o app'
	shares() { (cd cached && exec cgdelta --against main -j 1 --build "$sharing" --run ./app "$@") >out 2>err; }
	shares --format csv --keep "$work/paths" && [ "$(wc -l <out)" -eq 1 ] && ! grep -rq target/package paths &&
		grep -qF " $(cd cached && pwd -P)/spin.h" paths/base/app.out
	verdict "both trees' paths are the user's, so a shared object file makes no row"
	sed 's/a();/a(), a();/' cached/main.c >edited && mv edited cached/main.c
	shares && grep -q 'main\.c:5' out
	verdict 'and the edit is still named'
fi

# A second comparison.
make='make -s && cp product "$seen/${PWD##*/}"'
builds app main "$make" && builds app main "$make" && holds cand 2 && [ ! -e seen/made ]
verdict 'nothing is built twice'
echo 4 >app/source && touch -t 200001010000 app/source
builds app main "$make" && holds base 2 && holds cand 4 && holds made made
verdict 'only the changed side is built, however old its file looks'
printf 'product: source\n\tcat source source >product\n' >app/Makefile
builds app main "$make" && [ "$(wc -l <seen/cand)" -eq 2 ]
verdict 'a changed makefile takes effect'
git -C app checkout -q Makefile
builds app main "$make" && builds app main "$make; :" && [ "$(wc -l <seen/made)" -eq 2 ]
verdict 'another command builds from nothing'
builds app main "$copy; echo 9 >source" && rm app/far/file && builds app main "$copy; echo 9 >source" &&
	holds base/source 2 && holds cand/source 4 && [ ! -e seen/cand/far ]
verdict 'what the build changed is restored, and what left the tree goes'

alone='mkdir busy && sleep 1 && rmdir busy && cp source "$seen/$tag.${PWD##*/}"'
for tag in main topic; do
	(cd app && export tag && exec cgdelta --against $tag --build "$alone" --run ./absent) >out 2>err &
done
wait
holds main.base 2 && holds topic.base 1 && holds main.cand 4 && holds topic.cand 4
verdict 'two comparisons at once take turns'

# A stage ends the comparison itself when $signal is set: git's through a filter.
cat >bin/strike <<'END'
#!/bin/sh
[ "$stage" != "$1" ] || { kill -s "$signal" "$(cat "$seen.pid")"; sleep 5; exit 1; }
END
chmod +x bin/strike
echo 'source filter=strike' >app/.git/info/attributes
git -C app config filter.strike.clean 'strike snapshot; cat'
git -C app config filter.strike.smudge 'strike checkout; cat'
halting='if [ "$stage" = build ]; then echo half >product; strike build; fi; '$make
for signal in TERM KILL; do
	for stage in snapshot checkout build; do
		echo "$signal $stage" >app/source
		(cd app && stage=$stage signal=$signal sh -c 'echo $$ >"$seen.pid"; exec "$@"' sh \
			cgdelta --against main --build "$halting" --run true; echo $? >../status) >out 2>err
		[ "$(cat status)" -gt 128 ] && builds app main "$halting" && holds base 2 && holds cand "$signal $stage"
		verdict "a run after $signal in the $stage is right"
	done
done

if cargo --version >/dev/null 2>&1; then
	create crate && mkdir crate/src && echo 'fn main() { println!("1") }' >crate/src/main.rs
	printf '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n' >crate/Cargo.toml
	echo 'fn main() {}' >crate/build.rs
	commit crate && echo '[workspace]' >>crate/Cargo.toml
	cargo='cargo run -q --offline >"$seen/${PWD##*/}"'
	builds crate main "$cargo" && echo 'fn main() { println!("2") }' >crate/src/main.rs &&
		builds crate main "$cargo" && holds base 1 && holds cand 2 && [ ! -e crate/target ]
	verdict "Cargo does not take the user's manifest for its workspace"
else
	echo 'skip a Cargo project: no cargo'
fi
